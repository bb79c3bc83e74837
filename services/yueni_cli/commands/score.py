"""The `score` command."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from yueni.labels import Scheme
from yueni_cli.inputs import FileArgument, file_or_standard_input, with_read_options
from yueni_cli.options import JsonOption
from yueni_cli.output import note, print_json

if TYPE_CHECKING:
    from yueni.contracts.read_options import ReadOptions

app = typer.Typer()


@app.command()
@with_read_options
def score(
    gold: FileArgument,
    runs: Annotated[
        list[str], typer.Argument(help="Answers as a run file, jsonl, csv or xml, or - for input.")
    ],
    read_options: "ReadOptions",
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
    from yueni.formats import datasets
    from yueni.search.tac.submissions import is_corpus_gold

    if html and (html.is_dir() or html.resolve() in [Path(x).resolve() for x in (gold, *runs)]):
        raise typer.BadParameter(f"{html} is an input or a folder.", param_hint="--html")
    with ExitStack() as stack:
        gold_path = datasets.locate(stack.enter_context(file_or_standard_input(gold)))
        run_paths = [(run, stack.enter_context(file_or_standard_input(run))) for run in runs]
        if not is_corpus_gold(gold_path):
            _score_pairs(gold_path, run_paths, read_options, scheme, html, seed, as_json)
        elif html:
            raise typer.BadParameter("A corpus has no HTML report.", param_hint="--html")
        else:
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
