"""What a user does in the page, and what the tests ask of every screen."""

from playwright.sync_api import expect

MARKUP = "<img src=x onerror=\"document.title='run'\"> <b>𠮷</b>"
PHONE = {"width": 360, "height": 740}


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def choose(within, name, value):
    within.get_by_label(name, exact=True).select_option(value)


def offered(within, name):
    return within.get_by_label(name, exact=True).locator("option")


def drop(page, files):
    """Gives the open tab these files, by name and content."""
    payloads = [
        {"name": name, "mimeType": "", "buffer": x.encode() if isinstance(x, str) else x}
        for name, x in files.items()
    ]
    page.locator("[role=tabpanel]:visible [type=file]").set_input_files(payloads)


def download(page, name):
    with page.expect_download() as saving:
        press(page, name)
    return saving.value.path().read_text("utf-8-sig")


def assert_fits_a_phone(page):
    """Only a file's first rows may scroll sideways."""
    expect(page.locator("[aria-busy=true]:visible")).to_have_count(0)
    page.set_viewport_size(PHONE)
    too_wide = """() => [...document.querySelectorAll("html, :not(.preview) > .scroll, .cards > *")]
        .filter((node) => node.scrollWidth > node.clientWidth).length"""
    assert not any(frame.evaluate(too_wide) for frame in page.frames)
