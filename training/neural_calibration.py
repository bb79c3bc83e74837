"""Fits the channel scales that let the two default models run in int8. See docs/neural.md.

python -m training.neural_calibration --data DIR
"""

import argparse
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from training import pair_sets
from training.pair_sets import Example, sample
from yueni_neural.calibration import PRODUCTS, Calibration, calibration_path, zero_level
from yueni_neural.checkpoints import Checkpoint, find_checkpoint
from yueni_neural.probes import PROBES
from yueni_neural.settings import ENGLISH_MODEL, MULTILINGUAL_MODEL

# A norm of this order stands in for the maximum: it is smooth, and one odd token moves it less.
ORDER = 8
# A channel that the sample never stirred is taken to be this active, against the median one.
LEAST_ACTIVITY = 0.3


class Trace:
    """For each projection: every token's input, and how its output moves the logits."""

    def __init__(self, model: torch.nn.Module) -> None:
        self._model = model
        self.inputs: dict[str, list[Tensor]] = defaultdict(list)
        self.gradients: dict[str, list[Tensor]] = defaultdict(list)
        for name, module in model.deberta.named_modules():
            if isinstance(module, torch.nn.Linear):
                module.register_forward_hook(self._recorder(name))

    def add(self, batch: dict[str, Tensor]) -> None:
        self._real = batch["attention_mask"].bool()
        embeddings = self._model.get_input_embeddings()(batch["input_ids"]).requires_grad_()
        logits = self._model(inputs_embeds=embeddings, attention_mask=self._real).logits
        best = logits.topk(2).values
        (best[:, 0] - best[:, 1]).sum().backward()
        # Pairs count alike, or the few most sensitive would decide everything.
        size = embeddings.grad.flatten(1).norm(dim=1, keepdim=True).expand_as(self._real)
        for gradients in self.gradients.values():
            gradients[-1] = (gradients[-1] / size[self._real][:, None]).bfloat16()

    def _recorder(self, name: str) -> Callable[..., None]:
        def record(_: torch.nn.Module, inputs: tuple[Tensor], output: Tensor) -> None:
            if output.requires_grad:  # Not so where relative positions are projected.
                self.inputs[name].append(inputs[0].detach()[self._real].half())
                output.register_hook(lambda slope: self.gradients[name].append(slope[self._real]))

        return record


def fit_channels(inputs: Tensor, gradients: Tensor, weight: Tensor, zero: int) -> Tensor:
    """The centres and scales for which rounding inputs and weights moves the logits least."""
    centre = inputs[::3].median(0).values  # The separators' huge values would drag a mean.
    inputs = inputs - centre
    levels = torch.where(inputs > 0, inputs / (255 - zero), inputs / -zero) * 127
    input_powers = levels**ORDER
    input_powers += LEAST_ACTIVITY * input_powers.mean(0).median()
    weight_powers = weight**ORDER
    input_harm, output_harm, energy = (gradients @ weight) ** 2, gradients**2, inputs**2

    log_scale = input_powers.mean(0).log() / ORDER / 2
    log_scale = (log_scale - log_scale.median()).requires_grad_()
    optimizer = torch.optim.Adam([log_scale], lr=0.15, betas=(0.7, 0.99), eps=1e-12)
    for _ in range(25):
        scale = log_scale.exp()
        # Each token and each row of weights is rounded in steps set by its largest value.
        token_steps = (input_powers @ scale**-ORDER) ** (2 / ORDER)
        row_steps = (weight_powers @ scale**ORDER) ** (2 / ORDER)
        from_inputs = token_steps @ (input_harm @ scale**2)
        from_weights = (output_harm @ row_steps) @ (energy @ scale**-2)
        optimizer.zero_grad()
        (from_inputs + from_weights).log().backward()
        optimizer.step()
    return torch.stack([centre, (log_scale - log_scale.median()).detach().exp()])


def calibrate(checkpoint: Checkpoint, examples: list[Example]) -> Calibration:
    tokenizer = AutoTokenizer.from_pretrained(checkpoint.folder)
    model = AutoModelForSequenceClassification.from_pretrained(
        checkpoint.folder, dtype=torch.float32
    ).requires_grad_(False)

    def encode(pairs: list) -> dict[str, Tensor]:
        texts = [(pair.premise, pair.hypothesis) for pair in pairs]
        return tokenizer(texts, padding=True, return_tensors="pt")

    trace = Trace(model)
    examples = sorted(examples, key=lambda example: encode([example])["input_ids"].numel())
    for start in range(0, len(examples), 12):
        trace.add(encode(examples[start : start + 12]))

    channels = {}
    for layer in range(model.config.num_hidden_layers):
        for product, parts in PRODUCTS.items():
            name = f"encoder.layer.{layer}.{product}"
            channels[name] = fit_channels(
                torch.cat(trace.inputs[name + parts[0]]).float(),
                torch.cat([torch.cat(trace.gradients[name + part]) for part in parts], 1).float(),
                torch.cat([model.deberta.get_submodule(name + part).weight for part in parts]),
                zero_level(name),
            ).numpy()
    return Calibration(channels, model(**encode(PROBES)).logits.numpy())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    data = parser.parse_args().data
    torch.set_flush_denormal(True)
    english = sample(pair_sets.rte("rte1-dev") + pair_sets.rte("rte2-dev"), 100)
    japanese = (pair_sets.jsick(data, "train"), pair_sets.janli(data), pair_sets.jsem(data))
    mixed = english[:20] + [example for each in japanese for example in sample(each, 30)]
    for name, examples in (ENGLISH_MODEL, english), (MULTILINGUAL_MODEL, mixed):
        checkpoint = find_checkpoint(name)
        calibrate(checkpoint, examples).save(calibration_path(checkpoint))


if __name__ == "__main__":
    main()
