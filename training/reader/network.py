"""The reader in PyTorch, for training. `yueni_neural/reader/graph.py` is the same for serving.

Only the answer's tokens pass through the adapters, so only they need a backward pass.
"""

from collections.abc import Mapping
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.tuning.layers import Base, Layer
from training.tuning.products import Centring
from yueni_neural.reader.adapters import FIRST_LAYER, PRODUCTS, READ_LAYERS, position_picks
from yueni_neural.reader.hints import HINT_ROWS
from yueni_neural.reader.layout import Layout

# What each cue adds to attention scores before training, and for good below the adapters.
FIRST_GAINS = (4.0, -2.0, -5.0)
# Adam moves all weights alike, so those that must move further are stored smaller.
_GAIN_SCALE, _HINT_SCALE, _BIAS_SCALE, _HEAD_SCALE = 20.0, 4.0, 8.0, 1 / 8


class Logits(NamedTuple):
    # For each token of the lines. Of an opening marker: entailment, neutral, contradiction and no
    # claim. Of a word: that it is wrong, and if so that it is contradicted.
    lines: Tensor
    words: Tensor


class _Rows(NamedTuple):
    """What attention needs to know of the passage's queries, or of the answer's."""

    distances: slice
    c2p: Tensor
    p2c: Tensor
    mask: Tensor


class _Layer(Layer):
    def __init__(self, base: Base, number: int) -> None:
        super().__init__(base, number, adapted=number >= FIRST_LAYER)
        gains = torch.tensor(FIRST_GAINS).repeat(self.heads, 1) / _GAIN_SCALE
        self.gains = nn.Parameter(gains, requires_grad=number >= FIRST_LAYER)

    def forward(
        self, passage: Tensor, answer: Tensor, rows: list[_Rows], cues: Tensor, is_last: bool
    ) -> tuple[Tensor, Tensor]:
        shared, own = self.products[0](passage, False), self.products[0](answer)
        by_head = (x.view(len(x), 3, self.heads, -1).permute(2, 1, 0, 3) for x in (shared, own))
        passage_heads, answer_heads = [], []
        for head, (theirs, mine) in enumerate(zip(*by_head, strict=True)):
            query, key, value = mine
            key, value = torch.cat([theirs[1], key]), torch.cat([theirs[2], value])
            # One head at a time stays in the CPU's cache. Position scores take no gradient.
            with torch.no_grad():
                by_key = (key @ self.queries[head, :, rows[0].distances]).view(-1)
                bias = self._bias(query, by_key, head, rows[1])
                if not is_last:
                    scores = self._bias(theirs[0], by_key, head, rows[0]).addmm_(theirs[0], key.T)
                    passage_heads.append(scores.softmax(1) @ value)
            bias = torch.addmv(bias.view(-1), cues, _GAIN_SCALE * self.gains[head]).view_as(bias)
            answer_heads.append(torch.addmm(bias, query, key.T).softmax(1) @ value)
        if not is_last:
            passage = self.mix(passage, torch.cat(passage_heads, 1), False)
        return passage, self.mix(answer, torch.cat(answer_heads, 1), True)

    def _bias(self, query: Tensor, by_key: Tensor, head: int, rows: _Rows) -> Tensor:
        scores = (query @ self.keys[head, :, rows.distances]).view(-1).index_select(0, rows.c2p)
        scores += by_key.index_select(0, rows.p2c)
        return scores.view_as(rows.mask).add_(rows.mask)

    def shipped(self) -> dict[str, Tensor]:
        return super().shipped() | {f"{self._name}.gains": _GAIN_SCALE * self.gains}

    def begin_with(self, weights: Mapping[str, Tensor]) -> None:
        self.gains.data = weights[f"{self._name}.gains"] / _GAIN_SCALE
        for name, product in zip(PRODUCTS, self.products, strict=True):
            if parts := product.shipped():
                product.begin_with(**{p: weights[f"{self._name}.{name}.{p}"] for p in parts})


class Network(nn.Module):
    def __init__(self, base: Base) -> None:
        super().__init__()
        self._base, shape = base, base.shape
        self.layers = nn.ModuleList(_Layer(base, n) for n in range(shape.num_hidden_layers))
        self.hints = nn.Parameter(torch.zeros(HINT_ROWS, shape.hidden_size))
        self.head = nn.Parameter(torch.zeros(len(READ_LAYERS) * shape.hidden_size, 6))
        self.centring = Centring(len(self.head))
        self.first_head = nn.Buffer(torch.zeros_like(self.head))
        self.hint_logits = nn.Parameter(torch.zeros(HINT_ROWS, 6))
        self.bias = nn.Parameter(torch.tensor([1.0, 0, 0, -3, -1.5, 0]) / _BIAS_SCALE)
        self.trust = nn.Parameter(torch.tensor(0.5))

    def forward(self, layout: Layout) -> Logits:
        size, hints = len(layout.sentences), torch.from_numpy(layout.hints).long()
        x = self._base.embed(layout.ids)
        in_use, places = position_picks(self._base.shape, layout)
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
        logits = torch.addmm(self._offset(self.centring(states)), states, _HEAD_SCALE * self.head)
        logits = logits + _BIAS_SCALE * self.hint_logits[hints].sum(1)
        entailment = self.trust * self._base.classify(answer)
        return Logits(logits[:, :4] + functional.pad(entailment, (0, 1)), logits[:, 4:])

    def _offset(self, mean: Tensor) -> Tensor:
        return _BIAS_SCALE * self.bias - _HEAD_SCALE * mean @ (self.head - self.first_head)

    def begin_with(self, weights: Mapping[str, Tensor]) -> None:
        """Undoes `shipped`, so that a reader can be trained further."""
        self.first_head = weights["head"] / _HEAD_SCALE
        self.head.data = self.first_head.clone()
        self.hints.data = weights["hints"] / _HINT_SCALE
        self.hint_logits.data = weights["hint_logits"] / _BIAS_SCALE
        self.bias.data, self.trust.data = weights["bias"] / _BIAS_SCALE, weights["trust"][0]
        for layer in self.layers:
            layer.begin_with(weights)

    def shipped(self) -> dict[str, Tensor]:
        """The weights as the graph takes them."""
        weights = {
            "hints": _HINT_SCALE * self.hints,
            "head": _HEAD_SCALE * self.head,
            "hint_logits": _BIAS_SCALE * self.hint_logits,
            "bias": self._offset(self.centring.mean),
            "trust": self.trust[None],
        }
        for layer in self.layers:
            weights |= layer.shipped()
        return weights
