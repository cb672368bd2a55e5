"""Journeys run in the system's Chromium, against the real `serve` command."""

import pytest
from playwright.sync_api import sync_playwright

from tests.needs import program

# Plain http on a table's Wi-Fi is not a secure context. 127.0.0.1 is, and would hide that.
HOST = "retinue.test"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# Playwright waits for what is hidden, so no step can come before htmx is listening.
HIDDEN_UNTIL_LOADED = """
document.adoptedStyleSheets = [new CSSStyleSheet()];
document.adoptedStyleSheets[0].replaceSync("body { visibility: hidden }");
addEventListener("load", () => (document.adoptedStyleSheets = []));
"""


@pytest.fixture(scope="module")
def browser():
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        arguments = [*QUIET, "--no-proxy-server", f"--host-resolver-rules=MAP {HOST} 127.0.0.1"]
        yield playwright.chromium.launch(executable_path=path, args=arguments)


@pytest.fixture
def installation(installation):
    installation.environment["RETINUE_URL"] = f"http://{HOST}:{installation.port}"
    return installation


@pytest.fixture
def new_page(browser, installation):
    """Opens a page in its own browser. A script error or a breach of the CSP fails the test."""
    contexts, errors = [], []

    def open_page(width=1280, **options):
        base = installation.environment["RETINUE_URL"]
        size = {"width": width, "height": 800}
        contexts.append(browser.new_context(viewport=size, base_url=base, **options))
        contexts[-1].set_default_timeout(20_000)
        contexts[-1].add_init_script(HIDDEN_UNTIL_LOADED)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on(
            "console", lambda line: "Content Security" in line.text and errors.append(line.text)
        )
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def demo(installation, new_page, request):
    """Serves the sample campaign, and gives a function that signs in and opens its home page.

    Parametrize it indirectly to pick a preset.
    """
    installation.output("demo", "--weeks=4", f"--rules={getattr(request, 'param', 'd20')}")

    def sign_in(username="demo-gm", **options):
        page = new_page(**options)
        page.goto(installation.output("loginlink", username).strip())
        page.get_by_role("button", name="Sign in").click()
        page.get_by_role("link", name="The Salt Road").click()
        page.wait_for_url("**/c/demo/")
        return page

    with installation.serving():
        yield sign_in
