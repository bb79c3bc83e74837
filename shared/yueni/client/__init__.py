"""The Python client: the HTTP API with typed objects, or the same calls in process."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from yueni import check, limits, search
from yueni.check import CheckRequest, each
from yueni.check.batches import CheckBatchRequest, CheckBatchResult, CheckedAnswer, Unchecked
from yueni.check.results import CheckedClaim, CheckResult, EachResult
from yueni.check.streaming import StreamRequest
from yueni.client.batches import AnyAnswer, AnyPair, answer_batches, pair_batches
from yueni.client.documents import Documents, listed
from yueni.client.install import require_full_install
from yueni.client.job import Job, Results
from yueni.client.stream import Stream
from yueni.client.transport import Transport
from yueni.contracts.annotations import AnnotateRequest, AnnotateResult
from yueni.contracts.jobs import JobOptions, JobStatus
from yueni.contracts.judging import BatchRequest, BatchResult, JudgeRequest
from yueni.errors import InvalidInput
from yueni.labels import Scheme
from yueni.schema import Built, build
from yueni.search import SearchRequest, SearchResult
from yueni.systems.listing import SystemInfo
from yueni.verdicts import Unjudged, Verdict

if TYPE_CHECKING:
    from yueni.client.remote import Remote

FilePath = str | PathLike[str]


class Options(TypedDict, total=False):
    system: str
    scheme: Scheme | None
    language: str | None
    explain: bool
    threshold: float | None


class Client:
    """Talks to the gateway at `url`. With no `url`, it does the work in this process.

    Every failure is a `YueniError` with the gateway's code and message. While the gateway is busy
    or starting, a request is tried again for up to `patience` seconds.
    """

    def __init__(
        self, url: str | None = None, *, api_key: str | None = None, patience: float = 30
    ) -> None:
        self.url = url
        self._api_key = api_key
        self._patience = patience

    def judge(self, premise: str, hypothesis: str, **options: Unpack[Options]) -> Verdict:
        request = self._request(JudgeRequest, options, premise=premise, hypothesis=hypothesis)
        return self._transport.ask("judge", request, Verdict)

    def judge_many(
        self, pairs: Iterable[AnyPair], **options: Unpack[Options]
    ) -> Results[Verdict | Unjudged]:
        """Judge any number of pairs, in order. One that cannot be judged gives an `Unjudged`."""
        template = self._request(BatchRequest, options, pairs=[])
        results: Results[Verdict | Unjudged] = Results()
        for batch in pair_batches(pairs):
            request = template.model_copy(update={"pairs": batch})
            results += self._transport.ask("judge/batch", request, BatchResult).verdicts
        return results

    def check(self, /, documents: Documents, answer: str, **options: Any) -> CheckResult:
        """Check each claim of `answer` against `documents`. Pass its `question` if it has one."""
        given = listed(documents, check.MOST_DOCUMENTS, limits.PREMISE_CHARACTERS)
        request = self._request(CheckRequest, options, documents=given, answer=answer)
        return self._transport.ask("check", request, CheckResult)

    def check_each(self, /, documents: Documents, answer: str, **options: Any) -> EachResult:
        """Check the same statements against each of the `documents` on its own."""
        given = listed(documents, check.MOST_DOCUMENTS, each.MOST_CHARACTERS)
        request = self._request(each.EachRequest, options, documents=given, answer=answer)
        return self._transport.ask("check/each", request, EachResult)

    def check_many(
        self, /, answers: Iterable[AnyAnswer], **options: Any
    ) -> Results[CheckedAnswer | Unchecked]:
        """Check any number of answers, in order. One that cannot be checked gives an `Unchecked`.

        Each is `(documents, answer)`, `(documents, answer, question)` or a dict with those keys.
        """
        template = self._request(CheckBatchRequest, options, answers=[])
        results: Results[CheckedAnswer | Unchecked] = Results()
        for batch in answer_batches(answers):
            request = template.model_copy(update={"answers": batch})
            results += self._transport.ask("check/batch", request, CheckBatchResult).results
        return results

    def check_stream(
        self, documents: Documents, pieces: Iterable[str | None], **options: Any
    ) -> Iterator[CheckedClaim]:
        """Check an answer as its `pieces` come, and yield each claim once its sentence ends."""
        stream = self._open_stream(documents, options)
        for piece in pieces:
            if stream.add(piece):
                yield from stream.check()
        yield from stream.check(last=True)

    def search(self, /, documents: Documents, hypothesis: str, **options: Any) -> SearchResult:
        """Find the sentences of `documents` that entail `hypothesis`."""
        given = listed(documents, search.MOST_DOCUMENTS, search.MOST_CHARACTERS)
        request = self._request(SearchRequest, options, documents=given, hypothesis=hypothesis)
        return self._transport.ask("search", request, SearchResult)

    def annotate(self, /, premise: str, hypothesis: str, **options: Any) -> AnnotateResult:
        request = self._request(AnnotateRequest, options, premise=premise, hypothesis=hypothesis)
        return self._transport.ask("annotate", request, AnnotateResult)

    def submit(
        self, /, file: FilePath, *, idempotency_key: str | None = None, **options: Any
    ) -> Job:
        """Start a job on a file, a corpus folder, or a named set such as "rte3-test"."""
        from yueni.formats.datasets import NAMES, locate

        if str(file) in NAMES and not Path(file).exists():
            require_full_install("Fetching a named set")
        path = locate(Path(file))
        return self._transport.submit(path, self._request(JobOptions, options), idempotency_key)

    def train(self, /, file: FilePath, **options: Any) -> Job:
        """Start training on a labelled file. The job's results are the trained system's file.

        With `task="check"`, the file holds answers, and the checker is adapted to them.
        """
        options.setdefault("trains", options.pop("task", None))
        return self.submit(file, task="train", **options)

    def systems(self) -> list[SystemInfo]:
        return self._transport.systems()

    def jobs(self) -> list[JobStatus]:
        return self._remote.jobs()

    def job(self, id: str) -> Job:
        return self._remote.job(id)

    def upload_system(self, name: str, file: FilePath) -> SystemInfo:
        return self._remote.upload_system(name, Path(file).read_bytes())

    def delete_system(self, name: str) -> None:
        self._remote.delete_system(name)

    @cached_property
    def _transport(self) -> Transport:
        if self.url:
            return self._remote
        require_full_install("Working without a gateway's URL")
        from yueni.client.local import Local

        return Local()

    @cached_property
    def _remote(self) -> "Remote":
        if not self.url:
            raise InvalidInput("needs_gateway", "Jobs and uploads live on a gateway. Give its URL.")
        from yueni.client.remote import Remote

        return Remote(self.url, self._api_key, self._patience)

    def _open_stream(self, documents: Documents, options: Mapping[str, Any]) -> Stream:
        given = listed(documents, check.MOST_DOCUMENTS, limits.PREMISE_CHARACTERS)
        template = self._request(StreamRequest, options, documents=given, answer="")
        return Stream(self._transport, template)

    def _request(self, kind: type[Built], options: Mapping[str, Any], **fields: Any) -> Built:
        fields |= {name: value for name, value in options.items() if value is not None}
        if self.url and isinstance(fields.get("system"), str):
            fields["system"] = re.sub(r"[^:,]+\.system\b", self._upload_if_file, fields["system"])
        return build(kind, fields)

    def _upload_if_file(self, name: re.Match[str]) -> str:
        """A gateway opens no paths, so a local file goes up under a name that its content sets."""
        path = Path(name[0])
        if not path.is_file():
            return name[0]
        content = path.read_bytes()
        stem = re.sub(r"\W", "_", path.stem)[:80]
        stored = f"{stem}-{hashlib.sha256(content).hexdigest()[:12]}"
        if all(system.name != stored for system in self.systems()):
            self._remote.upload_system(stored, content)
        return stored
