"""The whole loop with the real reader, on cases that any reader gets right."""

import json

import pytest
import requests

from yueni import Client
from yueni.errors import InvalidInput

SHOP = "The shop opens at seven. It sells bread."
RIGHT, WRONG = "The shop opens at seven.", "The shop is run by forty penguins."


def test_a_file_of_answers_gates_a_pipeline(yueni, gateway, save):
    rows = [
        {"id": "a", "documents": [SHOP], "answer": RIGHT, "model": "m1"},
        {"Contexts": [SHOP], "Response": WRONG},
        {"document": [], "answer": RIGHT},
        {"document": SHOP, "answer": ""},
        {"document": "#N/A", "answer": RIGHT},
    ]
    command = ("run", save("\n".join(map(json.dumps, rows))), "--task", "check", "--url", gateway)
    passed = yueni(*command, "--fail-under", 0.2)
    results = list(map(json.loads, passed.stdout.splitlines()))
    assert [each.get("supported") for each in results] == [True, False, False, None, None]
    assert results[0]["model"] == "m1"
    assert results[3]["error"]["message"] == "Line 4: The answer is empty."
    assert results[4]["error"]["code"] == "invalid_text"
    assert (passed.returncode, "1 of 5 answers" in passed.stderr) == (0, True)
    failed = yueni(*command, "--fail-under", 0.21, "--format", "csv")
    assert (failed.returncode, failed.stdout[:13]) == (1, "id,supported,")


def test_the_checker_is_scored_and_adapted(gateway, save):
    rows = [f"{SHOP},{RIGHT},true\n{SHOP},{WRONG},false\n"] * 5
    path = save("doc,claim,supported\n" + "".join(rows) + f",{RIGHT},false", "labelled.csv")
    client = Client(gateway)
    job = client.submit(path, task="check").wait()
    assert (job.score().f1, job.summary().supported) == (1, 5)
    assert "Thresholds" in job.report()

    training = client.train(path, task="check").wait()
    left_out, verdict = training.score().notes
    assert (left_out[-1], "no better" in verdict) == ("1", True)
    system = path.with_name("mine.system")
    training.save(system)
    assert "penguins" not in system.read_text()
    result = client.check(SHOP, f"{RIGHT} {WRONG}", system=str(system))
    assert [claim.label == "entailment" for claim in result.claims] == [True, False]
    assert "|weights:" in result.signature
    japanese = "図書館は月曜日に休館する。"
    assert "|weights:" not in client.check(japanese, japanese, system=str(system)).signature
    with pytest.raises(InvalidInput, match="trained to check answers"):
        client.judge(SHOP, RIGHT, system=str(system))
    damaged = json.loads(system.read_text()) | {"weights": {"claim": [1], "answer": [1]}}
    assert requests.put(f"{gateway}/v1/systems/damaged", json=damaged).status_code == 422
