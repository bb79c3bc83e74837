"""Every example in sections 1 and 3 of Toledo et al., with the paper's phenomenon and spans."""

import pytest

BAKHTIAR = (
    "The anti-terrorist court found two men guilty of murdering Shapour Bakhtiar and his secretary "
    "Soroush Katibeh, who were found with their throats cut in August 1991.",
    "Shapour Bakhtiar died in 1991.",
)
EXAMPLES = {
    "widow": (
        "The widow of John Lennon, Yoko Ono, may take legal action against a new breakfast cereal "
        "called “Strawberry Fields” which she believes is too close in name to Lennon’s song.",
        "Yoko Ono is John Lennon’s widow.",
        ("APP", "apposition"),
        ("The widow of John Lennon, Yoko Ono", "Yoko Ono is John Lennon’s widow"),
        {"E1": "The widow of John Lennon", "E2": "Yoko Ono"},
    ),
    "adjective": (
        "A Cuban American who is accused of espionage pleads innocent.",
        "American accused of espionage.",
        ("RMOD", "r_modification"),
        ("Cuban American", "American"),
        {"modifier": "Cuban", "modifiee": "American"},
    ),
    "restricted verb phrase": (
        "The watchdog International Atomic Energy Agency meets in Vienna on September 19.",
        "The International Atomic Energy Agency holds a meeting in Vienna.",
        ("RMOD", "r_modification"),
        ("meets in Vienna on September 19", "holds a meeting in Vienna"),
        {"modifier": "on September 19", "modifiee": "meets in Vienna"},
    ),
    "restricted noun phrase": (
        "U.S. officials have been warning for weeks of possible terror attacks against U.S. "
        "interests.",
        "The United States has warned a number of times of possible terrorist attacks.",
        ("RMOD", "r_modification"),
        ("possible terror attacks against U.S. interests", "possible terrorist attacks"),
        {"modifier": "against U.S. interests", "modifiee": "possible terror attacks"},
    ),
    "left part": (
        "Mr. Conway, Iamgold's chief executive officer, said the vote would be close.",
        "Mr. Conway said the vote would be close.",
        ("APP", "apposition"),
        ("Mr. Conway, Iamgold's chief executive officer", "Mr. Conway"),
        {"E1": "Mr. Conway", "E2": "Iamgold's chief executive officer"},
    ),
    "right part": (
        "The country's largest private employer, Wal-Mart Stores Inc., is being sued by a number "
        "of its female employees who claim they were kept out of jobs in management because they "
        "are women.",
        "Wal-Mart sued for sexual discrimination.",
        ("APP", "apposition"),
        ("The country's largest private employer, Wal-Mart Stores Inc.", "Wal-Mart"),
        {"E1": "The country's largest private employer", "E2": "Wal-Mart Stores Inc."},
    ),
    "identification": (
        "The incident in Mogadishu, the Somali capital, came as U.S. forces began the final phase "
        "of their promised March 31 pullout.",
        "The capital of Somalia is Mogadishu.",
        ("APP", "apposition"),
        ("Mogadishu, the Somali capital", "The capital of Somalia is Mogadishu"),
        {"E1": "Mogadishu", "E2": "the Somali capital"},
    ),
    "non-restrictive clause": (
        "A senior coalition official in Iraq said the body, which was found by U.S. military "
        "police west of Baghdad, appeared to have been thrown from a vehicle.",
        "A body has been found by U. S. military police.",
        ("APP", "rel_clause"),
        (
            "the body, which was found by U.S. military police west of Baghdad",
            "A body has been found by U. S. military police",
        ),
        {"head": "the body", "clause": "which was found by U.S. military police west of Baghdad"},
    ),
    "title": (
        "Prime Minister Silvio Berlusconi was elected March 28 with a mandate to reform Italy's "
        "business regulations and pull the economy out of recession.",
        "The Prime Minister is Silvio Berlusconi.",
        ("APP", "title"),
        ("Prime Minister Silvio Berlusconi", "The Prime Minister is Silvio Berlusconi"),
        {"title": "Prime Minister", "name": "Silvio Berlusconi"},
    ),
    "conjunction": (
        "Nixon was impeached and became the first president ever to resign on August 9th 1974.",
        "Nixon was the first president ever to resign.",
        ("CONJ", "conjunction"),
        (
            "was impeached and became the first president ever to resign on August 9th 1974",
            "was the first president ever to resign",
        ),
        {
            "E1": "was impeached",
            "E2": "became the first president ever to resign on August 9th 1974",
        },
    ),
    "restrictive clause": (
        "Iran will soon release eight British servicemen detained along with three vessels.",
        "British servicemen detained.",
        ("CONJ", "rel_clause"),
        (
            "eight British servicemen detained along with three vessels",
            "British servicemen detained",
        ),
        {"head": "eight British servicemen", "clause": "detained along with three vessels"},
    ),
    "worked example, APP": (
        *BAKHTIAR,
        ("APP", "rel_clause"),
        (
            "Shapour Bakhtiar and his secretary Soroush Katibeh, who were found with their "
            "throats cut in August 1991",
            "Shapour Bakhtiar died in 1991",
        ),
        {
            "head": "Shapour Bakhtiar and his secretary Soroush Katibeh",
            "clause": "who were found with their throats cut in August 1991",
        },
    ),
    "worked example, RMOD": (
        *BAKHTIAR,
        ("RMOD", "r_modification"),
        ("August 1991", "1991"),
        {"modifier": "August", "modifiee": "1991"},
    ),
    "worked example, CONJ": (
        *BAKHTIAR,
        ("CONJ", "conjunction"),
        ("Shapour Bakhtiar and his secretary Soroush Katibeh", "Shapour Bakhtiar"),
        {"E1": "Shapour Bakhtiar", "E2": "his secretary Soroush Katibeh"},
    ),
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_papers_annotation_is_found(local, name):
    premise, hypothesis, kind, spans, parts = EXAMPLES[name]
    found = [
        (
            (each.phenomenon, each.type),
            (each.premise.text, each.hypothesis.text),
            {role: part.text for role, part in each.parts.items()},
        )
        for each in local.annotate(premise, hypothesis).annotations
    ]
    assert (kind, spans, parts) in found


@pytest.mark.parametrize("name", ["widow", "left part", "identification", "title"])
def test_constructions_outside_the_inference_are_not_marked(local, name):
    assert len(local.annotate(*EXAMPLES[name][:2]).annotations) == 1


def test_the_worked_example_has_the_papers_three_annotations_and_no_more(local):
    annotations = local.annotate(*BAKHTIAR).annotations
    assert sorted(each.phenomenon for each in annotations) == ["APP", "CONJ", "RMOD"]
    assert [each.construction_id for each in annotations] == [1, 2, 3]
