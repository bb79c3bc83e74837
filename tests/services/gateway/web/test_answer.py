from playwright.sync_api import expect

from tests.services.gateway.web.actions import PHONE, assert_fits_a_phone, drop, press


def test_wrong_words_are_marked_and_a_phone_is_led_to_result_and_evidence(page, gateway):
    page.set_viewport_size(PHONE)
    page.goto(gateway)
    page.get_by_role("tab", name="Judge a pair").press("ArrowRight")
    press(page, "English")
    expect(page.get_by_role("heading", name="Not every claim is supported")).to_be_in_viewport()
    flagged = page.locator(".claim.no", has_text="It has never been closed.")
    expect(flagged.locator("mark").first).to_contain_text("never")

    page.locator("button.count.yes").click()
    expect(page.locator(".claim.yes", has_text="1932")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("blockquote", has_text="March 1932")).to_be_in_viewport()
    assert_fits_a_phone(page)


def test_sources_are_dropped_in_and_removed_and_blank_ones_do_not_count(page, gateway):
    page.goto(f"{gateway}/#/answer")
    page.get_by_label("Source 1", exact=True).fill("  ")
    page.locator("[name=answer]").fill("Returns are free within 30 days [3].")
    press(page, "Check")
    expect(page.get_by_role("alert")).to_contain_text("There is no source")

    press(page, "Add a text")
    page.get_by_label("Source 2", exact=True).fill("The shop is in Portville.")
    drop(page, {"scan.png": b"\x89PNG", "policy.html": "<p>Returns are free within 30 days.</p>"})
    expect(page.locator(".source")).to_contain_text(["Portville", "policy.html"])
    expect(page.locator(".readings")).to_contain_text("scan.png is a picture")
    press(page, "Remove source 1")
    press(page, "Check")
    expect(page.locator("blockquote")).to_contain_text(["policy.html"])
    expect(page.locator(".source")).to_have_count(1)
    press(page, "1 wrongly cited")
    expect(page.get_by_text("Source 3, which is not among the sources")).to_be_visible()


def test_a_refusal_is_not_called_supported(page, gateway):
    page.goto(f"{gateway}/#/answer")
    page.locator("[name=source]").fill("The bridge opened in 1932.")
    page.locator("[name=answer]").fill("Sorry, I cannot help with that.")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".verdict.plain")).to_contain_text("Nothing was checked")
