import shutil

import pytest

# A name that isn't loopback gives the page no secure context, just as on a real network.
HUB_NAME = "kaboard.test"
SETTINGS = f'web_hosts = ["{HUB_NAME}"]\n'
# The headless shell comes first, as it takes far less CPU time than the whole browser.
CHROMIUM_PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser"]
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-sync",
    "--disable-quic",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {HUB_NAME} 127.0.0.1, MAP * ~NOTFOUND",
]
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


def chromium_program():
    return next(filter(None, map(shutil.which, CHROMIUM_PROGRAMS)), None)


# Not for the whole session: while Playwright is open, no other test could use asyncio.
@pytest.fixture(scope="module")
def browser():
    try:
        import axe_playwright_python  # noqa: F401
        from playwright.sync_api import sync_playwright
    except ImportError:
        pytest.skip('the browser tests need Playwright and axe: pip install -e ".[browser]"')
    if (program := chromium_program()) is None:
        pytest.skip("the browser tests need Chromium on the PATH: apt install chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)


@pytest.fixture
def start_hub(start_hub, browser):
    return lambda *arguments, settings="", **options: start_hub(
        *arguments, settings=SETTINGS + settings, **options
    )


@pytest.fixture
def visit(browser, request):
    """Opens the page on a device of its own. Any error in the page fails the test."""
    from tests.end_to_end.browser.person import Person

    def open_page(name=None, link="", *, hub=None, phone=False, **device):
        hub = hub or request.getfixturevalue("hub")
        device = {"reduced_motion": "reduce", **(PHONE if phone else {}), **device}
        page = browser.new_context(**device).new_page()
        people.append(person := Person(page, f"http://{HUB_NAME}:{hub.ports['web']}/", phone))
        person.go(link)
        if name:
            person.sign_in(name)
        return person

    people = []
    yield open_page
    for person in people:
        person.page.context.close()
    assert [error for person in people for error in person.errors] == []
