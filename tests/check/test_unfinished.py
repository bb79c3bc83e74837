"""A streamed answer is cut into the statements that the whole answer has, under the same frames."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yueni.check.citations import split_citing
from yueni.check.streaming import StreamRequest, StreamResult, StreamState
from yueni.check.unfinished import context_after, finished_stretches
from yueni.client.stream import Stream
from yueni.contracts.documents import Document

DOCUMENTS = [Document(id="policy.pdf", text="a"), Document(text="b")]
ANSWERS = [
    "Dr. Ito paid $3.50 at 9 a.m. on Monday. It was cheap! See No. 4 of Acme Inc. for more",
    "Refunds take a week. [Source 2] They are free. (policy.pdf) Ask us [1].\n",
    "# Plans\n\n## Pro\n\nIt costs $9. It has:\n- Chat. It is fast.\n  - At night\n- Mail\n\n"
    "## Free\n\n1. No chat.\n2. No mail.\n\nThat is all.",
    "Opening hours\n\nWe open at nine. We close at five.\n\n**Holidays**\n\nWe are shut.",
    "Prices:\n\n| Plan | Price |\n|---|---|\n| Pro | $9 |\n| Free | $0 |\n| Team | $20 |\n\nDone.",
    "The bridge, which the city built over the river in\n1932, is closed. It opens in May.",
    "<think>It may be. Or not. Say so.</think>It is red. It is big.",
    'Run this.\n```python\nx = 1. # One. Two\n```\nIt gives:\n```json\n{"a": "B. C", "d": 2}\n```\n'
    "That works. Try it.",
    '{"name": "Pro. The best", "price": 9, "note": "It is new. Buy it."}',
    "## 料金\n社長は「値上げはしない。安心してほしい」と述べた。月額は1.5万円です。[1]\n"
    "・初月は無料\n・解約は自由です。",
]


class Splitter:
    """Does all that a check of a piece does but read, and keeps what would be read."""

    def __init__(self):
        self.statements, self.characters = [], 0

    def ask(self, operation, request, answer):
        context, offset = request.state.context, request.state.offset
        pending = request.state.pending + request.answer
        self.characters += len(context + pending)
        for stretch in finished_stretches(context, pending, DOCUMENTS, last=request.last):
            self.statements += as_read(context + stretch, len(context), offset - len(context))
            context = context_after(context + stretch, DOCUMENTS)
            pending, offset = pending[len(stretch) :], offset + len(stretch)
        state = StreamState(context=context, pending=pending, offset=offset)
        return StreamResult(claims=[], state=state)


def as_read(text, first=0, shift=0):
    parts, statements, references = split_citing(text, DOCUMENTS)

    def framed(number):
        return (
            [] if number is None else [*framed(statements[number].parent), statements[number][:2]]
        )

    return [
        (start + shift, end + shift, framed(number), references.get(number))
        for start, end, number in parts
        if end > first
    ]


def streamed(pieces, *, last=True):
    splitter = Splitter()
    stream = Stream(splitter, StreamRequest(documents=[], answer=""))
    for piece in pieces:
        if stream.add(piece):
            stream.check()
    if last:
        stream.check(last=True)
    return splitter


@pytest.mark.parametrize("answer", ANSWERS)
def test_letter_by_letter(answer):
    assert streamed(answer).statements == as_read(answer)


@settings(max_examples=60)
@given(st.sampled_from(ANSWERS), st.sets(st.integers(0, 160), max_size=20))
def test_in_pieces_of_any_size(answer, cuts):
    bounds = [0, *sorted(cuts), None]
    pieces = [answer[start:end] for start, end in pairwise(bounds)]
    assert streamed(pieces).statements == as_read(answer)


@pytest.mark.parametrize(
    ("so_far", "finished"),
    [
        ("It opened in 1932.", 0),
        ("It opened in 1932. It ", 1),
        ("It opened in 1932.\n\n", 1),
        ("It was opened by Mr. Ito ", 0),
        ("橋は開通した。今も", 1),
        ("- Chat\n- Mail ", 1),
    ],
)
def test_a_sentence_comes_as_soon_as_it_is_sure_to_have_ended(so_far, finished):
    assert len(streamed(so_far, last=False).statements) == finished


def test_the_next_sentence_is_read_with_the_one_before_and_its_headings():
    text = "# Plans\n\n## Free\n\nIt is slow.\n\n## Pro\n\nIt is new. It is fast."
    assert context_after(text, []) == "# Plans\n\n## Pro\n\nIt is fast."


@pytest.mark.parametrize("opening", ["# Plans\n\n", "<think>", "```python\n"])
def test_the_text_that_is_gone_over_grows_as_the_answer_does(opening):
    sentence = "The plan that most of our customers choose is the one that costs the least. "
    short, long = (streamed([opening, *[sentence] * count]).characters for count in (30, 300))
    assert long < 13 * short
