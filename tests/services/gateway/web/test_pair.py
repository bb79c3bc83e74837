import re

from playwright.sync_api import expect

from tests.services.gateway.web.actions import (
    MARKUP,
    assert_fits_a_phone,
    choose,
    offered,
    press,
)


def judge(page, premise, hypothesis):
    page.get_by_label("Premise").fill(premise)
    page.get_by_label("Hypothesis").fill(hypothesis)
    page.keyboard.press("Control+Enter")


def test_the_reason_leads_and_other_systems_and_the_proof_are_folded(page, gateway):
    page.goto(gateway)
    press(page, "Apposition")
    expect(page.locator(".verdict")).to_contain_text("entailment default")
    expect(page.locator(".reason")).to_contain_text("premise")
    expect(page.locator(".bars")).to_contain_text("The hypothesis follows from the premise.")
    expect(page.locator(".vote, .steps, table")).to_have_count(0)

    page.get_by_text("A step-by-step proof").click()
    expect(page.locator(".steps")).to_contain_text("apposition")
    press(page, "two names for one thing")
    expect(page.locator(".text:has(.linked)")).to_have_count(2)
    assert_fits_a_phone(page)


def test_only_the_words_that_clash_are_marked_and_five_way_shows_both_directions(page, gateway):
    page.goto(gateway)
    press(page, "矛盾")
    expect(page.locator(".text mark")).to_have_text([re.compile("^買っ"), re.compile("^買わな")])

    choose(page, "Labels", "five-way")
    expect(page.locator(".output.stale")).to_be_visible()
    press(page, "Update it")
    expect(page.locator(".direction .reason")).to_have_count(2)
    expect(page.locator(".output.stale")).to_have_count(0)
    assert_fits_a_phone(page)


def test_choices_fit_the_text_and_the_system(page, gateway):
    page.goto(gateway)
    choose(page, "System", "proof")
    expect(offered(page, "Labels")).to_have_text(["automatic", "two-way"])
    page.get_by_label("Premise").fill("花子は化学を教えている。")
    expect(page.get_by_text("proof does not read Japanese, so System is now")).to_be_visible()
    expect(offered(page, "System").filter(has_text="proof")).to_have_count(0)

    expect(offered(page, "Labels")).to_contain_text(["five-way"])
    page.get_by_label("Premise").fill("花子は化学を教えている。" * 1000)
    expect(offered(page, "Labels")).to_have_text(["automatic", "two-way", "three-way"])


def test_votes_come_in_the_chosen_labels_and_say_which_to_trust(page, gateway):
    page.goto(gateway)
    choose(page, "Labels", "two-way")
    press(page, "矛盾")
    page.get_by_text("What other systems say").click()
    expect(page.locator(".vote", has_text="neural")).to_contain_text("no entailment")
    expect(page.get_by_text("Trust these.")).to_be_visible()
    page.locator(".vote", has_text="rite-vote").click()
    expect(page.get_by_role("heading", name="Its member rite-ngram says")).to_be_visible()
    assert_fits_a_phone(page)


def test_a_long_premise_shows_its_evidence_at_once(page, gateway):
    page.goto(gateway)
    filler = "Rain fell on the hills all day. " * 40
    judge(page, f"{filler}The bridge opened in 1932. {filler}", "The bridge opened in 1932.")
    expect(page.locator(".text .evidence", has_text="bridge").first).to_be_in_viewport()
    page.get_by_text("Show all 2,587 characters").click()
    expect(page.locator("details .text")).to_contain_text(filler)


def test_markup_stays_text_and_offsets_hold_beyond_16_bits(page, gateway):
    page.goto(gateway)
    choose(page, "System", "lexical")
    judge(page, f"{MARKUP} The old bridge opened in the spring.", "The bridge opened.")
    premise = page.locator("#pair .text").first
    expect(premise).to_contain_text(MARKUP)
    expect(premise.locator(".match", has_text=re.compile("^bridge$"))).to_be_visible()
    assert page.locator("main img").count() == 0
