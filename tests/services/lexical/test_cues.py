import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yueni.contracts.heads import Cues
from yueni.engine import Engine
from yueni.systems.default import CUES
from yueni.verdicts import Pair

SALE = "Last spring Northwind sold its Italian plant to Contoso, a firm from the US."


def cues(premise, hypothesis, language):
    [column] = Engine().run(
        [CUES], [Pair(premise=premise, hypothesis=hypothesis, language=language)]
    )
    return column.read(Cues)[0].values


@pytest.mark.parametrize(
    ("hypothesis", "missing", "replaced"),
    [
        ("Northwind sold a plant to Contoso.", False, False),
        ("Northwind sold a plant to Fabrikam.", True, True),
        ("Fabrikam sold a plant.", False, True),
        ("Northwind sold a plant near Turin.", True, False),
        ("Northwind sold a plant to Contosa.", False, False),
        ("Contoso is from the United States.", False, False),
        ("Northwind had a plant in Europe.", False, False),
        ("Somebody bought a plant.", False, False),
        ("Plant Changes Hands After Long Talks", False, False),
    ],
)
def test_english_names(hypothesis, missing, replaced):
    assert cues(SALE, hypothesis, "en") == {"name_missing": missing, "name_replaced": replaced}


@pytest.mark.parametrize(
    ("hypothesis", "swapped"),
    [
        ("猫が犬を追いかけた。", True),
        ("犬が猫に追いかけられた。", True),
        ("猫を犬が追いかけた。", False),
        ("猫が犬に追いかけられた。", False),
    ],
)
def test_japanese_roles(hypothesis, swapped):
    assert cues("犬が猫を追いかけた。", hypothesis, "ja")["roles_swapped"] == swapped


def test_a_converse_verb_is_no_swap():
    assert not cues("兄が弟に勝った。", "弟が兄に負けた。", "ja")["roles_swapped"]


def test_japanese_words_that_the_premise_lacks():
    premise = "豊臣秀吉は刀狩令を出した。"
    assert not any(cues(premise, premise, "ja").values())
    other = cues(premise, "織田信長は刀狩令を出さなかった。", "ja")
    assert other["name_missing"] and other["subject_missing"] and other["negation_differs"]
    assert not other["loanword_missing"]


@given(st.text(), st.text(), st.sampled_from(["en", "ja"]))
def test_any_text_gives_the_same_finite_cues(premise, hypothesis, language):
    values = cues(premise, hypothesis, language)
    assert values.keys() == cues("a", "b", language).keys()
    assert all(math.isfinite(value) and value >= 0 for value in values.values())
