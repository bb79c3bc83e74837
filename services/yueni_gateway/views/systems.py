"""The systems on offer, and users' trained ones."""

from contextlib import suppress
from dataclasses import replace
from http import HTTPStatus

from apiflask import APIBlueprint
from flask import Response, request
from pydantic import Field

from yueni import limits
from yueni.check import CheckRequest, check
from yueni.contracts.judging import InputPair, JudgeOptions
from yueni.errors import Unavailable
from yueni.queue.presence import Roster
from yueni.schema import Model, build
from yueni.systems.catalog import Catalog, check_trained_name, trained_system
from yueni.systems.listing import SystemInfo, describe_system, list_systems
from yueni.systems.trained import TrainedSystem
from yueni_gateway.openapi import answers_with
from yueni_gateway.parts import parts

blueprint = APIBlueprint("systems", __name__, url_prefix="/v1/systems")

_PROBE = InputPair(premise="A cat sleeps.", hypothesis="A cat rests.")


class OfferedSystem(SystemInfo):
    checks_only: bool = Field(description="Whether it is an adapted checker, which judges no pairs")


class OfferedSystems(Model):
    systems: list[OfferedSystem]


@blueprint.get("")
@blueprint.output(OfferedSystems)
def show_systems() -> OfferedSystems:
    """List the systems, with their languages and schemes, and whether each is ready"""
    catalog, trained = parts().engine.catalog, parts().systems.digests()
    listed = list_systems(catalog, trained, _roster().shortfall).systems
    checkers = {name for name in trained if catalog.find(name).claims_plans}
    return OfferedSystems(
        systems=[OfferedSystem(**vars(x), checks_only=x.name in checkers) for x in listed]
    )


@blueprint.put("/<name>")
@blueprint.output(SystemInfo)
def upload_system(name: str) -> SystemInfo:
    """Store a trained system, replacing any of that name

    The body is the file that `yueni train` wrote. Running jobs keep the version they began with.
    """
    check_trained_name(name)
    request.max_content_length = limits.SYSTEM_BYTES
    content = request.get_data()
    trained = TrainedSystem.parse(content, "The body")
    system = trained_system(name, trained)
    with suppress(Unavailable):
        # Only its workers can tell sound weights from damaged ones.
        trial = replace(parts().engine, catalog=Catalog(lambda _: trained))
        if system.claims_plans:
            answer = {"documents": [_PROBE.premise], "answer": _PROBE.hypothesis, "system": name}
            check(trial, build(CheckRequest, answer))
        else:
            trial.judge([_PROBE], JudgeOptions(system=name, language=trained.language))
    parts().systems.put(name, content)
    return describe_system(system, _roster().shortfall, kind="trained")


@blueprint.get("/<name>")
@blueprint.doc(responses=answers_with("application/json"))
def download_system(name: str) -> Response:
    """Download a trained system"""
    return Response(parts().systems.content(name), mimetype="application/json")


@blueprint.delete("/<name>")
@blueprint.output({}, status_code=HTTPStatus.NO_CONTENT)
def remove_system(name: str) -> str:
    """Remove a trained system"""
    parts().systems.delete(name)
    return ""


def _roster() -> Roster:
    try:
        return parts().queue.roster()
    except Unavailable:
        return Roster({})
