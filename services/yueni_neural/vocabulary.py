"""A model's tokenizer.

The pinned models' SentencePiece vocabularies are handed back to SentencePiece itself, which holds
one in a fifth of the memory that the tokenizers library takes, and loads it sooner.
"""

import base64
import json
import struct
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sentencepiece import SentencePieceProcessor
from tokenizers import Tokenizer

from yueni.resources import cached_folder
from yueni.schema import Model
from yueni_neural.checkpoints import Checkpoint
from yueni_neural.settings import PINS

# From a text to its tokens' ids and offsets.
Split = Callable[[str], tuple[list[int], list[tuple[int, int]]]]

_NORMAL, _UNKNOWN, _CONTROL = 1, 2, 3


class Template(Model):
    """A pair with one token for each text, which shows where the model wants its own markers."""

    ids: list[int]
    types: list[int]
    is_text: list[bool]


def load_vocabulary(checkpoint: Checkpoint) -> tuple[Split, Template]:
    if any(pin.revision == checkpoint.revision for pin in PINS.values()):
        folder = cached_folder(
            f"vocabularies/{checkpoint.revision[:12]}", lambda folder: _convert(checkpoint, folder)
        )
        if (folder / "pieces.model").exists():
            template = Template.model_validate_json((folder / "template.json").read_bytes())
            return _split_by_sentencepiece(folder / "pieces.model"), template
    tokenizer = _load_tokenizer(checkpoint)
    return _split_by_tokenizer(tokenizer), _template(tokenizer)


def _load_tokenizer(checkpoint: Checkpoint) -> Tokenizer:
    if (path := checkpoint.folder / "tokenizer.json").exists():
        tokenizer = Tokenizer.from_file(str(path))
    else:
        load = checkpoint.transformers().AutoTokenizer.from_pretrained
        tokenizer = load(checkpoint.folder, trust_remote_code=False).backend_tokenizer
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return tokenizer


def _template(tokenizer: Tokenizer) -> Template:
    word = tokenizer.encode("a", add_special_tokens=False)
    word.truncate(1)
    pair = tokenizer.post_process(word, word)
    is_text = [not special for special in pair.special_tokens_mask]
    return Template(ids=pair.ids, types=pair.type_ids, is_text=is_text)


def _split_by_tokenizer(tokenizer: Tokenizer) -> Split:
    added = tokenizer.get_added_tokens_decoder().values()
    markers = [token.content for token in added if token.special]

    def split(text: str) -> tuple[list[int], list[tuple[int, int]]]:
        # A "[SEP]" that a user wrote is text, and must not end the premise.
        for marker in markers:
            text = text.replace(marker, marker.swapcase())
        encoding = tokenizer.encode(text, add_special_tokens=False)
        return encoding.ids, encoding.offsets

    return split


def _split_by_sentencepiece(path: Path) -> Split:
    processor = SentencePieceProcessor(model_proto=path.read_bytes())

    def split(text: str) -> tuple[list[int], list[tuple[int, int]]]:
        encoding = processor.encode(text, return_type="offset_mapping")
        return encoding["ids"], encoding["offsets"]

    return split


def _convert(checkpoint: Checkpoint, folder: Path) -> None:
    description = json.loads((checkpoint.folder / "tokenizer.json").read_bytes())
    if description["model"]["type"] == "Unigram":
        (folder / "pieces.model").write_bytes(_model_proto(description))
        del description["model"]["vocab"][1000:]  # The template needs only the markers.
        template = _template(Tokenizer.from_str(json.dumps(description)))
        (folder / "template.json").write_text(template.model_dump_json())


def _model_proto(description: dict[str, Any]) -> bytes:
    """As sentencepiece_model.proto lays it out: field 1 for each piece, 3 for the normalizer."""
    kinds = {token["id"]: _CONTROL for token in description["added_tokens"]}
    kinds[description["model"]["unk_id"]] = _UNKNOWN
    pieces = (
        # After the text come field 2, a float, and field 3, a small number.
        _field(1, text.encode()) + struct.pack("<BfBB", 0x15, score, 0x18, kinds.get(id, _NORMAL))
        for id, (text, score) in enumerate(description["model"]["vocab"])
    )
    steps = description["normalizer"].get("normalizers", [description["normalizer"]])
    [table] = [step["precompiled_charsmap"] for step in steps if step["type"] == "Precompiled"]
    normalizer = _field(2, base64.b64decode(table))
    return b"".join(_field(1, piece) for piece in pieces) + _field(3, normalizer)


def _field(number: int, content: bytes) -> bytes:
    head, length = [number << 3 | 2], len(content)
    while length > 127:
        length, low_bits = divmod(length, 128)
        head.append(128 | low_bits)
    return bytes([*head, length]) + content
