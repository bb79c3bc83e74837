"""Two sets of features as one."""

from yueni.contracts.features import CONVERSE, Features


def run(
    first: list[Features], second: list[Features], *, both_directions: bool = False
) -> list[Features]:
    """With `both_directions`, the second holds the features of the converse pairs."""
    ending = CONVERSE if both_directions else ""
    return [
        Features(values=left.values | {name + ending: x for name, x in right.values.items()})
        for left, right in zip(first, second, strict=True)
    ]
