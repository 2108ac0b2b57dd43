"""Every passage says where it stands, and is copied as it should be quoted."""

import pytest
from exports.made_records import records
from page.cases import appended, roof
from page.driving import expect

pytestmark = pytest.mark.browser
once = pytest.mark.parametrize("screen", ["desktop"])


def test_every_passage_has_its_own_page_and_paragraph(visit):
    page = visit([roof()])
    turns = page(".page").evaluate_all(
        """nodes => nodes.map((node) => {
            while (!node.matches(".sentence")) node = node.nextElementSibling;
            return Number(node.dataset.position);
        })"""
    )
    assert list(zip(page.asides(".page"), turns, strict=True)) == [
        ("p. 1", 0),
        ("p. 2", 4),  # within a paragraph
        ("p. 3", 6),
        ("p. 4", 8),
        ("p. 5", 9),
    ]
    page.only("Ratio")
    assert page.asides(".place") == ["¶1, p. 1", "¶1, p. 2", "¶3, p. 3"]
    assert [gap.split()[1] for gap in page.asides(".gap")] == ["1", "1", "1", "2", "1", "2"]
    page.filter("label:has-text('Facts')")
    assert (page.asides(".place"), page.asides(".page")) == (["¶1, pp. 1–2", "¶3, p. 3"], ["p. 2"])


def test_a_copy_keeps_the_gaps_and_leaves_out_the_margins(visit):
    page = visit([roof(notes={})])
    page.select(4, 10, 7, 7)
    page.press("Control+c")
    assert page.copied() == (
        "part of the “structure”.\n\nThe covenant says:\n\nThe lessor shall keep the structure sound.\n\nWeather"
    )
    page.only("Ratio")
    page.select(2, 0, 7, 21)
    page.press("Control+c")
    gapped = "A lease is read as a whole. […] A roof is part of the “structure”.\n\n[…]\n\nWeather is no excuse."
    assert page.copied() == gapped
    page.tap("#copy-selection")
    expect(page("#toast")).to_contain_text("Copied")
    assert page.copied() == f"{gapped}\n— Tarn v Mill, [2021] TBCA 4, ¶1, PDF p. 1; ¶1, PDF p. 2; ¶3, PDF p. 3"


def test_one_action_copies_a_passage_with_the_case_the_paragraph_and_the_speaker(visit):
    page = visit([roof()])

    def copied(button, source):
        page.tap(button)
        expect(page("#toast")).to_contain_text(source)
        words, _, cited = page.copied().partition("\n— Tarn v Mill, [2021] TBCA 4, ")
        assert cited == source
        return words

    assert copied(".passage:has([data-position='1']) .copy", "¶1, PDF pp. 1–2").startswith("The tenant rented")
    assert copied(".quotation > .copy", "¶2, PDF p. 3 (quoted there)") == "The lessor shall keep the structure sound."
    assert copied(".dissent .note .copy", "footnote 1 (Dissenting opinion: Rao)") == "The gale of March."
    page.pick(10)
    assert copied("#copy-sentence", "¶5, PDF p. 5 (Dissenting opinion: Rao)") == "I would dismiss the appeal."
    page.select(8, 0, 9, 0)
    page("[data-position='10'] .words").evaluate("node => getSelection().extend(node.lastChild, 7)")
    page.press("q")
    expect(page("#toast")).to_contain_text("4 sources")  # two opinions and two footnotes
    assert "The appeal is allowed.\n— Tarn v Mill, [2021] TBCA 4, ¶4, PDF p. 4\n" in page.copied()


def test_an_abstract_is_cited_by_its_pmid_and_doi(visit):
    page = visit(records({"pmid": "123", "doi": "10.5555/moss"}))
    page.pick(3)
    page.press("q")
    expect(page("#toast")).to_contain_text("Copied")
    cited = (
        "Shaded moss doubled.\n— Müller, Ilse et al. Shade and the growth of moss on walls. Wall Science 2021. "
        "PMID: 123. DOI: 10.5555/moss"
    )
    assert page.copied() == cited
    page.page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject(new Error('refused')); }")
    page.tap("#copy-sentence")
    expect(page("#copy-by-hand textarea")).to_have_value(cited)


@once
def test_an_appendix_is_cited_by_its_name_and_not_as_the_courts_paragraph(visit):
    page = visit([appended("1. It fell.", "2. The appeal is allowed.", "APPENDIX", "Firms:", "1. Mill.", "2. Tarn.")])
    for position, source in ((1, "¶2"), (3, "Appendix"), (5, "Appendix, item 2")):
        page.pick(position)
        page.press("q")
        expect(page("#toast")).to_have_text(f"Copied — Tarn v Mill, [2021] TBCA 4, {source}")
    page.select(1, 0, 5, 7)
    page.press("q")
    expect(page("#toast")).to_contain_text("TBCA 4, ¶2; Appendix, items 1–2")


@once
def test_the_outlined_sentence_is_copied_and_not_an_older_selection(visit):
    page = visit([roof(notes={})])
    page.pick(7)
    page.select(2, 0, 2, 7)
    page.tap("#copy-sentence")
    expect(page("#toast")).to_contain_text("Copied")
    assert page.copied().startswith("Weather is no excuse.\n— ")
    page.select(2, 0, 2, 7)
    page.press("j", "q")
    expect(page("#toast")).to_contain_text("¶4")
    assert page.copied().startswith("The appeal is allowed.\n— ")


@once
def test_ctrl_c_copies_the_outlined_sentence(visit):
    page = visit([roof()])
    page.tap("#outcome a")
    page.press("Control+c")
    assert page.copied() == "The appeal is allowed."
    page.pick(7)
    page.press("Control+c")
    assert page.copied() == "Weather is no excuse."
    page.select(2, 0, 2, 7)
    page.press("Control+c")
    assert page.copied() == "A lease"
