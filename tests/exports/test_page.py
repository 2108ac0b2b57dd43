"""The page, in Chromium."""

import shutil

import pytest
from exports.made import CASE, MARKUP, document, rows

from rrl_cli.corpus import read_corpus

pytestmark = pytest.mark.browser

DOUBTED = [(label, text, {"review": label in ("RLC", "RATIO")}) for label, text in CASE]


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser, export, tmp_path):
    """Exports records and opens the page. The test fails on a script error, or on any request but the page's."""
    context = browser.new_context(offline=True)
    path = tmp_path / "page.html"
    faults = []
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda message: faults.append(message.text))
    context.on("request", lambda request: request.url.startswith(path.as_uri()) or faults.append(request.url))

    def visit(records, *options, script=""):
        assert export(records, "html", "-o", path, *options).code == 0
        page = context.new_page()
        page.add_init_script(script or ";")
        page.goto(path.as_uri())
        return page

    yield visit
    context.close()
    assert faults == []


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def selected(page):
    return page.locator(".selected").inner_text()


def shown(page):
    return page.locator(".words:visible").all_inner_texts()


def generated(locator, side):
    return locator.evaluate(f"node => getComputedStyle(node, '::{side}').content").strip('"')


def downloaded(page, tmp_path):
    with page.expect_download() as download:
        page.click("#download")
    download.value.save_as(tmp_path / "corrected.jsonl")
    return read_corpus(tmp_path / "corrected.jsonl")


def test_roles_and_doubts_are_in_words_as_well_as_colour(visit):
    page = visit(rows(DOUBTED))
    assert shown(page) == [text for _, text in CASE]
    lower_court = page.locator("[data-label=RLC]")
    assert (generated(lower_court, "before"), generated(lower_court, "after")) == ("Lower court", "or Facts?")


def test_corrections_by_keyboard_survive_a_reload_and_download_as_a_corpus(visit, tmp_path):
    page = visit(rows(DOUBTED, doc_id="a") + rows([*DOUBTED[3:5], ("FAC", "A 🏠\u2028fell.")], doc_id="b"))
    press(page, "n")
    assert selected(page) == CASE[3][1]
    press(page, "r", "Enter")
    assert selected(page) == CASE[8][1]
    press(page, "Enter")
    assert page.inner_text("#title") == "b"
    press(page, "8")
    page.reload()
    assert page.inner_text("#progress") == "0 doubtful to check · 3 checked"
    first, second = downloaded(page, tmp_path)
    assert [label for (label,) in first.labels] == [label.replace("RLC", "FAC") for label, _ in CASE]
    assert [index for index, confirmed in enumerate(first.confirmed) if confirmed] == [3, 8]
    assert (second.id, second.labels[0], second.sentences[2]) == ("b", ("STA",), "A 🏠 fell.")


def test_stepping_goes_both_ways_and_round(visit):
    page = visit(rows(DOUBTED))
    steps = []
    for key in "nnnpjkk":
        press(page, key)
        steps.append(int(page.get_attribute(".selected", "data-position")))
    assert steps == [3, 8, 3, 8, 9, 8, 7]


def test_the_mouse_corrects_and_every_change_can_be_undone(visit, tmp_path):
    page = visit(rows(DOUBTED))
    page.click("[data-label=ISSUE] .words")
    page.click("#choices button:has-text('Statute')")
    page.click("#confirm-rest")
    assert all(downloaded(page, tmp_path)[0].confirmed)
    press(page, "u")
    assert page.locator(".checked").get_attribute("data-label") == "STA"
    press(page, "u")
    assert (page.locator(".checked").count(), page.get_attribute(".selected", "data-label")) == (0, "ISSUE")


def test_corrections_follow_the_text_and_not_the_file(visit):
    press(visit(rows(DOUBTED)), "n", "r")
    assert visit(rows(CASE)).locator(".checked").count() == 1
    assert visit(rows(CASE[1:])).locator(".checked").count() == 0


def test_a_browser_that_stores_nothing_says_so_and_still_downloads(visit, tmp_path):
    page = visit(rows(DOUBTED), script="Storage.prototype.setItem = () => { throw new Error('full'); }")
    press(page, "n", "r")
    assert page.is_visible("#unsaved")
    assert sum(downloaded(page, tmp_path)[0].confirmed) == 1


def test_the_legend_filters_and_says_what_is_left_out(visit):
    page = visit(rows(CASE))
    page.get_by_role("checkbox", name="Facts").uncheck()
    assert shown(page) == [text for label, text in CASE if label != "FAC"]
    page.get_by_label("Only Ruling").click()
    assert shown(page) == ["The appeal is allowed."]
    assert page.locator(".gap:visible").all_inner_texts() == ["9 sentences not shown"]
    page.click("#show-all")
    assert len(shown(page)) == len(CASE)


def test_many_documents_get_an_index_that_searches(visit):
    page = visit([document(CASE[1:2], f"{n}.txt") for n in range(250)] + [document(CASE, "z.txt", "Roof case")])
    assert page.locator("tbody tr").count() == 200
    page.fill("#search", "ovens storm")
    page.get_by_role("link", name="Roof case").click()
    page.wait_for_selector("#reader")
    assert page.inner_text("#position") == "251 of 251"
    page.go_back()
    page.wait_for_selector("#contents")
    assert page.inner_text("#found") == "1 of 251 documents"


def test_markup_stays_text_everywhere(visit, tmp_path):
    fields = {"section": MARKUP + "!", "paragraph_number": MARKUP + "?", "opinion": MARKUP, "review": True}
    line = document([("<img src=x>", MARKUP, fields), ("__proto__", "$script $data")], MARKUP, MARKUP) | {
        "notes": [MARKUP]
    }
    page = visit([line, document(CASE)])
    assert "<img src=x" in page.inner_text("tbody")
    press(page, "n")
    for part in ("#title", "#byline", ".opinion", "#text h2", ".number", ".selected", "#notes", "#legend", "#choices"):
        assert "<img src=x" in page.text_content(part)
    assert page.locator("img").count() == 0
    assert not set(page.inner_text("body")) & set("\x1b\u202e")
    assert downloaded(page, tmp_path)[0].sentences == [MARKUP, "$script $data"]


def test_own_labels_are_offered(visit):
    page = visit(rows([("HOLDING", "Allowed.")]), "--labels", "STORY,OBITER")
    press(page, "j")
    assert page.locator("#choices button").all_inner_texts() == ["1 STORY", "2 OBITER", "3 HOLDING"]


def test_the_strip_leads_through_5000_sentences(visit):
    page = visit(rows(DOUBTED * 500))
    box = page.locator("#strip").bounding_box()
    page.mouse.click(box["x"] + box["width"] * 0.8, box["y"] + 5)
    press(page, "n")
    assert 3950 < int(page.get_attribute(".selected", "data-position")) < 4050
    assert 0 < page.locator(".selected").bounding_box()["y"] < page.locator("#inspector").bounding_box()["y"]


def test_dark_narrow_and_printed(visit):
    page = visit(rows([*DOUBTED, ("FAC", "x" * 300)]))
    press(page, "n")

    def ink_is_light():
        return page.evaluate("getComputedStyle(document.body).color.match(/\\d+/)[0] > 128")

    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.emulate_media(color_scheme="dark")
    assert ink_is_light()
    page.emulate_media(media="print")
    assert not ink_is_light()
    assert [page.is_visible(part) for part in ("#bar", "#inspector", "#legend", "#text")] == [False, False, True, True]
