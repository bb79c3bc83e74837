"""The judge in PyTorch, for training. `yueni_neural/judge` is the same for serving."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.tuning.layers import Base, Layer
from training.tuning.products import Centring
from yueni_neural.encoding import Tokens
from yueni_neural.judge.heads import EXITS
from yueni_neural.packing import embed_tokens, pack

# Counted from 0. The layers below have no adapters, which shortens the backward pass.
_FIRST_LAYER = 3
_EXIT_WIDTH = 64
# How strongly the exits shape the layers below them, against the last layer's own loss.
_EXITS_PULL = 0.2
# Adam moves all weights alike, so those that must move further are stored smaller.
_INNER_SCALE, _OUTER_SCALE = 1 / 2, 2.0


class _Layer(Layer):
    def forward(self, x: Tensor, batch: dict[str, Tensor], is_last: bool) -> Tensor:
        slots = batch["slots"]
        fused = self.products[0](x).index_select(0, slots.flatten())
        by_head = fused.view(*slots.shape, 3, self.heads, -1).permute(2, 3, 0, 1, 4)
        query, key, value = by_head.contiguous()
        scores = query @ key.mT + batch["mask"][:, None]
        for content, table, picks in (query, self.keys, "c2p"), (key, self.queries, "p2c"):
            by_distance = content.flatten(1, 2) @ table.index_select(2, batch["distances"])
            by_pair = by_distance.view(self.heads, len(slots), -1)
            places = batch[picks].flatten().expand(self.heads, len(slots), -1)
            scores = scores + by_pair.gather(2, places).view_as(scores)
        context = (scores.softmax(3) @ value).permute(1, 2, 0, 3).flatten(2)
        if is_last:
            return self.mix(x[slots[:, 0]], context[:, 0])
        return self.mix(x, context.flatten(0, 1).index_select(0, batch["tokens"]))


class _Exit(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.centring = Centring(width)
        self.inner = nn.Parameter(torch.randn(width, _EXIT_WIDTH) / width**0.5)
        self.outer = nn.Parameter(torch.zeros(3 * _EXIT_WIDTH, 3))
        self.bias = nn.Parameter(torch.zeros(3))

    def forward(self, x: Tensor, lengths: list[int]) -> Tensor:
        x = functional.rms_norm(x.detach().lerp(x, _EXITS_PULL), x.shape[1:])
        signs = ((x - self.centring(x)) @ (_INNER_SCALE * self.inner)).relu()
        pairs = signs[: sum(lengths)].split(lengths)
        pooled = torch.stack([torch.cat([each[0], each.amax(0), each.mean(0)]) for each in pairs])
        return _OUTER_SCALE * (pooled @ self.outer + self.bias)

    def shipped(self) -> dict[str, Tensor]:
        inner = _INNER_SCALE * self.inner
        outer = {"outer": _OUTER_SCALE * self.outer, "bias": _OUTER_SCALE * self.bias}
        return {"inner": inner, "shift": -self.centring.mean @ inner} | outer


class Network(nn.Module):
    def __init__(self, base: Base) -> None:
        super().__init__()
        self._base, numbers = base, range(base.shape.num_hidden_layers)
        self.layers = nn.ModuleList(_Layer(base, n, adapted=n >= _FIRST_LAYER) for n in numbers)
        self.exits = nn.ModuleDict({str(each): _Exit(base.shape.hidden_size) for each in EXITS})
        # The frozen classifier is surer than it should be.
        self.trust = nn.Parameter(torch.tensor([0.7]))

    def forward(self, pairs: Sequence[Tokens]) -> Tensor:
        """Logits, as `[exits and then the last layer, pairs, labels]`."""
        shape, tensors = self._base.shape, self._base.tensors
        packed = pack([embed_tokens(each, shape, tensors) for each in pairs], shape)
        batch = {name: torch.from_numpy(each) for name, each in packed.items()}
        batch |= {name: each.long() for name, each in batch.items() if not each.is_floating_point()}
        x, logits = self._base.normalize(batch["embeddings"], "embeddings"), []
        for count, layer in enumerate(self.layers, 1):
            x = layer(x, batch, count == len(self.layers))
            if count in EXITS:
                logits.append(self.exits[str(count)](x, [len(each.ids) for each in pairs]))
        return torch.stack([*logits, self.trust * self._base.classify(x)])

    def shipped(self) -> dict[str, Tensor]:
        weights = {"trust": self.trust}
        for layer in self.layers:
            weights |= layer.shipped()
        for count, head in self.exits.items():
            weights |= {f"exit.{count}.{part}": each for part, each in head.shipped().items()}
        return weights
