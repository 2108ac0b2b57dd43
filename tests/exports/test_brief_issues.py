"""The parties, what they ask, and each issue with its rule, reasoning and answer."""

import pytest
from exports.made import CASE, document
from exports.test_brief import sections

ROOF = [
    ("ISSUE", "The first question is whether the landlord must repair the ceiling."),
    ("STA", "Section 4 puts the structure in the hands of a lessor."),
    ("ANALYSIS", "A ceiling holds up the floor above it."),
    ("RATIO", "We hold that the landlord must repair the ceiling."),
]
NOTICE = [
    ("ISSUE", "The second question is whether the tenant gave notice in writing."),
    ("PRE_RELIED", "An email was held to be enough in the case of the mill."),
    ("ANALYSIS", "She sent one on the night of the storm."),
    ("RATIO", "The tenant therefore gave notice in writing."),
]


def briefed(export, items, *options):
    return export([document(items)], "brief", *options).out


def test_each_issue_has_its_own_rule_reasoning_and_answer(export):
    found = sections(briefed(export, [*ROOF, *NOTICE, CASE[-1]]))
    headings = [f"Issue {n}{kind}" for n in (1, 2) for kind in ("", ": rule", ": reasoning", ": answer")]
    assert list(found.items())[1:] == [(h, [text]) for h, (_, text) in zip(headings, ROOF + NOTICE, strict=True)]


def test_a_holding_on_another_matter_is_no_answer(export):
    found = sections(briefed(export, [*ROOF[:3], NOTICE[3], CASE[-1]]))
    assert "Answer" not in found
    assert NOTICE[3][1] in found["Reasoning"]


def test_a_question_that_is_posed_outright_is_the_issue_if_there_is_no_other(export):
    assert sections(briefed(export, [("ANALYSIS", ROOF[0][1]), *ROOF[1:], CASE[-1]]))["Issues"] == [ROOF[0][1]]


def test_a_submission_is_not_the_courts_reasoning(export):
    said, answered = "The landlord argues that rain is no defect.", "Although he argues that it is new, it is old."
    found = sections(briefed(export, [("ANALYSIS", said), ("ANALYSIS", answered), CASE[-1]]))
    assert found["Reasoning"] == [answered]


def test_the_parties_the_winner_and_what_is_asked(export):
    caption = [("PREAMBLE", line) for line in ("ADA OKE, Appellant,", "v.", "TARN CO., Appellee.")]
    asked = "Ms Oke seeks the cost of new ovens."
    brief = briefed(export, [*caption, ("FAC", asked), *CASE[1:]])
    assert "**Parties:** ADA OKE (appellant); TARN CO. (appellee)\n\n**Winner:** ADA OKE\n" in brief
    assert sections(brief)["What is asked"] == [asked]


@pytest.mark.parametrize("told", ["Her request for a stay was refused.", "They did not seek an order at that time."])
def test_the_story_is_not_what_is_asked(export, told):
    assert "What is asked" not in briefed(export, [("FAC", told), *CASE[1:]])


@pytest.mark.parametrize(
    ("label", "part_confidence", "doubtful"), [("ANALYSIS", 0.9, False), ("ANALYSIS", 0.5, True), ("FAC", 0.9, True)]
)
def test_a_line_is_doubtful_only_if_its_section_is(export, label, part_confidence, doubtful):
    flagged = {"review": True, "confidence": 0.4, "part_confidence": part_confidence}
    assert ("doubtful" in briefed(export, [(label, CASE[7][1], flagged), CASE[-1]])) == doubtful


def test_further_orders_are_all_there_or_a_note_says_so(export):
    orders = [("RPC", f"The landlord shall mend window {n} of the bakery before the winter.") for n in range(6)]
    roomy, tight = (briefed(export, [*CASE, *orders], "--max-words", words) for words in (700, 120))
    assert (len(sections(roomy)["Ruling"]), "not given in full" in roomy) == (7, False)
    assert (len(sections(tight)["Ruling"]) < 7, "not given in full" in tight) == (True, True)
