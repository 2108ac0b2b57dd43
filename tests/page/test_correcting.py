"""Correcting labels, finding the corrections again, and taking them back."""

import base64
import hashlib
import json

import pytest
from exports.made import CASE, document, rows
from page.cases import DOUBTED, NAMED, long_case, roof
from page.driving import expect

pytestmark = pytest.mark.browser
once = pytest.mark.parametrize("screen", ["desktop"])

REFUSING = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('refused'); } })"
DROPPING = "Storage.prototype.setItem = () => {}"


@once
def test_corrections_by_keyboard_survive_a_reload_and_download_as_a_corpus(visit):
    page = visit(rows(DOUBTED, doc_id="a") + rows([*DOUBTED[3:5], ("FAC", "A 🏠\u2028fell.")], doc_id="b"))
    page.press("n")
    assert page.selected() == 3
    page.press("r", "Enter")
    assert page.selected() == 8
    page.pause()
    page.press("Enter")
    assert page("#byline").inner_text().startswith("b ·")
    page.press("8")
    page.page.reload()
    assert (page("#doubtful-count").inner_text(), page.checked(), page.selected()) == ("0", 3, 0)
    first, second = page.downloaded()
    assert [label for (label,) in first.labels] == [label.replace("RLC", "FAC") for label, _ in CASE]
    assert [index for index, confirmed in enumerate(first.confirmed) if confirmed] == [3, 8]
    assert (second.id, second.labels[0], second.sentences[2]) == ("b", ("STA",), "A 🏠 fell.")


def test_corrections_are_listed_found_again_and_undone_in_any_order_after_a_reload(visit):
    page = visit(rows(DOUBTED, doc_id="a") + rows(DOUBTED[1:], doc_id="b"))
    page.press("n", "r", "j", "8", "n", "n", "3")
    page.page.reload()
    page.tap("#to-corrections")
    assert page.asides("#checks .tag") == ["Lower court → Facts", "Issue → Statute", "Lower court ✓"]
    page.tap(".check:has-text('The question') button")
    assert page("#corrections-found").inner_text() == "1 changed · 1 confirmed"
    page(".check button").last.focus()
    page.press("Enter")
    assert (page.checked(), page(".check button").all_inner_texts()) == (1, ["Undo", "Restore", "Restore"])
    page.press("u")
    assert page.checked() == 2
    page.tap("#kinds button:has-text('Changed')")
    page.tap(".check .line")
    assert (page.selected(), page("#position").text_content()) == (3, "1 of 2")
    page.tap("#uncheck")
    assert (page.checked(), page(".selected").get_attribute("data-label")) == (1, "RLC")


def test_i_have_read_it_all_can_be_undone_at_once_or_later_and_spares_other_corrections(visit):
    page = visit(rows(DOUBTED))
    page.pick(4)
    page.tap("#choices button:has-text('Statute')")
    page.tap("#close")
    page.tap("#confirm-rest")
    assert all(page.downloaded()[0].confirmed)
    page.tap("#undo")
    assert (page.checked(), page(".checked").get_attribute("data-label")) == (1, "STA")
    page.tap("#confirm-rest")
    page.page.reload()
    page.tap("#unconfirm-rest")
    assert page.checked() == 1
    page.press("Control+z", "l")
    assert page.checked() == 10
    page.tap(".check:has-text('confirmed 9 labels') button")
    assert page.checked() == 1


def test_a_double_click_or_a_held_enter_confirms_only_the_sentence_that_was_seen(visit):
    page = visit([long_case()])
    page.tap("#next-doubtful")
    page.double_tap("#confirm")
    assert (page.checked(), page.selected()) == (1, 10)
    page.pause()
    page.page.keyboard.down("Enter")
    page.pause()
    page.page.keyboard.down("Enter")
    page.page.keyboard.up("Enter")
    assert (page.checked(), page.selected()) == (2, 20)
    page.scroll_to(80)
    page.pause()
    page.press("Enter")
    assert (page.checked(), page.in_sight(".selected .words")) == (2, True)


@once
def test_a_double_click_on_a_sentence_does_not_reach_the_panel_that_opens_under_it(visit):
    page = visit([long_case()])
    page.pick(0)
    box = page("#choices button:has-text('Petitioner')").bounding_box()
    page.press("Escape")
    point = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page("[data-position='21'] .words").evaluate(
        "(node, y) => scrollBy(0, node.getBoundingClientRect().bottom - y - 8)", point[1]
    )
    page.page.mouse.dblclick(*point)
    assert (page.selected(), page.checked()) in ((20, 0), (21, 0))


def test_correcting_leaves_the_filter_as_it_was(visit):
    page = visit([long_case()])
    page.only("Ratio")
    before = page.shown()
    page.pick(10)
    page.tap("#choices button:has-text('Analysis')")
    assert (page.shown(), page.selected(), page(".spared").count()) == (before, 10, 1)
    page.tap("#next-doubtful")
    page.tap("#undo")
    assert (page.shown(), page.selected(), page(".spared").count()) == (before, 10, 0)
    page.tap("#close")
    page.tap("#confirm-rest")
    assert (page.shown(), page.checked(), page("#legend input:checked").count()) == (before, 9, 1)


def test_an_empty_download_says_why(visit):
    page = visit(rows(DOUBTED))
    page.tap("#download")
    expect(page("dialog[open]")).to_contain_text("No label has been confirmed or corrected")
    assert page.downloaded("#download-anyway")[0].confirmed == [False] * 10
    page = visit(rows(DOUBTED), "--min-confidence", "1")
    page.tap("#download")
    expect(page("#toast")).to_contain_text("no sentence was exported")


@pytest.mark.parametrize(("screen", "script"), [("desktop", REFUSING), ("phone", DROPPING)], ids=["refuses", "drops"])
def test_a_browser_that_keeps_nothing_says_so_before_any_work_and_before_it_is_lost(visit, script):
    page = visit(rows(DOUBTED), script=script)
    assert page.in_sight("#unsaved")
    page.tap("#next-doubtful")
    page.tap("#take-runner-up")
    with page.page.expect_event("dialog") as asked:
        page.page.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()
    assert sum(page.downloaded()[0].confirmed) == 1


@once
def test_storage_that_fails_later_or_forgets_is_noticed(visit):
    page = visit(rows(DOUBTED))
    page.press("n", "r")
    assert page("#unsaved").is_hidden() and "private window" in page("#toast").inner_text()
    page.page.evaluate("localStorage.clear()")
    page.page.reload()
    assert page("#unsaved").is_visible()
    page = visit(rows(DOUBTED))
    page.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    page.press("n", "r")
    assert page("#unsaved").is_visible()


@once
def test_corrections_follow_the_text_from_an_earlier_page_and_between_tabs(visit):
    text = json.dumps(["case.txt", *(text for _, text in CASE)])
    key = f"rrl:{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}"
    page = visit(rows(CASE))
    # Chromium does not always share with other tabs what is stored before a page has loaded.
    page.page.evaluate(f"localStorage['{key}'] = '[[3, \"OLD\"], [99, \"FAC\"], null]'")
    page.page.reload()
    assert (page.checked(), page(".checked").get_attribute("data-label")) == (1, "OLD")
    assert visit(rows(CASE[1:])).checked() == 0
    other = visit(rows(DOUBTED))
    expect(other(".checked")).to_have_count(1)
    other.press("n", "r")
    expect(other(".checked")).to_have_count(2)
    expect(page(".checked")).to_have_count(2)
    assert json.loads(page.page.evaluate("key => localStorage[key]", key)) == [[3, "OLD"], [8, "ANALYSIS"]]


@pytest.mark.parametrize("screen", ["sideways"])
def test_a_label_can_be_corrected_on_a_low_screen_during_a_search(visit):
    page = visit([long_case(), roof()])
    page.tap("a.title")
    page.search("gutters")
    expect(page("#hit-count")).to_have_text("2 results")
    page.tap("#next-hit")
    page.pick(5)
    assert page.in_sight(".selected .words") and page.in_sight("#next-hit")
    page.pause()
    page.tap("#choices button:has-text('Statute')")
    assert (page(".selected").get_attribute("data-label"), page.in_sight(".selected .words")) == ("STA", True)


@once
def test_a_sentence_that_folded_copies_share_is_checked_once(visit):
    longer = [*DOUBTED, ("RPC", "Costs follow.", {"review": True})]
    page = visit([document(items, name) | NAMED for items, name in ((DOUBTED, "a"), (DOUBTED, "b"), (longer, "c"))])
    assert page("#doubtful-count").inner_text() == "3"
    seen = []
    for _ in range(4):
        page.press("n")
        seen.append((page("#position").text_content()[0], page.selected()))
    assert seen == [("1", 3), ("1", 8), ("3", 10), ("1", 3)]
    page.press("r")
    page.tap("#next-document")
    page.press("n")
    assert (page("#doubtful-count").inner_text(), page.selected()) == ("2", 8)
    saved = [(own.labels[3], own.confirmed[3]) for own in page.downloaded()]
    assert saved == [(("FAC",), True), (("FAC",), False), (("FAC",), False)]


@once
def test_labels_that_were_confirmed_by_reading_are_listed_as_changes_once_the_model_differs(visit):
    visit(rows(CASE)).tap("#confirm-rest")
    page = visit(rows([("STA" if label == "FAC" else label, text) for label, text in CASE]))
    page.tap("#to-corrections")
    assert page("#corrections-found").inner_text() == "2 changed · 8 confirmed"
    assert page.asides("#checks .tag") == ["Statute → Facts"] * 2
    assert "confirmed 8 labels" in page(".check").last.inner_text()
    page.tap("#kinds button:has-text('Changed')")
    assert page(".check").count() == 2


@once
def test_one_tab_leads_from_a_sentence_to_its_panel(visit):
    case = roof()
    case["sentences"][1]["review"] = True
    page = visit([case])
    page("#next-doubtful").focus()
    page.press("Enter", "Tab")
    expect(page("#confirm")).to_be_focused()
    page.press("Tab")
    expect(page("#take-runner-up")).to_be_focused()
    page.press("j", "Tab")
    expect(page("#confirm")).to_be_focused()
