import string

import pytest
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from yueni_neural.probes import PROBES

TINY = {
    "hidden_size": 32,
    "num_hidden_layers": 4,
    "num_attention_heads": 2,
    "intermediate_size": 48,
    "vocab_size": 200,
    "num_labels": 3,
}
V3 = {
    "relative_attention": True,
    "position_buckets": 16,
    "pos_att_type": ["p2c", "c2p"],
    "share_att_key": True,
    "norm_rel_ebd": "layer_norm",
    "position_biased_input": False,
    "pooler_hidden_size": 32,
}


@pytest.fixture(scope="session")
def letter_tokenizer():
    """One token for each character but spaces."""
    letters = sorted(set(string.printable).union(*(p.premise + p.hypothesis for p in PROBES)))
    names = ["[PAD]", "[CLS]", "[SEP]", "[UNK]", *letters]
    tokenizer = Tokenizer(models.BPE({x: n for n, x in enumerate(names)}, [], unk_token="[UNK]"))
    tokenizer.add_special_tokens(names[:4])
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    return tokenizer


@pytest.fixture
def tiny_model(tmp_path, monkeypatch, letter_tokenizer):
    """Saves a tiny model, random or taught `answers` to the probes. Gives it and its folder."""
    import torch
    from transformers import AutoConfig, AutoModelForSequenceClassification

    monkeypatch.setenv("YUENI_CACHE_DIR", str(tmp_path / "cache"))
    torch.set_num_threads(1)

    def teach(model, answers):
        encodings = [letter_tokenizer.encode(pair.premise, pair.hypothesis) for pair in PROBES]
        rows = [torch.tensor(each.ids) for each in encodings]
        ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True)
        optimizer = torch.optim.Adam(model.parameters(), 0.003)
        while (loss := model(ids, ids > 0, labels=torch.tensor(answers * 2)).loss) > 0.2:
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()

    def make(kind="deberta-v2", *, answers=None, stored_as="float32", **changes):
        torch.manual_seed(0)
        shape = TINY | (V3 if kind == "deberta-v2" else {"type_vocab_size": 1}) | changes
        config = AutoConfig.for_model(kind, initializer_range=0.15, **shape)
        model = AutoModelForSequenceClassification.from_config(config).eval()
        if answers:
            teach(model, answers)
        else:
            for vector in (each for each in model.parameters() if each.ndim == 1):
                vector.data += torch.randn_like(vector) / 10
        model.to(getattr(torch, stored_as)).save_pretrained(tmp_path / "tiny")
        letter_tokenizer.save(str(tmp_path / "tiny/tokenizer.json"))
        return model.float(), tmp_path / "tiny"

    return make
