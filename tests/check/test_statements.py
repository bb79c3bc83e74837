from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yueni.check.statements import split_answer


def read(answer):
    return [statement.text for statement in split_answer(answer)[1]]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("<think>\nLet me look.\n</think>\nIt is red.", ["It is red."]),
        ("Let me look.</think>It is red.", ["It is red."]),
        ("It is red. <think>It is old.</think>", ["It is red.", "<think>It is old.</think>"]),
        ("Run this:\n```python\nx = f(1)\n```\nIt is red.", ["Run this:", "It is red."]),
        ("It is $9. Use </think> to end.", ["It is $9.", "Use </think> to end."]),
        ("Add `<style>` and `</div>`.\n\n- It is $9.", ["Add <style> and </div>.", "It is $9."]),
        ("```email\nIt is $9.\n```", ["It is $9."]),
        ("```\nIt opened in 1999.\n```", ["It opened in 1999."]),
        ('```json\n{"colour": "red", "open": true}\n```', ["colour: red", "open: yes"]),
        ("| Model | Battery |\n|--|--|\n| Aero | 38 hours |", ["Model: Aero, Battery: 38 hours"]),
        ("## Revenue doubled\n1. Sales rose.", ["Revenue doubled", "Sales rose."]),
        (">50% voted.\n\n> Few did.", [">50% voted.", "Few did."]),
    ],
)
def test_what_the_reader_is_given(answer, expected):
    assert read(answer) == expected


def test_a_heading_holds_across_a_fence_and_within_it():
    _, statements = split_answer('# Pro\n```json\n{"price": 5}\n```\nIt is fast.')
    assert [each.parent for each in statements] == [None, 0, 0]


WORDS = ["Yes", "It", "is", "1932", "橋は", "<think>", "</think>", "{", "}", '"a":', "</p>"]
MARKS = [*".?:|。\n", "\n- ", "\n# ", "\n```", "\n```c\n", "[1]", "**", "\n|---|\n"]


@given(st.lists(st.sampled_from(WORDS + MARKS)).map(" ".join) | st.text())
def test_any_answer_gives_ordered_parts_that_number_its_statements(answer):
    parts, statements = split_answer(answer)
    assert all(0 <= part.start < part.end <= len(answer) for part in parts)
    assert all(one.end <= other.start for one, other in pairwise(parts))
    numbers = [part.statement for part in parts if part.statement is not None]
    assert numbers == list(range(len(statements)))
    assert all(each.parent is None or each.parent < n for n, each in enumerate(statements))
