import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yueni.check.citations import split_citing
from yueni.check.follow_up import FollowUp
from yueni.check.rivals import Rivals
from yueni.contracts.documents import Document
from yueni.contracts.readings import Excerpt, Finding, Findings, Inquiry

DOCUMENTS = [
    Document(id="kb-12", text="The mill grinds rye. Its settings are in mill.json."),
    Document(id="docs/Ferry guide.pdf", text="The ferry leaves at noon."),
    Document(id="Paris", text="Paris is large."),
    Document(id="c1", file_name="/srv/規約.docx", text="返品は14日以内です。"),
    Document(id="mill.json", text="{}"),
]
FERRY = ("docs/Ferry guide.pdf", (1,))
MILL = ("kb-12", (0,))


@pytest.mark.parametrize(
    ("answer", "read", "cited"),
    [
        ("It runs [2].", "It runs.", [FERRY]),
        ("It runs. [1, 7]", "It runs.", [MILL, ("7", ())]),
        ("It runs [1-2][2].", "It runs.", [MILL, FERRY]),
        ("It runs [Source 2].", "It runs.", [FERRY]),
        ("It runs [kb-12].", "It runs.", [MILL]),
        ("It runs. [KB-99]", "It runs.", [("KB-99", ())]),
        ("It runs (ferry guide.pdf, p. 3).", "It runs.", [FERRY]),
        ("It runs (Source: ghost.pdf).", "It runs.", [("ghost.pdf", ())]),
        ("According to kb-12, it runs.", "According to the document, it runs.", [MILL]),
        ("It runs [1].\n\n[1] Ferry guide.pdf", "It runs.", [FERRY]),
        ("It runs, as 規約.docx says.", "It runs, as the document says.", [("c1", (3,))]),
        ("It [runs](kb-12).", "It runs (kb-12).", [MILL]),
        ("規約.docxによると、返品できます。", "資料によると、返品できます。", [("c1", (3,))]),
        ("返品できます【4】。", "返品できます。", [("c1", (3,))]),
        ("The capital (Paris) has gates (2).", "The capital (Paris) has gates (2).", []),
        ("According to Paris, it runs.", "According to Paris, it runs.", []),
        ("Edit mill.json to stop it.", "Edit mill.json to stop it.", []),
        ("Read `gates[kb-12]` first.", "Read gates[kb-12] first.", []),
    ],
)
def test_citations_are_found_and_not_read_as_claims(answer, read, cited):
    split = split_citing(answer, DOCUMENTS)
    assert [each.text for each in split.statements] == [read]
    assert split.references.get(0, []) == cited


def test_a_number_is_an_id_where_ids_are_numbers():
    documents = [Document(id="7", text="a"), Document(id="9", text="b")]
    assert split_citing("It runs [9][1].", documents).references[0] == [("9", (1,)), ("1", ())]


@given(st.lists(st.sampled_from(["It runs", ". ", "[kb-12]", "[", ")", "(a.pdf)", "\n", "[1] "])))
def test_claims_keep_their_order_within_the_answer(pieces):
    answer = "".join(pieces)
    bounds = [bound for part in split_citing(answer, DOCUMENTS).parts for bound in part[:2]]
    assert bounds == sorted(bounds)
    assert all(0 <= bound <= len(answer) for bound in bounds)


def further_inquiries(answer, documents):
    """If the first document supported every statement."""
    split = split_citing(answer, documents)
    texts = [each.text for each in documents]
    first = Inquiry(documents=texts, statements=split.statements, language="en")
    supported = {
        "probabilities": {"entailment": 1, "neutral": 0, "contradiction": 0},
        "evidence": [Excerpt(document=0, start=0, end=1, text="T")],
    }
    each = [
        Finding(text=statement.text, frame=[], talk=0, wrong_words=[], **supported)
        for statement in split.statements
    ]
    return FollowUp(split, first, Findings(each=each, score=1), None).inquiries


def further_readings(answer, documents):
    return [inquiry.documents for inquiry in further_inquiries(answer, documents)]


def test_a_claim_is_read_again_with_only_the_sentence_before_it():
    [inquiry] = further_inquiries("It is old. It is red. It is tall. It grinds [2].", DOCUMENTS)
    assert [statement.text for statement in inquiry.statements] == ["It is tall.", "It grinds."]


def test_only_a_citation_among_several_documents_costs_another_reading():
    assert further_readings("The mill grinds rye.", DOCUMENTS) == []
    assert further_readings("The mill grinds rye [1].", DOCUMENTS[:1]) == []
    assert further_readings("The mill grinds rye [9].", DOCUMENTS) == []
    assert further_readings("The mill grinds [2]. It is rye [2].", DOCUMENTS) == [
        [DOCUMENTS[1].text]
    ]


@pytest.mark.parametrize(
    ("claim", "other", "is_rival"),
    [
        ("Delivery takes four days.", "Delivery takes 9 days.", True),
        ("Delivery takes four days.", "Delivery takes four days.", False),
        ("Delivery takes four days.", "The ferry has 9 decks.", False),
        ("Delivery takes four days.", "Delivery is free. It takes cash. Days are long.", False),
        ("Dogs are allowed inside.", "Dogs are not allowed inside.", True),
        ("Dogs are allowed inside.", "Neither cats nor dogs are allowed inside.", True),
        ("Hunde sind im Haus erlaubt.", "Hunde sind im Haus nicht erlaubt.", True),
        ("The bridge is painted red.", "# The bridge\n\nIt is painted green.", True),
        ("返品は14日以内です。", "返品は30日以内です。", True),
        ("返品は14日以内です。", json.dumps({"返品": "30日以内"}), True),
    ],
)
def test_a_rival_speaks_of_the_same_thing_in_other_words(claim, other, is_rival):
    assert Rivals([claim, other]).of(claim, {0}) == [1] * is_rival


@pytest.mark.slow
def test_a_bad_citation_is_told_and_leaves_the_label(local):
    answer = "The ferry leaves at noon [kb-12][2][7]."
    [claim] = local.check(DOCUMENTS[:3], answer).claims
    assert (claim.label, claim.text) == ("entailment", answer)
    assert [tuple(each.model_dump().values()) for each in claim.citations] == [
        ("kb-12", True, False),
        ("docs/Ferry guide.pdf", True, True),
        ("7", False, False),
    ]


@pytest.mark.slow
def test_a_document_that_disagrees_is_shown_apart(local):
    documents = ["The museum opened in 1932.", "The museum opened in 1987."]
    [claim] = local.check(documents, documents[0]).claims
    assert claim.label == "entailment"
    assert [(each.document, each.contradicts) for each in claim.evidence] == [
        ("1", False),
        ("2", True),
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("other", "disagrees"),
    [("Dogs are never allowed inside.", True), ("Dogs are always allowed inside.", False)],
)
def test_the_reader_decides_whether_a_rival_disagrees(local, other, disagrees):
    [claim] = local.check(["Dogs are allowed inside.", other], "Dogs are allowed inside.").claims
    assert any(each.contradicts for each in claim.evidence) == disagrees
