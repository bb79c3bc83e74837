import json
from types import SimpleNamespace

import pytest
import requests
from pydantic import BaseModel

from tests.source_samples import PICTURE, pdf, words, xlsx
from yueni import YueniError
from yueni.check import CheckRequest
from yueni.check.results import CheckResult
from yueni.client.documents import listed
from yueni.schema import build

MILL, FERRY = "The mill grinds rye.", "The ferry leaves at noon."


class Retrieved(BaseModel):
    """Like LangChain's, it can be iterated over, as every pydantic model can."""

    id: str | None = None
    page_content: str
    metadata: dict


def taken(documents):
    request = build(CheckRequest, {"documents": listed(documents, 9, 999), "answer": "a"})
    return [each.model_dump(exclude_none=True) for each in request.documents]


def test_a_frameworks_objects_are_documents():
    metadata = {"source": "a.pdf", "page": 2, "page_label": "3"}
    assert taken(Retrieved(page_content=MILL, metadata=metadata)) == [
        {"id": "a.pdf", "text": MILL, "file_name": "a.pdf", "divisions": [{"page": 3, "start": 0}]}
    ]
    node = SimpleNamespace(get_content=lambda: MILL, node_id="n1", metadata={})
    assert taken([node]) == [{"id": "n1", "text": MILL}]


def test_a_tools_result_is_read_whole():
    result = {"id": 4412, "status": "発送済み", "items": [{"name": "lamp"}]}
    [document] = taken(result)
    assert json.loads(document["text"]) == result
    assert taken([{"id": 1, "text": MILL, "score": 0.5}]) == [{"id": "1", "text": MILL}]


@pytest.mark.parametrize("documents", [None, [3], [{"id": "a"}], [{"text": None}]])
def test_what_is_no_document_is_refused(documents):
    with pytest.raises(YueniError, match=r"documents\[0\]"):
        taken(documents)


def test_a_path_is_read_and_a_string_is_not(tmp_path):
    (tmp_path / "a.txt").write_text(MILL)
    (tmp_path / "b.png").touch()
    with pytest.warns(UserWarning, match=r"b\.png"):
        texts = [each["text"] for each in taken([str(tmp_path), tmp_path])]
    assert texts == [str(tmp_path), MILL]


def test_a_result_is_true_only_if_supported():
    assert CheckResult(supported=True, claims=[], signature="")
    assert not CheckResult(supported=False, claims=[], signature="")


@pytest.mark.slow
def test_with_no_documents_no_claim_is_supported(local):
    result = local.check([], f"Hello! {FERRY}")
    assert [(claim.label, claim.evidence) for claim in result.claims] == [
        ("no_claim", []),
        ("neutral", []),
    ]
    assert (result.outcome, result.score) == ("unsupported", 0)
    assert local.check(["<!-- No words -->"], "Sorry, I don't know.").outcome == "no_claims"


@pytest.mark.slow
def test_each_document_answers_for_itself(yueni, tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf(words(MILL), words(FERRY)))
    (tmp_path / "b.xlsx").write_bytes(xlsx(Notes=[[MILL]]))
    (tmp_path / "list.md").write_text(f"- {MILL}\n- {FERRY}\n")
    finished = yueni("check", "--answer", tmp_path / "list.md", tmp_path, "--each")
    assert finished.returncode == 1, finished.stderr
    assert f"a.pdf, page 2: {FERRY}" in finished.stdout
    assert f"b.xlsx, sheet Notes: {MILL}" in finished.stdout
    mill, ferry = (line.split()[-2:] for line in finished.stdout.splitlines()[-4:-2])
    assert mill == ["supported", "supported"]
    assert ferry[0] == "supported" != ferry[1]


@pytest.mark.slow
def test_the_gateway_reads_uploads(sample):
    files = [("file", ("a.pdf", pdf(PICTURE, words(MILL)))), ("file", ("b.xlsx", xlsx(S=[["x"]])))]
    read = requests.post(f"{sample.url}/v1/documents", files=files).json()
    first, second = read["documents"]
    assert (first["text"].strip(), first["divisions"]) == (MILL, [{"page": 2, "start": 0}])
    assert (second["id"], len(read["notices"])) == ("b.xlsx", 1)
    refused = requests.post(f"{sample.url}/v1/documents", files={"file": ("s.pdf", pdf(PICTURE))})
    assert (refused.status_code, refused.json()["error"]["code"]) == (422, "no_text")
    assert "multipart" in requests.post(f"{sample.url}/v1/documents").json()["error"]["message"]
