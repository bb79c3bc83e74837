import json
from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html
from scipy.stats import binomtest

from yueni.errors import InvalidInput
from yueni.formats.reading import read_pairs
from yueni.formats.runs import RunFile
from yueni.scoring.bootstrap import bootstrap
from yueni.scoring.comparison import compare_runs
from yueni.scoring.labels import score_labels

GOLD = """id,premise,hypothesis,label,task
1,<script>alert(1)</script>,h,YES,[bold]QA
2,p,h,UNKNOWN,IE
3,p,h,NO,IE
"""


@pytest.fixture
def files(tmp_path):
    def write(*contents):
        paths = [tmp_path / f"file{number}" for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_text(content)
        return paths

    return write


@pytest.fixture
def compare(files):
    def run(*runs, gold=GOLD, scheme=None):
        gold_path, *paths = files(gold, *runs)
        file = read_pairs(gold_path, own_labels=True)
        return compare_runs(file, [RunFile(path, file.layout, {}) for path in paths], scheme).runs

    return run


@pytest.mark.parametrize(
    ("run", "scheme", "correct"),
    [
        ("3 NO 0.9\n1 YES 0.8\n2 NO 0.7\n", "three-way", 2),
        ("1\tY\n2\tN\n3\tN\n", "two-way", 3),
        ("ranked: no\n1 ENTAILMENT\n2 NO ENTAILMENT\n3 ERROR 0\n", "two-way", 2),
        ("id,label,prediction\n1,e,c\n2,n,n\n3,c,e\n", "three-way", 1),
    ],
)
def test_runs_of_other_systems_are_understood(compare, run, scheme, correct):
    [scores] = compare(run)
    assert (scores.scheme, scores.correct) == (scheme, correct)


def test_missing_and_extra_ids_are_named(compare):
    [scores] = compare("9 YES\n1 YES\n3 NO\n10 NO\n")
    assert (scores.missing_ids, scores.extra_ids) == (["2"], ["9", "10"])
    assert (scores.correct, scores.pairs, scores.errors) == (2, 3, 1)


@pytest.mark.parametrize(
    ("run", "options", "message"),
    [
        ("1 Y\n1 N\n", {}, "line 2: the id '1' was already"),
        ("1 Y\n2 perhaps\n", {}, "line 2: the label 'perhaps'"),
        ("1 Y 93\n", {}, "line 1: the confidence '93'"),
        ("a Y\n", {}, "answers none of the pairs"),
        ("1 Y\n2 N\n", {"scheme": "three-way"}, "cannot be scored three-way"),
        ("1 Y\n", {"gold": "t,h\na,b\n"}, "no gold labels"),
        ("1 Y\n", {"gold": "t,h,label\na,b,fair\n"}, "shares no label"),
    ],
)
def test_a_run_that_cannot_be_scored_says_why(compare, run, options, message):
    with pytest.raises(InvalidInput, match=message):
        compare(run, **options)


def test_the_interval_has_the_width_that_theory_gives():
    [run] = bootstrap({("a", "a"): 8000, ("a", "b"): 2000}, seed=0)
    margin = 1.96 * (0.8 * 0.2 / 10_000) ** 0.5
    interval = run.intervals["accuracy"]
    assert (interval.lower, interval.upper) == pytest.approx((0.8 - margin, 0.8 + margin), abs=5e-4)


def test_pairing_finds_a_small_steady_gain_and_not_a_chance_one():
    def p_value(gained, lost):
        outcomes = {"aaa": 700, "abb": 200, "aba": gained, "aab": lost}
        first, again = (bootstrap({tuple(k): n for k, n in outcomes.items()}, 1) for _ in range(2))
        assert first == again
        return first[1].differences["accuracy"].p_value

    assert p_value(gained=15, lost=0) < 0.01
    # McNemar's test gives 0.13 here.
    assert p_value(gained=57, lost=42) == pytest.approx(0.13, abs=0.03)


@pytest.mark.parametrize(("gained", "lost"), [(4, 0), (1, 0), (3, 3), (9, 2), (0, 0), (150, 120)])
def test_the_p_value_of_accuracy_is_the_exact_tests(gained, lost):
    outcomes = {("a", "a", "a"): 4, ("a", "b", "a"): gained, ("a", "a", "b"): lost}
    _, second = bootstrap(+Counter(outcomes), seed=0)
    exact = binomtest(gained, gained + lost).pvalue if gained + lost else 1
    is_enumerated = (gained + 1) * (lost + 1) <= 10_000
    tolerance = 1e-9 if is_enumerated else 0.01
    assert second.differences["accuracy"].p_value == pytest.approx(exact, abs=tolerance)


def test_the_p_value_of_macro_f1_counts_every_way_to_swap_the_answers():
    gold, first, second = "aabbcca", "abcbaab", "aabaccb"

    def gap(swaps):
        answers = [
            pair[::-1] if swap else pair for *pair, swap in zip(first, second, swaps, strict=True)
        ]
        one, other = (score_labels(gold, run).macro_f1 for run in zip(*answers, strict=True))
        return round(abs(one - other), 9)

    gaps = [gap(swaps) for swaps in product([False, True], repeat=len(gold))]
    _, run = bootstrap(Counter(zip(gold, first, second, strict=True)), seed=0)
    exact = sum(each >= gaps[0] for each in gaps) / len(gaps)
    assert run.differences["macro_f1"].p_value == pytest.approx(exact)


LABEL = st.sampled_from("abc")


@settings(max_examples=25)
@given(st.lists(st.tuples(LABEL, LABEL | st.none()), min_size=1))
def test_the_bootstrap_measures_what_the_scorer_does(pairs):
    [run] = bootstrap(Counter(pairs), seed=0)
    scores = score_labels(*zip(*pairs, strict=True))
    assert run.intervals["accuracy"].value == pytest.approx(scores.accuracy)
    assert run.intervals["macro_f1"].value == pytest.approx(scores.macro_f1)


def test_the_command_prints_json_and_takes_standard_input(yueni, files):
    [gold] = files(GOLD)
    scores = json.loads(yueni("score", gold, "-", "--json", input="1 YES\n2 UNKNOWN\n").stdout)
    assert (scores["accuracy"], scores["missing_ids"]) == (2 / 3, ["3"])


def test_the_command_compares_runs_and_its_report_keeps_text_as_text(yueni, files, tmp_path):
    report = tmp_path / "report.html"
    done = yueni("score", *files(GOLD, "1 NO 0.9\n", "1 YES\n2 UNKNOWN\n3 NO\n"), "--html", report)
    for expected in ("missing from the run: '2', '3'", "+100.0%", "[bold]QA"):
        assert expected in done.stdout
    page = html.parse(report).getroot()
    assert "<script>alert(1)</script>" in page.text_content()
    assert page.xpath("//svg//circle")
    assert not page.xpath("//script | //*[@src or @href]")


def test_the_report_never_overwrites_an_input(yueni, files):
    gold, run = files(GOLD, "1 YES\n")
    assert yueni("score", gold, run, "--html", run).returncode == 2
    assert run.read_text() == "1 YES\n"
