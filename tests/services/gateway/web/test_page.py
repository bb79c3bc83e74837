import re

import pytest
from playwright.sync_api import expect

from tests.cluster import slow_premises, write_pairs

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=\"document.title='run'\"> <b>𠮷</b>"


def test_an_example_shows_the_verdict_votes_constructions_and_proof(page, gateway):
    page.goto(gateway)
    page.get_by_role("button", name="Apposition").click()
    expect(page.locator("#pair .verdict")).to_contain_text("entailment default")
    for system in ("neural", "lexical", "dmirg-bayes"):
        expect(page.locator(".vote", has_text=system)).to_contain_text("entailment")
    expect(page.get_by_role("heading", name="Why proof says")).to_be_visible()
    expect(page.locator(".text .match").first).to_be_visible()

    page.locator(".legend button.APP").focus()
    expect(page.locator(".text:has(.linked)")).to_have_count(2)


def test_a_japanese_example_shows_the_papers_vote(page, gateway):
    page.goto(gateway)
    page.get_by_role("button", name="含意").click()
    page.locator(".vote", has_text="rite-vote").click()
    expect(page.get_by_role("heading", name="Why rite-ngram says entailment")).to_be_visible()


def test_markup_stays_text_and_offsets_hold_beyond_16_bits(page, gateway):
    page.goto(gateway)
    page.get_by_label("Premise").fill(f"{MARKUP} The old bridge opened in the spring.")
    page.get_by_label("Hypothesis").fill("The bridge opened.")
    page.keyboard.press("Control+Enter")
    premise = page.locator("#pair .text").first
    expect(premise).to_contain_text(MARKUP)
    expect(premise.locator(".match", has_text=re.compile("^bridge$"))).to_be_visible()
    assert page.locator("main img").count() == 0


def test_claims_are_coloured_and_show_their_evidence_by_keyboard(page, gateway):
    page.goto(gateway)
    page.get_by_role("tab", name="Judge a pair").press("ArrowRight")
    page.get_by_role("button", name="English").click()
    expect(page.locator(".text .claim.no")).to_contain_text("never been closed")
    expect(page.locator(".text .claim.no mark").first).to_contain_text("never")
    page.locator(".text .claim.yes", has_text="1932").press("Enter")
    expect(page.locator("blockquote").first).to_contain_text("March 1932")


def test_a_refusal_is_not_called_supported(page, gateway):
    page.goto(f"{gateway}/#/answer")
    page.locator("#answer [name=source]").fill("The bridge opened in 1932.")
    page.locator("#answer [name=answer]").fill("Sorry, I cannot help with that.")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#answer .verdict").first).to_contain_text("Nothing was checked")


def test_a_labelled_file_gets_a_report_and_downloads(page, sample, tmp_path):
    path = tmp_path / "<b>pairs.tsv"
    path.write_text(f"premise\thypothesis\tlabel\na\ta\tentailment\n{MARKUP}\tz\tcontradiction\n")
    page.goto(f"{sample.url}/#/file")
    page.locator("#file [name=system]").select_option("sample")
    page.locator("[type=file]").set_input_files(path)
    report = page.frame_locator("iframe")
    expect(report.get_by_text(MARKUP)).to_be_visible()
    expect(report.get_by_role("heading", name="Confusion")).to_be_visible()
    with page.expect_download() as download:
        page.locator(".job", has_text=path.name).get_by_role("button", name="csv").click()
    assert len(download.value.path().read_text().splitlines()) == 3


def test_a_job_shows_its_time_left_and_can_be_cancelled(page, sample, tmp_path):
    page.goto(f"{sample.url}/#/file")
    page.locator("#file [name=system]").select_option("sample")
    page.locator("[type=file]").set_input_files(
        write_pairs(tmp_path / "long.jsonl", slow_premises(9000))
    )
    job = page.locator(".job", has_text="long.jsonl")
    expect(job).to_contain_text(re.compile(r"about \d+ \w+ left"))
    job.get_by_role("button", name="Cancel").click()
    expect(job).to_contain_text("cancelled")


def test_a_key_is_asked_for_and_errors_are_shown(page, cluster):
    cluster.environment["YUENI_API_KEY"] = "open-sesame"
    page.goto(cluster.start_all().url)
    page.get_by_label("API key").fill("open-sesame")
    page.get_by_role("button", name="Use key").click()
    expect(page.locator("#pair option", has_text="sample")).to_be_attached()
    page.get_by_role("button", name="Negation").click()
    expect(page.locator("#pair [role=alert]")).to_contain_text("No worker")


@pytest.mark.parametrize("path", ["/", "/#/answer", "/#/file", "/docs"])
def test_pages_fit_a_phone(page, sample, path):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(sample.url + path)
    expect(page.locator(".card:visible").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
