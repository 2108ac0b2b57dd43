import pytest
from judgments.builders import read

from rrl_cli.core.records import Case
from rrl_cli.law.case import case_of
from rrl_cli.law.case.names import cleaned, without_line_above
from rrl_cli.law.case.pieces import name_from_pieces
from rrl_cli.law.case.style import style_of
from rrl_cli.law.courts import styles
from rrl_cli.law.linear import learnt
from rrl_cli.readers.judgments import plain

REASONS = "1. The tenant says that the roof was never repaired, and the judge held on 2 May 2001 that it was not."
ENGLISH = "Court of Appeal of England and Wales (Civil Division)"
COVERS = [
    (
        "Neutral Citation Number: [2021] EWCA Civ 90|Case No: B2/2020/0136|IN THE COURT OF APPEAL (CIVIL DIVISION)|"
        "ON APPEAL FROM THE HIGH COURT OF JUSTICE|CHANCERY DIVISION|[2020] EWHC 35 (Ch)|Royal Courts of Justice|"
        "Date: 03/04/2021|Between:|ADA OKE|Appellant|- and -|TARN FERRIES LIMITED|Respondent|Heard: 9 March 2021",
        Case("ADA OKE v TARN FERRIES LIMITED", ENGLISH, "2021-04-03", "[2021] EWCA Civ 90", "B2/2020/0136"),
    ),
    (
        "Hilary Term|[2019] UKSC 7|On appeal from: [2017] EWCA Civ 48|JUDGMENT|Oke (Respondent) v Rao (Appellant)|"
        "before|Lord Tarn|JUDGMENT GIVEN ON|25 February 2019|Heard on 18 November 2018",
        Case("Oke v Rao", "Supreme Court of the United Kingdom", "2019-02-25", "[2019] UKSC 7"),
    ),
    (
        "United States Court of Appeals|For the Eighth Circuit|No. 25-1434|Ada Oke, Plaintiff - Appellee|v.|"
        "Tarn Ferries, Inc., Defendant - Appellant|Appeal from United States District Court|"
        "for the District of South Dakota|Submitted: October 24, 2025|Filed: April 2, 2026",
        Case(
            "Ada Oke v. Tarn Ferries, Inc.",
            "United States Court of Appeals for the Eighth Circuit",
            "2026-04-02",
            docket="25-1434",
        ),
    ),
    (
        "SUPREME COURT OF THE UNITED STATES|Syllabus|OKE v. RAO|CERTIORARI TO THE SUPREME COURT OF OHIO|"
        "No. 19–139. Argued December 1, 2021—Decided June 24, 2022",
        Case("OKE v. RAO", "Supreme Court of the United States", "2022-06-24", docket="19-139"),
    ),
    (
        "SUPREME COURT OF CANADA|Citation: R. v. Oke, 2024 SCC 91|Appeal Heard: January 16, 2024|"
        "Judgment Rendered: May 3, 2024|Docket: 49655|ON APPEAL FROM THE COURT OF APPEAL FOR ONTARIO",
        Case("R. v. Oke", "Supreme Court of Canada", "2024-05-03", "2024 SCC 91", "49655"),
    ),
    (
        "IN THE HIGH COURT OF JUDICATURE AT BOMBAY|WRIT PETITION NO. 338 OF 2018|Asha Rao, aged 40 years ...Petitioner|"
        "Versus|State of Maharashtra ...Respondent|Reserved on: 01.02.2019|Pronounced on: 05.03.2019",
        Case(
            "Asha Rao v. State of Maharashtra",
            "High Court of Bombay",
            "2019-03-05",
            "",
            "WRIT PETITION NO. 338 OF 2018",
        ),
    ),
    (
        "FOURTH SECTION|CASE OF OKE v. MALTA|(Application no. 349/05)|JUDGMENT|STRASBOURG|5 October 2010|"
        "FINAL|05/01/2011",
        Case("OKE v. MALTA", "European Court of Human Rights", "2010-10-05", docket="349/05"),
    ),
    (
        "JUDGMENT OF THE COURT (Third Chamber)|20 June 2024|In Case C‑990/22,|Tarn GmbH|v|Land Hessen,|"
        "THE COURT (Third Chamber),",
        Case("Tarn GmbH v Land Hessen", "Court of Justice of the European Union", "2024-06-20", docket="C-990/22"),
    ),
    (
        "THE SUPREME COURT OF APPEAL OF SOUTH AFRICA|Case no: 842/2023|"
        "Neutral citation: Oke v Rao (842/2023) [2025] ZASCA 02 (15 January 2025)|Heard: 13 November 2024|"
        "Delivered: This judgment was handed down by email. The date for hand down is deemed to be 15 January 2025.",
        Case("Oke v Rao", "Supreme Court of Appeal of South Africa", "2025-01-15", "[2025] ZASCA 2", "842/2023"),
    ),
]


def case(cover, reasons=REASONS, joint="\n\n", **given):
    return case_of(read(plain, f"{cover.replace('|', joint)}\n\n{reasons}")[1], **given)


@pytest.mark.parametrize("joint", ["\n\n", "\n"])
@pytest.mark.parametrize(("cover", "expected"), COVERS)
def test_first_pages(cover, expected, joint):
    assert case(cover, joint=joint) == expected


def test_what_the_format_says_is_kept_and_the_rest_filled_in():
    cover, expected = COVERS[0]
    assert case(cover, known=Case("Oke v Tarn", date="2021-04-04")) == expected._replace(
        case_name="Oke v Tarn", date="2021-04-04"
    )


def test_a_judgment_with_no_first_page_takes_nothing_from_its_reasons():
    reasons = (
        "This is an appeal from a judgment that the Supreme Court of Ohio delivered on 3 May 2001 in Case No. 99-12. "
        "Oke v. Rao, 410 U.S. 113 (1973). We have read Tarn v Muir [2016] UKSC 11, which was decided on 2 March 2016."
    )
    assert case("", reasons) == Case()
    assert case_of([]) == Case()


def test_the_court_below_and_its_numbers_are_not_the_case_s():
    cover = "ON APPEAL FROM|THE SUPREME COURT OF BRITISH COLUMBIA|2019 BCSC 12|Case No: 4411|Heard: 4 May 2020"
    assert case(cover) == Case()


@pytest.mark.parametrize(
    ("court", "written", "date"),
    [
        ("IN THE HARBOUR COURT OF TARN", "03/04/2020", ""),
        ("IN THE HARBOUR COURT OF TARN", "23/04/2020", "2020-04-23"),
        ("IN THE HARBOUR COURT OF TARN", "04/04/2020", "2020-04-04"),
        ("IN THE SUPREME COURT OF INDIA", "03/04/2020", "2020-04-03"),
        ("IN THE SUPREME COURT OF OHIO", "03/04/2020", "2020-03-04"),
        ("IN THE SUPREME COURT OF OHIO", "February 30, 2020", ""),
    ],
)
def test_the_order_of_day_and_month_comes_from_the_court(court, written, date):
    assert case(f"{court}|Date: {written}").date == date


@pytest.mark.parametrize(
    ("cover", "field", "value"),
    [
        ("SUPREME COURT OF CANADA|Appeal Heard and Judgment Rendered: May 4, 2020|May 7, 2020", "date", "2020-05-04"),
        ("296 U.S. 46|56 S.Ct. 15|TARN CO., appellants,|v.|Ada Oke.", "case_name", "TARN CO. v. Ada Oke"),
        ("ADA OKE,|Plaintiff,|v. Civil Action No. 25-28 (JB) TARN CO.,|Defendant.", "case_name", "ADA OKE v. TARN CO."),
        ("IN THE SUPREME COURT OF INDIA|CIVIL APPEAL NO. OF 2024|[Arising out of SLP No. 89 of 2022]", "docket", ""),
        ("See Muir v. Tarn Co., 200 U. S. 31.|SUPREME COURT OF OHIO|OKE v. RAO", "case_name", "OKE v. RAO"),
        ("OKE v. ASHA|RAO, ET AL.|ON APPLICATION FOR STAY", "case_name", "OKE v. ASHA RAO, ET AL."),
        ("ADA OKE|AND OTHERS ...APPELLANTS|VERSUS|RAO ...RESPONDENT", "case_name", "ADA OKE AND OTHERS v. RAO"),
        ("2. Mina Rao|3. Asha Rao ...Petitioners|Versus|State of Goa ...Respondent", "case_name", ""),
        ("IN THE COURT OF APPEAL OF TARN|CA/Appeal No.38/2023|Case No. 384/2012|OKE v. RAO", "docket", ""),
        ("OKE v. RAO AND OTHERS CTEA 2/2022 and CTEA 2/2023", "case_name", "OKE v. RAO AND OTHERS"),
        (
            "IN THE HIGH COURT OF TARN|Criminal Appeal No. 5 of 2023|OKE v. RAO",
            "docket",
            "Criminal Appeal No. 5 of 2023",
        ),
        ("Oke v Rao [2026] NRSC 14; Civil Case 20 of 2024 (27 February 2026)", "citation", "[2026] NRSC 14"),
        ("IN THE BERMUDA COURT OF APPEAL ON APPEAL FROM THE GRAND COURT", "court", "Bermuda Court of Appeal"),
        (
            "TRIBUNAL OF TARN|In the application to stay between:|OKE Applicant|and|RAO Respondent",
            "case_name",
            "OKE v RAO",
        ),
        ("IN THE MATTER OF THE HARBOUR DUES ACT", "case_name", ""),
        ("OKE v. RAO|(Tax Case No. 10002)", "docket", ""),
        ("Substituted|Appellant|Vs.|Tarn Paper Limited|Respondent", "case_name", ""),
    ],
)
def test_what_stands_beside_a_field_stays_out_of_it(cover, field, value):
    assert getattr(case(cover), field) == value


def test_a_ban_on_publication_can_come_first():
    warning = "WARNING|" + "It is ordered that nothing which identifies the witness shall be made known to anyone.|" * 5
    assert case(warning + COVERS[4][0]) == COVERS[4][1]


def test_of_two_unlabelled_dates_neither_is_taken():
    assert case("IN THE SUPREME COURT OF OHIO|May 4, 2020|June 9, 2020").date == ""


def test_an_indian_judgment_is_dated_at_its_end():
    assert case("IN THE SUPREME COURT OF INDIA", f"{REASONS}\n\nNEW DELHI;\n\nMARCH 18, 2024.").date == "2024-03-18"


def test_a_title_counts_only_if_the_page_bears_it_out():
    cover = "Supreme Court of India|Asha Rao and others"
    assert case(cover, title="Asha Rao vs State Of Goa on 12 March, 2004")[:3] == (
        "Asha Rao vs State Of Goa",
        "Supreme Court of India",
        "2004-03-12",
    )
    assert case(cover, title="Muir v Tarn [2001] UKHL 1") == Case(court="Supreme Court of India")


@pytest.mark.parametrize("court", styles("case"))
def test_each_court_s_patterns_give_their_field(court):
    style = style_of(court)
    assert all(pattern.groups for pattern in [*style.name, *style.docket])
    assert all({"date", "day"} & set(pattern.groupindex) for pattern in [*style.date, *style.signed])


def case_in(cover, ending=""):
    return case_of(read(plain, f"{cover}\n\n{REASONS}\n\n{ending}")[1])


@pytest.mark.parametrize("division", ["FOURTH DISTRICT", "SIXTH APPELLATE DISTRICT", "EASTERN DISTRICT", "DISTRICT II"])
def test_a_courts_district_is_no_part_of_a_name(division):
    cover = f"IN THE COURT OF APPEALS OF OHIO\n{division}\n\nADA OKE, Appellee,\nv.\nTARN SCHOOL DISTRICT, Appellant."
    assert case_in(cover).case_name == "ADA OKE v. TARN SCHOOL DISTRICT"


@pytest.mark.parametrize(
    ("numbers", "docket"),
    [
        ("No. 88, Docket 97-1203", "97-1203"),
        ("Nos. 88, 89, Dockets 97-1203, 97-1204", "97-1203"),
        ("No. 88\n\nDocket No. 97-1203", "97-1203"),
        ("No. 19-1203\n\nD.C. Docket No. 1:18-cv-4", "19-1203"),
        ("No. 88", "88"),
    ],
)
def test_a_calendar_number_yields_to_the_docket(numbers, docket):
    assert case_in(f"United States Court of Appeals, Second Circuit.\n\n{numbers}").docket == docket


def test_an_order_keeps_its_suffix_and_a_docket_is_no_citation():
    assert case_in("2020 IL App (3d) 180001-U\n\nNo. 3-18-0001").citation == "2020 IL App (3d) 180001-U"
    assert case_in("SUPREME COURT OF NORTH CAROLINA\nNo. 64PA21\n\nOKE v. RAO, 573 S.W.2d 9").citation != "64 PA 21"


def test_a_tribunals_caption():
    case = case_in(
        "IN THE TENANCY AUTHORITY\n\nNELSON\n[2022] NZTTA 14\n3100200\nBETWEEN ADA OKE\nApplicant\nAND TARN LIMITED\n"
        "Respondent\nSubmissions received: 1 June 2022\nRuling: 9 June 2022"
    )
    assert (case.court, case.citation, case.date) == ("Tenancy Authority", "[2022] NZTTA 14", "2022-06-09")


@pytest.mark.parametrize(
    ("ending", "day"),
    [
        ("/s/ Ada Oke\nDate: March 3, 2021", "2021-03-03"),
        ("DATED at Suva this 3rd day of March 2021.", "2021-03-03"),
        ("The order dated 3 March 2021 stands.", ""),
        ("Hearing Date: March 3, 2021", ""),
        ("Heard: March 3, 2021", ""),
    ],
)
def test_a_date_beside_the_signature(ending, day):
    assert case_in("OKE v. RAO", ending).date == day


@pytest.mark.parametrize(
    ("cover", "court"),
    [
        ("IN THE SUPREME COURT OF GUAM ADA OKE, Plaintiff, v. TARN CO., Defendant.", "Supreme Court of Guam"),
        ("COMMONWEALTH OF THE BAHAMAS\n\nIN THE COURT OF APPEAL", "Court of Appeal, Commonwealth of the Bahamas"),
        ("UNITED NATIONS DISPUTE TRIBUNAL", "United Nations Dispute Tribunal"),
        ("ADA OKE v. COMPETITION COMMISSION", ""),
        ("Appeal from the High Court of Fiji", ""),
    ],
)
def test_a_court_that_no_file_lists(cover, court):
    assert case_in(cover).court == court


@pytest.mark.parametrize(
    ("cover", "name"),
    [
        ("(Docket No. 1315) THE PEOPLE OF TARN, Appellee, v. ADA OKE, Appellant.", "THE PEOPLE OF TARN v ADA OKE"),
        (
            "BETWEEN\n\nMINA RAO\n\n(represented by Mr Oke) Plaintiff\n\nAnd\n\nTARN LTD Defendant",
            "MINA RAO v TARN LTD",
        ),
        ("The judge had been referred to Muir v. Tarn Co., 200 U. S. 31, which he followed.", ""),
    ],
)
def test_the_model_finds_the_parties_in_a_caption_that_has_run_together(cover, name):
    story = " Ms Oke told Mina Rao what the people of Tarn had seen."
    _, sentences = read(plain, f"IN THE SUPREME COURT OF OHIO\n\n{cover}\n\n{REASONS}{story * 6}")
    assert name_from_pieces(sentences, learnt("case")) == name


@pytest.mark.parametrize(
    ("first", "second", "kept"),
    [("Mina Rao OKE", "TARN", "OKE"), ("COUR DE TARN Oke", "Rao", "Oke"), ("ABC Ferries", "Rao", "ABC Ferries")],
)
def test_a_line_in_another_case_is_no_part_of_a_name(first, second, kept):
    assert without_line_above(first, second) == kept


@pytest.mark.parametrize(
    ("printed", "name"),
    [
        ("ADA OKE ADA OKE v TARN LTD TARN LTD", "ADA OKE v TARN LTD"),
        ("Ada Oke ........ Convict v. The State ...... Opposite party", "Ada Oke v. The State"),
        ("Search | Download | Help Oke v Rao", "Oke v Rao"),
        ("Found Document:OKE v. RAO", "OKE v. RAO"),
        ("HIGH COURT OF FIJI Oke v Rao", "Oke v Rao"),
        ("25-104 Oke v. Rao", "Oke v. Rao"),
        ("Office of the Clerk Ada Oke", "Ada Oke"),
    ],
)
def test_what_is_printed_around_a_name_is_no_part_of_it(printed, name):
    assert cleaned(printed) == name


@pytest.mark.parametrize(
    "name", ["Help at Home Ltd v Rao", "Bora Bora Ferries v Oke", "Oke v Oke", "High Court Ushers Union v Rao"]
)
def test_a_name_that_only_looks_so_stays_whole(name):
    assert cleaned(name) == name


def test_a_date_in_the_words_of_no_listed_court():
    ending = "The complaint is dismissed.\n\nDelivered in public in Tarnby on 11 July 2006."
    assert case_in("OKE v. RAO", ending).date == "2006-07-11"


@pytest.mark.parametrize(
    ("cover", "ending", "day"),
    [
        ("OKE v. RAO", "The order of 27.10.2021 is set aside.\n\nDate: 06.11.2025", "2025-11-06"),
        ("OKE v. RAO", "The order of 10/27/2021 is set aside.\n\nDate: 06/11/2025", "2025-06-11"),
        ("OKE v. RAO", "Both 10/27/2021 and 27/10/2021 are given.\n\nDate: 06/11/2025", ""),
        ("OKE v. RAO", "Dated this 7th April A.D. 2026", "2026-04-07"),
        ("OKE v. RAO", "An answer is due no later than May 25, 2026.", ""),
        ("No. 1-25-2636 Filed April 7, 2026\n\nOKE v. RAO", "", "2026-04-07"),
        ("OKE v. RAO\n\n2026: March 26th, 27th.\n\nJUDGMENT", "", "2026-03-27"),
    ],
)
def test_dates_in_other_forms(cover, ending, day):
    assert case_in(cover, ending).date == day
