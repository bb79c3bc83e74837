"""`yueni features` and `yueni ablate`, run as users run them."""

import csv
import io
import json

import pytest

from yueni.contracts.features import FEATURES

ANIMALS = ["poodle", "terrier", "spaniel", "hound", "corgi", "pug", "beagle", "dalmatian"]


def write_pairs(path, rows, header=("id", "premise", "hypothesis", "label")):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])
    return path


@pytest.fixture
def awkward(tmp_path):
    rows = [
        ("=cmd()", "Ann bought a car.", "Ann purchased a car.", "entailment"),
        ("it's 5%, \\", "Ann sleeps.", " ", "neutral"),
        ("3", "Ann won.", "Ann lost.", ""),
    ]
    return write_pairs(tmp_path / "pairs.csv", rows)


@pytest.fixture
def taxonomy(tmp_path):
    """Only WordNet tells these labels apart."""
    rows = [
        (f"{animal} {kind}", animal, kind, label, "ab"[index % 2])
        for index, animal in enumerate(ANIMALS)
        for kind, label in (("dog", "entailment"), ("cow", "no_entailment"))
    ]
    return write_pairs(
        tmp_path / "dogs.csv", rows, ("id", "premise", "hypothesis", "label", "task")
    )


def test_csv_keeps_every_pair_and_runs_no_formula(yueni, awkward):
    done = yueni("features", awkward)
    first, empty, unlabelled = csv.DictReader(io.StringIO(done.stdout))
    assert (first["id"], first["wordnet.synonyms"], first["label"]) == (
        "'=cmd()",
        "1",
        "entailment",
    )
    assert (empty["overlap.exact"], empty["label"]) == ("", "neutral")
    assert (unlabelled["wordnet.antonyms"], unlabelled["label"]) == ("1", "")
    assert done.returncode == 1
    assert "hypothesis is empty" in done.stderr


def test_arff_quotes_text_and_marks_missing_values(yueni, awkward, tmp_path):
    yueni("features", awkward, "--set", "features=overlap", "-o", tmp_path / "out.ARFF")
    assert (tmp_path / "out.ARFF").read_text().splitlines() == [
        "@relation entailment",
        "@attribute id string",
        "@attribute overlap.exact numeric",
        "@attribute overlap.lcs numeric",
        "@attribute label {'entailment','neutral','contradiction'}",
        "@data",
        "'=cmd()',3,3,'entailment'",
        r"'it\'s 5\%, \\',?,?,'neutral'",
        "'3',1,1,?",
    ]


def test_ablation_shows_which_group_matters(yueni, taxonomy):
    lines = yueni("ablate", taxonomy, "-s", "dmirg-bayes").stdout.splitlines()
    rows = {" ".join(line.split()[:2]): line for line in lines}
    assert "topic F" in lines[1]
    assert rows["dmirg-bayes 100.00"].count("100.00") == 7
    assert rows["without framenet"].count("|") == 7
    assert "↓" in rows["without wordnet"]


def test_ablation_by_feature_on_a_test_file(yueni, taxonomy, tmp_path):
    rows = [("1", "oak", "tree", "entailment"), ("2", "oak", "cow", "no_entailment")]
    test = write_pairs(tmp_path / "test.csv", rows)
    options = ["-s", "dmirg-bayes", "--by", "feature", "--set", "features=wordnet", "--json"]
    runs = json.loads(yueni("ablate", taxonomy, test, *options).stdout)
    accuracies = {run["without"]: run["accuracy"] for run in runs}
    assert list(accuracies) == [None, *FEATURES["wordnet"]]
    assert (accuracies[None], accuracies["wordnet.hypernyms"]) == (1, 0.5)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-s", "neural"], "no features to leave out"),
        (["--set", "features=wordnet"], "--by feature"),
    ],
)
def test_ablation_refuses_what_has_nothing_to_leave_out(yueni, taxonomy, options, cause):
    done = yueni("ablate", taxonomy, *options)
    assert done.returncode == 2
    assert cause in done.stderr
