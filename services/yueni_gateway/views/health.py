"""What an operator's tools ask."""

from contextlib import suppress

from apiflask import APIBlueprint
from flask import Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from yueni.errors import Unavailable
from yueni.schema import Model
from yueni.stages import configured_services, stages_of
from yueni_gateway import metrics
from yueni_gateway.openapi import answers_with
from yueni_gateway.parts import parts

blueprint = APIBlueprint("operations", __name__)


class Health(Model):
    status: str


@blueprint.get("/healthz")
@blueprint.output(Health)
def alive() -> Health:
    """Whether the gateway is up"""
    return Health(status="ok")


@blueprint.get("/readyz")
@blueprint.output(Health)
def ready() -> Health:
    """Whether the database, Redis and every configured service answer, and the disk has room"""
    parts().systems.digests()
    parts().ledger.require_room()
    roster = parts().queue.roster()
    missing = [name for name in configured_services() if roster.missing(stages_of(name))]
    if missing:
        parts().queue.check_rights()
        raise Unavailable("not_ready", f"No worker is ready for: {', '.join(missing)}.")
    return Health(status="ready")


@blueprint.get("/metrics")
@blueprint.doc(responses=answers_with("text/plain"))
def scrape() -> Response:
    """Metrics for Prometheus"""
    metrics.BACKLOG.set(sum(job.total - job.done for job in parts().ledger.unfinished()))
    metrics.WORKERS.clear()
    metrics.QUEUE_DEPTH.clear()
    with suppress(Unavailable):
        roster = parts().queue.roster()
        for service in configured_services():
            workers = min(len(roster.workers(stage)) for stage in stages_of(service))
            metrics.WORKERS.labels(service).set(workers)
            metrics.QUEUE_DEPTH.labels(service).set(parts().queue.depth(service))
    return Response(generate_latest(), content_type=CONTENT_TYPE_LATEST)
