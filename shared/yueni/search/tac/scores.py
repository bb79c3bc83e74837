"""TAC's scores: micro, macro over topics, and for each topic."""

from collections.abc import Hashable, Mapping, Set
from statistics import fmean, harmonic_mean

from pydantic import Field

from yueni.schema import Model, optional_field
from yueni.search.tac.answers import Answers, Subtask, pairs_by_topic


class Score(Model):
    precision: float
    recall: float
    f1: float

    @classmethod
    def of(cls, precision: float, recall: float) -> "Score":
        return cls(precision=precision, recall=recall, f1=harmonic_mean([precision, recall]))


class ScoreTable(Model):
    micro: Score
    macro: Score = Field(description="Its F1 is that of the mean precision and the mean recall")
    topics: dict[str, Score]


class CorpusScores(ScoreTable):
    """For finding the entailing sentences."""

    subtask: Subtask
    novelty: ScoreTable | None = optional_field("For finding the hypotheses that none entails")
    unjudged: int = Field(0, description="Pairs with no verdict; they count as not found")


def score_answers(
    gold: Answers, answers: Answers, subtask: Subtask, unjudged: Answers | None = None
) -> CorpusScores:
    """Score the topics of `gold`. With an `unjudged` pair, a hypothesis is not called novel."""
    unjudged = unjudged or {}
    novelty = None
    if subtask == "novelty":
        called_novel = {
            topic: {
                h_id
                for h_id in hypotheses
                if not answers.get(topic, {}).get(h_id) and not unjudged.get(topic, {}).get(h_id)
            }
            for topic, hypotheses in gold.items()
        }
        novel = {topic: {h for h, found in own.items() if not found} for topic, own in gold.items()}
        novelty = tabulate(novel, called_novel)
    return CorpusScores(
        **vars(tabulate(pairs_by_topic(gold), pairs_by_topic(answers))),
        subtask=subtask,
        novelty=novelty,
        unjudged=sum(map(len, pairs_by_topic(unjudged).values())),
    )


def tabulate(gold: Mapping[str, Set[Hashable]], found: Mapping[str, Set[Hashable]]) -> ScoreTable:
    """Score what was found against what was wanted, both by topic."""
    counts = {}
    for topic, wanted in gold.items():
        given = found.get(topic, set())
        counts[topic] = len(wanted & given), len(given), len(wanted)
    topics = {topic: _score(*own) for topic, own in counts.items()}
    return ScoreTable(
        micro=_score(*map(sum, zip(*counts.values(), strict=True))),
        macro=Score.of(
            fmean(score.precision for score in topics.values()),
            fmean(score.recall for score in topics.values()),
        ),
        topics=topics,
    )


def _score(right: int, given: int, wanted: int) -> Score:
    if not given and not wanted:
        return Score.of(1, 1)
    return Score.of(right / (given or 1), right / (wanted or 1))
