from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yueni.verdicts import Pair
from yueni_neural.checkpoints import Checkpoint
from yueni_neural.encoding import Encoder

WINDOW = 32


@pytest.fixture(scope="module")
def encoder(tmp_path_factory, letter_tokenizer):
    folder = tmp_path_factory.mktemp("letters")
    letter_tokenizer.save(str(folder / "tokenizer.json"))
    (folder / "config.json").write_text(f'{{"max_position_embeddings": {WINDOW}}}')
    return Encoder(Checkpoint("letters", "0", folder))


def windows(encoder, premise, hypothesis):
    return encoder.windows([Pair(premise=premise, hypothesis=hypothesis, language="en")])[0]


@settings(max_examples=60)
@given(st.text("ab 本😀\n", max_size=150), st.text("xy", min_size=1, max_size=21))
def test_windows_cover_the_premise_and_hold_the_whole_hypothesis(
    encoder, letter_tokenizer, start, hypothesis
):
    premise = f"[{start * 3}]"
    found = windows(encoder, premise, hypothesis)
    spans = [window.span or (0, len(premise)) for window in found]
    assert (spans[0][0], spans[-1][1]) == (0, len(premise))
    assert all(this[0] < following[0] < this[1] for this, following in pairwise(spans))
    for window, span in zip(found, spans, strict=True):
        expected = letter_tokenizer.encode(premise[slice(*span)], hypothesis)
        assert window.tokens.ids.tolist() == expected.ids
        assert window.tokens.types.tolist() == expected.type_ids
        assert len(expected.ids) <= WINDOW


@pytest.mark.parametrize("unit", ["word ", "本", " " * 30_000 + "a"], ids=["words", "run", "gaps"])
def test_a_text_tokenized_in_pieces_loses_nothing(encoder, unit):
    text = unit * (70_000 // len(unit))
    assert encoder.count([text]) == [len(text.replace(" ", ""))]
    assert windows(encoder, text + "z" * 40, "h")[-1].span[1] == len(text) + 40


def test_a_long_hypothesis_is_taken_whole_or_refused(encoder):
    assert len(windows(encoder, "ab", "h" * 27)) == 1
    problem = windows(encoder, "abc", "h" * 27)
    assert problem.code == "hypothesis_too_long"
    assert "27 tokens" in problem.message


def test_a_marker_that_a_user_wrote_is_text(encoder, letter_tokenizer):
    [window] = windows(encoder, "a [SEP] b", "c")
    assert window.tokens.ids.tolist().count(letter_tokenizer.token_to_id("[SEP]")) == 2
