from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st
from tinysegmenter import TinySegmenter

from yueni_tokenization.segmenter import segmenter

LIBRARY = TinySegmenter()
# Texts made of the model's own keys reach weights that random characters never would.
KEYS = sorted({key for name, table in vars(LIBRARY).items() if name[2] == "W" for key in table})
FRAGMENTS = (
    st.sampled_from(KEYS) | st.text("三亜あアｱa1１。 😀\uffff", max_size=3) | st.text(max_size=2)
)


def segment(*texts):
    return [
        [text[start:end] for start, end in pairwise(boundaries)]
        for text, boundaries in zip(texts, segmenter().boundaries(texts), strict=True)
    ]


def test_figure_4_of_the_paper():
    figure = [
        "自主運#用移#行#を#契機#に#存在#感#が#高まっ#て#いる#公的#年金#資金#の#0#2#年度#の"
        "#資産#配分#計画#が#決まる#。",
        "公的#年金#資金#は#、#自主#運用#さ#れ#て#いる#。",
    ]
    segmented = segment(*(line.replace("#", "") for line in figure))
    assert ["#".join(words) for words in segmented] == figure


@given(st.lists(st.lists(FRAGMENTS, max_size=20).map("".join), min_size=1, max_size=8))
def test_any_batch_is_segmented_as_the_library_segments_each_text(texts):
    assert segment(*texts) == [LIBRARY.tokenize(text) for text in texts]


def test_every_key_of_the_model_at_the_start_middle_and_end():
    texts = [text for key in KEYS for text in (f"{key}本の", f"その{key}です", f"本は{key}")]
    assert segment(*texts) == [LIBRARY.tokenize(text) for text in texts]
