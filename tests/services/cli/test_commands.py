import json
import socket

import pytest

from tests.cluster import SAMPLE

LABELLED = "premise,hypothesis,label\na b,a,entailment\na,b,neutral\nc,d,entailment\n"


@pytest.fixture(params=["in process", "with a gateway"])
def command(request, yueni, sample):
    url = ["--url", sample.url] if request.param == "with a gateway" else []
    return lambda *words, **more: yueni(*words, "--system", "sample", *url, **more, **SAMPLE)


def test_judge_reads_standard_input_and_prints_plainly_in_a_pipe(command):
    assert command("judge", "-", "a", input="a [bold]b").stdout == "entailment 1.000\n"


def test_run_writes_results_and_prints_scores(command, tmp_path):
    (tmp_path / "in.csv").write_text(LABELLED)
    finished = command("run", tmp_path / "in.csv", "-o", tmp_path / "out.jsonl", "--json")
    assert json.loads(finished.stdout)["accuracy"] == pytest.approx(2 / 3)
    results = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    assert [result["label"] for result in results] == ["entailment", "neutral", "neutral"]


def test_run_pipes_results_and_says_when_a_row_failed(command):
    finished = command("run", "-", "--premise-column", "x", input="x,hypothesis\na,a\nREFUSE,a\n")
    assert ["error" in json.loads(line) for line in finished.stdout.splitlines()] == [False, True]
    assert finished.returncode == 1
    assert "1 of 2 rows" in finished.stderr


@pytest.mark.parametrize(
    ("words", "named"),
    [
        (["judge", "a", ""], "hypothesis is empty"),
        (["run", "absent.csv"], "absent.csv"),
        (["run", "absent.csv", "-o", "out.pdf"], "pdf"),
        (["run", "absent.csv", "-o", "absent.csv"], "is the input"),
        (["worker", "neural"], "YUENI_REDIS_URL"),
        (["jobs"], "URL"),
    ],
)
def test_mistakes_get_a_message_and_no_traceback(yueni, words, named):
    finished = yueni(*words)
    assert (finished.returncode, finished.stdout) == (2, "")
    assert finished.stderr.startswith("error: ")
    assert named in finished.stderr


def test_a_bad_setting_is_named(yueni):
    finished = yueni("fetch", YUENI_LOG_LEVEL="loud")
    assert finished.returncode == 2
    assert finished.stderr.startswith("error: YUENI_LOG_LEVEL")


def test_a_port_in_use_names_the_fix(yueni):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        finished = yueni("serve", "--port", taken.getsockname()[1])
    assert finished.returncode == 2
    assert "--port" in finished.stderr


def test_systems_says_what_is_ready(yueni, sample):
    listed = json.loads(yueni("systems", "--json", "--url", sample.url).stdout)["systems"]
    assert {system["name"] for system in listed if system["ready"]} == {"sample"}
    assert "yueni train" in yueni("systems").stdout


def test_help_loads_no_heavy_library(yueni):
    finished = yueni("--help", PYTHONPROFILEIMPORTTIME="1")
    assert "judge" in finished.stdout
    assert not [name for name in ("pydantic", "numpy", "rich") if f" {name}\n" in finished.stderr]
