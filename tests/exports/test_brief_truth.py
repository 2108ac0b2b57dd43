"""What a brief must not say: words in the wrong mouth, a line under the wrong heading, or a borrowed number."""

import csv
import io

import pytest
from exports.made import CASE, document
from exports.test_brief import sections
from exports.test_brief_issues import NOTICE, ROOF, briefed
from exports.test_case_brief import decided, said

FLAGGED = {"review": True}
REASON, RULING = CASE[7], CASE[-1]


def numbered(*items):
    """Each item is a paragraph's number, and then a label and a text."""
    return [(label, text, {"paragraph_number": number}) for number, label, text in items]


def line_of(brief, text):
    return next(line for line in brief.splitlines() if text in line)


@pytest.mark.parametrize(
    "text",
    [
        "Where a lease is silent on the weather, Mr Rao argued, the loss lies where it falls.",
        "It is said for the landlord that the storm was an act of God.",
        "According to the respondent, the ovens were old before the storm.",
        "First, that the lease requires a notice in writing.",
        "The trial court also noted that the roof had leaked for years.",
        "Was the ceiling inspected at any time before the storm?",
        "The structure of a house is all that holds it up [emphasis added].",
        "Q: Tell the court when the roof first leaked.",
    ],
)
def test_a_report_or_a_question_is_not_reasoning(export, text):
    assert sections(briefed(export, [("ANALYSIS", text), REASON, RULING]))["Reasoning"] == [REASON[1]]


def test_a_report_may_run_on_until_the_court_speaks(export):
    more, reply = "The lease puts all weather on the tenant alone.", "We think that the lease does no such thing."
    items = [CASE[5], ("ANALYSIS", more), ("ANALYSIS", reply)]
    brief = briefed(export, [*((*item, FLAGGED | {"paragraph": 1}) for item in items), RULING])
    assert ("doubtful" in line_of(brief, more), "doubtful" in line_of(brief, reply)) == (True, False)


@pytest.mark.parametrize(("ruling", "quoted"), [(RULING[1], False), ("I sentence you to a year in prison.", True)])
def test_words_to_you_are_the_courts_only_if_its_ruling_is_too(export, ruling, quoted):
    words = ["You let the roof rot for years.", "That weighs heavily in the balance.", "Your silence made it worse."]
    items = [REASON, *(("ANALYSIS", text) for text in words), ("RPC", ruling)]
    assert (words[1] in export([decided(items, by=[4])], "brief").out) == quoted


def test_what_follows_the_ruling_is_doubtful(export):
    notice = "A petition for review must be filed within sixty days."
    assert "doubtful" in line_of(briefed(export, [*CASE, ("ANALYSIS", notice, FLAGGED)]), notice)


@pytest.mark.parametrize(
    ("text", "confidence", "heading"),
    [
        ("The appellant argues that the respondent knew of the leak.", 0.5, "Petitioner's arguments"),
        ("The respondent argues that the appellant knew of the leak.", 0.9, "Arguments"),
        ("The agency argues that the appellant knew of the leak.", 0.6, "Arguments"),
    ],
)
def test_a_side_is_named_only_if_it_is_sure(export, text, confidence, heading):
    assert sections(briefed(export, [("ARG_PETITIONER", text, {"confidence": confidence}), RULING]))[heading] == [text]


def test_a_sure_line_is_preferred(export):
    unsure = ("ANALYSIS", "The covenant speaks of the building and makes no allowance for storms.")
    items = [(*unsure, FLAGGED | {"part_confidence": 0.7}), REASON, RULING]
    assert sections(briefed(export, items, "--max-words", 50))["Reasoning"] == [REASON[1]]


def test_a_short_flagged_sentence_is_not_quoted(export):
    assert "Reasoning" not in briefed(export, [("ANALYSIS", "Tarn actually has jurisdiction.", FLAGGED), RULING])


@pytest.mark.parametrize(
    "text", ["The evidence of the baker was too weak to act on.", "(c) Was a record kept of each of the repairs?"]
)
def test_a_ground_or_a_step_of_a_test_is_a_doubtful_issue(export, text):
    assert "doubtful" in line_of(briefed(export, [("ISSUE", text, FLAGGED), RULING]), text)


def test_distant_reasoning_on_another_matter_is_not_an_issues(export):
    stray = "Interest runs from the day on which the ovens were replaced."
    items = [*ROOF, *NOTICE, *[("NONE", "* * *")] * 15, ("ANALYSIS", stray), RULING]
    assert sections(briefed(export, items))["Reasoning"] == [stray]


def test_the_story_and_the_signatures_are_not_the_ruling(export):
    items = [CASE[1], CASE[3], RULING, ("NONE", "Ada Oke Asha Rao")]
    assert sections(export([decided(items, by=range(4))], "brief").out)["Ruling"] == [RULING[1]]


def test_an_outcome_that_may_be_the_lower_courts_is_doubtful(export):
    items = [("RLC", "The petition was granted by the division in May."), REASON]
    brief = export([decided(items, by=[0], winner="Oke")], "brief").out
    assert "**Outcome:** allowed (1st paragraph, doubtful)" in brief
    assert "Winner" not in brief


@pytest.mark.parametrize(
    "tail",
    [
        [("2", "NONE", "APPENDIX A"), ("7", *CASE[2])],
        [("2", "NONE", "On those grounds, THE COURT orders:"), ("2", *CASE[2])],
        [("1", *CASE[2])],
    ],
    ids=["appendix", "order", "endnote"],
)
def test_what_follows_the_courts_paragraphs_has_no_number(export, tail):
    opinion = said(numbered(("1", *CASE[1]), ("2", *RULING)), opinion="majority")
    brief = export([decided(opinion + numbered(*tail), by=[1])], "brief").out
    assert "(¶2)" in line_of(brief, RULING[1])
    assert "¶" not in line_of(brief, CASE[2][1])


@pytest.mark.parametrize(("following", "place"), [("2", "(¶1)"), ("3", "(2nd paragraph)")])
def test_a_number_runs_on_only_if_none_was_missed(export, following, place):
    brief = briefed(export, numbered(("1", *CASE[1]), ("1", *CASE[2]), (following, *RULING)))
    assert place in line_of(brief, CASE[2][1])


def test_a_heading_does_not_lend_its_number_to_the_next_paragraph(export):
    items = numbered(("1", *CASE[1]), ("1", "NONE", "The covenant:"), ("2", *REASON), ("3", *RULING))
    assert f"- (¶2) {REASON[1]}" in briefed(export, items)


def test_an_authority_in_an_appendix_has_no_number(export):
    cites = ("7", "ANALYSIS", "The same was held of a mill in Oke v Rao [1999] 1 AC 1, which is binding.")
    line = document(numbered(("1", *CASE[1]), ("2", *RULING), ("2", "NONE", "APPENDIX A"), cites))
    (row,) = csv.DictReader(io.StringIO(export([line], "authorities").out.removeprefix("\ufeff")))
    assert row["places"] == "4th paragraph"


@pytest.mark.parametrize("text", ["I remit the matter to the tribunal.", "We therefore make the following orders."])
def test_an_order_far_from_the_ruling_is_no_reason(export, text):
    items = [("RPC", text), *[("NONE", "* * *")] * 15, REASON, RULING]
    assert sections(briefed(export, items))["Reasoning"] == [REASON[1]]


def test_a_stray_sentence_is_neither_the_ruling_nor_its_place(export):
    stray = ("4", "ANALYSIS", "The sale is in accordance with the Companies Act.")
    brief = export([decided(numbered(stray, ("5", *REASON), ("6", *RULING)), by=[0, 2])], "brief").out
    assert "**Outcome:** allowed (¶6)" in brief and sections(brief)["Ruling"] == [RULING[1]]


def test_a_partys_story_is_no_sure_fact(export):
    story = ["The tenant claimed to have written about the leak in May.", "The landlord tore the letter up unread."]
    brief = briefed(export, [*(("FAC", text, {"paragraph": 1}) for text in story), RULING])
    assert ["doubtful" in line_of(brief, text) for text in story] == [False, True]


def test_an_argument_that_is_only_conceded_is_doubtful(export):
    text = "While the respondent contends that notice was given, no letter has been produced."
    assert "doubtful" in line_of(briefed(export, [("ARG_RESPONDENT", text), RULING]), text)


def test_the_dissent_is_no_party(export):
    text = "The dissent contends that no evidence of the leak was offered."
    assert text not in briefed(export, [("ARG_PETITIONER", text), REASON, RULING])


def test_a_past_step_is_not_what_is_asked(export):
    text = "Counsel for the town appeared on that day to seek leave to intervene."
    assert sections(briefed(export, [("FAC", text), RULING]))["Facts"] == [text]


@pytest.mark.parametrize(("second", "apart"), [("I agree.", False), ("I would rest the result on the lease.", True)])
def test_judges_who_only_agree_did_not_write_separately(export, second, apart):
    items = said([REASON, RULING], author="Oke") + said([("NONE", second)], author="Rao")
    assert ("wrote separately" in export([decided(items, by=[1])], "brief").out) == apart
