import shutil

import pytest
from page.driving import Visit

from rrl_cli.pipeline.rows import encode

# Chromium would load pages for its own address bar with each window. This list replaces Playwright's, so it also has
# the features that use the network.
UNWANTED = "InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,RenderDocument,MediaRouter,OptimizationHints,Translate"
QUIET = ["--disable-gpu", f"--disable-features={UNWANTED},LensOverlay,AutofillServerCommunication,PaintHolding"]
SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 720}},
    "phone": {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True},
    "sideways": {"viewport": {"width": 667, "height": 331}, "has_touch": True, "is_mobile": True},
}


@pytest.fixture(scope="session")
def contexts():
    """One browser, with a context for each kind of screen."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=10_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        shared = {"offline": True, "permissions": ["clipboard-read", "clipboard-write"]}
        yield {name: browser.new_context(**shared, **options) for name, options in SCREENS.items()}
        browser.close()


@pytest.fixture(params=["desktop", "phone"])
def screen(request):
    return request.param


@pytest.fixture
def visit(contexts, screen, rrl, tmp_path):
    """Exports records and opens the page. The test fails on a script error, or on any request but the page's.

    A new tab is slow to start, so a test's first visit uses the one that stays open, unless it brings a `script`.
    """
    context, path, faults, tabs = contexts[screen], tmp_path / "page.html", [], []
    lasting = (context.pages or [context.new_page()])[0]
    listeners = {
        "weberror": lambda error: faults.append(error.error.stack),
        "console": lambda message: faults.append(message.text),
        "request": lambda request: request.url.startswith(path.as_uri()) or faults.append(request.url),
    }
    for event, listener in listeners.items():
        context.on(event, listener)

    def visit(records, *options, script=""):
        result = rrl("export", "--to", "html", "-o", path, *options, stdin=encode(records))
        assert result.code == 0, result.err
        tabs.append(context.new_page() if tabs or script else lasting)
        if script:
            tabs[-1].add_init_script(script)
        tabs[-1].goto(path.as_uri())
        return Visit(tabs[-1], touch=screen != "desktop", folder=tmp_path)

    yield visit
    for tab in tabs:
        tab.evaluate("try { localStorage.clear(); } catch {}")  # Chromium has one storage for all file:// pages
        if tab is not lasting:
            tab.close()
    for event, listener in listeners.items():
        context.remove_listener(event, listener)
    assert faults == []
