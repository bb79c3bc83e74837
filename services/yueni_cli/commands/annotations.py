"""The `annotations` commands: the corpus work of Toledo et al."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from yueni_cli.options import JsonOption
from yueni_cli.output import console, note, print_json, table

app = typer.Typer()
group = typer.Typer(no_args_is_help=True)
app.add_typer(group, name="annotations", help="Count, compare and convert annotation files.")

AnnotatedFile = Annotated[Path, typer.Argument(help="GATE XML, or JSON Lines from `annotate`.")]
GateFile = Annotated[Path, typer.Argument(help="A GATE XML document.")]


@group.command()
def stats(files: list[Path], as_json: JsonOption = False) -> None:
    """Count each phenomenon in the entailments of each file."""
    from yueni.annotation.gate_xml.files import read_marked
    from yueni.annotation.gate_xml.statistics import count_phenomena

    counted = {str(path): count_phenomena(read_marked(path)) for path in files}
    if as_json:
        return print_json(counted)
    rows = table("file", "phenomenon", "annotations", "pairs", "of entailments")
    for name, statistics in counted.items():
        for phenomenon, each in statistics.phenomena.items():
            share = f"{each.share:.1%} of {statistics.entailments:,}"
            rows.add_row(name, phenomenon, str(each.annotations), str(each.pairs), share)
    return console().print(rows)


@group.command()
def agree(first: AnnotatedFile, second: AnnotatedFile, as_json: JsonOption = False) -> None:
    """Measure how far two files agree on the pairs that they share."""
    from yueni.annotation.gate_xml.agreement import Agreement, compare
    from yueni.annotation.gate_xml.files import read_marked

    agreement = compare(read_marked(first), read_marked(second))
    if as_json:
        return print_json(agreement)
    rows = table("measure", "value", "meaning")
    for name, value in agreement:
        shown = f"{value:.2%}" if isinstance(value, float) else str(value)
        rows.add_row(name, shown, Agreement.model_fields[name].description)
    return console().print(rows)


@group.command()
def coverage(
    file: AnnotatedFile,
    log: Annotated[
        Path, typer.Argument(help="Verdicts with proofs, or a table of id, rule, start and end.")
    ],
    mapping: Annotated[
        Path | None, typer.Option(help="For another system's log: a table of rule and phenomenon.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Measure how many annotated phenomena a system handled with a matching rule."""
    from yueni.annotation.gate_xml.coverage import PROOF_RULES, measure_coverage
    from yueni.annotation.gate_xml.files import read_mapping, read_marked, read_rule_log

    rules = read_mapping(mapping) if mapping else PROOF_RULES
    measured = measure_coverage(read_marked(file), read_rule_log(log), rules)
    if as_json:
        return print_json(measured)
    rows = table(
        "phenomenon", "annotated", "covered", title=f"Of {measured.entailments:,} entailments"
    )
    for name, each in measured.phenomena.items():
        annotated = f"{each.annotated} ({each.annotated_share:.1%})"
        rows.add_row(name, annotated, f"{each.covered} ({each.covered_share:.1%})")
    console().print(rows)
    return note(f"Rules outside the mapping: {', '.join(measured.ignored_rules) or 'none'}.")


@group.command()
def show(file: GateFile) -> None:
    """List the annotation sets and types of any GATE document."""
    from yueni.annotation.gate_xml.reading import read_gate

    document = read_gate(file)
    rows = table("set", "type", "annotations", title=f"{len(document.text):,} characters")
    for name, members in document.sets.items():
        for type, count in sorted(Counter(each.type for each in members).items()):
            rows.add_row(name or "(default)", type, str(count))
    console().print(rows)


@group.command()
def convert(file: GateFile, output: Annotated[Path, typer.Argument(help=".jsonl or .xml")]) -> None:
    """Write a GATE document's annotated pairs as JSON Lines, or all of it as GATE XML again."""
    from yueni.annotation.gate_xml.files import read_marked
    from yueni.annotation.gate_xml.reading import read_gate
    from yueni.annotation.gate_xml.writing import write_gate
    from yueni.formats.files import write_whole

    match output.suffix.lower():
        case ".xml":
            content = b"".join(write_gate(read_gate(file)))
        case ".jsonl":
            content = b"".join(f"{pair.model_dump_json()}\n".encode() for pair in read_marked(file))
        case _:
            raise typer.BadParameter("The output's name must end in .jsonl or .xml.")
    write_whole(output, [content])
    note(f"Wrote {output}")


@group.command()
def schemas(folder: Path) -> None:
    """Write the annotation schemas into a folder, for correcting annotations in GATE."""
    from yueni.annotation.gate_xml.schemas import PARTS, schema_of

    folder.mkdir(parents=True, exist_ok=True)
    for type in PARTS:
        (folder / f"{type}.xml").write_bytes(schema_of(type))
    note(f"Wrote {len(PARTS)} schemas to {folder}")
