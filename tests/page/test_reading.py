"""Reading a judgment: its heading, its speakers, its footnotes, and the reader's place."""

import pytest
from page.cases import NOTES, ROOF, long_case, of_first_release, roof
from page.driving import expect

pytestmark = pytest.mark.browser


def test_it_opens_on_the_case_its_outcome_and_its_opinions_each_a_link(visit):
    page = visit([roof()])
    assert page.in_sight("#title a") and page.in_sight("#summary .dissent a")
    assert page("#heading a").all_inner_texts() == [
        "Tarn v Mill",
        "Allowed",
        "Opinion of the court: Oke",
        "Dissenting opinion: Rao",
    ]
    assert page("#details").inner_text() == "[2021] TBCA 4 · Court of Appeal · 2021-03-05"
    page.only("Facts")
    page.tap("#outcome a")
    assert page.shown("[data-target]") == ["The appeal is allowed."] and page.in_sight("[data-target] .words")
    assert len(page.shown()) == 3  # the filter stays
    page.page.go_back()
    page.page.wait_for_function("() => scrollY === 0")
    page.filter("#show-all")
    page.tap("#summary .dissent a")
    assert page.in_sight("[data-position='9'] .words")


def test_a_dissent_and_a_quotation_look_like_one_wherever_the_reader_is(visit):
    page = visit([long_case(), roof()])
    page.tap("a.title")
    page.scroll_to(75)
    assert page.in_sight(".part.dissent .name") and page.asides(".part.dissent .name") == ["Dissenting opinion: Rao"]
    grounds = page(".part").evaluate_all("nodes => nodes.map((node) => getComputedStyle(node).backgroundColor)")
    assert len(set(grounds)) == 2
    page.scroll_to(30)
    assert page.in_sight(".part .name") and not page.in_sight(".part.dissent .name")
    page.tap("#next-document")
    page.only("Statute")
    assert page.asides("#text .tag") == ["Quotation"]
    expect(page(".quoted .words")).to_have_css("font-style", "italic")
    page.search("storm")
    expect(page("#hit-count")).to_have_text("1 result")
    assert page.asides("#hit-list .tag") == ["Analysis", "Dissenting opinion: Rao"]


def test_footnotes_stand_with_their_opinion_and_follow_the_filter(visit):
    page = visit([roof(notes=NOTES | {"2 A mark that was lost.": None, "* Nobody's.": None})])

    def notes():
        return [page.shown(f"{part} .note") for part in (".part:not(.dissent)", ".part.dissent", "#text > .notes")]

    assert notes() == [
        ["See the deed of the café.", "Clause nine."],
        ["The gale of March.", "A mark that was lost."],
        ["Nobody's."],
    ]
    assert page.asides("#text > .notes .notes-title") == ["Footnotes whose opinion is not known"]
    page.only("Ratio")
    assert notes() == [["Clause nine."], [], []]
    assert page.asides("summary") == ["1 footnote that the filter cannot place"]
    page.tap("[data-position='4'] .mark")
    assert page.shown("[data-target]") == ["Clause nine."]
    page.tap("[data-target] a.where")
    assert page.shown("[data-target]") == [ROOF[4][1]] and page.in_sight("[data-target] .words")


def test_the_place_is_kept_across_a_filter_a_search_and_a_reload(visit):
    page = visit([long_case()])
    page.scroll_to(34)
    place = page.place()
    assert place[0] in (33, 34)
    page.only("Ratio")
    assert page.place()[0] == 40
    page.page.reload()
    assert (page.place()[0], len(page.shown())) == (40, 9)
    page.filter("#show-all")
    assert page.place() == place
    page.search("gutters")
    expect(page("#hit-count")).to_have_text("2 results")
    assert page.place() == place
    page.tap("#next-hit")
    assert page.in_sight("[data-position='80'] mark")
    page.tap("#leave-hits")
    assert (page.place(), page("mark").count()) == (place, 0)
    page.scroll_to(70)
    place = page.place()
    page.page.reload()
    assert page.place() == place


@pytest.mark.parametrize("screen", ["desktop"])
def test_what_rrl_cannot_tell_it_says(visit):
    unsigned = of_first_release(roof())
    unsigned["sentences"] = [row | {"opinion": ""} for row in unsigned["sentences"]]
    unsigned["sentences"][-1]["text"] = "I respectfully dissent."
    page = visit(
        [roof(outcome="unknown", outcome_sentences=[]), of_first_release(roof("old.pdf", case_name="")), unsigned]
    )
    page.tap("a.title")
    assert "Unknown: rrl cannot tell" in page("#summary").inner_text()
    page.tap("#next-document")
    assert page("#summary .listed").all_inner_texts()[-2:] == ["Opinion of the court", "Dissenting opinion"]
    assert len(page.shown(".note")) == 3 and page(".mark").count() == 0
    page.tap("#next-document")
    assert "A dissent with no heading" in page("#summary").inner_text()
    assert page.asides(".passage:has([data-position='10']) .tag") == ["Court or dissent?"]


@pytest.mark.parametrize("screen", ["desktop"])
def test_an_export_of_some_roles_keeps_places_gaps_and_only_its_own_footnotes(visit):
    page = visit([roof()], "--role", "RATIO")
    assert page.asides(".place") == ["¶1, p. 1", "¶1, p. 2", "¶3, p. 3"]
    assert [gap.split()[1] for gap in page.asides(".gap")] == ["2", "1", "2", "3"]
    assert page.shown(".note") == ["Clause nine."]
    assert page("#outcome").inner_text() == "Allowed" and page.asides("#outcome .where")[0] == "not on this page"
