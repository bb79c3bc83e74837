import pytest
from playwright.sync_api import expect

from tests.cluster import eventually
from tests.services.gateway.web.actions import assert_fits_a_phone, press

pytestmark = pytest.mark.slow


def test_a_wrong_key_is_explained_and_the_right_one_resumes_the_request(page, cluster):
    cluster.environment["YUENI_API_KEY"] = "open-sesame"
    cluster.start_redis()
    cluster.start_gateway()
    eventually(lambda: cluster.get("/healthz").ok)
    page.goto(cluster.url)
    page.get_by_label("Premise").fill("My own premise.")
    page.get_by_label("Hypothesis").fill("My own hypothesis.")
    press(page, "Judge")
    for key, message in (
        ("ｏpen-sesame", "cannot hold ｏ"),
        ("“open-sesame”", "cannot hold “"),
        ("open-barley", "not this gateway's key"),
        ("open-sesame", "No worker"),
    ):
        page.get_by_label("API key").fill(key)
        press(page, "Use key")
        expect(page.get_by_role("alert")).to_contain_text(message)
    expect(page.get_by_label("Premise")).to_have_value("My own premise.")


def test_typed_text_outlives_examples_and_a_visit_to_the_reference(page, sample):
    page.goto(f"{sample.url}/#/answer")
    page.locator("[name=source]").fill("私の資料。")
    page.locator("[name=answer]").fill("My answer.")
    press(page, "English")
    press(page, "日本語")
    page.get_by_role("link", name="API reference").click()
    page.go_back()
    press(page, "Bring back my text")
    page.reload()
    expect(page.locator("[name=source]")).to_have_value("私の資料。")
    expect(page.locator("[name=answer]")).to_have_value("My answer.")


def test_the_reference_explains_a_job_and_sends_a_file(page, sample, tmp_path):
    (tmp_path / "tried.csv").write_text("premise,hypothesis\na,b\n")
    page.goto(f"{sample.url}/docs")
    request = page.locator(".opblock", has_text="Submit a file")
    request.locator(".opblock-summary-control").click()
    for name in ("sentence1", "retrievedcontexts", '"subtask": "main"'):
        expect(request.locator("td code", has_text=name)).to_be_visible()
    press(request, "Try it out")
    request.locator("[type=file]").set_input_files(tmp_path / "tried.csv")
    request.locator("[data-property-name=system] input[type=text]").fill("sample")
    press(request, "Execute")
    expect(request.locator(".live-responses-table")).to_contain_text('"filename": "tried.csv"')
    assert "`" not in request.inner_text()
    assert_fits_a_phone(page)
