"""What a lawyer relies on in a brief: the case, who won, whose words they are, and what was cited."""

import docx
import pytest
from exports.made import CASE, MARKUP, document, rows
from exports.test_brief import sections
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from rrl_cli.core.escaping import one_line
from rrl_cli.exports.brief import markdown
from rrl_cli.exports.rows import parse_document
from rrl_cli.readers.own_exports import is_export

NAMED = {"case_name": "Tenant v Landlord", "court": "High Court", "date": "2020-03-04", "citation": "[2020] TBHC 7"}
LIMBS = [
    ("NONE", "FOR THESE REASONS, THE COURT"),
    ("RPC", "1. Declares the application admissible, the objection having been withdrawn by the Government;"),
    ("ANALYSIS", "2. Holds that there has been a violation of Article 8;"),
    ("RPC", "3. Holds that the State is to pay the applicant EUR 900 within three months of this day."),
]
OTHERS = "The weather is for the tenant to bear, whatever the lease may say about the roof."


def said(items, **fields):
    return [(label, text, {"voice": "court", **fields, **dict(*rest)}) for label, text, *rest in items]


def decided(items, outcome="allowed", by=(9,), **keys):
    """A document's line, which says what the rules found."""
    fields = [dict(*item[2:]) for item in items]
    citations = [own.pop("citations", None) for own in fields]
    line = document([(*item[:2], own) for item, own in zip(items, fields, strict=True)])
    for row, cited in zip(line["sentences"], citations, strict=True):
        row["citations"] = cited or row["citations"]
    return line | {"outcome": outcome, "outcome_sentences": list(by), **keys}


def quoted(brief):
    return [text for texts in sections(brief).values() for text in texts]


def test_it_opens_with_the_case_the_outcome_and_the_words_that_say_so(export):
    line = decided([*CASE[:-1], (*CASE[-1], {"paragraph_number": "31"})], **NAMED, docket="No. 12")
    assert export([line], "brief").out.split("\n\n")[:5] == [
        "# Tenant v Landlord",
        "**Case:** [2020] TBHC 7; High Court; 2020-03-04; No. 12",
        "**Outcome:** allowed (¶31)",
        "## Ruling",
        "- (¶31) The appeal is allowed.",
    ]


def test_plain_rows_have_their_outcome_whichever_are_selected(export):
    brief = export(rows(CASE), "brief", "--role", "FAC").out
    assert "**Outcome:** allowed (10th paragraph)" in brief
    assert list(sections(brief)) == ["Facts"]


def test_what_is_unknown_is_said_and_the_models_ruling_is_doubtful(export):
    brief = export([decided(CASE, "unknown", (), court="")], "brief").out
    assert "**Case:** not identified\n\n**Outcome:** unknown" in brief
    assert "- (10th paragraph, doubtful) The appeal is allowed." in brief


def test_an_outcome_from_what_may_be_a_dissent_is_unknown(export):
    items = [*CASE[:-1], ("NONE", "I dissent."), ("RPC", "The appeal is dismissed.")]
    assert "**Outcome:** unknown" in export([decided(items, "dismissed", [10])], "brief").out


def test_an_abstract_has_no_outcome(export):
    assert "**" not in export(rows([("RESULTS", "p53 fell by half")]), "brief").out


def test_another_courts_order_is_not_the_ruling(export):
    items = [*CASE[:3], ("RPC", "The claim was dismissed with costs."), *CASE[4:], ("RPC", "Costs follow the event.")]
    ruling = sections(export([decided(items)], "brief").out)["Ruling"]
    assert ruling == ["The appeal is allowed.", "Costs follow the event."]


def test_a_holding_that_is_labelled_a_ruling_is_a_reason(export):
    items = [("RPC", "We hold that the covenant extends to the roof."), CASE[-1]]
    assert sections(export([decided(items, by=[1])], "brief").out) == {
        "Ruling": [CASE[-1][1]],
        "Reasoning": [items[0][1]],
    }


def test_a_limb_keeps_its_number_and_its_lead_in(export):
    items = [("RPC", text) for text in ("It is ordered:", "1", "The appeal is allowed.", "2.", "Costs are reserved.")]
    ruling = sections(export([decided(items, by=range(5))], "brief").out)["Ruling"]
    assert ruling == ["It is ordered: 1 The appeal is allowed.", "2. Costs are reserved."]


def test_what_is_said_twice_is_quoted_once(export):
    assert quoted(export(rows([CASE[1], CASE[2], CASE[1]]), "brief").out) == [CASE[1][1], CASE[2][1]]


def test_a_text_without_paragraphs_is_placed_by_sentence(export):
    assert f"- (sentence 2) {CASE[1][1]}" in export(rows(said(CASE, paragraph=1)), "brief").out


def test_an_operative_part_is_whole_or_says_that_it_is_not(export):
    line = decided(CASE[:-1] + LIMBS, by=range(9, 13))
    roomy, tight = (export([line], "brief", "--max-words", words).out for words in (75, 38))
    assert sections(roomy)["Ruling"] == [text for _, text in LIMBS]
    assert "not given in full" not in roomy
    assert sections(tight)["Ruling"] == [LIMBS[2][1]]
    assert "not given in full" in tight


@pytest.mark.parametrize(
    "fields", [{"voice": "quotation"}, {"voice": "editorial"}, {"opinion": "", "author": "Elm J"}], ids=str
)
def test_only_the_court_speaks_or_cites(export, fields):
    other = ("RATIO", OTHERS, fields | {"citations": ["[1999] 1 AC 1"]})
    brief = export([decided(said([*CASE, other], opinion="majority", author="Ash J"))], "brief").out
    assert sorted(quoted(brief)) == sorted(text for _, text in CASE[1:])


def test_a_headnotes_mention_of_a_dissent_costs_the_court_nothing(export):
    items = said([("NONE", "Per Elm J: I dissent.", {"voice": "editorial", "opinion": "dissent"}), *CASE[1:]])
    brief = export([decided(items)], "brief").out
    assert (len(quoted(brief)), "dissent" in brief) == (9, False)


def separate_opinions():
    judges = [("concurrence", "Birch J"), ("dissent", "Elm J"), ("dissent", "Fir J")]
    apart = [("RATIO", OTHERS, {"opinion": kind, "author": name, "page": 7}) for kind, name in judges]
    return decided(said(CASE + apart, opinion="majority", author="Ash J"))


def test_separate_opinions_are_named_or_at_least_counted(export):
    brief = export([separate_opinions()], "brief").out
    for name in ("concurrence of Birch J", "dissent of Elm J", "dissent of Fir J"):
        assert f"Left out: the {name} (p.7 onwards)." in brief
    assert "Separate opinions left out: 3." in export([separate_opinions()], "brief", "--max-words", 40).out


def test_a_dissent_that_is_asked_for_cannot_pass_for_the_decision(export):
    brief = export([separate_opinions()], "brief", "--opinion", "dissent").out
    assert sections(brief) == {
        f"Not the court's decision: the dissent of {name} J": [OTHERS] for name in ("Elm", "Fir")
    }


def test_speeches_are_signed_and_one_that_dissents_is_left_out(export):
    dissent = said([("RATIO", OTHERS), ("NONE", "I therefore dissent.")], author="Lord Elm")
    items = dissent + said(CASE[1:-1], author="Lord Ash") + said(CASE[-1:], author="Lady Birch")
    brief = export([decided(items, by=[10])], "brief").out
    assert "- (11th paragraph, Lady Birch) The appeal is allowed." in brief
    assert f"- (10th paragraph, Lord Ash) {CASE[-2][1]}" in brief
    assert "may not agree" in brief
    assert "the dissent of Lord Elm" in brief
    assert OTHERS not in brief


@pytest.mark.parametrize(
    "fragment",
    [
        "The covenant reads:",
        "The covenant is in these terms.",
        "and so the roof was left unrepaired.",
        "(b) the landlord had notice of it.",
        "The duty to repair",
        "THE DUTY TO REPAIR.",
        "It cited Ash v.",
        "The lease says “The roof is yours.",
        "The walls are mine.” So it ran.",
        "The roof was held to be part of . . .",
        "Ash v. Birch, 12 U. S. 34, at 56 (1901).",
        "Ash, 12 U. S., at 56 (emphasis added).",
        "Ash, supra, at 3 (holding that a roof is part of the structure).",
        "Post, at 7–8 and note.",
        "Slip op. at 4.",
        "See Ash v Birch, at page 12.",
        "The judgment of the court was delivered by Ash J.",
    ],
)
def test_a_fragment_is_not_quoted(export, fragment):
    quotation = ("STA", "The landlord shall repair.", {"voice": "quotation"})
    line = decided(said([quotation, ("ANALYSIS", fragment), quotation, CASE[-1]]), by=[3])
    assert quoted(export([line], "brief").out.partition("## Cited")[0]) == [CASE[-1][1]]


@pytest.mark.parametrize(
    "pieces",
    [
        ("Two questions arise:", "(a) whether notice was given; and", "(b) whether it was in time."),
        ("Two questions arise:", "(1) Was notice given?", "(2) Was it in time?"),
        ("The question is whether Ash v.", "Birch was rightly decided."),
    ],
)
def test_pieces_of_one_thought_are_quoted_together(export, pieces):
    line = decided([*(("ISSUE", piece) for piece in pieces), CASE[-1]], by=[len(pieces)])
    assert sections(export([line], "brief").out)["Issues"] == [" ".join(pieces)]


@pytest.mark.parametrize(
    ("text", "shown"),
    [("12. It fell.", "It fell."), ("[12] It fell.", "It fell."), ("12 men fell.", None), ("12.5 Tons fell.", None)],
)
def test_the_paragraphs_number_is_given_once(export, text, shown):
    assert quoted(export(rows([("FAC", text, {"paragraph_number": "12"})]), "brief").out) == [shown or text]


WORDS = st.lists(st.sampled_from(["roof", "Ash", "I dissent", "\x1c", "#", "allowed"]), max_size=25).map(" ".join)
FIELDS = st.fixed_dictionaries(
    {},
    optional={
        "opinion": st.sampled_from(["majority", "dissent", "concurrence"]),
        "author": WORDS,
        "paragraph_number": WORDS,
        "citations": st.lists(WORDS, max_size=3),
        "review": st.booleans(),
    },
)
ITEMS = st.tuples(st.sampled_from(["FAC", "RPC", "RATIO", "own"]), WORDS.map("The case {} ends.".format), FIELDS)


@seed(0)
@settings(max_examples=60, deadline=None)
@given(st.lists(ITEMS, min_size=1, max_size=8), WORDS, st.integers(30, 150))
def test_no_brief_is_over_its_budget(items, name, budget):
    line = decided(items, by=range(len(items) // 2, len(items)), case_name=name, court=name)
    assert len(markdown.brief(parse_document(line), budget).split()) <= budget


def test_word_says_what_markdown_says(export, tmp_path):
    lines = [separate_opinions() | NAMED, document(CASE, doc_id="next.txt")]
    assert export(lines, "brief", "-o", tmp_path / "b.docx").code == 0
    title, one, other, *paragraphs = docx.Document(tmp_path / "b.docx").paragraphs
    assert [title.text, one.text, other.text] == ["Contents", "Tenant v Landlord; [2020] TBHC 7", "next.txt"]
    headings = [paragraph for paragraph in paragraphs if paragraph.style.name == "Heading 1"]
    marked = [heading._p.xpath("w:bookmarkStart/@w:name") for heading in headings]
    assert marked == [[entry.hyperlinks[0].fragment] for entry in (one, other)]
    assert is_export(tmp_path / "b.docx")
    marks = {"Heading 1": "# ", "Heading 2": "## ", "List Bullet": "- ", "Normal": ""}
    expected = [line for line in export(lines, "brief").out.replace("*", "").splitlines() if line]
    assert [marks[paragraph.style.name] + paragraph.text for paragraph in paragraphs] == expected
    assert [paragraph for paragraph in paragraphs if paragraph.paragraph_format.page_break_before] == headings


def test_markup_stays_text_in_word(export, tmp_path):
    text = f"</w:t>{MARKUP}\x00"
    export([document([("RESULTS", text + "\uffff")], title=text)], "brief", "-o", tmp_path / "b.docx")
    found = [paragraph.text for paragraph in docx.Document(tmp_path / "b.docx").paragraphs]
    assert found == [one_line(text), "Results", f"(1st paragraph) {one_line(text)}\\uffff"]
