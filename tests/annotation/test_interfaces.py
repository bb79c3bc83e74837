"""Annotation and proofs through HTTP, jobs and the command line."""

import json

import pytest
import requests
from lxml import etree

from yueni import Client
from yueni.annotation.gate_xml.files import read_marked
from yueni.annotation.gate_xml.reading import read_gate
from yueni.annotation.gate_xml.schemas import PARTS

PREMISE = "😀 Ann Lee, the mayor, opened a new bridge and a school."
HYPOTHESIS = "The mayor opened a bridge."
RTE = f"""<entailment-corpus lang="EN">
<pair id="7" entailment="YES" task="IE"><t>{PREMISE}</t><h>{HYPOTHESIS}</h></pair>
<pair id="8" entailment="NO" task="QA"><t>Ann &amp; Bo sang loudly.</t><h>Ann wept.</h></pair>
<pair id="9" entailment="YES" task="IR"><t>猫が魚を食べた。</t><h>猫が食べた。</h></pair>
<pair id="10" entailment="YES" task="IR"><t>Tom, who is a pilot, left.</t><h>Tom left.</h></pair>
</entailment-corpus>"""


@pytest.fixture(scope="module")
def files(gateway, tmp_path_factory):
    folder = tmp_path_factory.mktemp("annotated")
    (folder / "rte.xml").write_text(RTE, encoding="utf-8")
    annotated = Client(gateway).submit(folder / "rte.xml", task="annotate").wait()
    annotated.save(folder / "gate.xml")
    annotated.save(folder / "marks.jsonl")
    proved = Client(gateway).submit(folder / "rte.xml", system="proof", explain=True).wait()
    proved.save(folder / "proofs.jsonl")
    return folder


def test_http_gives_what_the_library_gives(gateway, local):
    body = {"premise": PREMISE, "hypothesis": HYPOTHESIS}
    answer = requests.post(f"{gateway}/v1/annotate", json=body, timeout=60).json()
    assert answer == local.annotate(**body).model_dump()
    assert {each["phenomenon"] for each in answer["annotations"]} == {"APP", "CONJ", "RMOD"}
    options = {"system": "proof", "explain": True}
    assert Client(gateway).judge(**body, **options) == local.judge(**body, **options)


def test_japanese_goes_through_translation_when_asked(gateway):
    verdict = Client(gateway).judge(
        "猫が魚を食べた。", "猫が魚を食べた。", system="translated:proof"
    )
    assert (verdict.label, verdict.language) == ("entailment", "ja")


def test_a_job_annotates_entailments_and_reports_the_pair_it_cannot(files):
    lines = [json.loads(line) for line in (files / "marks.jsonl").read_bytes().splitlines()]
    assert [len(line.get("annotations", ())) for line in lines] == [3, 0, 0, 1]
    assert lines[2]["error"]["code"] == "unsupported_language"


def test_gate_xml_holds_the_same_annotations_and_all_of_the_rte_file(files):
    from_gate = {pair.id: pair for pair in read_marked(files / "gate.xml")}
    for pair in read_marked(files / "marks.jsonl"):
        assert from_gate[pair.id] == pair
    first = read_gate(files / "gate.xml").sets["Original markups"][0]
    assert {each.name: each.value for each in first.features} == {
        "id": "7",
        "entailment": "YES",
        "task": "IE",
    }


def test_a_gate_document_can_be_annotated_again(files, local):
    job = local.submit(files / "gate.xml", task="annotate", settings={"all_pairs": True}).wait()
    assert [result.id for result in job.results()] == ["7", "8", "9", "10"]


def test_the_schemas_declare_every_feature_that_is_written(files, yueni, tmp_path):
    assert yueni("annotations", "schemas", tmp_path).returncode == 0
    assert {path.stem for path in tmp_path.iterdir()} == set(PARTS)
    for annotation in read_gate(files / "gate.xml").sets[None]:
        schema = etree.parse(tmp_path / f"{annotation.type}.xml")
        declared = {each.get("name") for each in schema.iter("{*}attribute")}
        assert {feature.name for feature in annotation.features} <= declared


def test_the_command_annotates_a_pair_and_a_file(files, gateway, yueni, tmp_path):
    shown = yueni("annotate", PREMISE, HYPOTHESIS, "--url", gateway).stdout
    assert "modifier: new; modifiee: bridge" in shown
    finished = yueni("annotate", files / "rte.xml", "-o", tmp_path / "out.xml", "--url", gateway)
    assert "1 of 4 rows have an error" in finished.stderr
    assert (tmp_path / "out.xml").read_bytes() == (files / "gate.xml").read_bytes()


def test_the_corpus_commands(files, yueni, tmp_path):
    def report(*arguments):
        return json.loads(yueni("annotations", *arguments, "--json").stdout)

    gate, marks = files / "gate.xml", files / "marks.jsonl"
    assert report("stats", gate)[str(gate)]["phenomena"]["Any"]["annotations"] == 4
    assert report("agree", gate, marks)["consistency"] == 1
    assert report("coverage", gate, files / "proofs.jsonl")["phenomena"]["APP"]["covered"] == 2
    yueni("annotations", "convert", gate, tmp_path / "again.xml")
    assert (tmp_path / "again.xml").read_bytes() == gate.read_bytes()
