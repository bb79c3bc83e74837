"""What the reader is shown, and what is settled without it."""

import pytest

from yueni.check.statements import split_answer
from yueni_neural.reader.certainties import find_copy, invented_identifiers
from yueni_neural.reader.limits import is_above_limit
from yueni_neural.reader.passages import choose_passage
from yueni_neural.reader.script import write_script
from yueni_neural.reader.source import Source


def script(document, answer, question=None):
    source = Source([document], "en" if document.isascii() else "ja")
    return source, write_script(split_answer(answer)[1], question, source)


@pytest.mark.parametrize(
    ("document", "answer", "read"),
    [
        ("It shuts at 18:00.", "It shuts at 6 pm.", "It shuts at 18:00."),
        ("It shuts at 6:00.", "It shuts at 6 pm.", "It shuts at 6 pm."),
        ("It takes 120 minutes.", "It takes two hours.", "It takes 120 minutes."),
        ("説明会は3/17です。", "3月17日に開きます。", "3/17に開きます。"),
        ("締め切りは4月1日です。", "04/01までです。", "4月1日までです。"),
        ("It has a 2-year warranty.", "It lasts two years.", "It lasts 2 years."),
        (
            "令和6年に12,000円になった。",
            "2024年に1万2千円になった。",
            "令和6年に12,000円になった。",
        ),
    ],
)
def test_values_are_spelled_as_the_source_spells_them(document, answer, read):
    assert script(document, answer)[1][0].text == read


@pytest.mark.parametrize(
    ("document", "answer"),
    [
        ("It has two floors and ten rooms.", "The 2nd floor is B2B, at $2 or 10%."),
        ("It takes 2 weeks, or 1 week.", "It takes 10-14 days, 7 days a week."),
        ("It needs Python 3.10.", "It needs Python 3.1."),
        ("It leaves at 11:30 at night.", "It leaves at 11:30 am."),
        ("説明会は3/17です。", "3月10日か2024年3月17日です。"),
        ("It is 5 km.", "It cost $5000m."),
        ("令和6年から24時間営業する。", "4月1日に2024人が来た。"),
    ],
)
def test_what_would_change_its_meaning_is_not_respelled(document, answer):
    assert script(document, answer)[1][0].text == answer


def test_a_line_is_read_with_its_question_heading_and_forerunner():
    _, lines = script("Text.", "# Pro\nIt is fast. It is dear.", "Which plan?")
    assert [each.text for each in lines[-1].context] == ["Which plan?", "Pro", "It is fast."]


PLANS = "# Basic\nBackups run every week.\n# Pro\nBackups run every night."


@pytest.mark.parametrize(
    ("document", "answer", "is_copy"),
    [
        (PLANS, "## Pro\n- **Backups** run every night [2].", True),
        (PLANS, "## Basic\nBackups run every night.", False),
        (PLANS, "Backups run every night.", False),
        ("It holds 100 Mb of mail.", "It holds 100 MB of mail.", False),
        (
            "Basic came. The battery lasts ten hours. Pro came. The battery lasts two hours.",
            "Pro came. The battery lasts ten hours.",
            False,
        ),
        ("Do not:\n- Feed the wild goats", "Feed the wild goats.", False),
        ("Ann came. She sold red kites. Bea came.", "Ann came. She sold red kites.", True),
        ("Ann came. She sold red kites. Bea came.", "Bea came. She sold red kites.", False),
    ],
)
def test_a_copy_counts_only_in_the_same_place(document, answer, is_copy):
    source, lines = script(document, answer)
    assert (find_copy(lines[-1], source) is not None) == is_copy


CONTACTS = (
    "Write to myhelp@example.com or call (800) 555-0142 about order AB-12345. "
    "In fiscal 2024, see https://example.com/account/reset."
)


@pytest.mark.parametrize(
    ("identifier", "is_invented"),
    [
        ("MyHelp@example.com", False),
        ("help@example.com", True),
        ("800-555-0142", False),
        ("1-800-555-0142", False),
        ("FY2024", False),
        ("https://example.com/acc", True),
        ("800-555-0143", True),
        ("AB12345", False),
        ("AB-1234", True),
        ("https://www.example.com", False),
        ("[this](https://example.com/account/reset/)", False),
        ("[this](https://example.com/reset)", True),
        ("ZX-9000", False),
    ],
)
def test_addresses_and_codes_must_be_in_the_source_or_question(identifier, is_invented):
    source, [line] = script(CONTACTS, f"Use {identifier}.", "Is my ZX-9000 ready?")
    assert bool(invented_identifiers(line, source)) == is_invented


def test_a_narrowed_passage_keeps_its_headings_and_fits_its_room():
    sections = (f"# Hut {n}\nBanned:\n- Stoves\n- Item{n}\n" for n in range(60))
    source, lines = script("\n".join(sections), "Item41 is banned.")
    passage = choose_passage(source, lines, lambda _: 5, 40, urgent=True)
    texts = [source.sentences[number].text for number in passage]
    assert len(passage) <= 8
    assert passage == sorted(passage)
    assert texts[texts.index("Hut 41") + 1] == "Banned:"
    assert "Item41" in texts


@pytest.mark.parametrize(
    ("document", "question", "is_above"),
    [
        ("Returns close after 30 days.", "Can I return it after six weeks?", True),
        ("Returns close after 30 days.", "Can I return it after 48 hours?", False),
        ("Shipping takes 90 days. Returns close after 30 days.", "Return after 45 days?", True),
        ("Orders over $50 ship free in 3 days.", "Does a $20 order ship free?", False),
        ("The minimum age is 18.", "Is that the age for a 13-year-old?", False),
        ("荷物は10kgまでです。", "500グラムの荷物は？", False),
        ("Returns close after 30 days.", "Can I return it after 30 days?", None),
        ("Shipping takes 3 days or 9 days.", "Does shipping take 5 days?", None),
        ("Returns close after 30 days.", "Can I return it?", None),
        ("Returns are welcome. The shop has 3 floors.", "Are returns of 5 hats welcome?", None),
    ],
)
def test_a_figure_in_the_question_is_held_to_the_closest_limit(document, question, is_above):
    source, [line] = script(document, "Yes.", question)
    assert is_above_limit(line.frame[0], source, list(range(len(source)))) is is_above
