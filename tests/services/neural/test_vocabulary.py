import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer

from yueni_neural.checkpoints import find_checkpoint
from yueni_neural.settings import ENGLISH_MODEL, MULTILINGUAL_ENCODER, MULTILINGUAL_MODEL
from yueni_neural.vocabulary import load_vocabulary

pytestmark = pytest.mark.slow

SAMPLE = "The U.S. isn't £3,000.50 naïve “quoted” 猫が 東京都、 眠っている。 ＡＢＣ１ 😀 𠮷 Straße"


@pytest.fixture(scope="module", params=[ENGLISH_MODEL, MULTILINGUAL_MODEL, MULTILINGUAL_ENCODER])
def checkpoint(request):
    return find_checkpoint(request.param)


@pytest.fixture(scope="module")
def split(checkpoint):
    return load_vocabulary(checkpoint)[0]


@pytest.fixture(scope="module")
def published(checkpoint):
    tokenizer = Tokenizer.from_file(str(checkpoint.folder / "tokenizer.json"))
    tokenizer.no_truncation()
    return tokenizer


@settings(max_examples=50)
@given(st.lists(st.sampled_from([*SAMPLE.split(), " ", "  ", "\n", "\u3000"]), max_size=20))
def test_tokens_are_those_of_the_published_tokenizer(split, published, words):
    text = f"A{''.join(words)}."
    ids, offsets = split(text)
    assert ids == published.encode(text, add_special_tokens=False).ids
    assert (offsets[0][0], offsets[-1][1]) == (0, len(text))


def test_a_marker_that_a_user_wrote_is_text(split, published):
    markers = set(published.encode("").ids)
    assert not markers & set(split("[CLS] a [SEP] b <s> c </s>")[0])
