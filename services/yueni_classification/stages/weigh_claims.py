"""The finding on each claim that was read against documents."""

from yueni.contracts.readings import Finding, Reading
from yueni.stages import Signed, needs
from yueni_classification.document_head import load_heads


@needs(load_heads)
def run(rows: list[list[Reading]]) -> list[list[Finding]]:
    heads, digest = load_heads()
    return Signed(([heads.weigh(reading) for reading in row] for row in rows), head=digest)
