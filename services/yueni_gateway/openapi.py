"""What the OpenAPI document says beyond the views' own types."""

from typing import Any

from yueni_gateway.failures import Failure


def answers_with(media_type: str) -> Any:
    """The responses of a view whose answer is a file."""
    return {200: {"description": "Successful response", "content": {media_type: {}}}}


def complete_spec(spec: Any) -> Any:
    components = spec["components"]
    failure = Failure.model_json_schema(ref_template="#/components/schemas/{model}")
    components["schemas"] |= failure.pop("$defs") | {"Failure": failure}
    for unused in ("HTTPError", "ValidationError"):
        components["schemas"].pop(unused, None)
    components["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
    spec["security"] = [{}, {"key": []}]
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
    return spec
