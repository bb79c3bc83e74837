"""The matrix products that take most of the time, as graph nodes, in each precision.

Without VNNI, OpenVINO gains from int8 only in its convolutions. Those take planes, which are
`[1, channels, 1, tokens]`, where all else takes rows, which are `[tokens, channels]`. An int8
product takes either and gives the same, so two in a row need not change the layout between them.
"""

import math
from typing import Any

import numpy as np
import openvino as ov
from openvino import opset13 as ops

from yueni_neural.checkpoints import Floats
from yueni_neural.processor import has_byte_products

Node = Any


def to_planes(rows: Node, channels: int) -> Node:
    return ops.transpose(ops.reshape(rows, [1, 1, -1, channels], False), [0, 3, 1, 2])


def to_rows(planes: Node, channels: int) -> Node:
    return ops.reshape(ops.transpose(planes, [0, 2, 3, 1]), [-1, channels], False)


def _is_planes(x: Node) -> bool:
    return len(x.get_output_partial_shape(0)) == 4


def _by_channel(values: Floats, x: Node) -> Floats:
    return values.reshape(1, -1, 1, 1) if _is_planes(x) else values[None]


def float_product(x: Node, weight: Floats, bias: Floats, stored_as: ov.Type) -> Node:
    weights = ops.convert(ops.constant(weight, stored_as), "f32")
    weights.get_rt_info()["decompression_0"] = ""  # Or the compiler would widen them to fp32.
    return ops.add(ops.matmul(x, weights, False, True), bias[None])


def round_rows(weight: Floats) -> tuple[Floats, Floats]:
    """Whole numbers that fit a byte, and each row's step."""
    # Without VNNI two products are summed in 16 bits, which holds them only if weights have seven.
    largest = 127 if has_byte_products() else 63
    steps: Floats = np.maximum(abs(weight).max(1, keepdims=True), 1e-12) / largest
    return np.rint(weight / steps), steps


def int8_product(x: Node, weight: Floats, bias: Floats, channels: Floats, zero: int) -> Node:
    """Round each token, and each row of weights, to bytes in steps of its own.

    DeBERTa parks huge values in a few channels and in its separator tokens. The channels' scales
    tame the first and a step for each token the second, so nothing is ever clipped, and no token
    depends on another in its batch.
    """
    centre, scale = channels
    even = ops.add(ops.multiply(x, _by_channel(1 / scale, x)), _by_channel(-centre / scale, x))
    above = 255 - zero
    # Any factor but a power of two would round differently in the last rows of a batch.
    lopsided = np.float32(-(2 ** math.ceil(math.log2(above / zero))))
    peaks = ops.maximum(
        ops.reduce_max(even, [1], True), ops.multiply(ops.reduce_min(even, [1], True), lopsided)
    )
    ranges = np.array([-zero / above, 1, 0, 255], np.float32)
    fractions = ops.divide(even, peaks)

    rounded, row_steps = round_rows(weight * scale)
    units = row_steps / np.float32(above)
    multiply = _by_matrix if has_byte_products() else _by_convolution
    product = multiply(fractions, ranges, rounded, units, -zero * rounded.sum(1) * units.T)
    return ops.add(ops.multiply(product, peaks), _by_channel(bias + weight @ centre, x))


def _by_matrix(x: Node, ranges: Floats, rounded: Floats, units: Floats, shift: Floats) -> Node:
    weights = ops.multiply(ops.convert(rounded.astype(np.int8), "f32"), units)
    return ops.add(ops.matmul(ops.fake_quantize(x, *ranges, 256), weights, False, True), shift)


def _by_convolution(x: Node, ranges: Floats, rounded: Floats, units: Floats, shift: Floats) -> Node:
    outputs, inputs = rounded.shape
    levels = ops.fake_quantize(x, *ranges, 256)
    filters = ops.convert(rounded.astype(np.int8)[..., None, None], "f32")
    filters = ops.multiply(filters, units[..., None, None])
    planes = levels if _is_planes(x) else to_planes(levels, inputs)
    sums = ops.convolution(planes, filters, [1, 1], [0, 0], [0, 0], [1, 1])
    sums = ops.add(sums, shift[..., None, None])
    return sums if _is_planes(x) else to_rows(sums, outputs)
