"""The `annotate` command."""

from typing import TYPE_CHECKING, Annotated

import typer

from yueni_cli.inputs import with_read_options
from yueni_cli.options import JsonOption, LanguageOption, OutputOption, UrlOption
from yueni_cli.output import console, note, print_json, table

if TYPE_CHECKING:
    from yueni.contracts.read_options import ReadOptions

app = typer.Typer()


@app.command()
@with_read_options
def annotate(
    source: Annotated[
        str, typer.Argument(metavar="PREMISE|FILE", help="A premise, or a file or set of pairs.")
    ],
    read_options: "ReadOptions",
    hypothesis: Annotated[str | None, typer.Argument(help="Given with a premise.")] = None,
    output: OutputOption = None,
    format: Annotated[str | None, typer.Option(help="jsonl, csv, xlsx, or xml for GATE.")] = None,
    all_pairs: Annotated[
        bool, typer.Option("--all-pairs", help="Also annotate pairs labelled as no entailment.")
    ] = False,
    language: LanguageOption = None,
    as_json: JsonOption = False,
    url: UrlOption = None,
) -> None:
    """Mark the appositions, conjunctions and modifiers that take part in an inference."""
    from yueni.client import Client
    from yueni_cli.file_work import work_through

    if hypothesis is None:
        options = {"task": "annotate", "language": language, "settings": {"all_pairs": all_pairs}}
        work_through(source, read_options.model_dump() | options, url, output, format, as_json)
        return
    if output or format:
        raise typer.BadParameter("--output and --format go with a file. For a pair, use --json.")
    if all_pairs or any(read_options.model_dump().values()):
        raise typer.BadParameter("--all-pairs and the options for reading go with a file.")
    result = Client(url).annotate(source, hypothesis, language=language)
    if as_json:
        print_json(result)
    elif not result.annotations:
        note("No apposition, conjunction or modifier takes part in this inference.")
    else:
        rows = table("id", "phenomenon", "type", "premise", "hypothesis", "parts")
        for each in result.annotations:
            parts = "; ".join(f"{name}: {part.text}" for name, part in each.parts.items())
            spans = each.premise.text, each.hypothesis.text
            rows.add_row(str(each.construction_id), each.phenomenon, each.type, *spans, parts)
        console().print(rows)
