"""What the OpenAPI document says beyond the views' own types."""

from typing import Any

from yueni_gateway.failures import Failure
from yueni_gateway.openapi_examples import BODIES, curl_command
from yueni_gateway.openapi_guide import render_guide

_TAGS = {
    "Judging": "Pairs and answers, while you wait",
    "Documents": "Files as sources",
    "Jobs": "Whole files, and trainings",
    "Results": "What a finished job came to",
    "Systems": "Built-in and trained systems",
    "Operations": "Health and metrics",
}


def answers_with(media_type: str) -> Any:
    """The responses of a view whose answer is a file."""
    return {200: {"description": "Successful response", "content": {media_type: {}}}}


def complete_spec(spec: Any) -> Any:
    _add_failures(spec)
    _add_guide(spec)
    _add_examples(spec)
    spec["tags"] = [{"name": name, "description": text} for name, text in _TAGS.items()]
    spec["components"]["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
    spec["security"] = [{}, {"key": []}]
    return spec


def _add_guide(spec: Any) -> None:
    guide, paths = render_guide(), spec["paths"]
    spec["info"]["description"] = guide.introduction
    _append(paths["/v1/jobs"]["post"], guide.columns, guide.job_settings)
    _append(paths["/v1/trainings"]["post"], guide.training_settings)
    _append(paths["/v1/jobs/{job_id}/results"]["get"], guide.result_formats)


def _add_examples(spec: Any) -> None:
    for path, operations in spec["paths"].items():
        for method, operation in operations.items():
            _append(operation, f"```sh\n{curl_command(method.upper(), path)}\n```")
    for path, body in BODIES.items():
        spec["paths"][path]["post"]["requestBody"]["content"]["application/json"]["example"] = body


def _append(operation: Any, *paragraphs: str) -> None:
    operation["description"] = "\n\n".join([operation.get("description", ""), *paragraphs]).strip()


def _add_failures(spec: Any) -> None:
    components = spec["components"]
    failure = Failure.model_json_schema(ref_template="#/components/schemas/{model}")
    components["schemas"] |= failure.pop("$defs") | {"Failure": failure}
    for unused in ("HTTPError", "ValidationError"):
        components["schemas"].pop(unused, None)
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Failure"}}}
    for operations in spec["paths"].values():
        for operation in operations.values():
            successes = {
                status: response
                for status, response in operation["responses"].items()
                if str(status).startswith("2")
            }
            operation["responses"] = successes | {
                "4XX": {"description": "The request is refused", "content": content},
                "5XX": {"description": "The service cannot answer just now", "content": content},
            }
