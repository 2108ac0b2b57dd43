"""Whose opinion each sentence is in. Every judgment here is invented."""

from itertools import groupby

import pytest

from rrl_cli.core.records import Document
from rrl_cli.law.speakers import attributed
from rrl_cli.text.segment import segment

FACTS = "The tenant stopped paying rent when the roof fell in."
LAW = "A lease of a ruin is a lease all the same."
EDITORIAL = "editorial"


def spoken(*paragraphs, gap="\n\n"):
    document = Document(gap.join(paragraphs))
    return attributed(document, segment(document))


def parts(*paragraphs, gap="\n\n"):
    """Each run of sentences as "editorial", or as its opinion and author."""
    keys = (EDITORIAL if s.voice == EDITORIAL else (s.opinion, s.author) for s in spoken(*paragraphs, gap=gap))
    return [key for key, _ in groupby(keys)]


HEADNOTE = (
    "Oke v. Rao, 2031 SCC 4",
    "Present: Amiel C.J. and Bolt, Côté-Roy, Dunn and Eze JJ.",
    "Property — Leases — Rent — Whether rent is owed for a ruin.",
    "The tenant was sued for rent. The trial judge found for the landlord.",
    "Held (Dunn J. dissenting): The appeal should be dismissed.",
    "Per Amiel C.J. and Bolt and Côté-Roy JJ.: The rent is owed.",
    "Per Dunn J. (dissenting): No rent is owed.",
    "Ann Finch, for the appellant.",
)


@pytest.mark.parametrize("gap", ["\n\n", "\n"])
def test_the_supreme_court_of_canada(gap):
    assert parts(
        *HEADNOTE,
        "The judgment of Amiel C.J. and Bolt and Côté-Roy JJ. was delivered by",
        f"[1] The Chief Justice — {FACTS}",
        "Gault J.A. (dissenting)",
        "[2] In the court below, Gault J.A. would have excused the tenant.",
        "The following are the reasons delivered by",
        f"[3] Eze J. — {LAW}",
        "The following are the reasons delivered by",
        f"[4] Dunn J. — {LAW}",
        "Appeal dismissed, Dunn J. dissenting.",
        "Solicitors for the appellant: Finch & Co., Regina.",
        gap=gap,
    ) == [EDITORIAL, ("majority", "Amiel"), ("concurrence", "Eze"), ("dissent", "Dunn"), EDITORIAL]


def test_the_covers_table_gives_the_kinds_and_opens_nothing():
    assert parts(
        "Oke v. Rao, 2031 SCC 4",
        "Reasons for Judgment: (paras. 1 to 1)",
        "Bolt J. (Amiel C.J. concurring)",
        "Dissenting Reasons:",
        "(paras. 2 to 2)",
        "Dunn J.",
        "The tenant was sued for rent, and I am the reporter who says so.",
        "The judgment of Amiel C.J. and Bolt J. was delivered by",
        "Bolt J. —",
        f"[1] {FACTS}",
        "The following are the reasons delivered by",
        "Dunn J. —",
        f"[2] {LAW}",
    ) == [EDITORIAL, ("majority", "Bolt"), ("dissent", "Dunn")]


def test_a_slip_opinion():
    assert parts(
        "SUPREME COURT OF THE UNITED STATES",
        "Syllabus",
        "The tenant was sued for rent, and lost.",
        "OKE, J., delivered the opinion of the Court, in which RAO, J., joined. DUNN, J., filed a dissenting opinion.",
        "JUSTICE OKE delivered the opinion of the Court.",
        f"{FACTS} See Roe v. Poe, 5 U.S. 1, 9 (1990) (Dunn, J., dissenting).",
        "Justice Dunn, dissenting, says otherwise.",
        "SUPREME COURT OF THE UNITED STATES",
        "No. 31–4",
        "JUSTICE McBOLT, concurring in part and concurring in the judgment.",
        LAW,
        "JUSTICE DUNN, with whom THE CHIEF JUSTICE joins as to Part II, dissenting.",
        LAW,
    ) == [EDITORIAL, ("majority", "Oke"), EDITORIAL, ("concurrence", "McBolt"), ("dissent", "Dunn")]


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("DUNN, J., concurring and dissenting.", "dissent"),
        ("DUNN, Judge (specially concurring).", "concurrence"),
        ("DUNN, Circuit Judge, joined by EZE and BOLT, Circuit Judges, dissenting:", "dissent"),
        ("DUNN, Circuit Judge, dissenting from the denial of rehearing en banc:", "dissent"),
        ("Dunn, J., dissents and votes to reverse in the following memorandum:", "dissent"),
        ("Dunn JA (delivering the judgment of the minority):", "dissent"),
        ("Dissenting Reasons for Judgment of the Honourable Madam Justice Dunn:", "dissent"),
        ("JUSTICE DUNN, with whom JUSTICE EZE joins as to all but Part III–B and footnote 4, dissenting.", "dissent"),
        ("DUNN, C.J., with whom EZE, J., joins, DISSENTING:", "dissent"),
        ("DUNN, S.J., dissenting:", "dissent"),
        ("Dunn\n\nJA (dissenting):", "dissent"),
        ("DUNN J (dissenting) (Eze J concurring):", "dissent"),
    ],
)
def test_a_separate_opinion_makes_the_one_above_it_the_courts(line, kind):
    assert parts("OKE, Judge.", FACTS, line, LAW) == [("majority", "Oke"), (kind, "Dunn")]


@pytest.mark.parametrize(
    "mention",
    [
        "(Dunn, J., dissenting).",
        "See Dunn, J., dissenting.",
        "DUNN, J., dissents.",
        "IV. The Dissent",
        "Dissenting opinion",
        "Dissenting judgment of Dunn LJ",
        "Lord Dunn, with whom Lord Eze agreed, said that no rent was owed.",
        "However, Dunn LJ, dissenting, thought otherwise.",
        "The judgment of the Court was delivered by Dunn J., who said that no rent was owed.",
        "THE COURT: Where is the lease?",
        "“LORD DUNN: (dissenting) I would allow the appeal.”",
    ],
)
def test_a_mention_opens_nothing(mention):
    assert parts("LORD OKE:", FACTS, mention, LAW) == [("", "Lord Oke")]


@pytest.mark.parametrize("style", ["JUSTICE", "MR. JUSTICE"])
def test_a_joint_dissent(style):
    line = f"{style} DUNN, {style} EZE, and {style} BOLT, dissenting."
    assert parts("PER CURIAM.", FACTS, line, LAW) == [("majority", ""), ("dissent", "Dunn; Eze; Bolt")]


def test_a_list_of_votes_does_not_open_the_dissent_early():
    note = "1. The roof was thatched, as the judge found."
    sentences = spoken("OKE, Judge.", FACTS, "DUNN, J. (dissenting).", note, "DUNN, Judge (dissenting).", LAW)
    assert [s.opinion for s in sentences] == ["majority"] * 4 + ["dissent"] * 2


def test_a_byline_inside_a_paragraph():
    text = f"OKE, Judge. {FACTS} RAO, J., concurs. DUNN, Judge (dissenting). {LAW}"
    assert parts(text) == [("majority", "Oke"), ("dissent", "Dunn")]


def test_an_unsigned_opinion_is_neither_a_headnote_nor_known_to_be_the_majoritys():
    assert parts(FACTS, "JUSTICE DUNN, dissenting.", LAW) == [("", ""), ("dissent", "Dunn")]


def test_speeches_in_the_lords():
    assert parts(
        "HOUSE OF LORDS",
        "Lord Oke of Ferraby",
        "Lord Rao",
        "Baroness Dunn of Hale",
        "Oke v Rao [2001] UKHL 99",
        "LORD OKE OF FERRABY",
        "My Lords,",
        f"1. {FACTS} I would dismiss the appeal.",
        "LORD RAO",
        "2. For the reasons given by my noble and learned friend Lord Oke of Ferraby, I too would dismiss the appeal.",
        "BARONESS DUNN OF HALE",
        f"3. {LAW} I would allow the appeal.",
    ) == [EDITORIAL, ("majority", "Lord Oke"), ("concurrence", "Lord Rao"), ("dissent", "Baroness Dunn")]


def test_speeches_that_do_not_say_where_they_stand():
    found = parts(
        "LORD OKE:", FACTS, "LADY RAO:", "I agree with Lord Oke on the facts, but not on the law.", "LORD EZE:", LAW
    )
    assert found == [("", "Lord Oke"), ("", "Lady Rao"), ("", "Lord Eze")]


def test_a_dissent_may_come_first():
    assert parts(
        "LORD DUNN: (dissenting)",
        LAW,
        "Lord oke and Lady rao (with whom Lord Eze agrees):",
        FACTS,
    ) == [("dissent", "Lord Dunn"), ("majority", "Lord Oke; Lady Rao")]


def test_the_court_of_appeal():
    assert parts(
        "IN THE COURT OF APPEAL",
        "LORD JUSTICE OKE",
        "LADY JUSTICE RAO",
        "Ann Finch KC (instructed by Finch & Co) for the Appellant",
        "Lady Justice Rao:",
        f"1. {FACTS}",
        "Lord Justice Oke:",
        "2. I agree.",
        "Sir Tom Eze MR:",
        "3. I also agree.",
    ) == [EDITORIAL, ("majority", "Rao"), ("concurrence", "Oke"), ("concurrence", "Sir Tom Eze")]


def test_an_indian_report():
    assert parts(
        "HEADNOTE:",
        "HELD: Per Oke and Rao, JJ. The rent is owed.",
        "Per Dunn, J. (dissenting): No rent is owed.",
        "A. Finch, for the appellant.",
        f"The Judgment of Oke and Rao, JJ. was delivered by RAO, J.-{FACTS}",
        f"DUNN, J.-{LAW}",
        "ORDER",
        "In accordance with the opinion of the majority, the appeal is dismissed.",
    ) == [EDITORIAL, ("majority", "Rao"), ("dissent", "Dunn"), ("majority", "")]


def test_an_opinion_above_the_first_announcement_is_no_headnote():
    announced = "The judgment of Eze and Bolt JJ. was delivered by"
    found = parts(*HEADNOTE, f"{FACTS} " * 30, announced, f"Eze J.:—{LAW}")
    assert found == [EDITORIAL, ("", ""), ("majority", "Eze")]


def test_a_name_above_paragraphs_that_are_numbered_afresh():
    reasons = (f"1. {FACTS}", f"2. {LAW}")
    assert parts("Anil Oke, J.", *reasons, "Uma Dunn, J.", *reasons) == [("", "Anil Oke"), ("", "Uma Dunn")]


def test_a_byline_that_a_running_head_ran_into():
    sentences = spoken("OKE, J.", FACTS, f"OKE V. RAO\nANN DUNN, J., concurring in part and dissenting in part.\n{LAW}")
    assert (sentences[-1].opinion, sentences[-1].author) == ("dissent", "Ann Dunn")


def test_a_page_head_does_not_open_the_next_opinion_early():
    sentences = spoken(
        "OKE J:", f"[1] {FACTS}", "DUNN J", "[2] The appeal fails.", "DUNN J (dissenting):", f"[3] {LAW}"
    )
    assert [s.author for s in sentences] == ["Oke"] * 4 + ["Dunn"] * 2


@pytest.mark.parametrize(
    "opening", ["LORD RAO OF HALE My Lords,", "Lord Rao of Hale\n\nMy Lords,", "LORD RAO. My Lords,"]
)
def test_a_speech_that_greets_the_house(opening):
    assert parts("LORD OKE", FACTS, f"{opening} the lease is a lease all the same.") == [
        ("", "Lord Oke"),
        ("", "Lord Rao"),
    ]


def test_signatures_open_nothing():
    found = parts("J U D G M E N T", "S.R. OKE, J.", f"1. {FACTS}", "(S.R. OKE, J.)", "(A. RAO, J.)", "NEW DELHI")
    assert [part for part in found if part != EDITORIAL] == [("", "S.R. Oke")]


def test_the_high_court_of_australia():
    assert parts(
        "HIGH COURT OF AUSTRALIA",
        "OKE CJ, RAO, EZE AND DUNN JJ",
        "ORDER",
        "Appeal dismissed with costs.",
        "Representation",
        "A Finch SC for the appellant (instructed by Finch & Co)",
        "CATCHWORDS",
        "Leases – Rent – Where the roof fell in – Whether rent is owed.",
        f"1 OKE CJ, RAO AND EZE JJ. {FACTS}",
        f"2 DUNN J. {LAW}",
    ) == [EDITORIAL, ("", ""), EDITORIAL, ("majority", "Oke; Rao; Eze"), ("", "Dunn")]


def test_south_africa_where_those_who_concur_are_others():
    assert parts(
        "CONSTITUTIONAL COURT OF SOUTH AFRICA",
        "Judgments: Oke J (majority): [1] to [2]",
        "Van der Dunn AJ (dissenting): [3] to [3]",
        "Heard on: 1 May 2031",
        "Summary: Whether rent is owed for a ruin.",
        "OKE J (Rao DCJ and Eze J concurring):",
        f"[1] {FACTS}",
        "OKE J",
        f"[2] {LAW}",
        "VAN DER DUNN AJ (Bolt J concurring):",
        f"[3] {LAW}",
    ) == [EDITORIAL, ("majority", "Oke"), ("dissent", "Van Der Dunn")]


def test_singapore():
    assert parts(
        "Oke v Rao [2031] SGCA 4",
        "Landlord and Tenant – Rent – Ruin",
        "Tan Wei Ling JCA (delivering the judgment of the majority consisting of Lim CJ and herself):",
        f"1 {FACTS}",
        "Ravi Dunn SJ (dissenting):",
        f"2 {LAW}",
    ) == [EDITORIAL, ("majority", "Tan Wei Ling"), ("dissent", "Ravi Dunn")]


def test_strasbourg():
    assert parts(
        "CASE OF OKE v. RURITANIA",
        "JOINT PARTLY DISSENTING OPINION OF JUDGES DUNN AND EZE",
        "The Court, sitting as a Chamber, has deliberated in private.",
        "Delivers the following judgment, which was adopted on that date:",
        f"1. {FACTS}",
        "Dissenting opinion of Judge Gault",
        "2. At home, Judge Gault wrote that in my view no rent was owed.",
        "Done in English, and notified in writing.",
        "(a) concurring opinion of Judge Bolt;",
        "CONCURRING OPINION OF JUDGE BOLT, JOINED BY JUDGE RAO",
        LAW,
        "JOINT PARTLY DISSENTING OPINION OF JUDGES DUNN AND EZE",
        LAW,
        "SEPARATE OPINION OF JUDGE FINCH",
        LAW,
    ) == [EDITORIAL, ("majority", ""), ("concurrence", "Bolt"), ("dissent", "Dunn; Eze"), ("", "Finch")]


def test_luxembourg():
    cover = ("JUDGMENT OF THE COURT (Third Chamber)", "In Case C-1/31, the Court has heard the Advocate General.")
    assert parts(*cover, "gives the following", "Judgment", f"1 {FACTS}") == [EDITORIAL, ("majority", "")]
    assert parts("OPINION OF ADVOCATE GENERAL OKE", f"1. {FACTS}") == [("", "Oke")]


def test_an_abstract_has_no_speaker():
    document = Document("JUSTICE OKE, dissenting.\n\n“It is so.”", kind="abstract")
    assert {(s.opinion, s.voice, s.author) for s in attributed(document, segment(document))} == {("", "", "")}
