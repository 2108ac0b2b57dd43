import re

import pytest
from exports.made import CASE, MARKUP, document, rows
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from rrl_cli.core.escaping import one_line
from rrl_cli.exports.brief.markdown import escape

MARKDOWN = MarkdownIt("commonmark").enable(["strikethrough", "table"])
DISSENT = [
    ("ANALYSIS", "The lease plainly leaves the weather to the tenant and to her insurers."),
    ("RATIO", "A covenant to repair cannot be stretched into a promise to rebuild the roof."),
    ("RPC", "The appeal should be dismissed with costs."),
]


def sections(brief):
    parts = re.split(r"^## (.*)\n", brief, flags=re.MULTILINE)[1:]
    items = [re.findall(r"^- \(.*?\) (.*)", body, re.MULTILINE) for body in parts[1::2]]
    return dict(zip(parts[::2], items, strict=True))


def long_case():
    filler = [
        (label, f"On day {n} the {'very ' * (n % 17)}damp cellar of plot {n} was surveyed.")
        for label in ("FAC", "ANALYSIS")
        for n in range(150)
    ]
    return CASE[:3] + filler[:150] + CASE[3:7] + filler[150:] + CASE[7:]


def test_a_heading_is_not_quoted(export):
    issue = "Was the notice served in time?"
    items = [("ISSUE", issue, {"section": issue}), ("RPC", "II. ORDER", {"section": "ORDER"})]
    found = sections(export(rows([*items, ("RPC", "Appeal dismissed.", {"section": "ORDER"})]), "brief").out)
    assert found == {"Ruling": ["Appeal dismissed."]}


def test_a_short_case_is_briefed_whole_under_a_lawyers_headings(export):
    brief = export([document(CASE, title="Tenant v Landlord")], "brief").out
    assert brief.startswith("# Tenant v Landlord\n")
    found = sections(brief)
    assert list(found) == [
        *("Ruling", "Facts", "Lower courts", "Petitioner's arguments", "Respondent's arguments"),
        *("Issues", "Reasoning", "Answer"),
    ]
    assert sorted(text for texts in found.values() for text in texts) == sorted(text for _, text in CASE[1:])
    assert (found["Issues"], found["Answer"]) == ([CASE[4][1]], [CASE[8][1]])


@pytest.mark.parametrize("budget", [30, 47, 120, None])
def test_the_budget_holds_and_the_ruling_comes_first(export, budget):
    items = long_case()
    options = ["--max-words", str(budget)] if budget else []
    brief = export([document(items, title="long " * 200)], "brief", *options).out
    assert (budget or 500) - 25 < len(brief.split()) <= (budget or 500)
    assert sections(brief)["Ruling"] == ["The appeal is allowed."]
    assert {text for texts in sections(brief).values() for text in texts} <= {text for _, text in items}


def test_the_ratio_and_the_disposition_beat_their_neighbours(export):
    items = [*long_case(), *[("RPC", f"Let copy {n} of this order be sent to the registry.") for n in range(9)]]
    found = sections(export(rows(items), "brief", "--max-words", "90").out)
    assert found["Answer"] == [CASE[-2][1]]
    assert found["Ruling"][0] == "The appeal is allowed."


def test_a_sentence_is_placed_as_a_lawyer_would_cite_it(export):
    items = [
        (*CASE[1], {"paragraph_number": "12", "page": 3}),
        (*CASE[2], {"page": 4, "review": True, "confidence": 0.4}),
        CASE[-1],
    ]
    places = re.findall(r"^- \((.*?)\)", export(rows(items), "brief").out, re.MULTILINE)
    assert places == ["3rd paragraph", "¶12, p.3", "p.4, doubtful"]


@pytest.mark.parametrize("opinion", ["dissent", "concurrence"])
@pytest.mark.parametrize("court", [CASE, CASE[:-1]], ids=["with a ruling", "without"])
def test_a_separate_opinion_is_left_out_and_noted(export, opinion, court):
    brief = export(rows([*court, *[(*item, {"opinion": opinion}) for item in DISSENT]]), "brief").out
    assert not any(text in brief for _, text in DISSENT)
    assert f"Left out: the {opinion} ({len(court) + 1}th paragraph onwards)." in brief


@pytest.mark.parametrize("options", [[], ["--role", "RPC"]])
@pytest.mark.parametrize("cue_at", [0, 3])
def test_a_dissent_without_a_heading_is_not_the_ruling(export, cue_at, options):
    dissent = [*DISSENT[:cue_at], ("NONE", "I must respectfully dissent."), *DISSENT[cue_at:]]
    brief = export(rows(CASE + dissent), "brief", *options).out
    assert sections(brief)["Ruling"] == ["The appeal is allowed."]
    assert not any(text in brief for _, text in DISSENT)
    assert "check the ruling" in brief


def test_talk_of_a_dissent_is_neither_a_dissent_nor_the_ruling(export):
    talk = [("PRE_RELIED", "Lord Ash wrote “I dissent” in that case."), ("RPC", "The dissent would affirm.")]
    assert sections(export(rows(CASE[:-1] + talk + CASE[-1:]), "brief").out)["Ruling"] == ["The appeal is allowed."]


def test_an_abstract_is_structured(export):
    items = [
        ("RESULTS", "Pain fell by 12% in the first group."),
        ("RESULTS", "Pain fell by 30% in the first group."),
        ("OBJECTIVE", "We asked whether tea eases pain."),
        ("OTHER", "Funded by nobody."),
    ]
    found = sections(export(rows(items), "brief").out)
    assert list(found.items()) == [("Objective", [items[2][1]]), ("Results", [items[0][1], items[1][1]])]


def test_own_labels_are_sections_in_the_order_of_the_document(export):
    items = [
        ("WHAT_HAPPENED", CASE[1][1]),
        CASE[4],
        ("holding", CASE[9][1]),
        ("holding", "No.", {"opinion": "dissent"}),
    ]
    found = sections(export(rows(items), "brief").out)
    assert list(found.items()) == [("What happened", [CASE[1][1]]), ("Issues", [CASE[4][1]]), ("Holding", [CASE[9][1]])]


def test_markup_stays_text_in_titles_labels_places_and_sentences(export):
    line = document([(MARKUP, "# " + MARKUP, {"paragraph_number": MARKUP})], title=f"a\n\n> {MARKUP}") | {"outcome": ""}
    html = MARKDOWN.render(export([line], "brief").out)
    assert re.findall(r"<(\w+|!)", html) == ["h1", "h2", "ul", "li"]


@given(st.lists(st.sampled_from([*"\\`*_~[]()<>&#!;:|-a1 @./\n", "amp", "http://a", "b>"]), min_size=1).map("".join))
def test_escaped_text_renders_as_itself(text):
    text = one_line(f"x {text}")
    for opening in ("# ", "- (1) "):
        (inline,) = [token for token in MARKDOWN.parse(opening + escape(text)) if token.type == "inline"]
        assert {child.type for child in inline.children} == {"text"}
        assert "".join(child.content for child in inline.children).removeprefix("(1) ") == text


def test_citations_and_statistics_need_no_escapes():
    text = "See Ash & Co v Birch [2019] UKSC 5 (p<0.05, n > 3, IL_6)."
    assert escape(text) == text
