import subprocess
import sys

import pytest

from rrl_cli.law.citations import citations_in, located

CITING = [
    ("See Oke v Rao [2016] UKSC 11; [2016] A.C. 677, para 4.", ["[2016] UKSC 11", "[2016] AC 677"]),
    ("Oke [2019] EWHC 123 (Ch) at [4], [2020] EWCA Civ 14", ["[2019] EWHC 123 (Ch)", "[2020] EWCA Civ 14"]),
    ("Rao [1998] 2 ALL E. R. 40 and (1868) L.R. 3 H.L. 330", ["[1998] 2 All ER 40", "(1868) LR 3 HL 330"]),
    ("Tarn (1798) 1 Bos & P 306; Muir (1894) 21 R 769", ["(1798) 1 Bos & P 306", "(1894) 21 R 769"]),
    ("Keshav, A.I.R. 1960 Bom. 12; (2005) 3 S.C.C. 123", ["AIR 1960 Bom 12", "(2005) 3 SCC 123"]),
    ("1962 SCR Supl. (3) 59 and 82 I.T.R. 363", ["1962 SCR Supp (3) 59", "82 ITR 363"]),
    ("2020 SCC OnLine Del 12; 2024 INSC 7; 2023:DHC:41", ["2020 SCC OnLine Del 12", "2024 INSC 7", "2023:DHC:41"]),
    ("R. v. Oke, 2019 SKQB 4, (1990), 55 C.C.C. (3d) 1", ["2019 SKQB 4", "(1990) 55 CCC (3d) 1"]),
    ("Rao (1947) 77 CLR 601; Lim [2009] 4 SLR(R) 1", ["(1947) 77 CLR 601", "[2009] 4 SLR(R) 1"]),
    ("S v Oke [2025] ZASCA 02; 1999 (2) SA 123 (CC)", ["[2025] ZASCA 2", "1999 (2) SA 123 (CC)"]),
    ("Tarn, C‑590/22 P, EU:C:2024:536, paragraph 3", ["C-590/22 P", "ECLI:EU:C:2024:536"]),
    ("In Case 26/62 and [2004] ECR I‑123", ["Case 26/62", "[2004] ECR I-123"]),
    ("It follows ECLI:NL:HR:2011:BP1234.", ["ECLI:NL:HR:2011:BP1234"]),
    ("Oke v. Malta [GC], nos. 123/05 and 4/06, § 3", ["Application no. 123/05", "Application no. 4/06"]),
    ("Rao v. Italy, 1 July 1991, Series A no. 24-B", ["Series A no. 24-B"]),
    ("Oke v. Rao, 410 U. S. 113, 153, 93 S.Ct. 705 (1973)", ["410 U.S. 113", "93 S. Ct. 705"]),
    ("112 S.Ct. 1535, 118 L.Ed.2d 174", ["112 S. Ct. 1535", "118 L. Ed. 2d 174"]),
    ("People v. Oke (1990) 50 Cal.3d 12; 5 U.S. (1 Cranch) 137", ["50 Cal. 3d 12", "5 U.S. 137"]),
    ("1999-NMSC-012, ¶ 4; 12 NW2d 4; 2019 WL 1234567", ["1999-NMSC-012", "12 N.W.2d 4", "2019 WL 1234567"]),
    ("42 U. S. C. §2000e–2(a) and 29 CFR 1604.11(a)", ["42 U.S.C. § 2000e-2", "29 C.F.R. § 1604.11"]),
    ("See Cal. Penal Code § 187(a); MCL 750.520b(1).", ["Cal. Penal Code § 187", "MCL § 750.520b"]),
    ("1 U.S. 1; 12 A.D. 560; 1934 AD 560", ["1 U.S. 1", "12 A.D. 560", "1934 AD 560"]),
    ("495 C.R.R. (2d) 98, [2021] Q.J. No. 27", ["495 CRR (2d) 98", "[2021] QJ No 27"]),
    ("Oke (1995), 1995 CanLII 34 (ON CA), 135 AR 16", ["1995 CanLII 34 (ON CA)", "135 AR 16"]),
    ("Compare 347 US 483 with [1932] AC 562, and again 347 US 483.", ["347 U.S. 483", "[1932] AC 562"]),
]


@pytest.mark.parametrize(("text", "cited"), CITING)
def test_each_authority_has_one_spelling(text, cited):
    assert citations_in([text]) == [cited]


@pytest.mark.parametrize(
    "text",
    [
        "On 12 March 2004 he paid Rs. 500 at 10 A.M. 3 times.",
        "The Companies Act (1956) Section 12 and [2004] Paragraph 3 apply.",
        "Criminal Application No. 123/05 was filed under Law no. 275/06 and Regulation No 1408/71.",
        "She lived at C-12/45, Rohini, until Sessions Case 12/85 ended.",
        "Article 6 § 1 and Article 44 § 2 of the Convention apply.",
        "Rule 3 SCR 20:1.4(a) binds lawyers.",
        "The county's file is No. 2020-CR-275.",
        "Witness 3 P. 4 is named on page 1999 D 12.",
    ],
)
def test_what_only_looks_like_one(text):
    assert citations_in([text]) == [[]]


def test_short_forms_point_to_the_case_that_holds_the_page():
    texts = ["Oke, 410 U.S. 113; Rao, 410 U.S. 179.", "Oke, 410 U.S., at 153.", "Id., at 160.", "410 U.S. at 200."]
    assert citations_in(texts)[1:] == [["410 U.S. 113"], ["410 U.S. 113"], ["410 U.S. 179"]]


def test_a_page_after_supra_is_a_pinpoint():
    assert citations_in(["Oke v. Rao, 258 Conn. 454.", "Oke v. Rao, supra, 258 Conn. 466."]) == [["258 Conn. 454"]] * 2


def test_a_short_form_with_no_case_to_fit_is_left_out():
    assert citations_in(["Oke, 410 U.S. 113.", "Id., at 12.", "Tarn, 300 U.S., at 4."])[1:] == [[], []]


def test_an_unlisted_later_series_with_no_year_is_passed_over():
    assert citations_in(["See 12 Wombat (2d) 24 and [2016] 1 WLR 12."]) == [["[2016] 1 WLR 12"]]


def test_places():
    text = "See Oke [2016] 1 W.L.R. 12 at 14."
    ((cited,),) = located([text])
    assert text[cited.start : cited.end] == "[2016] 1 W.L.R. 12"


def test_american_reporters_are_loaded_only_when_cited_and_in_silence():
    script = (
        "import sys; from rrl_cli.law.citations import citations_in as cited\n"
        "cited(['[1969] S.C.R. 354; 3 B. & C. 12; Article 6 § 1']); print('reporters_db' in sys.modules)\n"
        "cited(['104 N.M. at 250, 719 P.2d at 1271']); print('reporters_db' in sys.modules)"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8", check=True)
    assert (result.stdout.split(), result.stderr) == (["False", "True"], "")


@pytest.mark.parametrize(
    ("text", "cited"),
    [
        ("Oke & Rao [2023] FedCFamC2G 17 at [3]", ["[2023] FedCFamC2G 17"]),
        ("Oke v. Rao, 90 *14 Ohio St. 7, and 12 N.E. [*15] 40", ["90 Ohio St. 7", "12 N.E. 40"]),
        ("2019 WL 1234567, at *3 (citing 90 Mass. 7)", ["2019 WL 1234567", "90 Mass. 7"]),
        ("269 Ind. 45,381 N.E.2d 46, 48,99 S.Ct. 12", ["269 Ind. 45", "381 N.E.2d 46", "99 S. Ct. 12"]),
        ("Under 410 U.S. 113 he paid 2,500 U.S. 100 dollar notes.", ["410 U.S. 113"]),
        ("Oke v. Rao, 7 App. Div. 3d 12", ["7 A.D.3d 12"]),
        ("Oke v. Rao, 88 App. Div. 12", ["88 A.D. 12"]),
        ("2019 IL App (1st) 170001-U, ¶ 4", ["2019 IL App (1st) 170001-U"]),
        ("Oke, 9 Misc 3d 1101[A], 2005 NY Slip Op 51234(U)", ["9 Misc. 3d 1101(A)", "2005 NY Slip Op 51234(U)"]),
        ("Oke v. Rao, 1987-2 Trade Cas. ¶ 67,001", ["1987-2 Trade Cas. ¶ 67,001"]),
        ("See Fed. Sec. L. Rep. (CCH) ¶ 99,001 (D. Me. 1983).", ["Fed. Sec. L. Rep. ¶ 99,001"]),
        ("The Amended Complaint ¶ 1,204 says so.", []),
        ("In No. 64PA21, under art. 17A.15 and KRS 13B.020, see 573 S.W.2d 9.", ["KRS § 13B.020", "573 S.W.2d 9"]),
        ("Case No. 2021 CR 123 and No. 19 MA 34 follow 573 S.W.2d 9.", ["573 S.W.2d 9"]),
        ("Slip Opinion No. 2020-Ohio-123", ["2020-Ohio-123"]),
    ],
)
def test_rarer_forms_and_their_lookalikes(text, cited):
    assert citations_in([text]) == [cited]


def test_places_allow_for_star_pages():
    text = "The *13 rule of Oke, 90 *14 Mass. 7, *15 stands."
    ((cited,),) = located([text])
    assert text[cited.start : cited.end] == "90 *14 Mass. 7"


@pytest.mark.parametrize(
    ("between", "cited"),
    [
        ("The court there gave 2 reasons.", ["410 U.S. 113"]),
        ("S. Rep. No. 95-12, at 114 (1977).", []),
        ("See Vale, Law of Ferries 118 (2d ed. 1971).", []),
        ("Tr. 117.", []),
    ],
)
def test_id_means_the_last_source_of_any_kind(between, cited):
    assert citations_in(["Oke, 410 U.S. 113, 115 (1973).", between, "Id. at 120."])[2] == cited
    assert citations_in([f"Oke, 410 U.S. 113, 115 (1973); {between}", "Id. at 120."])[1] == cited
