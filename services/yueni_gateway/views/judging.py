"""Requests that are answered while the caller waits."""

from apiflask import APIBlueprint

from yueni.annotation import annotate
from yueni.check import CheckRequest, check
from yueni.check.batches import CheckBatchRequest, CheckBatchResult, check_batch
from yueni.check.each import EachRequest, check_each
from yueni.check.results import CheckResult, EachResult
from yueni.check.streaming import StreamRequest, StreamResult, check_piece
from yueni.contracts.annotations import AnnotateRequest, AnnotateResult
from yueni.contracts.judging import BatchRequest, BatchResult, JudgeRequest, verdict_or_error
from yueni.schema import Body, Model
from yueni.search import SearchRequest, SearchResult, search
from yueni.text.language import detect_language
from yueni.verdicts import Verdict
from yueni_gateway import metrics
from yueni_gateway.parts import parts

blueprint = APIBlueprint("judging", __name__, url_prefix="/v1")


class Texts(Body):
    premise: str
    hypothesis: str = ""


class DetectedLanguage(Model):
    language: str


@blueprint.post("/judge")
@blueprint.input(JudgeRequest, arg_name="body")
@blueprint.output(Verdict)
def judge_pair(body: JudgeRequest) -> Verdict:
    """Judge one pair"""
    verdict = verdict_or_error(parts().batcher.judge(body, body.judge_options()))
    metrics.count_outcomes("request", [verdict])
    return verdict.model_copy(update={"id": "1"}) if body.id is None else verdict


@blueprint.post("/judge/batch")
@blueprint.input(BatchRequest, arg_name="body")
@blueprint.output(BatchResult)
def judge_batch(body: BatchRequest) -> BatchResult:
    """Judge many pairs

    The verdicts come in the pairs' order. A pair that cannot be judged has an error in its place.
    """
    verdicts = parts().engine.judge(body.pairs, body)
    metrics.count_outcomes("request", verdicts)
    return BatchResult(verdicts=verdicts)


@blueprint.post("/check")
@blueprint.input(CheckRequest, arg_name="body")
@blueprint.output(CheckResult)
def check_answer(body: CheckRequest) -> CheckResult:
    """Check each claim of an answer against its sources"""
    return check(parts().engine, body)


@blueprint.post("/check/each")
@blueprint.input(EachRequest, arg_name="body")
@blueprint.output(EachResult)
def check_each_document(body: EachRequest) -> EachResult:
    """Check the same statements against each document on its own"""
    return check_each(parts().engine, body)


@blueprint.post("/check/batch")
@blueprint.input(CheckBatchRequest, arg_name="body")
@blueprint.output(CheckBatchResult)
def check_many_answers(body: CheckBatchRequest) -> CheckBatchResult:
    """Check many answers

    The results come in order. An answer that cannot be checked has an error in its place.
    """
    return check_batch(parts().engine, body)


@blueprint.post("/check/stream")
@blueprint.input(StreamRequest, arg_name="body")
@blueprint.output(StreamResult)
def check_next_piece(body: StreamRequest) -> StreamResult:
    """Check the next piece of an answer that is still being written

    Send the `state` that you get with the next piece, and set `last` on the final one.
    """
    return check_piece(parts().engine, body)


@blueprint.post("/search")
@blueprint.input(SearchRequest, arg_name="body")
@blueprint.output(SearchResult)
def search_documents(body: SearchRequest) -> SearchResult:
    """Find the sentences that entail a hypothesis"""
    return search(parts().engine, body)


@blueprint.post("/annotate")
@blueprint.input(AnnotateRequest, arg_name="body")
@blueprint.output(AnnotateResult)
def annotate_pair(body: AnnotateRequest) -> AnnotateResult:
    """Mark the appositions, conjunctions and modifiers that take part in an inference"""
    return annotate(parts().engine, body)


@blueprint.post("/language")
@blueprint.input(Texts, arg_name="body")
@blueprint.output(DetectedLanguage)
def tell_language(body: Texts) -> DetectedLanguage:
    """Tell the language that a pair would be judged in"""
    return DetectedLanguage(language=detect_language(body.premise, body.hypothesis))
