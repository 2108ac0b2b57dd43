"""Who won, by the caption's name for them."""

import pytest
from judgments.builders import read

from rrl_cli.law.case.sides import winner_of
from rrl_cli.readers.judgments import plain

APPEAL = "STATE OF TARN, Plaintiff-Appellee,|v.|ADA OKE, Defendant-Appellant."
TRIAL = "STATE OF TARN, Plaintiff,|v.|ADA OKE, Defendant."
APPLICATION = "STATE OF TARN|Applicant|and|ADA OKE|Respondent"
BARE = "STATE OF TARN v. ADA OKE"


@pytest.mark.parametrize(
    ("caption", "outcome", "ruling", "winner"),
    [
        (APPEAL, "allowed", "We reverse.", "ADA OKE"),
        (APPEAL, "dismissed", "The conviction is affirmed.", "STATE OF TARN"),
        (APPEAL, "mixed", "We affirm in part.", ""),
        (APPEAL, "allowed", "The appeal is allowed as to the fine but not the conviction.", ""),
        (APPEAL, "allowed", "The motion is granted.", ""),
        (APPEAL, "allowed", "We reverse to the extent that a fine was imposed.", ""),
        (APPEAL, "dismissed", "12. In relation to the fine, we uphold the decision below.", ""),
        (APPEAL, "allowed", "We allow the application, and order a stay pending appeal.", ""),
        (APPEAL, "allowed", "The application is granted and the appeal is allowed.", "ADA OKE"),
        (APPLICATION, "dismissed", "The application is dismissed.", "ADA OKE"),
        (APPLICATION, "dismissed", "The notice of motion is dismissed.", ""),
        (APPLICATION, "dismissed", "The respondent's application is dismissed.", ""),
        (APPLICATION, "dismissed", "The application for security for costs is refused.", ""),
        (TRIAL, "dismissed", "The claim is dismissed.", "ADA OKE"),
        (TRIAL, "dismissed", "The motion to strike the claim is denied.", ""),
        (TRIAL, "dismissed", "We affirm.", ""),
        (
            "STATE OF TARN|Applicant (Respondent)|and|ADA OKE|Respondent (Appellant)",
            "allowed",
            "We reverse.",
            "ADA OKE",
        ),
        (BARE, "allowed", "I find her guilty.", "STATE OF TARN"),
        (BARE, "dismissed", "She is acquitted.", "ADA OKE"),
        (BARE, "allowed", "We reverse.", ""),
        (f"{BARE}|Ada Oke appeals from her conviction.", "allowed", "We reverse.", "ADA OKE"),
        (f"{BARE}|Mina Rao, for the appellant.", "allowed", "We reverse.", ""),
        (
            "STATE OF TARN|Claimant/Respondent|and|ADA OKE|Defendant/Applicant",
            "allowed",
            "I grant the application.",
            "ADA OKE",
        ),
    ],
)
def test_the_winner_is_named_only_where_it_is_clear_who_brought_the_case(caption, outcome, ruling, winner):
    _, sentences = read(plain, caption.replace("|", "\n\n"))
    assert winner_of(sentences, "STATE OF TARN v. ADA OKE", outcome, ruling) == winner


@pytest.mark.parametrize(
    ("caption", "winner"),
    [
        ("Muir v Rao|ADA MUIR|Appellant|AND|ASHA RAO|Respondent", "Rao"),
        ("Muir v Rao|The Complainant is a baker.", ""),
        ("Muir v Rao|The shop belongs to Muir, of 4 Tarn Road. Respondent is a baker.", ""),
        ("Cite as Muir v Rao, 1 Tarn 20|ADA MOOR, Appellant,|v.|THE BAKERY, Appellee.", ""),
        ("Muir v. Rao, Appellant.", "Muir"),
    ],
)
def test_a_party_does_not_take_the_role_of_the_next(caption, winner):
    sentences = read(plain, caption.replace("|", "\n\n"))[1]
    assert winner_of(sentences, "Muir v Rao", "dismissed", "The appeal and the claim are dismissed.") == winner
