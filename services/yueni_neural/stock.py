"""Runs a model through transformers: other architectures than DeBERTa's, and GPUs."""

from collections.abc import Sequence

from yueni_neural.architecture import pooled_layer
from yueni_neural.backend import Reading
from yueni_neural.checkpoints import Checkpoint, unusable
from yueni_neural.encoding import Tokens
from yueni_neural.settings import NeuralSettings, Precision


class StockBackend:
    def __init__(self, checkpoint: Checkpoint, settings: NeuralSettings) -> None:
        loader = checkpoint.transformers().AutoModelForSequenceClassification
        import torch

        device = torch.device(settings.device)
        if device.type == "cuda" and (device.index or 0) >= torch.cuda.device_count():
            reason = f"PyTorch finds no GPU for {settings.device!r}. Unset YUENI_NEURAL_DEVICE."
            raise unusable(checkpoint.name, reason)
        torch.set_num_threads(1)  # Batches run side by side instead.
        self.precision: Precision = "bf16" if settings.precision == "bf16" else "fp32"
        self.batch_tokens = 512 if device.type == "cpu" else 8192
        self._model = loader.from_pretrained(
            checkpoint.folder,
            dtype=torch.bfloat16 if self.precision == "bf16" else torch.float32,
            trust_remote_code=False,
        ).to(device)

    def read(self, batch: Sequence[Tokens], *, all_cores: bool = False) -> list[Reading]:
        import torch
        from torch.nn.utils.rnn import pad_sequence

        config = self._model.config
        ids = [torch.tensor(tokens.ids, dtype=torch.long) for tokens in batch]
        inputs = {
            "input_ids": pad_sequence(ids, True, config.pad_token_id or 0),
            "attention_mask": pad_sequence([torch.ones_like(each) for each in ids], True),
        }
        if getattr(config, "type_vocab_size", 0) > 1:
            types = [torch.tensor(tokens.types, dtype=torch.long) for tokens in batch]
            inputs["token_type_ids"] = pad_sequence(types, True)
        with torch.inference_mode():
            on_device = {name: tensor.to(self._model.device) for name, tensor in inputs.items()}
            output = self._model(**on_device, output_hidden_states=True)
        states = output.get("hidden_states") or output.encoder_hidden_states
        logits, first_tokens, pooled = (
            tensor.float().cpu().numpy()
            for tensor in (output.logits, states[-1][:, 0], states[pooled_layer(len(states) - 1)])
        )
        return [
            Reading(pooled[pair, : len(each)].mean(0), first_tokens[pair], logits[pair])
            for pair, each in enumerate(ids)
        ]
