import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)


@pytest.fixture(scope="package")
def context():
    with sync_playwright() as playwright:
        # With none on the path, this is the one that `make test` had Playwright install.
        yield playwright.chromium.launch(executable_path=shutil.which("chromium")).new_context()


@pytest.fixture
def page(context):
    """A page that must raise no script error, and ask nothing of any other host."""
    faults = []
    with context.new_page() as page:
        page.on("pageerror", lambda error: faults.append(error.message))
        local = ("http://127.0.0.1:", "blob:")
        page.on("request", lambda sent: sent.url.startswith(local) or faults.append(sent.url))
        yield page
    assert faults == []
