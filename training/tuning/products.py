"""A frozen matrix product with a low-rank adapter beside it.

The frozen part runs in int8 both ways. That halves its time, and the adapters learn with the
rounding that they will be served with.
"""

import numpy as np
import torch
from torch import Tensor, nn

from yueni_neural.products import round_rows

_CENTRED_ON = 30


class _Bytes:
    """Multiplies by a matrix, with each token and each row rounded in steps of its own."""

    def __init__(self, weight: np.ndarray, zero: int = 128) -> None:
        rounded, steps = round_rows(weight)
        packed = torch.ops.onednn.qlinear_prepack(torch.tensor(rounded).char().contiguous(), None)
        self._weight = packed, torch.tensor(steps[:, 0]), torch.zeros(len(steps), dtype=torch.long)
        self._zero = zero

    def __call__(self, x: Tensor) -> Tensor:
        above, below = x.amax(1, True) / (255 - self._zero), x.amin(1, True) / -self._zero
        steps = torch.maximum(above, below).clamp(min=1e-20)
        levels = (x / steps).add_(self._zero + 0.5).int().byte()
        unscaled = None, 1.0, 0, torch.float32, "none", [], ""
        sums = torch.ops.onednn.qlinear_pointwise(levels, 1.0, self._zero, *self._weight, *unscaled)
        return sums.mul_(steps)


class _Frozen(torch.autograd.Function):
    @staticmethod
    def forward(context, x: Tensor, product: "Product") -> Tensor:
        context.product = product
        return product.ahead(torch.addcmul(product.shift, x, product.evening)).add_(product.bias)

    @staticmethod
    def backward(context, gradient: Tensor) -> tuple[Tensor, None]:
        product = context.product
        return product.back(gradient * product.row_sizes), None


class Centring(nn.Module):
    """The mean of the first inputs. What all tokens share would swamp what tells them apart."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.mean, self.count = nn.Buffer(torch.zeros(width)), nn.Buffer(torch.tensor(0))

    def forward(self, x: Tensor) -> Tensor:
        if self.training and self.count < _CENTRED_ON:
            self.count += 1
            self.mean = self.mean + (x.detach().mean(0) - self.mean) / self.count
        return self.mean


class Product(nn.Module):
    def __init__(
        self, weight: np.ndarray, bias: np.ndarray, channels: np.ndarray, zero: int, rank: int
    ) -> None:
        """`channels` and `zero` are as `yueni_neural.products.int8_product` takes them."""
        super().__init__()
        (outputs, inputs), (centre, scale) = weight.shape, channels
        self.ahead = _Bytes(weight * scale, zero)
        self.shift, self.evening = torch.tensor(-centre / scale), torch.tensor(1 / scale)
        self.bias = torch.tensor(bias + weight @ centre)
        self.rank = rank
        if rank:
            # The queries' rows are far smaller than the rest, and their gradients far larger.
            sizes = np.linalg.norm(weight, axis=1)
            self.back, self.row_sizes = _Bytes(weight.T / sizes), torch.tensor(sizes)
            self.down = nn.Parameter(torch.randn(inputs, rank) / inputs**0.5)
            self.up = nn.Parameter(torch.zeros(rank, outputs))
            self.centring = Centring(inputs)
            # Those that training began with, if it did not begin afresh.
            self.first_down = nn.Buffer(torch.zeros(inputs, rank))
            self.first_offset = nn.Buffer(torch.zeros(rank))
        # What the adapter's outputs are multiplied by.
        self.output_scale = torch.ones(outputs)

    def forward(self, x: Tensor, adapted: bool = True) -> Tensor:
        y = _Frozen.apply(x, self)
        if not (adapted and self.rank):
            return y
        narrow = torch.addmm(self._offset(self.centring(x)), x, self.down)
        return torch.addmm(y, narrow, self.up * self.output_scale)

    def _offset(self, mean: Tensor) -> Tensor:
        return self.first_offset - mean @ (self.down - self.first_down)

    def shipped(self) -> dict[str, Tensor]:
        if not self.rank:
            return {}
        offset = self._offset(self.centring.mean)
        return {"down": self.down, "offset": offset, "up": self.up * self.output_scale}

    def begin_with(self, down: Tensor, offset: Tensor, up: Tensor) -> None:
        self.down.data, self.up.data = down.clone(), up / self.output_scale
        self.first_down, self.first_offset = down, offset
