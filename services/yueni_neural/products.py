"""The matrix products that take most of the time, as graph nodes, in each precision."""

import math
from typing import Any

import numpy as np
import openvino as ov
from openvino import opset13 as ops

from yueni_neural.checkpoints import Floats
from yueni_neural.processor import has_byte_products

Node = Any


def float_product(x: Node, weight: Floats, bias: Floats, stored_as: ov.Type) -> Node:
    weights = ops.convert(ops.constant(weight, stored_as), "f32")
    weights.get_rt_info()["decompression_0"] = ""  # Or the compiler would widen them to fp32.
    return ops.add(ops.matmul(x, weights, False, True), bias[None])


def int8_product(x: Node, weight: Floats, bias: Floats, channels: Floats, zero: int) -> Node:
    """Round each token, and each row of weights, to bytes in steps of its own.

    DeBERTa parks huge values in a few channels and in its separator tokens. The channels' scales
    tame the first and a step for each token the second, so nothing is ever clipped, and no token
    depends on another in its batch.
    """
    centre, scale = channels
    even = ops.add(ops.multiply(x, 1 / scale[None]), (-centre / scale)[None])
    above = 255 - zero
    # Any factor but a power of two would round differently in the last rows of a batch.
    lopsided = np.float32(-(2 ** math.ceil(math.log2(above / zero))))
    peaks = ops.maximum(
        ops.reduce_max(even, [1], True), ops.multiply(ops.reduce_min(even, [1], True), lopsided)
    )
    ranges = np.array([-zero / above, 1, 0, 255], np.float32)
    fractions = ops.divide(even, peaks)

    scaled = weight * scale
    # Without VNNI two products are summed in 16 bits, which holds them only if weights have seven.
    largest = 127 if has_byte_products() else 63
    row_steps = np.maximum(abs(scaled).max(1, keepdims=True), 1e-12) / largest
    rounded = np.rint(scaled / row_steps)
    units = row_steps / above
    multiply = _by_matrix if has_byte_products() else _by_convolution
    product = multiply(fractions, ranges, rounded, units, -zero * rounded.sum(1) * units.T)
    return ops.add(ops.multiply(product, peaks), (bias + weight @ centre)[None])


def _by_matrix(x: Node, ranges: Floats, rounded: Floats, units: Floats, shift: Floats) -> Node:
    weights = ops.multiply(ops.convert(rounded.astype(np.int8), "f32"), units)
    return ops.add(ops.matmul(ops.fake_quantize(x, *ranges, 256), weights, False, True), shift)


def _by_convolution(x: Node, ranges: Floats, rounded: Floats, units: Floats, shift: Floats) -> Node:
    """The same sums. Without VNNI, OpenVINO gains from int8 only in its convolutions."""
    outputs, inputs = rounded.shape
    levels = ops.reshape(ops.fake_quantize(x, *ranges, 256), [1, 1, -1, inputs], False)
    filters = ops.convert(rounded.astype(np.int8)[..., None, None], "f32")
    filters = ops.multiply(filters, units[..., None, None])
    steps, margins = [1, 1], [0, 0]
    sums = ops.convolution(
        ops.transpose(levels, [0, 3, 1, 2]), filters, steps, margins, margins, steps
    )
    sums = ops.add(sums, shift[..., None, None])
    return ops.reshape(ops.transpose(sums, [0, 2, 3, 1]), [-1, outputs], False)
