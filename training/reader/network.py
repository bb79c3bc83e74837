"""The reader in PyTorch, for training. `yueni_neural/reader/graph.py` is the same for serving.

Only the answer's tokens pass through the adapters, so only they need a backward pass.
"""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from yueni_neural.architecture import Architecture
from yueni_neural.checkpoints import Checkpoint, Tensors
from yueni_neural.layers import attention_weights, position_table
from yueni_neural.reader.adapters import FIRST_LAYER, PRODUCTS, READ_LAYERS, position_picks
from yueni_neural.reader.hints import HINT_ROWS
from yueni_neural.reader.layout import Layout

RANK = 16
_CENTRED_ON = 30
# What each cue adds to attention scores before training, and for good below the adapters.
FIRST_GAINS = (4.0, -2.0, -5.0)
# Adam moves all weights alike, so those that must move further are stored smaller.
_GAIN_SCALE, _HINT_SCALE, _BIAS_SCALE, _HEAD_SCALE = 20.0, 4.0, 8.0, 1 / 8


class Logits(NamedTuple):
    # For each token of the lines. Of an opening marker: entailment, neutral, contradiction and no
    # claim. Of a word: that it is wrong, and if so that it is contradicted.
    lines: Tensor
    words: Tensor


class _FrozenProduct(torch.autograd.Function):
    """MKL is a third quicker on a matrix that it need not transpose, so both ways are kept."""

    @staticmethod
    def forward(context, x: Tensor, weight: Tensor, transposed: Tensor, bias: Tensor) -> Tensor:
        context.weight = weight
        return torch.addmm(bias, x, transposed)

    @staticmethod
    def backward(context, gradient: Tensor) -> tuple[Tensor, None, None, None]:
        return gradient @ context.weight, None, None, None


class _Centring(nn.Module):
    """The mean of the first inputs. What all tokens share would swamp what tells them apart."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.mean, self.count = nn.Buffer(torch.zeros(width)), nn.Buffer(torch.tensor(0))

    def forward(self, x: Tensor) -> Tensor:
        if self.training and self.count < _CENTRED_ON:
            self.count += 1
            self.mean = self.mean + (x.detach().mean(0) - self.mean) / self.count
        return self.mean


class _Product(nn.Module):
    def __init__(self, weight: np.ndarray, bias: np.ndarray, rank: int) -> None:
        super().__init__()
        matrix = torch.from_numpy(weight)
        self._frozen = matrix, matrix.T.contiguous(), torch.from_numpy(bias)
        outputs, inputs = weight.shape
        self.rank = rank
        if rank:
            self.down = nn.Parameter(torch.randn(inputs, rank) / inputs**0.5)
            self.up = nn.Parameter(torch.zeros(rank, outputs))
            self.centring = _Centring(inputs)

    def forward(self, x: Tensor, adapted: bool) -> Tensor:
        y = _FrozenProduct.apply(x, *self._frozen)
        return torch.addmm(y, self.narrow(x), self.up) if adapted and self.rank else y

    def narrow(self, x: Tensor) -> Tensor:
        return x @ self.down - self.centring(x) @ self.down


class _Rows(NamedTuple):
    """What attention needs to know of the passage's queries, or of the answer's."""

    distances: slice
    c2p: Tensor
    p2c: Tensor
    mask: Tensor


class _Layer(nn.Module):
    def __init__(self, shape: Architecture, tensors: Tensors, number: int) -> None:
        super().__init__()
        name = f"encoder.layer.{number}"
        self._heads, self._epsilon = shape.num_attention_heads, shape.layer_norm_eps
        rank = RANK if number >= FIRST_LAYER else 0
        *fused, scale = attention_weights(shape, tensors, f"{name}.attention.self")
        self.products = nn.ModuleList([_Product(*fused, 2 * rank)])
        self.products.extend(
            _Product(tensors[f"{name}.{part}.weight"], tensors[f"{name}.{part}.bias"], rank)
            for part in PRODUCTS[1:]
        )
        self._norms = [
            [torch.from_numpy(tensors[f"{name}.{part}.LayerNorm.{x}"]) for x in ("weight", "bias")]
            for part in ("attention.output", "output")
        ]
        self._keys, self._queries = (
            torch.from_numpy(
                position_table(shape, tensors, f"{name}.attention.self", part) * factor
            ).mT.contiguous()
            for part, factor in (("key", 1), ("query", scale))
        )
        # The queries' weights hold the scale of the scores, so what is added to them must too.
        self._query_scale = torch.ones(len(fused[1]))
        self._query_scale[: shape.hidden_size] = 2 * scale
        gains = torch.tensor(FIRST_GAINS).repeat(self._heads, 1) / _GAIN_SCALE
        self.gains = nn.Parameter(gains, requires_grad=bool(rank))

    def forward(
        self, passage: Tensor, answer: Tensor, rows: list[_Rows], cues: Tensor, is_last: bool
    ) -> tuple[Tensor, Tensor]:
        fusing = self.products[0]
        own = fusing(answer, False)
        if fusing.rank:
            own = torch.addmm(own, fusing.narrow(answer), fusing.up * self._query_scale)
        shared = fusing(passage, False)
        by_head = (x.view(len(x), 3, self._heads, -1).permute(2, 1, 0, 3) for x in (shared, own))
        passage_heads, answer_heads = [], []
        for head, (theirs, mine) in enumerate(zip(*by_head, strict=True)):
            query, key, value = mine
            key, value = torch.cat([theirs[1], key]), torch.cat([theirs[2], value])
            # One head at a time stays in the CPU's cache. Position scores take no gradient.
            with torch.no_grad():
                by_key = (key @ self._queries[head, :, rows[0].distances]).view(-1)
                bias = self._bias(query, by_key, head, rows[1])
                if not is_last:
                    scores = self._bias(theirs[0], by_key, head, rows[0]).addmm_(theirs[0], key.T)
                    passage_heads.append(scores.softmax(1) @ value)
            bias = torch.addmv(bias.view(-1), cues, _GAIN_SCALE * self.gains[head]).view_as(bias)
            answer_heads.append(torch.addmm(bias, query, key.T).softmax(1) @ value)
        if not is_last:
            passage = self._mix(passage, torch.cat(passage_heads, 1), False)
        return passage, self._mix(answer, torch.cat(answer_heads, 1), True)

    def _bias(self, query: Tensor, by_key: Tensor, head: int, rows: _Rows) -> Tensor:
        scores = (query @ self._keys[head, :, rows.distances]).view(-1).index_select(0, rows.c2p)
        scores += by_key.index_select(0, rows.p2c)
        return scores.view_as(rows.mask).add_(rows.mask)

    def _mix(self, x: Tensor, context: Tensor, adapted: bool) -> Tensor:
        _, joining, widening, narrowing = self.products
        x = joining(context, adapted) + x
        x = functional.layer_norm(x, x.shape[1:], *self._norms[0], self._epsilon)
        x = narrowing(functional.gelu(widening(x, adapted)), adapted) + x
        return functional.layer_norm(x, x.shape[1:], *self._norms[1], self._epsilon)

    def shipped(self) -> dict[str, Tensor]:
        weights = {"gains": _GAIN_SCALE * self.gains}
        for name, product in zip(PRODUCTS, self.products, strict=True):
            if product.rank:
                scale = self._query_scale if name == PRODUCTS[0] else 1
                weights[f"{name}.down"] = product.down
                weights[f"{name}.offset"] = -product.centring.mean @ product.down
                weights[f"{name}.up"] = product.up * scale
        return weights


class Network(nn.Module):
    def __init__(self, checkpoint: Checkpoint) -> None:
        super().__init__()
        self._shape = shape = Architecture.model_validate(checkpoint.config)
        self._tensors = Tensors(checkpoint)
        layers = range(shape.num_hidden_layers)
        self.layers = nn.ModuleList(_Layer(shape, self._tensors, number) for number in layers)
        self.hints = nn.Parameter(torch.zeros(HINT_ROWS, shape.hidden_size))
        self.head = nn.Parameter(torch.zeros(len(READ_LAYERS) * shape.hidden_size, 6))
        self.centring = _Centring(len(self.head))
        self.hint_logits = nn.Parameter(torch.zeros(HINT_ROWS, 6))
        self.bias = nn.Parameter(torch.tensor([1.0, 0, 0, -3, -1.5, 0]) / _BIAS_SCALE)
        self.trust = nn.Parameter(torch.tensor(0.5))

    def forward(self, layout: Layout) -> Logits:
        size, hints = len(layout.sentences), torch.from_numpy(layout.hints).long()
        x = torch.from_numpy(self._tensors.rows("embeddings.word_embeddings.weight", layout.ids))
        norm = self._pair("embeddings.LayerNorm")
        x = functional.layer_norm(x, x.shape[1:], *norm, self._shape.layer_norm_eps)
        in_use, places = position_picks(self._shape, layout)
        picks = [torch.from_numpy(each) for each in places]
        masks = torch.from_numpy(layout.mask).split([size, len(hints)])
        rows = [
            _Rows(slice(in_use[0], in_use[-1] + 1), c2p.flatten(), p2c.flatten(), mask)
            for c2p, p2c, mask in zip(picks[::2], picks[1::2], masks, strict=True)
        ]
        cues = torch.from_numpy(layout.cues).flatten(1).T
        passage, answer, read = x[:size], x[size:], []
        for number, layer in enumerate(self.layers):
            if number == FIRST_LAYER:
                answer = answer + _HINT_SCALE * self.hints[hints].sum(1)
            passage, answer = layer(passage, answer, rows, cues, layer is self.layers[-1])
            if number in READ_LAYERS:
                read.append(functional.layer_norm(answer, answer.shape[1:]))
        states = torch.cat(read, 1)
        logits = (states - self.centring(states)) @ (_HEAD_SCALE * self.head)
        logits = logits + _BIAS_SCALE * (self.hint_logits[hints].sum(1) + self.bias)
        summary = functional.gelu(functional.linear(answer, *self._pair("pooler.dense")))
        entailment = self.trust * functional.linear(summary, *self._pair("classifier"))
        return Logits(logits[:, :4] + functional.pad(entailment, (0, 1)), logits[:, 4:])

    def shipped(self) -> dict[str, np.ndarray]:
        """The weights as the graph takes them."""
        weights = {
            "hints": _HINT_SCALE * self.hints,
            "head": _HEAD_SCALE * self.head,
            "hint_logits": _BIAS_SCALE * self.hint_logits,
            "bias": _BIAS_SCALE * self.bias - self.centring.mean @ (_HEAD_SCALE * self.head),
            "trust": self.trust[None],
        }
        for number, layer in enumerate(self.layers):
            weights |= {f"encoder.layer.{number}.{k}": v for k, v in layer.shipped().items()}
        return {name: value.detach().numpy().astype(np.float16) for name, value in weights.items()}

    def _pair(self, name: str) -> list[Tensor]:
        return [torch.from_numpy(self._tensors[f"{name}.{part}"]) for part in ("weight", "bias")]
