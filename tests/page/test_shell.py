"""What holds on every screen of the page: colour is never alone, text stays text, and it fits."""

import pytest
from exports.made import CASE, MARKUP, document, rows
from page.cases import DOUBTED, roof
from page.driving import expect

pytestmark = [pytest.mark.browser, pytest.mark.parametrize("screen", ["desktop"])]


def test_roles_and_doubts_are_in_words_and_stepping_goes_both_ways_and_round(visit):
    page = visit(rows(DOUBTED))
    assert page.shown() == [text for _, text in CASE]
    assert page.asides("[data-label=RLC]") == ["Lower court"]
    assert page("[data-label=RLC]").evaluate("node => getComputedStyle(node, '::after').content") == '"or Facts?"'
    steps = []
    for key in "nnnpjkk":
        page.press(key)
        steps.append(page.selected())
    assert steps == [3, 8, 3, 8, 9, 8, 7]


def test_markup_stays_text_everywhere(visit):
    fields = {"section": MARKUP + "!", "paragraph_number": MARKUP + "?", "opinion": MARKUP, "author": MARKUP}
    items = [("<img src=x>", MARKUP, fields | {"review": True}), ("__proto__", "$script $data")]
    line = document(items, MARKUP, MARKUP) | {"notes": [MARKUP], "note_offsets": [9], "court": MARKUP, "case_name": ""}
    page = visit([line, document(CASE)])

    def check(*parts):
        assert all("<img src=x" in page(part).first.text_content() for part in parts)
        assert page("img").count() == 0
        assert not set(page("body").inner_text() + "".join(page.asides(".aside"))) & set("\x1b\u202e")

    page.search("onerror")
    expect(page(".snippets .line")).to_have_count(2)
    check(".title", ".details", ".snippets", "#skim")
    page.tap("#next-doubtful")
    check("#title", "#details", "#summary", "#byline", "#text h2", ".selected", ".note", "#legend", "#choices")
    page.press("Enter", "l")
    check(".check")
    assert page.downloaded()[0].sentences == [MARKUP, "$script $data"]


def test_own_labels_are_offered(visit):
    page = visit(rows([("HOLDING", "Allowed.")]), "--labels", "STORY,OBITER")
    page.press("j")
    assert page("#choices button").all_inner_texts() == ["1 STORY", "2 OBITER", "3 HOLDING"]


def test_the_strip_leads_through_a_long_document(visit):
    page = visit(rows(DOUBTED * 100))
    box = page("#strip").bounding_box()
    page.page.mouse.click(box["x"] + box["width"] * 0.8, box["y"] + 5)
    page.press("n")
    assert 780 < page.selected() < 820 and page.in_sight(".selected .words")


def test_dark_narrow_and_printed(visit):
    page = visit(
        [roof(case_name="y" * 200), document([*DOUBTED, ("RPC", "x" * 300)])], script=";"
    )  # in a tab of its own
    page.page.set_viewport_size({"width": 320, "height": 640})

    def ink_is_light():
        return page.page.evaluate("getComputedStyle(document.body).color.match(/\\d+/)[0] > 128")

    for step in ("#skim button:has-text('Ruling')", "a.title", "#next-doubtful", "#confirm", "#to-corrections"):
        page.tap(step)
        assert page.page.evaluate("document.documentElement.scrollWidth") == 320, step
    page.tap("#to-reading")
    page.page.emulate_media(color_scheme="dark")
    assert ink_is_light()
    page.page.emulate_media(media="print")
    assert not ink_is_light()
    assert [page(part).is_visible() for part in ("#bar", "#inspector", "#legend", "#text")] == [
        False,
        False,
        True,
        True,
    ]
