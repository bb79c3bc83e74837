"""A score with its uncertainty. It is apart from the bootstrap so that a client loads no numpy."""

from pydantic import Field

from yueni.schema import Model, optional_field


class Estimate(Model):
    value: float
    lower: float = Field(description="The lower end of the 95% interval")
    upper: float
    p_value: float | None = optional_field(
        "For a difference: the chance of one this large, either way, between equally good runs"
    )
