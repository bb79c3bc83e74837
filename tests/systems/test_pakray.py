"""Each system in process, over HTTP, as a job and on the command line."""

import json

import pytest

from yueni import Client
from yueni.errors import InvalidInput

JAPANESE = [
    ("赤い服の男性が公園で犬と歩いている。", "男性が犬と歩いている。", "F"),
    ("ＧＰＳは米国が開発したシステムだ。", "GPSは米国が開発したシステムだ。", "B"),
    ("女性が台所で野菜を切っている。", "子供が海で泳いだ。", "I"),
    ("猫が寝ている。", "黒い大きな猫がソファの上で静かに寝ている。", "R"),
]
ENGLISH = [
    ("Ann bought a red car in Paris last week.", "Ann purchased a red car in Paris.", "F"),
    ("The museum opens at nine every day.", "The museum opens at nine.", "F"),
    ("A woman is cutting vegetables.", "Children swam across the lake.", "I"),
    ("A cat sleeps.", "A big black cat sleeps quietly on my old sofa.", "R"),
]
TWO_WAY = ["entailment", "entailment", "no_entailment", "no_entailment"]
FIVE_WAY = ["forward", "bidirectional", "independence", "reverse"]
RULE_SYSTEMS = ["lexical", "rite-mt", "rite-ngram", "rite-vote"]


def examples(system):
    return ENGLISH if system == "lexical" else JAPANESE


def write_rite(folder, system):
    pairs = "".join(
        f'<pair id="{n}" label="{label}"><t1>{premise}</t1><t2>{hypothesis}</t2></pair>'
        for n, (premise, hypothesis, label) in enumerate(examples(system), 1)
    )
    path = folder / "dev.xml"
    path.write_text(f'<dataset type="mc">{pairs}</dataset>', encoding="utf-8")
    return path


@pytest.mark.parametrize("system", RULE_SYSTEMS)
def test_rule_systems_agree_in_process_over_http_and_as_a_job(system, gateway, tmp_path):
    pairs = [example[:2] for example in examples(system)]
    local = Client().judge_many(pairs, system=system, explain=True)
    assert [verdict.label for verdict in local] == TWO_WAY
    assert all(verdict.probabilities is None for verdict in local)
    assert Client(gateway).judge_many(pairs, system=system, explain=True) == local
    path = write_rite(tmp_path, system)
    job = Client(gateway).submit(path, system=system, scheme="two-way", explain=True)
    assert job.wait(progress=False).results() == local


@pytest.mark.parametrize("recipe", [*RULE_SYSTEMS, "rite-mc", "rite-exam"])
def test_a_system_trained_through_the_queue_judges_anywhere(recipe, gateway, tmp_path):
    trained = tmp_path / "my.system"
    job = Client(gateway).train(write_rite(tmp_path, recipe), system=recipe)
    job.wait(progress=False).save(trained)
    for client in (Client(), Client(gateway)):
        verdicts = client.judge_many([each[:2] for each in examples(recipe)], system=str(trained))
        assert [each.label for each in verdicts] == (FIVE_WAY if recipe == "rite-mc" else TWO_WAY)


def test_training_and_judging_on_the_command_line(yueni, tmp_path):
    trained = tmp_path / "mc.system"
    training = yueni("train", write_rite(tmp_path, "rite-mc"), "--system", "rite-mc", "-o", trained)
    assert training.returncode == 0, training.stderr
    judging = yueni("judge", *JAPANESE[3][:2], "--system", trained, "--json")
    assert json.loads(judging.stdout)["label"] == "reverse"


@pytest.mark.parametrize("system", ["rite-mc", "rite-exam"])
def test_an_untrained_system_names_the_command(system):
    with pytest.raises(InvalidInput, match=f"yueni train FILE --system {system}"):
        Client().judge(*JAPANESE[0][:2], system=system)


def test_the_vote_needs_both_runs_and_shows_each():
    verdict = Client().judge(
        "男性が自動車を買った。", "男性が車を買う", system="rite-vote", explain=True
    )
    assert verdict.label == "no_entailment"
    translated, ngram = verdict.votes
    assert (translated.system, translated.label) == ("rite-mt", "entailment")
    assert (ngram.system, ngram.label) == ("rite-ngram", "no_entailment")
    assert translated.explanation["translation"]["back_end"] == "gloss"
    assert translated.explanation["matches"][0]["premise"] == {"text": "man"}
    assert ngram.explanation["matches"][0]["premise"] == {"start": 0, "end": 2, "text": "男性"}
    assert [each["threshold"] for each in ngram.explanation["measures"]] == [0.7, 0.4, None, None]


def test_a_failed_translation_is_an_error_for_that_pair_only():
    pairs = [("男性が歩いている。", "は"), JAPANESE[0][:2]]
    failed, sound = Client().judge_many(pairs, system="rite-vote", language="ja")
    assert failed.error.code == "translation_failed"
    assert sound.label == "entailment"
