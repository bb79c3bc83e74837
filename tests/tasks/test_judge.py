import pytest

from yueni.contracts.jobs import JobOptions
from yueni.engine import Engine
from yueni.errors import InvalidInput
from yueni.tasks.judge import JudgeTask

THREE_WAY = """premise,hypothesis,label
花子は京都で化学を教えている。,花子は京都で化学を教えている。,entailment

猫が寝ている。,,neutral
猫が寝ている。,大きな飛行機を買った。,contradiction
"""


def test_a_two_way_system_is_scored_against_coarsened_gold(save):
    task, engine = JudgeTask(), Engine()
    upload = task.read(engine, save(THREE_WAY), "mine.csv", JobOptions(system="rite-ngram"))
    header = task.header_type.model_validate_json(upload.header.model_dump_json())
    rows = list(upload.rows)
    results = task.process(engine, header, rows)
    assert results[1].error.message == "Line 4: The hypothesis is empty."
    scores = task.score(header, zip(rows, results, strict=True))
    assert (scores.scheme, scores.pairs, scores.correct, scores.errors) == ("two-way", 3, 2, 1)
    assert scores.calibration is None
    report = task.report(header, zip(rows, results, strict=True))
    assert "66.7%" in report
    assert "counted as wrong: 1" in report


def test_the_files_scheme_is_used_unless_another_is_asked_for(save):
    def scheme(content, **options):
        upload = JudgeTask().read(Engine(), save(content), "mine", JobOptions(**options))
        return upload.header.options.scheme

    assert scheme("t,h,label\na,b,R\n") == "five-way"
    assert scheme("t,h,label\na,b,R\n", scheme="two-way") == "two-way"
    assert scheme("t,h\na,b\n") == "three-way"
    with pytest.raises(InvalidInput, match="cannot answer three-way"):
        scheme(THREE_WAY, system="rite-ngram", scheme="three-way")
