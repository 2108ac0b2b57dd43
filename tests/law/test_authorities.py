"""Citations merged into authorities, their names, and what a sentence says of them."""

import pytest

from rrl_cli.law.citations.merging import authorities_in
from rrl_cli.law.citations.treatment import treatments


def listed(*texts, **options):
    return [(own.name, own.citations, [m.text for m in own.mentions]) for own in authorities_in(texts, **options)]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("In Ash v Birch [1990] 2 QB 5 it was so held.", "Ash v Birch"),
        ("So held the Lords in R (Ash) v Minister for the Arts, [1990] 2 QB 5.", "R (Ash) v Minister for the Arts"),
        ("See Ash, Inc. v. Birch Mfg. Co., 9 F.3d 2 (1st Cir. 1993).", "Ash, Inc. v. Birch Mfg. Co."),
        ("See, e.g., Ash v. State, Dep’t of Ferries, 9 P.3d 2.", "Ash v. State, Dep’t of Ferries"),
        ("The case of Ash & Ors. vs. State of Tarnby, reported in (2005) 3 SCC 1.", "Ash & Ors. vs. State of Tarnby"),
        ("Ash (UK) Ltd v Birch (No 2) [1990] 2 QB 5", "Ash (UK) Ltd v Birch (No 2)"),
        ("(see Ash and Others v. Malta [GC], no. 123/05, § 3)", "Ash and Others v. Malta"),
        ("(judgment of 3 May 2020, _Tarn_, C‑590/18, EU:C:2020:536, paragraph 3)", "Tarn"),
        ("Case C-12/99 Tarn v Commission [2001] ECR I-123", "Tarn v Commission"),
        ("We said so in In re Estate of Ash, 9 N.E.3d 2.", "In re Estate of Ash"),
        ("Ash v Birch and another appeal [2015] 3 SLR 5", "Ash v Birch and another"),
        ("State v. Ash, 2008-0014, p. 6 (La. App. 4 Cir. 6/4/08), 9 So.3d 8", "State v. Ash"),
        ("Vale, A Comment on Ash v. Birch, says so.", "Ash v. Birch"),
        ("It was settled in The Tarn [1990] 2 QB 5.", "The Tarn"),
        ("So said Lord Elm [1990] 2 QB 5.", ""),
        ("In Ash v Birch Lord Elm said so.", "Ash v Birch"),
        ("In Ash v Birch Elm LJ said so.", "Ash v Birch"),
        ("It was so in Ash v Birch,12 and is now.", "Ash v Birch"),
    ],
)
def test_a_case_has_its_name(text, name):
    assert [own.name for own in authorities_in([text])] == [name]


def test_two_names_in_a_row_are_two_cases():
    assert listed("Compare Elm v Fir and Ash v Birch [1990] 2 QB 5.") == [
        ("Elm v Fir", [], [0]),
        ("Ash v Birch", ["[1990] 2 QB 5"], [0]),
    ]


@pytest.mark.parametrize(
    ("text", "groups"),
    [
        ("Oke v Rao [2016] AC 677; [2016] UKSC 11 at [4]", [["[2016] UKSC 11", "[2016] AC 677"]]),
        ("Oke v. Rao, 410 U.S. 113, 153, 93 S. Ct. 705 (1973)", [["410 U.S. 113", "93 S. Ct. 705"]]),
        ("Oke v. Rao, (1978) 3 SCC 366 : AIR 1978 SC 12", [["(1978) 3 SCC 366", "AIR 1978 SC 12"]]),
        ("Tarn (C‑1/19 and C‑2/19, EU:C:2020:5)", [["C-1/19", "C-2/19", "ECLI:EU:C:2020:5"]]),
        ("Oke v. Rao, 9 So. 3d 2, writ denied, 14-0990 (La. 1/16/15), 157 So. 3d 1127", [["9 So. 3d 2"]]),
        ("Oke v Rao (Case C-133/15) EU:C:2017:354", [["C-133/15", "ECLI:EU:C:2017:354"]]),
        ("Oke v. Rao, 9 F.3d 2, cert. denied, 510 U.S. 9, 114 S. Ct. 8 (1994)", [["9 F.3d 2"]]),
        ("Oke v. Rao, 9 F.3d 2 (1993), aff'd, 512 U.S. 9 (1994)", [["9 F.3d 2"], ["512 U.S. 9"]]),
        ("Oke v. Rao, 9 F.3d 2 (citing 512 U.S. 9)", [["9 F.3d 2"], ["512 U.S. 9"]]),
        ("Oke v Rao [2014] EWCA Civ 1; [2016] UKSC 11", [["[2014] EWCA Civ 1"], ["[2016] UKSC 11"]]),
        ("See [1932] AC 562; [1990] 2 QB 5", [["[1932] AC 562"], ["[1990] 2 QB 5"]]),
        ("See 410 U.S. 113, 411 U.S. 1, 42 U.S.C. § 1983", [["410 U.S. 113"], ["411 U.S. 1"], ["42 U.S.C. § 1983"]]),
        ("Oke v. Rao, 842 Tarn. 280, 288 (2018)", [["842 Tarn 280"]]),
    ],
)
def test_parallel_citations_are_one_authority_and_others_are_not(text, groups):
    assert [own.citations for own in authorities_in([text])] == groups


@pytest.mark.parametrize(
    "number", ["No. 112PA24", "No. 2021 CIV 123", "2020 CV 275", "2020-CIV-275", "12 March 2004", "art. 42A.753"]
)
def test_a_docket_a_date_or_an_article_after_a_name_is_no_citation(number):
    assert listed(f"See Oke v. Rao, {number}, and Ash v. Birch, 573 S.W.2d 9.")[0] == ("Oke v. Rao", [], [0])


def test_one_mistaken_parallel_does_not_join_two_cases():
    found = listed("Oke v. Rao, 410 U.S. 113, 93 S. Ct. 705.", "Ash v. Birch, 411 U.S. 1, 93 S. Ct. 705.")
    assert [citations for _, citations, _ in found] == [["410 U.S. 113", "93 S. Ct. 705"], ["411 U.S. 1"]]


def test_short_forms_are_merged():
    texts = [
        "State v. Oke, 410 U.S. 113, 93 S. Ct. 705 (1973).",
        "Oke, 410 U.S., at 153.",
        "Id., at 160.",
        "In Oke, the police had no warrant.",
        "Oke was driving home.",
        "See Oke, supra.",
        "State v Oke is still the law.",
        "It is so in State courts.",
    ]
    assert listed(*texts) == [("State v. Oke", ["410 U.S. 113", "93 S. Ct. 705"], [0, 1, 2, 3, 5, 6])]


def test_a_short_name_that_the_judgment_defines():
    assert listed("Oke v Rao [2016] UKSC 11 (“Ferry Case”).", "It was said in Ferry Case.")[0][2] == [0, 1]


def test_a_word_that_may_mean_something_else_is_no_mention():
    texts = ["He lives in Tarnby.", "Tarnby Ferries v Rao [2016] UKSC 11.", "He works in Tarnby.", "Tarnby at [4]."]
    assert listed(*texts)[0][2] == [1, 3]
    twice = listed("Oke v Rao [2016] UKSC 11; Oke v Ash [2017] UKSC 2.", "So it was in Oke.")
    assert [mentions for *_, mentions in twice] == [[0], [0]]
    assert listed("Oke v Rao [2016] UKSC 11.", "We trust in Oke.", own_name="Oke v Ash")[0][2] == [0]
    assert listed("Oke v. New Mexico Ferries, 9 P.3d 2.", "It is so in New Mexico.")[0][2] == [0]
    assert listed("See Part V of the Act, and Mr V. Rao's letter Re Ferries.") == []


def test_a_name_of_two_cases_means_the_one_that_was_lately_cited():
    texts = ["Oke v Rao [2016] UKSC 11.", *["It rained."] * 20, "Oke v Ash [2017] UKSC 2.", "So it was in Oke."]
    assert [mentions for *_, mentions in listed(*texts)] == [[0], [21, 22]]


def test_a_name_of_two_cases_means_the_one_that_is_cited_by_it():
    texts = ["Oke v. Rao, 410 U.S. 113.", "Oke, 410 U.S., at 120.", "Ash v. Oke, 429 U.S. 5.", "So it was in Oke."]
    assert [mentions for *_, mentions in listed(*texts)] == [[0, 1, 3], [2]]


def test_a_name_in_the_text_takes_the_citation_in_its_footnote():
    notes = ["[2016] UKSC 11 at [4].", "Ibid at [9].", "The lease, clause 4.", "Ibid."]
    found = listed("It was so in Oke v Rao.", notes=notes, marks={1: (0, 23)})
    assert found == [("Oke v Rao", ["[2016] UKSC 11"], [0, 1, 2])]


def test_kinds():
    text = "Oke v. Rao, 9 F.3d 2; 42 U.S.C. § 1983; Vale, Rent, 41 Colum. L. Rev. 220 (1941); 60 Stat. 778."
    assert [own.kind for own in authorities_in([text])] == ["case", "legislation", "article", "legislation"]


def treated(sentence):
    text = sentence.replace("OKE", "Oke v. Rao, 410 U.S. 113, 120 (1973)").replace("ASH", "Ash v Birch [1990] 2 QB 5")
    found = authorities_in([text])
    mentions = sorted((m.start, m.end, number) for number, own in enumerate(found) for m in own.mentions)
    return {found[said.case].name[:3]: said.treatment for said in reversed(list(treatments(text, mentions)))}


@pytest.mark.parametrize(
    ("sentence", "said"),
    [
        ("We now overrule OKE, and follow the statute.", {"Oke": "overruled"}),
        ("OKE and ASH are hereby overruled.", {"Oke": "overruled", "Ash": "overruled"}),
        ("To the extent that OKE holds otherwise, it is overruled.", {"Oke": "overruled"}),
        ("We disapprove the dictum in OKE.", {"Oke": "disapproved"}),
        ("I decline to follow ASH.", {"Ash": "disapproved"}),
        ("In my view, ASH was wrongly decided.", {"Ash": "disapproved"}),
        ("OKE, however, is plainly distinguishable.", {"Oke": "distinguished"}),
        ("The present case is distinguishable from ASH.", {"Ash": "distinguished"}),
        ("The tenant's reliance on OKE is misplaced.", {"Oke": "distinguished"}),
        ("I respectfully adopt the reasoning of Elm LJ in ASH.", {"Ash": "followed"}),
        ("Applying the test in OKE, we hold that the roof is structure.", {"Oke": "followed"}),
        ("We are bound by OKE (overruling ASH).", {"Oke": "followed"}),
        ("We follow OKE, which overruled ASH.", {"Oke": "followed"}),
        ("Because OKE was wrongly decided, we overrule it.", {"Oke": "overruled"}),
        ("I find the Crown’s reliance on the decision in ASH to be misplaced.", {"Ash": "distinguished"}),
        ("Our decision in OKE controls.", {"Oke": "followed"}),
    ],
)
def test_a_treatment_that_the_sentence_states(sentence, said):
    assert treated(sentence) == said


def test_agreeing_with_a_bare_name_may_be_agreeing_with_a_party():
    assert list(treatments("We agree with Oke that the roof fell.", [(14, 17, 0)])) == []


@pytest.mark.parametrize(
    "sentence",
    [
        "The tenant argues that OKE is distinguishable.",
        "OKE is distinguishable, the tenant argues.",
        "We are asked to overrule OKE.",
        "We decline to overrule OKE.",
        "We do not overrule OKE.",
        "Even if we follow OKE, the tenant loses.",
        "The question is whether ASH was wrongly decided.",
        "I do not think that ASH was wrongly decided.",
        "OKE is not distinguishable.",
        "OKE cannot be distinguished.",
        "OKE was overruled by ASH.",
        "See OKE, overruled on other grounds by ASH.",
        "The objection based on OKE is overruled.",
        "Applying OKE, the trial court held for the tenant.",
        "In ASH we followed OKE.",
        "The court there said: “We overrule OKE.”",
        "See ASH (“We follow OKE.”).",
        "I agree with the dissent in OKE.",
        "We apply OKE somewhat differently.",
        "We disagree with the lower court's interpretation of OKE.",
        "We agree with the tenant that the rule in OKE is harsh.",
        "I decline to follow it in light of the decision in ASH.",
    ],
)
def test_what_is_urged_denied_supposed_quoted_or_done_by_another_is_none(sentence):
    assert treated(sentence) == {}
