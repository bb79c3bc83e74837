"""A working example of each request."""

import json
import shlex
from typing import Any

ADDRESS = "http://127.0.0.1:8000"

_PAIR = {"premise": "The bridge opened in 1932.", "hypothesis": "The bridge never opened."}
_JAPANESE = {"premise": "花子は京都で化学を教えている。", "hypothesis": "花子は化学を教えている。"}
_DOCUMENTS = [{"id": "policy", "text": "Returns are free within 30 days. Refunds take a week."}]
_ANSWER = {"documents": _DOCUMENTS, "answer": "Returns are free within 90 days."}

BODIES: dict[str, Any] = {
    "/v1/judge": _PAIR | {"explain": True},
    "/v1/judge/batch": {"pairs": [_PAIR, _JAPANESE], "scheme": "two-way"},
    "/v1/check": _ANSWER | {"question": "Can I return it?"},
    "/v1/check/each": _ANSWER,
    "/v1/check/batch": {"answers": [_ANSWER]},
    "/v1/check/stream": {"documents": _DOCUMENTS, "answer": "Returns are free. They take ni"},
    "/v1/search": {"documents": _DOCUMENTS, "hypothesis": "A refund takes seven days."},
    "/v1/annotate": {
        "premise": "Ann Lee, the mayor, opened a bridge.",
        "hypothesis": "Ann Lee is the mayor.",
    },
    "/v1/language": _JAPANESE,
}

# For each other request, what follows its address in a `curl` command.
_ARGUMENTS = {
    "POST /v1/documents": " -F file=@pairs.csv",
    "POST /v1/previews": " -F file=@answers.csv",
    "POST /v1/jobs": " -F file=@pairs.csv -F system=default",
    "POST /v1/trainings": " -F file=@pairs.csv -F system=lexical -F name=mine",
    "GET /v1/jobs/{job_id}/results": "?format=table.csv",
    "GET /v1/jobs/{job_id}/rows": "?show=mistakes",
    "GET /v1/jobs/{job_id}/comparison": "?against=$OTHER_JOB",
    "GET /v1/jobs/{job_id}/report": " -o report.html",
    "GET /v1/systems/{name}": " -o mine.system",
    "PUT /v1/systems/{name}": " --data-binary @mine.system",
}


def curl_command(method: str, path: str) -> str:
    filled = path.format(job_id="$JOB", name="mine")
    query, _, options = _ARGUMENTS.get(f"{method} {path}", "").partition(" ")
    if path in BODIES:
        body = shlex.quote(json.dumps(BODIES[path], ensure_ascii=False))
        options = f"-H 'Content-Type: application/json' \\\n  -d {body}"
    verb = "" if method == "GET" else f"-X {method} "
    return f'curl -s {verb}"{ADDRESS}{filled}{query}" {options}'.strip()
