import asyncio
import inspect

import pytest

from yueni import AsyncClient, Client, YueniError
from yueni.client.asynchronous import AsyncJob
from yueni.client.batches import answer_batches
from yueni.client.job import Job

SOURCE = "The bridge opened in 1932. It is made of steel."
TRUE, FALSE = "The bridge opened in 1932.", "The bridge was destroyed by nine purple dragons."


@pytest.fixture(params=[pytest.param(each, marks=pytest.mark.slow) for each in ("local", "remote")])
def url(request):
    return request.getfixturevalue("gateway") if request.param == "remote" else None


def test_many_answers_come_back_in_order_and_an_error_is_not_true(url):
    answers = [(SOURCE, TRUE), {"id": "x", "documents": [SOURCE], "answer": FALSE}, ([SOURCE], " ")]
    results = Client(url).check_many(iter(answers))
    assert [(each.id, bool(each)) for each in results] == [("1", True), ("x", False), ("3", False)]
    assert results[2].error.code == "empty_text"
    assert results[1].claims == Client(url).check(SOURCE, FALSE).claims


def test_a_claim_comes_while_the_answer_is_still_written(url):
    answer = f"{TRUE} [1] {FALSE}\n"
    letters = iter(answer)
    claims = Client(url).check_stream(SOURCE, letters)
    first = next(claims)
    assert letters.__length_hint__() == len(answer.partition("] The ")[2])
    [second] = claims
    assert (first.label, first.citations[0].supports) == ("entailment", True)
    assert second.label != "entailment" and second.text == FALSE and second.spans
    for span in (first, second, *second.spans):
        assert answer[span.start : span.end] == span.text

    async def pieces():
        for piece in (answer[:9], None, answer[9:]):
            yield piece

    async def gathered():
        return [claim async for claim in AsyncClient(url).check_stream(SOURCE, pieces())]

    assert asyncio.run(gathered()) == [first, second]


def test_a_stream_refuses_what_a_check_refuses(local):
    for pieces, cause in (([], "empty"), ([b"It is."], "bytes"), (["a" * 100_001], "limit")):
        with pytest.raises(YueniError, match=cause):
            list(local.check_stream(SOURCE, pieces))


def test_answers_are_batched_by_number_and_size_and_a_misspelt_key_is_refused():
    answers = [("a", "b", "c?")] * 33 + [("a" * 200_000, "b")]
    assert [len(batch) for batch in answer_batches(answers)] == [32, 1, 1]
    with pytest.raises(YueniError, match="Answer 1: query"):
        list(answer_batches([{"documents": "a", "answer": "b", "query": "c?"}]))


@pytest.mark.parametrize(("blocking", "awaited"), [(Client, AsyncClient), (Job, AsyncJob)])
def test_every_call_can_be_awaited(blocking, awaited):
    names = {name for name, _ in inspect.getmembers(blocking, inspect.isfunction) if name[0] != "_"}
    for name in names - {"check_stream", "download"}:
        assert inspect.iscoroutinefunction(getattr(awaited, name))


def test_awaited_calls_and_jobs_run_side_by_side(sample, save):
    client = AsyncClient(sample.url)

    async def run_job():
        job = await client.submit(save("premise,hypothesis\na,a\n", "a.csv"), system="sample")
        await job.wait()
        return (await job.results())[0]

    async def both():
        return await asyncio.gather(run_job(), client.judge("a", "a", system="sample"))

    assert [verdict.label for verdict in asyncio.run(both())] == ["entailment"] * 2
    with pytest.raises(YueniError, match="no system named"):
        asyncio.run(client.judge("a", "a", system="nope"))
