import io
import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.cluster import slow_premises, write_pairs
from tests.formats.excel import workbook
from tests.services.gateway.web.actions import (
    MARKUP,
    assert_fits_a_phone,
    choose,
    download,
    drop,
    press,
)

pytestmark = pytest.mark.slow


def run_with_sample(page, name):
    draft = page.locator(".draft", has_text=name)
    choose(draft, "System", "sample")
    press(draft, "Run")


def test_columns_and_labels_are_picked_from_lists_and_the_own_table_comes_back(page, sample):
    page.goto(f"{sample.url}/#/file")
    drop(page, {"<b>mine.tsv": f"備考\t本文\t文\t正解\nx\ta\ta\t0\ny\t{MARKUP}\tz\t0\n"})
    expect(page.get_by_role("alert")).to_contain_text("Choose with “Premise column”")
    expect(page.locator(".preview")).to_contain_text(MARKUP)
    choose(page, "Premise column", "本文")
    expect(page.get_by_role("alert")).to_contain_text("no hypothesis column")
    choose(page, "Hypothesis column", "文")
    expect(page.get_by_role("alert")).to_contain_text("“What the labels mean”, or set")
    choose(page, "“0” means", "entailment")
    expect(page.get_by_text("It has 2 pairs with two-way labels")).to_be_visible()
    assert_fits_a_phone(page)
    run_with_sample(page, "mine.tsv")

    expect(page.locator(".figures")).to_contain_text("50.0%")
    expect(page.locator(".entry")).to_contain_text([MARKUP])
    header, right, _ = download(page, "↓ CSV").splitlines()
    assert header.startswith("備考,本文,文,正解,yueni_label")
    assert right == "x,a,a,0,entailment,1.0,entailment,true,"
    assert "Confusion" in download(page, "Save the report")
    page.get_by_text("The full report").click()
    expect(page.frame_locator("iframe").get_by_role("heading", name="Confusion")).to_be_visible()
    assert_fits_a_phone(page)


def test_each_dropped_file_has_its_own_options_and_its_own_message(page, sample):
    with zipfile.ZipFile(zipped := io.BytesIO(), "w") as archive:
        archive.writestr("pairs.csv", "premise,hypothesis\na,b\n")
    book = workbook(notes=[["Read me"]], data=[["one", "two"], ["a", "b"]])
    page.goto(f"{sample.url}/#/file")
    drop(page, {"bare.csv": "a b,a\nc,d\n", "pairs.zip": zipped.getvalue(), "book.xlsx": book})
    bare, archived, sheets = (page.locator(".draft").nth(n) for n in range(3))
    expect(archived).to_contain_text("unpack it")
    expect(sheets).to_contain_text("Set “Sheet” to one of: 'notes', 'data'")
    choose(sheets, "Sheet", "data")
    expect(sheets.locator("th").first).to_contain_text("one")

    bare.get_by_label("The first row is data").check()
    expect(bare.locator("td").first).to_have_text("a b")
    drop(page, {"next.csv": "premise,hypothesis\na,b\n"})
    expect(page.locator(".draft").last).to_contain_text("It has 1 pair with no gold labels")
    run_with_sample(page, "next.csv")
    press(page.locator(".job", has_text="next.csv"), "Results")
    expect(page.locator(".entry")).to_have_count(1)
    expect(page.get_by_text("Scores against")).to_have_count(0)


def test_every_mistake_and_every_job_can_be_reached(page, sample, tmp_path):
    rows = "".join(f"a,word{n},entailment\n" for n in range(60))
    (tmp_path / "oldest.csv").write_text(f"premise,hypothesis,label\n{rows}")
    sample.results(sample.upload(tmp_path / "oldest.csv").json()["id"])
    for _ in range(20):
        sample.submit(["a"])
    page.goto(f"{sample.url}/#/file")
    expect(page.locator(".job")).to_have_count(20)
    page.get_by_role("button", name="Show older jobs").click()
    press(page.locator(".job", has_text="oldest.csv"), "Results")
    for shown in ("26 to 50 of 60", "51 to 60 of 60"):
        press(page, "Next")
        expect(page.get_by_text(shown)).to_be_visible()
    page.get_by_label("Words or id").fill("WORD57")
    expect(page.locator(".entry")).to_have_count(1)


def test_a_job_shows_its_time_left_and_once_cancelled_has_no_scores(page, sample, tmp_path):
    pairs = write_pairs(tmp_path / "pairs", slow_premises(3000)).read_text()
    page.goto(f"{sample.url}/#/file")
    drop(page, {"long.jsonl": pairs.replace("}", ', "label": "entailment"}')})
    run_with_sample(page, "long.jsonl")
    job = page.locator(".job", has_text="long.jsonl")
    expect(job).to_contain_text(re.compile(r"about \d+ \w+ left"))
    press(job, "Cancel")
    press(job, "Results")
    expect(page.get_by_text("It has no scores")).to_be_visible()
    expect(page.get_by_text("Scores against")).to_have_count(0)


def test_two_systems_are_compared_in_one_scheme(page, gateway):
    page.goto(f"{gateway}/#/file")
    press(page, "pairs.csv")
    choose(page, "Compare with", "lexical")
    press(page, "Run")
    expect(page.get_by_text("“default” and “lexical”, in two-way labels")).to_be_visible()
    expect(page.locator(".comparison")).to_contain_text("p = ")
    differing = page.locator(".entry", has_text="never opened")
    expect(differing.locator(".tag")).to_have_text(["no entailment", "no entailment", "entailment"])
    page.get_by_text("The full report").click()
    expect(page.frame_locator("iframe").get_by_role("heading", name="Comparison")).to_be_visible()
    assert_fits_a_phone(page)


def test_a_file_of_answers_is_summed_up_sorted_and_opens_to_its_marks(page, gateway):
    source = "Returns are free within 30 days."
    rows = f"{source},{source},0\n{source},Returns are free within 90 days.,1\n"
    page.goto(f"{gateway}/#/file")
    drop(page, {"bot.csv": f"context,response,hallucinated\n{rows}"})
    page.get_by_text("Choose the columns").click()
    choose(page, "Gold label column", "hallucinated")
    choose(page, "“1” means", "unsupported")
    expect(page.get_by_text("It has 2 answers")).to_be_visible()
    expect(page.get_by_role("button", name="Run", exact=True)).to_be_disabled()
    choose(page, "“0” means", "supported")
    press(page, "Run")

    expect(page.get_by_text("1 of 2 answers passed")).to_be_visible()
    page.locator(".entry").first.click()
    expect(page.locator(".answer mark").first).to_contain_text("90")
    header, first, second = download(page, "↓ CSV").splitlines()
    assert header.startswith("context,response,hallucinated,yueni_outcome")
    assert first.startswith(f"{source},{source},0,supported")
    assert second.endswith("unsupported,true,")
    assert_fits_a_phone(page)
