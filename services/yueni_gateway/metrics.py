"""What the gateway counts, for Prometheus."""

from collections.abc import Sequence

from prometheus_client import Counter, Gauge, Histogram

from yueni.verdicts import Unjudged

_SECONDS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 120)

REQUEST_SECONDS = Histogram(
    "yueni_request_seconds", "Time to answer a request", ["route", "status"], buckets=_SECONDS
)
STAGE_SECONDS = Histogram(
    "yueni_stage_seconds", "Time from sending a call to its reply", ["stage"], buckets=_SECONDS
)
PAIRS = Counter("yueni_pairs", "Pairs, or a job's other rows, that were answered", ["source"])
ERRORS = Counter("yueni_errors", "Failed requests and rows", ["code"])
RESENT = Counter("yueni_resent_calls", "Calls that were lost or overdue", ["stage"])
QUEUE_DEPTH = Gauge("yueni_queue_depth", "Calls waiting for a worker", ["service"])
WORKERS = Gauge("yueni_workers", "Workers that are ready", ["service"])
BACKLOG = Gauge("yueni_job_backlog", "Rows of unfinished jobs that have no result yet")


def count_outcomes(source: str, outcomes: Sequence[object]) -> None:
    PAIRS.labels(source).inc(len(outcomes))
    for outcome in outcomes:
        if isinstance(outcome, Unjudged):
            ERRORS.labels(outcome.error.code).inc()
