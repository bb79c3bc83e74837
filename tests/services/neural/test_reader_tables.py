"""How a table or a list of records is narrowed to what a claim names."""

import json

import pytest

from tests.services.neural.test_reader_input import script
from yueni_neural.reader.columns import by_named_columns
from yueni_neural.reader.entries import by_named_entries

PHONES = """| | Nova 12 | Nova 12 Pro |
|--|--|--|
| Weight | 171 g | 204 g |
| Price | $499 | $799 |
| Stylus | No | Yes |"""
STAFF = "| Name | Office | Desk |\n|--|--|--|\n| Ito | Kobe | 14 |\n| Berg | Oslo | 31 |"
ORDERS = json.dumps(
    [{"item": "Lamp", "colour": "red", "count": 2}, {"item": "Rug", "colour": "blue", "count": 5}]
)


def told(narrow, document, answer, question=None):
    source, lines = script(document, answer, question)
    return " ".join(narrow(lines[-1], source, list(range(len(source)))).values())


@pytest.mark.parametrize(
    ("answer", "question", "kept", "dropped"),
    [
        ("The Nova 12 weighs 204 g.", None, "171 g", "$799"),
        ("The Nova 12 Pro costs $499.", None, "$799", "$499"),
        ("It has a stylus.", "What about the Nova 12?", "Nova 12 has no Stylus", "Pro"),
        ("At $499 the Nova 12 is below the other's $799.", None, "$799", "204 g"),
    ],
)
def test_things_side_by_side_are_told_by_name(answer, question, kept, dropped):
    text = told(by_named_columns, PHONES, answer, question)
    assert kept in text
    assert dropped not in text


@pytest.mark.parametrize(
    ("document", "answer"), [(PHONES, "Both have a screen."), (STAFF, "Ito's office is in Kobe.")]
)
def test_other_tables_and_claims_are_not_retold(document, answer):
    assert not told(by_named_columns, document, answer)


@pytest.mark.parametrize(
    ("document", "answer", "kept", "dropped"),
    [(STAFF, "Ito works in Oslo.", "Kobe", "Oslo"), (ORDERS, "The lamp is blue.", "red", "blue")],
)
def test_an_entry_cannot_borrow_from_another(document, answer, kept, dropped):
    text = told(by_named_entries, document, answer)
    assert kept in text
    assert dropped not in text


@pytest.mark.parametrize("answer", ["Ito works in Kobe.", "Ito is in Kobe, and not in Oslo."])
def test_a_claim_that_borrows_nothing_is_not_read_again(answer):
    assert not told(by_named_entries, STAFF, answer)
