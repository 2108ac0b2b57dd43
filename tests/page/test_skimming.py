"""Skimming and searching a set of documents."""

import pytest
from exports.made import CASE, document
from exports.made_records import records
from page.cases import roof
from page.driving import expect

pytestmark = pytest.mark.browser


def study(n, **fields):
    items = [("METHODS", f"We watered {n} walls."), ("CONCLUSIONS", f"Moss number {n} likes shade.")]
    return {"items": items, "title": f"Study {n} of moss", "doi": f"10.5555/{n}"} | fields


def test_one_role_of_every_abstract_is_listed_under_titles_with_duplicates_folded(visit):
    unrelated = study(1, title="Ferns in drains", items=[("METHODS", "We watered walls.")])
    page = visit(records(study(1), study(2), study(1, title="STUDY 1 OF MOSS."), unrelated))
    page.tap("#skim button:has-text('Conclusions')")
    assert page("#found").inner_text() == "3 documents · 1 duplicate folded · 1 without this role"
    assert page("a.title").all_inner_texts() == ["Study 1 of moss", "Study 2 of moss", "Ferns in drains"]
    assert page.shown(".line") == ["Moss number 1 likes shade.", "Moss number 2 likes shade."]
    assert page(".repeats").all_inner_texts() == [
        "1 duplicate folded: hits.ris/3",
        "May repeat hits.ris/1, but the title differs",
    ]
    page.tap("#copy-list")
    expect(page("#toast")).to_contain_text("2 sources")
    assert page.copied().count("likes shade.\n— Müller") == 2
    page.tap(".line:has-text('number 2')")
    assert (page("#title").inner_text(), page.shown("[data-target]")) == (
        "Study 2 of moss",
        ["Moss number 2 likes shade."],
    )


def test_the_rulings_of_cases_say_whose_they_are(visit):
    mislabelled = document([*CASE[1:-1], ("ANALYSIS", "The appeal is dismissed.")], "scan-7.txt")
    page = visit([roof(), roof("roof.docx"), mislabelled])
    page.tap("#skim button:has-text('Ruling')")
    titles = page("a.title").all_inner_texts()
    assert titles == ["Tarn v Mill", "The tenant rented a bakery on Mill Lane from the landlord in 2015. The…"]
    assert page.shown(".line") == ["The appeal is allowed.", "I would dismiss the appeal.", "The appeal is dismissed."]
    assert page.asides(".line .aside") == [
        *("¶4, p. 4", "¶5, p. 5", "Dissenting opinion: Rao"),
        *("9th paragraph", "Outcome"),
    ]


def test_search_ignores_quotes_and_accents_looks_in_footnotes_and_shows_snippets(visit):
    page = visit([document([("FAC", f"{'Long ago ' * 30}a roof leaked{' on and on' * 30}.")]), roof()])
    for typed, marked in [
        ("landlord's ROOF", ["landlord’s roof"]),
        ("nobody’s", ["nobody's"]),
        ('"of the structure"', ["of the “structure"]),
        ("“read as” storm", ["read as", "storm"]),
        ('"whole. the landlords"', ["whole.", "The", "landlord’s"]),  # from one sentence into the next
        ("cafe", ["café"]),
    ]:
        page.search(typed)
        expect(page(".snippets mark")).to_have_text(marked)
        assert page("#found").inner_text() == "1 of 2 documents"
    assert page.asides(".snippets .where") == ["footnote 1"]
    page.tap(".snippets .line")
    assert page.shown("[data-target]") == ["See the deed of the café."] and page.in_sight("[data-target] mark")
    page.tap("#to-contents")
    page.search("leaked")
    expect(page(".snippets mark")).to_have_text(["leaked"])
    (snippet,) = page.shown(".snippets")
    assert snippet.startswith("… ") and snippet.endswith(" …") and len(snippet) < 250
    page.search("(a+ [")
    expect(page("#found")).to_have_text("0 of 2 documents")


def test_a_long_list_draws_only_what_is_near_and_keeps_its_place(visit):
    page = visit(records(*map(study, range(300))))
    page.tap("#skim button:has-text('Conclusions')")
    page.page.evaluate("scrollTo(0, document.body.scrollHeight / 2)")
    expect(page("a.title:text-is('Study 150 of moss')")).to_be_attached()
    line = page(".line:has-text('number 150 ')")
    line.scroll_into_view_if_needed()

    def height():
        return pytest.approx(line.bounding_box()["y"], abs=1.5)

    before = line.bounding_box()["y"]
    assert page(".entry").count() < 100
    page.tap(".line:has-text('number 150 ')")
    assert page("#position").text_content() == "151 of 300"
    page.page.go_back()
    expect(line).to_be_visible()
    assert height() == before
    page.page.reload()
    assert height() == before
    page.search("299")
    expect(page("#found")).to_have_text("1 of 300 documents")
    page.search("")
    expect(line).to_be_visible()
    assert height() == before
    page("#search").blur()
    page.press("Control+a", "Control+c")
    assert page.copied().count("likes shade") == 300


@pytest.mark.parametrize("screen", ["desktop"])
def test_the_copied_rulings_have_the_outcome_that_the_list_shows(visit):
    case = roof()
    case["sentences"][8]["label"] = "ANALYSIS"
    page = visit([case, document([*CASE[1:-1], ("ANALYSIS", "The appeal is dismissed.")], "scan-7.txt")])
    page.tap("#skim button:has-text('Ruling')")
    page.tap("#copy-list")
    expect(page("#toast")).to_contain_text("Copied")
    assert page.copied().split("\n\n") == [
        "The appeal is allowed.\n— Tarn v Mill, [2021] TBCA 4, ¶4, PDF p. 4",
        "I would dismiss the appeal.\n— Tarn v Mill, [2021] TBCA 4, ¶5, PDF p. 5 (Dissenting opinion: Rao)",
        "The appeal is dismissed.\n— scan-7.txt, 9th paragraph",
    ]
