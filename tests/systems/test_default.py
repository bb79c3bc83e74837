"""`default`, `accurate` and the `default` recipe, on the real models."""

import csv
import json

import pytest

from training.pair_sets import model_labelled
from yueni import Client
from yueni.contracts.judging import InputPair, JudgeOptions
from yueni.engine import Engine
from yueni.training import train
from yueni_neural.settings import ENGLISH_MODEL, MULTILINGUAL_MODEL

pytestmark = pytest.mark.slow

CASES = [
    ("Mara sold her bicycle to a neighbour.", "Mara sold something.", "entailment"),
    ("Mara sold her bicycle to a neighbour.", "The neighbour was a teacher.", "neutral"),
    ("The ferry carried 240 passengers.", "The ferry carried 420 passengers.", "contradiction"),
    ("男性がギターを弾いている", "男性が楽器を演奏している", "entailment"),
    ("男性がギターを弾いている", "女性が玉ねぎを切っている", "neutral"),
    ("この図書館は1975年に開館した。", "この図書館は1998年に開館した。", "contradiction"),
    ("He was born in Tokyo.", "He was born in Japan.", "entailment"),
    ("会議は京都で開かれた。", "会議は日本で開かれた。", "entailment"),
    ("Der Hund schläft im Garten hinter dem Haus.", "Ein Tier ist im Garten.", "entailment"),
]
HARD = [
    ("No dogs are allowed in the park.", "No small dogs are allowed in the park.", "entailment"),
    ("No small dogs are allowed in the park.", "No dogs are allowed in the park.", "neutral"),
    ("Every pupil got a medal.", "Every pupil who ran got a medal.", "entailment"),
    ("A woman is painting a fence.", "A boy is feeding the ducks.", "neutral"),
    ("The repair took two hours.", "The repair took more than 90 minutes.", "entailment"),
    ("The repair took two hours.", "The repair took less than 90 minutes.", "contradiction"),
    ("会議は令和6年に開かれた。", "会議は2024年に開かれた。", "entailment"),
    ("会議は令和6年に開かれた。", "会議は2018年に開かれた。", "contradiction"),
    ("店は午前九時に開く。", "店は午前十時に開く。", "contradiction"),
    ("食堂は午後三時に閉まる。", "食堂は15時に閉まる。", "entailment"),
]
UNSURE = ("The talks ended late at night.", "The talks were long.")


def judge(*texts, **options):
    pairs = [InputPair(premise=premise, hypothesis=hypothesis) for premise, hypothesis, *_ in texts]
    return Engine().judge(pairs, JudgeOptions(**options))


def test_labels_are_right_and_do_not_depend_on_the_batch():
    for case, verdict in zip(CASES, judge(*CASES), strict=True):
        assert verdict.label == case[2]
        assert sum(verdict.probabilities.values()) == pytest.approx(1)
        assert judge(case)[0].probabilities == verdict.probabilities


def test_the_signature_names_the_judge():
    for verdict in judge(CASES[0], CASES[3]):
        assert "|judge:" in verdict.signature and "judge:none" not in verdict.signature


@pytest.mark.parametrize(
    "pair",
    [
        (
            "Cyrus captured Babylon without a battle.",
            "Babylon surrendered to Ford without a fight.",
        ),
        ("記者が大臣に批判された。", "記者が大臣を批判した。"),
    ],
)
def test_a_wrong_name_or_role_is_not_entailed(pair):
    assert judge(pair, scheme="two-way")[0].label == "no_entailment"


def test_what_bare_models_get_wrong():
    verdicts = judge(*HARD)
    assert [(*case[:2], each.label) for case, each in zip(HARD, verdicts, strict=True)] == HARD


def test_a_sentence_surely_entails_its_copy():
    texts = ["食堂は午後三時に閉まる。", "Maybe not.", "Ｗｉ－Ｆｉは無料です。"]
    for verdict in judge(*((text, text) for text in texts), (texts[2], texts[2][:-1])):
        assert verdict.probabilities["entailment"] > 0.99


def test_a_window_is_given_in_the_callers_own_text():
    premise = "㈱の会議は令和6年に2時間続いた。" + "㍿㌔㌢㍍㍑" * 70 + "会場は京都だった。"
    [verdict] = judge((premise, "会議は平成3年に90分続いた。" * 25))
    [window] = verdict.evidence
    assert premise[window.start : window.end] == window.text != premise
    assert window.end <= len(premise)


def test_the_explanation_names_the_words_that_clash():
    [verdict] = judge(CASES[2], explain=True)
    reason = verdict.explanation["reason"]
    marked = [[span["text"] for span in reason[side]] for side in ("premise", "hypothesis")]
    assert marked == [["240"], ["420"]]


def test_five_way_labels_follow_the_direction():
    narrow, wide = CASES[3][:2]
    verdicts = judge(
        (narrow, wide), (wide, narrow), (wide, wide), CASES[4], CASES[5], scheme="five-way"
    )
    labels = ["forward", "reverse", "bidirectional", "independence", "contradiction"]
    assert [verdict.label for verdict in verdicts] == labels


def test_another_model_answers_without_the_adapters(yueni):
    done = yueni("judge", *CASES[0][:2], "--json", YUENI_NEURAL_ENGLISH_MODEL=MULTILINGUAL_MODEL)
    verdict = json.loads(done.stdout)
    assert verdict["label"] == "entailment"
    assert "judge:none" in verdict["signature"]


def test_accurate_asks_the_second_model_about_unsure_pairs_only(yueni, tmp_path):
    texts = [CASES[0][:2], UNSURE]
    file = write_pairs(tmp_path, [("premise", "hypothesis"), *texts])
    # The base model stands in for the large one, which would be a long download.
    done = yueni(
        "run",
        file,
        "--system",
        "accurate",
        "--explain",
        "-o",
        tmp_path / "out.jsonl",
        YUENI_NEURAL_LARGE_MODEL=ENGLISH_MODEL,
    )
    assert done.returncode == 0, done.stderr
    sure, unsure = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert "large_entailment" not in sure["explanation"]["features"]
    assert unsure["explanation"]["reason"]["sentence"]
    assert "large_entailment" in unsure["explanation"]["features"]
    assert "second_model:" in sure["signature"]


def write_pairs(folder, rows):
    with (folder / "pairs.tsv").open("w", newline="") as file:
        csv.writer(file, delimiter="\t").writerows(rows)
    return folder / "pairs.tsv"


def test_training_on_labels_of_ones_own_through_a_gateway(gateway, yueni, tmp_path):
    names = {"entailment": "backed", "neutral": "open", "contradiction": "refuted"}
    rows = [(e.premise, e.hypothesis, names[e.label]) for e in model_labelled("en")[::4]]
    file = write_pairs(tmp_path, [("premise", "hypothesis", "label"), *rows])
    done = yueni("train", file, "-o", tmp_path / "my.system", "--name", "mine", "--url", gateway)
    assert done.returncode == 0, done.stderr
    premise, hypothesis, _ = CASES[0]
    remote = Client(gateway).judge(premise, hypothesis, system="mine")
    [local] = judge(CASES[0], system=str(tmp_path / "my.system"))
    assert remote.label == "backed"
    assert remote.probabilities == local.probabilities


def test_a_head_that_is_no_better_says_so():
    examples = model_labelled("en")[:24]
    shuffled = [each.label for each in examples[5:] + examples[:5]]
    own = [verdict.label for verdict in judge(*examples)]
    assert any("no better" in note for note in train(Engine(), examples, own).report.notes)
    assert train(Engine(), examples, shuffled).report.cross_validated.accuracy < 0.7


def test_five_way_training_reads_both_directions():
    narrow, wide = CASES[0][:2]
    pairs = [InputPair(premise=p, hypothesis=h) for p, h in [(narrow, wide), (wide, narrow)] * 2]
    trained = train(Engine(), pairs, ["forward", "reverse"] * 2)
    assert "both_directions:True" in trained.fitted_on
