"""Arrays as fields of a `Model`: lists of finite numbers in JSON, numpy in memory."""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, FiniteFloat, GetPydanticSchema
from pydantic_core import core_schema

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]


def _stored_as(lists: Any, dtype: type, dimensions: int) -> GetPydanticSchema:
    def convert(value: object, check: core_schema.ValidatorFunctionWrapHandler) -> NDArray[Any]:
        checked = value if isinstance(value, np.ndarray) else check(value)
        return np.array(checked, dtype=dtype, ndmin=dimensions)

    return GetPydanticSchema(
        lambda _, handler: core_schema.no_info_wrap_validator_function(
            convert,
            handler.generate_schema(lists),
            serialization=core_schema.plain_serializer_function_ser_schema(np.ndarray.tolist),
        )
    )


Vector = Annotated[Floats, _stored_as(list[FiniteFloat], np.float64, 1)]
Matrix = Annotated[Floats, _stored_as(list[list[FiniteFloat]], np.float64, 2)]
Indices = Annotated[Integers, _stored_as(list[Annotated[int, Field(ge=0, lt=2**31)]], np.intp, 1)]


def require(condition: object, expectation: str) -> None:
    """Inside a validator, refuse weights that do not fit together."""
    if not condition:
        raise ValueError(f"expected {expectation}")


def normalise(weights: Floats) -> Floats:
    """Scale each row to sum to one."""
    totals: Floats = weights.sum(axis=1, keepdims=True)
    return weights / totals


def softmax(scores: Floats) -> Floats:
    return normalise(np.exp(scores - scores.max(axis=1, keepdims=True)))
