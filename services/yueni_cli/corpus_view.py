"""Shows the scores of a corpus as TAC reports them."""

from yueni.corpus.scores import CorpusScores, ScoreTable
from yueni_cli.output import console, table


def show_corpus_scores(scores: CorpusScores) -> None:
    if scores.novelty:
        _show(scores.novelty, "Novel hypotheses")
        console().print()
    _show(scores, f"Entailing sentences, {scores.subtask} task")
    if scores.unjudged:
        console().print(f"Pairs with no verdict, counted as not found: {scores.unjudged:,}")


def _show(scores: ScoreTable, title: str) -> None:
    rows = table("", "precision", "recall", "F1", title=title)
    topics = {f"topic {topic}": score for topic, score in scores.topics.items()}
    for name, score in {"micro": scores.micro, "macro": scores.macro, **topics}.items():
        rows.add_row(name, *(f"{100 * share:.2f}" for share in vars(score).values()))
    for column in rows.columns[1:]:
        column.justify = "right"
    console().print(rows)
