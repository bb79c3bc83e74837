"""`yueni features` and `yueni ablate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from yueni_cli.inputs import FileArgument, file_or_standard_input, with_read_options
from yueni_cli.options import (
    JsonOption,
    LanguageOption,
    OutputOption,
    SchemeOption,
    SetOption,
    parse_settings,
)
from yueni_cli.output import ExitStatus, note, print_json

if TYPE_CHECKING:
    from yueni.contracts.read_options import ReadOptions

app = typer.Typer()


@app.command()
@with_read_options
def features(
    file: FileArgument,
    read_options: "ReadOptions",
    output: OutputOption = None,
    format: Annotated[Literal["csv", "arff"] | None, typer.Option(help="By default csv.")] = None,
    language: LanguageOption = None,
    settings: SetOption = None,
) -> None:
    """Export each pair's features as CSV or ARFF.

    Choose groups with --set features=overlap,wordnet,framenet,coverage,lexical,ngrams.
    """
    from yueni.contracts.jobs import JobOptions
    from yueni.formats.files import check_writable
    from yueni.schema import build
    from yueni_cli.feature_runs import export_features

    chosen = {"language": language, "settings": parse_settings(settings)}
    options = build(JobOptions, read_options.model_dump() | chosen)
    is_arff = output is not None and output.suffix.lower() == ".arff"
    with file_or_standard_input(file) as path:
        if output:
            check_writable(output, path)
        failures = export_features(path, options, output, format or ("arff" if is_arff else "csv"))
    if output:
        note(f"Wrote {output}")
    if failures:
        raise typer.Exit(ExitStatus.NEGATIVE)


@app.command()
@with_read_options
def ablate(
    file: FileArgument,
    read_options: "ReadOptions",
    test: Annotated[
        Path | None, typer.Argument(help="What to score on. Without it, FILE is cross-validated.")
    ] = None,
    systems: Annotated[
        list[str] | None,
        typer.Option("--system", "-s", help="May be repeated. By default the three dmirg ones."),
    ] = None,
    by: Annotated[Literal["group", "feature"], typer.Option(help="What to leave out.")] = "group",
    scheme: SchemeOption = None,
    language: LanguageOption = None,
    settings: SetOption = None,
    seed: int = 0,
    as_json: JsonOption = False,
) -> None:
    """Retrain without each feature group, or each feature, and compare."""
    from yueni.contracts.jobs import JobOptions
    from yueni.schema import build
    from yueni.systems.dmirg import PAPER_RECIPES
    from yueni_cli.ablation_view import show_ablation
    from yueni_cli.feature_runs import run_ablation

    chosen = {
        "scheme": scheme,
        "language": language,
        "settings": parse_settings(settings),
        "seed": seed,
    }
    options = build(JobOptions, read_options.model_dump() | chosen)
    systems = systems or [recipe.name for recipe in PAPER_RECIPES]
    with file_or_standard_input(file) as path:
        runs = list(run_ablation(path, test, systems, by, options))
    if as_json:
        print_json(runs)
    else:
        show_ablation(runs, f"Scored on {test}" if test else "Cross-validated")
