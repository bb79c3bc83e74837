"""The `score` command."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from yueni.contracts.option_help import READ_OPTION_HELP
from yueni.labels import Scheme
from yueni_cli.inputs import FileArgument, file_or_standard_input, with_read_options
from yueni_cli.options import JsonOption
from yueni_cli.output import note, print_json

if TYPE_CHECKING:
    from yueni.contracts.read_options import ReadOptions
    from yueni.scoring.answers import AnswerComparison
    from yueni.scoring.comparison import Comparison

app = typer.Typer()


@app.command()
@with_read_options
def score(
    gold: FileArgument,
    runs: Annotated[
        list[str],
        typer.Argument(help="Answers as a run file, jsonl, csv, xlsx or xml; - for input."),
    ],
    read_options: "ReadOptions",
    task: Annotated[
        Literal["judge", "check", "corpus"] | None,
        typer.Option(help="What the runs are results of."),
    ] = None,
    scheme: Annotated[
        Scheme | None, typer.Option(help="By default, the finest that all the files share.")
    ] = None,
    html: Annotated[Path | None, typer.Option(help="Write a report to this file.")] = None,
    seed: Annotated[int, typer.Option(min=0, help="For the bootstrap.")] = 0,
    subtask: Annotated[
        Literal["main", "novelty"] | None, typer.Option(help="When GOLD is an RTE-6 or 7 corpus.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Score runs against gold labels, and compare each with the first."""
    from yueni.contracts.read_options import refuse_options
    from yueni.formats import datasets
    from yueni.search.tac.submissions import is_corpus_gold

    if html and (html.is_dir() or html.resolve() in [Path(x).resolve() for x in (gold, *runs)]):
        raise typer.BadParameter(f"{html} is an input or a folder.", param_hint="--html")
    with ExitStack() as stack:
        gold_path = datasets.locate(stack.enter_context(file_or_standard_input(gold)))
        run_paths = [(run, stack.enter_context(file_or_standard_input(run))) for run in runs]
        task = task or ("corpus" if is_corpus_gold(gold_path) else "judge")
        unused: dict[str, dict[str, object]] = {
            "judge": {"--subtask": subtask},
            "check": {"--subtask": subtask, "--scheme": scheme},
            "corpus": {"--scheme": scheme, "--html": html},
        }
        for flag, value in unused[task].items():
            if value:
                raise typer.BadParameter(f"Scoring the task {task} takes none.", param_hint=flag)
        if task == "judge":
            _score_pairs(gold_path, run_paths, read_options, scheme, html, seed, as_json)
        elif task == "check":
            _score_answers(gold_path, run_paths, read_options, html, seed, as_json)
        else:
            refuse_options(read_options, READ_OPTION_HELP, "scoring a corpus")
            _score_corpus(gold_path, run_paths, subtask, seed, as_json)


def _score_pairs(
    gold_path: Path,
    run_paths: list[tuple[str, Path]],
    options: "ReadOptions",
    scheme: Scheme | None,
    html: Path | None,
    seed: int,
    as_json: bool,
) -> None:
    from yueni.formats.reading import read_pairs
    from yueni.formats.runs import RunFile
    from yueni.formats.spelling import parse_mapping
    from yueni.scoring.comparison import compare_runs
    from yueni_cli.score_view import show_comparison

    gold = read_pairs(gold_path, options, own_labels=True)
    stated = parse_mapping(options.labels)
    runs = [RunFile(path, gold.layout, stated, name) for name, path in run_paths]
    comparison = compare_runs(gold, runs, scheme, seed)
    if as_json:
        print_json(comparison if len(runs) > 1 else comparison.runs[0])
    else:
        show_comparison(comparison)
    _write_report(comparison, html)


def _score_answers(
    gold_path: Path,
    run_paths: list[tuple[str, Path]],
    options: "ReadOptions",
    html: Path | None,
    seed: int,
    as_json: bool,
) -> None:
    from yueni.formats.answer_rows import AnswerRows
    from yueni.formats.answer_runs import read_answer_run
    from yueni.scoring.answer_comparison import compare_answer_runs
    from yueni_cli.evaluation_view import show_answer_comparison

    # Both files may have `supported`, so one file would agree with itself.
    if (
        gold_path.resolve() in [path.resolve() for _, path in run_paths]
        and not options.label_column
    ):
        raise typer.BadParameter(
            "It is also a run. Name its labels with --label-column.", param_hint="GOLD"
        )
    gold = AnswerRows(gold_path, gold_path.name, options, required=["label"])
    runs = [(name, read_answer_run(path, name)) for name, path in run_paths]
    comparison = compare_answer_runs(gold, runs, seed)
    if as_json:
        print_json(comparison if len(runs) > 1 else comparison.runs[0])
    else:
        show_answer_comparison(comparison)
    _write_report(comparison, html)


def _write_report(comparison: "Comparison | AnswerComparison", html: Path | None) -> None:
    if html:
        from yueni.formats.files import write_whole
        from yueni.scoring.report import render_report

        write_whole(html, [render_report(comparison).encode()])
        note(f"Wrote {html}")


def _score_corpus(
    gold_path: Path,
    run_paths: list[tuple[str, Path]],
    subtask: Literal["main", "novelty"] | None,
    seed: int,
    as_json: bool,
) -> None:
    from yueni.search.tac.submissions import score_submissions
    from yueni_cli.corpus_view import show_corpus_runs

    runs = score_submissions(gold_path, run_paths, subtask, seed)
    if as_json:
        print_json({"runs": runs} if len(runs) > 1 else runs[0])
    else:
        show_corpus_runs(runs)
