"""Overlap measures of the lexical service, as a feature group."""

from yueni.contracts.features import Features, Group
from yueni.contracts.measures import Measures


def run(rows: list[Measures], *, group: Group) -> list[Features]:
    # With nothing to count, nothing is missing from the premise.
    return [
        Features(
            values={
                f"{group}.{name}": 1 if share is None else share
                for name, share in row.values.items()
            }
        )
        for row in rows
    ]
