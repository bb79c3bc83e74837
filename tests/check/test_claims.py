from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yueni.check.claims import split_claims


def statements(answer, question=None):
    return [str(each) for claim in split_claims(answer, question) for each in claim.statements]


@pytest.mark.parametrize(
    "answer",
    [
        "Hello! Great question.",
        "Hi there, thanks for asking!",
        "I’m sorry, but I couldn’t find any information about 2023 in the provided documents.",
        "I don't know.",
        "I could not find that information in the provided documents.",
        "I'm sorry, I couldn't find that in the documents.",
        "Sorry, I can't answer that based on the sources.",
        "Here are the key points:",
        "The key points are as follows:",
        "以下の通りです。以下にまとめます。要点をまとめます。以下にご説明します。",
        "それでは、概要を簡単にご説明いたします。",
        "Sure! Here's a summary of the document:",
        "I am unable to answer that based on the given sources.",
        "はい、承知しました。",
        "I cannot help with that request.",
        "The documents do not mention tolls.",
        "I hope this helps! Let me know if you have any other questions.",
        "If you need more help, feel free to ask. Would you like more detail?",
        "Sources: [1], [2]",
        "```python\nx = f(1)\nprint(x)\n```",
        "こんにちは！ご質問ありがとうございます。",
        "申し訳ありませんが、費用については資料に記載がありません。",
        "申し訳ございませんが、そのご質問にはお答えできません。",
        "他にご質問があれば、お気軽にお尋ねください。",
    ],
)
def test_talk_asserts_nothing(answer):
    assert split_claims(answer)
    assert statements(answer) == []


@pytest.mark.parametrize(
    ("answer", "fact"),
    [
        ("Sorry, the shop is closed.", "the shop is closed"),
        ("I don't know the date, but the bridge is red.", "the bridge is red"),
        ("I don't know the date and the bridge is red.", "the bridge is red"),
        ("I can't say because the firm went bankrupt.", "the firm went bankrupt"),
        ("I don't know why Aune resigned.", "Aune resigned"),
        ("Thanks to the bridge, trade grew.", "Thanks to the bridge"),
        ("Hello Kitty was created in 1974.", "Hello Kitty"),
        ("We do not provide refunds.", "refunds"),
        ("Feel free to return it within 90 days.", "90 days"),
        ("If you have a fever, take two tablets.", "If you have a fever"),
        ("Did you know it is green?", "it is green"),
        ("## Revenue doubled\nSales rose.", "Revenue doubled"),
        ("The firm had a terrible year:\n- Sales fell.", "terrible year"),
        ("```\nThe bridge opened in 1999.\n```", "1999"),
        ("Yes.", "Yes"),
        ("I can't say that information in the vault was leaked.", "was leaked"),
        ("毎月、要点をまとめます。", "毎月、要点をまとめます"),
        ("部長が要点をまとめます。", "部長"),
        ("以下にまとめますが、副業は禁止です。", "副業は禁止"),
        ("手当は3万円で以下の通りです。", "3万円"),
        ("Here is the oldest bridge in Norway. Thanks!", "oldest bridge"),
        ("詳しくは分かりませんが、橋は赤色です。", "橋は赤色です"),
        ("橋は赤色ですが、費用は分かりません。", "橋は赤色です"),
        ("## 売上が倍増\n利益も増えた。", "売上が倍増"),
    ],
)
def test_a_fact_is_never_taken_for_talk(answer, fact):
    assert any(fact in each for each in statements(answer))


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("**It** opened in [1932](https://example.com) [1][2].", ["It opened in 1932."]),
        ("According to the document, tolls ended (Source: a.pdf).", ["tolls ended."]),
        ("Here are the key points:\n## Overview\n1. Tolls ended.", ["Tolls ended."]),
        ("The side effects include:\n- Headache", ["The side effects include: Headache"]),
        ("| Model | Battery |\n|--|--|\n| Aero | 38 hours |", ["Aero: Battery 38 hours"]),
        ("橋は緑色です【1】。", ["橋は緑色です。"]),
    ],
)
def test_markup_is_read_away(answer, expected):
    assert statements(answer) == expected


@pytest.mark.parametrize(
    ("answer", "last"),
    [
        ("Marie Curie was born in Warsaw. She won twice.", "Marie Curie won twice."),
        ("The bridge opened in 1932. Its span is long.", "The bridge's span is long."),
        ("The bridge was designed by Henrik Aune. He died.", "Henrik Aune died."),
        ("Aune designed the bridge. It opened in 1932.", "It opened in 1932."),
        ("Six workers died. It was a disaster.", "It was a disaster."),
        ("The bridge is old. It is hard to cross.", "It is hard to cross."),
        ("橋は高村清が設計した。彼は漁師の子だ。", "高村清は漁師の子だ。"),
        ("白瀬大橋は鋼製だ。1932年に開通した。", "白瀬大橋は1932年に開通した。"),
    ],
)
def test_a_pronoun_is_named_only_where_it_is_clear(answer, last):
    assert statements(answer)[-1] == last


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        ("Is the bridge green?", "Yes, it is.", ["the bridge is green."]),
        ("Did it open in 1950?", "No, in 1932.", ["Not: it open in 1950.", "it open in 1932."]),
        ("When did the bridge open?", "1932", ["the bridge open in 1932."]),
        ("When did the bridge open?", "It opened in 1932.", ["the bridge opened in 1932."]),
        ("Hi. Who designed it?", "Henrik Aune.", ["Henrik Aune designed it."]),
        ("What's the capital of France?", "Paris", ["the capital of France is Paris."]),
        ("How many workers died?", "Six", ["Six workers died."]),
        ("How long are deleted files kept?", "14 days.", ["deleted files are kept for 14 days."]),
        ("Where are signed forms kept?", "Oslo", ["signed forms are kept in Oslo."]),
        ("How are refunds paid?", "By card.", ["refunds are paid by card."]),
        ("Who was it founded by?", "Aune", ["it was founded by Aune."]),
        ("受付はいつまでですか？", "5時までです。", ["受付は5時までです。"]),
        ("Can you sum it up?", "Yes. Tolls ended.", ["Tolls ended."]),
        ("橋はいつ開通しましたか？", "1932年です。", ["橋は1932年に開通しました。"]),
        ("誰が設計しましたか？", "高村清", ["高村清が設計しました。"]),
        ("犬を飼えますか？", "いいえ、飼えません。", ["Not: 犬を飼えます。"]),
        ("橋は木造ですか", "いいえ。", ["Not: 橋は木造です。"]),
    ],
)
def test_a_short_answer_is_read_with_its_question(question, answer, expected):
    assert statements(answer, question) == expected


@pytest.mark.parametrize(
    ("answer", "clauses"),
    [
        ("Data is safe, and backups run weekly.", ["Data is safe.", "backups run weekly."]),
        ("Data is safe and backups run weekly.", ["Data is safe.", "backups run weekly."]),
        ("The inn is old; it has a lift.", ["The inn is old.", "The inn has a lift."]),
        ("The inn is old, but has a lift.", ["The inn is old.", "The inn has a lift."]),
        ("本社は横浜にあり、工場は浜松にある。", ["本社は横浜にある。", "工場は浜松にある。"]),
        ("橋は古いが、道は新しい。", ["橋は古い。", "道は新しい。"]),
        ("It is sold in Oslo, Rome, and Paris.", []),
        ("The firm founded by Ann and Bo is big.", []),
        ("If it rains, the inn is shut, and the bar is open.", []),
        ("会議は東京で、来月開かれる。", []),
    ],
)
def test_independent_clauses_are_also_stated_alone(answer, clauses):
    assert statements(answer) == [answer, *clauses]


WORDS = ["Yes", "No,", "It", "He", "is", "in", "1932", "What", "did", "はい、", "橋は", "何"]
MARKS = [", and", "であり、", *";；", *".?:|。\n", "\n- ", "\n# ", "```", "[1]", "**", "\\1"]
TEXTS = st.lists(st.sampled_from(WORDS + MARKS)).map(" ".join) | st.text()


@given(TEXTS, st.none() | TEXTS)
def test_any_answer_gives_ordered_claims_with_words_to_judge(answer, question):
    claims = split_claims(answer, question)
    assert all(0 <= claim.start < claim.end <= len(answer) for claim in claims)
    assert all(one.end <= other.start for one, other in pairwise(claims))
    assert all(each.text.strip() for claim in claims for each in claim.statements)
