"""A neural translation model on this machine, through transformers."""

import hashlib
import threading
from functools import partial
from pathlib import Path

from yueni.resources import cached_folder, downloading
from yueni.text.normalization import pieces
from yueni.text.sentences import split_sentences
from yueni_translation.back_end import Halted, Refused, Translator
from yueni_translation.settings import TranslationSettings, misconfigured

_DEFAULT_MODEL = "Helsinki-NLP/opus-mt-ja-en"
_SMALL_FILES = ["*.json", "*.spm", "*.model", "merges.txt"]
_SAFE_WEIGHTS, _TORCH_WEIGHTS = "*.safetensors", "pytorch_model*.bin"
_PIECE_CHARACTERS = 300
_MOST_TOKENS = 512


class LocalModel(Translator):
    most_texts = 16

    def __init__(self, settings: TranslationSettings) -> None:
        try:
            import torch  # noqa: F401
            from transformers import AutoModelForSeq2SeqLM, AutoTokenizer
        except ImportError:
            raise misconfigured(
                "The translator 'local' needs `pip install '.[transformers]'` in Yueni's folder"
            ) from None
        name = settings.translator_model or _DEFAULT_MODEL
        folder = Path(name)
        if not folder.is_dir():
            folder = cached_folder(f"translators/{name.replace('/', '--')}", partial(_fetch, name))
        self._prefix = f"{settings.translator_prefix} " if settings.translator_prefix else ""
        self._tokenizer = AutoTokenizer.from_pretrained(folder)
        self._model = AutoModelForSeq2SeqLM.from_pretrained(folder)
        self._lock = threading.Lock()
        self.identity = f"local/{Path(name).name}@{_digest(folder, self._prefix)}"

    def split(self, text: str) -> list[str]:
        # These models learned from single sentences, and drop parts of anything longer.
        sentences = [text[start:end] for start, end in split_sentences(text)] or [text]
        return [piece for each in sentences for _, piece in pieces(each, _PIECE_CHARACTERS)]

    def translate(self, texts: list[str], source: str) -> list[str]:
        with self._lock:
            if (known := getattr(self._tokenizer, "source_lang", None) or source) != source:
                raise Halted(f"the model translates {known!r}, and this pair is in {source!r}")
            prompts = [self._prefix + text for text in texts]
            batch = self._tokenizer(prompts, padding=True, return_tensors="pt")
            if batch["input_ids"].shape[1] > _MOST_TOKENS:
                raise Refused("a sentence is too long for the model")
            # A forced end would hide that a translation was cut off.
            outputs = self._model.generate(
                **batch, do_sample=False, max_length=_MOST_TOKENS, forced_eos_token_id=None
            )
            if not (outputs[:, 1:] == self._tokenizer.eos_token_id).any(dim=1).all():
                raise Refused("the model did not finish its translation")
            return list(self._tokenizer.batch_decode(outputs, skip_special_tokens=True))


def _fetch(name: str, folder: Path) -> None:
    from huggingface_hub import snapshot_download

    fetch = partial(snapshot_download, name, local_dir=folder, ignore_patterns="*/*")
    with downloading(f"the model {name} from Hugging Face"):
        fetch(allow_patterns=[*_SMALL_FILES, _SAFE_WEIGHTS])
        if not any(folder.glob(_SAFE_WEIGHTS)):
            fetch(allow_patterns=_TORCH_WEIGHTS)


def _digest(folder: Path, prefix: str) -> str:
    digest = hashlib.sha256(prefix.encode())
    for pattern in (*_SMALL_FILES, _SAFE_WEIGHTS, _TORCH_WEIGHTS):
        for path in sorted(folder.glob(pattern)):
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:12]
