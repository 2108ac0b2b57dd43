import shutil

import pytest
from page.driving import Visit

from rrl_cli.pipeline.rows import encode

SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 720}},
    "phone": {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True},
}


@pytest.fixture(scope="session")
def contexts():
    """One browser, with a context for each kind of screen."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=10_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        shared = {"offline": True, "permissions": ["clipboard-read", "clipboard-write"]}
        yield {name: browser.new_context(**shared, **options) for name, options in SCREENS.items()}
        browser.close()


@pytest.fixture(params=SCREENS)
def screen(request):
    return request.param


@pytest.fixture
def visit(contexts, screen, rrl, tmp_path):
    """Exports records and opens the page. The test fails on a script error, or on any request but the page's."""
    context, path, faults = contexts[screen], tmp_path / "page.html", []

    def visit(records, *options, script=""):
        result = rrl("export", "--to", "html", "-o", path, *options, stdin=encode(records))
        assert result.code == 0, result.err
        first, page = not context.pages, context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(path.as_uri()) or faults.append(request.url))
        if first:  # Chromium has one storage for all file:// pages, so what an earlier test left must go
            page.add_init_script("if (!sessionStorage.seen) { sessionStorage.seen = 1; localStorage.clear(); }")
        page.add_init_script(script or ";")
        page.goto(path.as_uri())
        return Visit(page, touch=screen == "phone", folder=tmp_path)

    yield visit
    for page in context.pages:
        page.close()
    assert faults == []
