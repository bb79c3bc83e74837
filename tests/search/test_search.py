import json

import pytest
import requests
from hypothesis import given
from hypothesis import strategies as st

from yueni import Client
from yueni.contracts.retrieval import Query
from yueni.engine import Engine
from yueni.errors import InvalidInput, TooLarge
from yueni.search import retrieval
from yueni.search.passages import context_length
from yueni.search.retrieval import retrieve

FILLER = " ".join(f"Train {n} left platform {n % 9} late." for n in range(2000))
JAPANESE_FILLER = "".join(f"列車{n}号は定刻に駅を出発した。" for n in range(2000))


def search(documents, hypothesis, **options):
    return Client().search(documents, hypothesis, **{"system": "neural", "candidates": 6} | options)


def found(text, hypothesis):
    return [(m.context and m.context.text, m.text) for m in search([text], hypothesis).matches]


@pytest.mark.slow
def test_a_match_has_offsets_into_its_document():
    text = f"😀 {FILLER}\r\n\r\nAcme acquired Beta in March. {FILLER}"
    result = search([FILLER, {"id": "news", "text": text}], "Acme bought Beta.")
    [match] = result.matches
    assert (match.document, result.novel, result.sentences) == ("news", False, 6001)
    assert text[match.start : match.end] == match.text == "Acme acquired Beta in March."
    assert result.judged < 20


@pytest.mark.slow
def test_a_hypothesis_that_nothing_entails_is_novel():
    result = search(["Acme did not buy Beta. Rain fell."], "Acme bought Beta.")
    assert (result.novel, result.matches, result.judged) == (True, [], 2)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("context", "sentence", "hypothesis"),
    [
        ("Tom Reed was the mayor of Leeds.", "He resigned.", "Tom Reed resigned."),
        ("Tom Reed was the mayor of Leeds.", "He stepped down.", "Tom Reed resigned."),
        ("Ann Lee led the city. She won in 2010.", "She resigned today.", "Ann Lee resigned."),
        ("Acme makes rockets.", "The company went bankrupt in May.", "Acme went bankrupt."),
    ],
)
def test_a_sentence_is_judged_with_the_context_it_needs(context, sentence, hypothesis):
    assert found(f"{FILLER} {context} {sentence} {FILLER}", hypothesis) == [(context, sentence)]


@pytest.mark.slow
def test_context_that_names_someone_else_gives_no_match():
    assert found("Tom Reed was the mayor. He resigned. Rain fell.", "Bill Stone resigned.") == []


@pytest.mark.slow
def test_a_sentence_gets_no_credit_for_its_context():
    text = "Tom Reed resigned on Monday. He likes fishing."
    assert found(text, "Tom Reed resigned.") == [(None, "Tom Reed resigned on Monday.")]


@pytest.mark.slow
def test_japanese_with_an_omitted_subject():
    context, sentence = "山田太郎は横浜市の市長だった。", "昨日、辞任した。"
    text = f"{JAPANESE_FILLER}{context}{sentence}{JAPANESE_FILLER}"
    assert found(text, "山田太郎は辞任した。") == [(context, sentence)]


@pytest.mark.slow
def test_copies_are_all_reported_and_counted_once():
    result = search(["Acme bought Beta. " * 30, "Beta was sold to Acme."], "Acme bought Beta.")
    assert [match.document for match in result.matches].count("1") == 30
    assert result.judged == 31


def test_a_rule_system_has_no_confidence():
    [match] = search(["Acme bought Beta in May."], "Acme bought Beta.", system="lexical").matches
    assert match.confidence is None


def test_what_could_not_be_judged_is_never_novel():
    with pytest.raises(InvalidInput, match="could not be judged"):
        search(["山田は辞任した。"], "山田は辞任した。", system="dmirg-bayes")


@pytest.mark.parametrize("hypothesis", ["", " \n", "a" * 10_001])
def test_an_unusable_hypothesis_is_refused(hypothesis):
    with pytest.raises(InvalidInput, match="hypothesis"):
        search(["Rain fell."], hypothesis)


def test_too_many_sentences_are_refused(monkeypatch):
    monkeypatch.setattr(retrieval, "MOST_SENTENCES", 10)
    with pytest.raises(TooLarge, match="the limit is 10"):
        search([FILLER], "Rain fell.")


@pytest.mark.parametrize("sentence", ["a\n", "Go! ", "猫。"])
def test_splitting_stops_at_the_limit(monkeypatch, sentence):
    split, lengths = retrieval.split_sentences, []
    monkeypatch.setattr(retrieval, "MOST_SENTENCES", 1000)
    monkeypatch.setattr(retrieval, "_PIECE_CHARACTERS", 1000)
    monkeypatch.setattr(retrieval, "split_sentences", lambda x: lengths.append(len(x)) or split(x))
    with pytest.raises(TooLarge, match="the limit is 1,000"):
        search([sentence * 1_000_000], "Rain fell.")
    assert sum(lengths) < 6000
    assert len(retrieval.split_within_limit([sentence * 1000])[0]) == 1000


@pytest.mark.parametrize("line", ["[" + '{"a": 1},' * 50 + "{}]", f"<div>{'<p>a</p>' * 50}</div>"])
def test_one_line_of_too_many_fields_is_refused_before_it_is_outlined(monkeypatch, line):
    monkeypatch.setattr(retrieval, "MOST_SENTENCES", 10)
    monkeypatch.delattr("yueni.search.structured.outline")
    with pytest.raises(TooLarge, match="the limit is 10"):
        search([line], "Rain fell.")


def test_a_system_name_may_keep_its_line_end():
    assert search(["Acme bought Beta."], "Acme bought Beta.", system="lexical\n").matches


@pytest.mark.parametrize(
    ("sentences", "length"),
    [
        (["Tom ran.", "Police arrested him."], 1),
        (["Tom ran.", "Helen thinks that Italy won."], 0),
        (["He ran."], 0),
        (["Tom ran.", *["He fell."] * 5], 3),
        (["花子は医者だ。", "彼女は京都に住む。"], 1),
        (["花子は医者だ。", "太郎は京都に住む。"], 0),
    ],
)
def test_how_far_back_a_sentence_reaches(sentences, length):
    assert context_length(sentences, len(sentences) - 1) == length


texts = st.lists(st.sampled_from(["He", "the", "cat", "runs", "猫", "した", "!"])).map(" ".join)


@given(st.lists(st.lists(texts, max_size=5), max_size=3), texts, st.integers(1, 20))
def test_candidates_are_distinct_sentences_with_context_in_their_document(documents, query, count):
    asked = Query(documents=documents, hypotheses=[query], candidates=count, context=True)
    [candidates] = retrieve(Engine(), asked)
    places = {(document, sentence) for document, sentence, _ in candidates}
    assert len(places) == len(candidates) >= min(count, sum(map(len, documents)))
    assert len({documents[document][sentence] for document, sentence in places}) <= count
    assert all(0 <= each.context <= each.sentence for each in candidates)


def test_over_http(gateway):
    body = {"documents": ["Tom Reed was the mayor. He resigned.", {"text": "Rain fell."}]}
    answer = requests.post(f"{gateway}/v1/search", json=body | {"hypothesis": "Tom Reed resigned."})
    [match] = answer.json()["matches"]
    assert (match["document"], match["start"], match["end"]) == ("1", 24, 36)
    assert answer.json()["novel"] is False
    assert match["confidence"] > 0.5


def test_the_command_exits_like_grep(gateway, yueni, tmp_path):
    path = tmp_path / "news.txt"
    path.write_text("Rain fell.\n\nTom Reed was the mayor.\nHe resigned.\n", encoding="utf-16")
    hit = yueni("search", "Tom Reed resigned.", path, "--url", gateway)
    assert hit.returncode == 0
    assert hit.stdout.startswith(f"{path}:4: [Tom Reed was the mayor.] He resigned. (")
    miss = yueni("search", "Snow fell.", "-", "--json", "--url", gateway, input="Tom Reed left.")
    assert (miss.returncode, json.loads(miss.stdout)["novel"]) == (1, True)
    error = yueni("search", "Rain fell.", tmp_path / "absent.txt", "--url", gateway)
    assert error.returncode == 2
    assert "absent.txt" in error.stderr
