"""Makes the judgement of a translation fit to return for the caller's own pair."""

from pydantic import JsonValue

from yueni.stages import needs
from yueni.verdicts import Judgement, Pair, Span
from yueni_translation.service import configured_service


@needs(configured_service)
def run(translations: list[Pair], judgements: list[Judgement], *, explain: bool) -> list[Judgement]:
    return [
        judgement.model_copy(
            update={"evidence": None, "explanation": _explain(pair, judgement) if explain else None}
        )
        for pair, judgement in zip(translations, judgements, strict=True)
    ]


def _explain(pair: Pair, judgement: Judgement) -> dict[str, JsonValue]:
    translation: JsonValue = {
        "premise": pair.premise,
        "hypothesis": pair.hypothesis,
        "back_end": configured_service().back_end,
    }
    own = {key: _without_offsets(value) for key, value in (judgement.explanation or {}).items()}
    return {**own, "translation": translation}


def _without_offsets(value: JsonValue) -> JsonValue:
    """Spans keep only their text: they point into the translation, not the caller's pair."""
    if isinstance(value, list):
        return [_without_offsets(each) for each in value]
    if not isinstance(value, dict):
        return value
    dropped = ("start", "end") if value.keys() >= Span.model_fields.keys() else ()
    return {key: _without_offsets(each) for key, each in value.items() if key not in dropped}
