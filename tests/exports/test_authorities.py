"""`--to authorities`, and "Cited by" in briefs."""

import csv
import io
import json

import docx
import openpyxl
import pytest
from exports.made import CASE, MARKUP, document
from exports.made_records import records

from rrl_cli.exports.authorities import folder
from rrl_cli.readers.own_exports import is_export

OKE = "Oke v Rao [2016] UKSC 11"
NO_CASE = dict.fromkeys(["case_name", "court", "date", "citation", "docket"], "")


def judgment(doc_id, *items, **keys):
    numbered = [
        (label, text, {"paragraph_number": str(number)} | dict(*rest))
        for number, (label, text, *rest) in enumerate([CASE[1], *items, CASE[-1]], 1)
    ]
    return document(numbered, doc_id=doc_id) | NO_CASE | keys


def citing(text, doc_id="later.txt", **keys):
    return judgment(doc_id, ("ANALYSIS", text), **keys)


CITED = judgment("oke.txt", case_name="Ann Oke v Ben Rao", citation="[2016] UKSC 11", date="2016-03-01")


@pytest.fixture
def listed(export):
    def run(lines, *options):
        result = export(lines, "authorities", *options)
        assert result.code == 0, result.err
        return list(csv.DictReader(io.StringIO(result.out.removeprefix("\ufeff"), newline="")))

    return run


def test_a_row_for_each_judgment_and_authority(listed):
    later = judgment(
        "later.txt",
        ("ARG_PETITIONER", f"The tenant says that {OKE}; [2016] AC 677 decides the point."),
        ("ANALYSIS", "But Oke is distinguishable, and [2020] UKSC 7 is this case."),
        ("ANALYSIS", "I would follow Oke.", {"opinion": "dissent"}),
        case_name="Ash v Birch",
        citation="[2020] UKSC 7",
    )
    assert listed([later, CITED]) == [
        {
            "doc_id": "later.txt",
            "case_name": "Ash v Birch",
            "authority": "Oke v Rao",
            "citation": "[2016] UKSC 11",
            "parallel_citations": "[2016] AC 677",
            "kind": "case",
            "times_cited": "3",
            "places": "¶2; ¶3; ¶4",
            "whose_words": "party; court; dissent",
            "treatment": "distinguished",
            "sentence": "But Oke is distinguishable, and [2020] UKSC 7 is this case.",
            "sentence_place": "¶3",
            "cited_doc_id": "oke.txt",
            "matched_by": "citation",
        }
    ]


@pytest.mark.parametrize(
    ("item", "whose"),
    [
        (("PRE_RELIED", f"See {OKE}."), "court"),
        (("ARG_RESPONDENT", f"{OKE} is distinguishable."), "party"),
        (("ANALYSIS", f"Counsel for the tenant relied on {OKE}."), "party"),
        (("RLC", f"{OKE} is distinguishable."), "lower court"),
        (("RATIO", f"We follow {OKE}.", {"voice": "quotation"}), "quotation"),
        (("RATIO", f"We follow {OKE}.", {"voice": "editorial"}), "editorial"),
        (("RATIO", f"I follow {OKE}.", {"opinion": "concurrence"}), "concurrence"),
        (("RATIO", f"I dissent, and I follow {OKE}."), "unknown"),
        (("RATIO", f"I would overrule {OKE}."), "court"),
    ],
)
def test_only_the_courts_own_statement_is_a_treatment(listed, item, whose):
    (row,) = listed([judgment("a.txt", item)])
    assert (row["whose_words"], row["treatment"]) == (whose, "")


def test_the_gravest_treatment_is_given_and_that_case_is_the_one_before(listed):
    said = [f"We follow {OKE} on costs.", "We overrule Oke on rent.", "See Ash v Birch.", "That case is inapposite."]
    found = listed([judgment("a.txt", *(("ANALYSIS", text) for text in said))])
    assert [(row["treatment"], row["sentence"]) for row in found] == [
        ("overruled", said[1]),
        ("distinguished", said[3]),
    ]


def test_a_bare_name_is_the_case_if_the_court_treats_it_as_one(listed):
    said = [f"See {OKE}.", "Oke was the tenant there.", "We find Oke distinguishable."]
    (row,) = listed([judgment("a.txt", *(("ANALYSIS", text) for text in said))])
    assert (row["places"], row["treatment"]) == ("¶2; ¶4", "distinguished")


def test_a_case_in_the_headnote_is_not_taken_for_the_judgment_itself(listed):
    items = [("PREAMBLE", "The court below was bound by In re Estate of Oke, 9 N.E.3d 2."), *CASE[1:]]
    for name in ("In re Estate of Rao", ""):
        assert len(listed([document(items) | NO_CASE | {"case_name": name}])) == 1


@pytest.mark.parametrize("other", ["It is time to overrule Oke.", "But Oke was overruled last year."])
def test_a_case_whose_overruling_is_spoken_of_is_not_followed(listed, other):
    (row,) = listed([judgment("a.txt", ("RATIO", f"We agree with the reasoning in {OKE}."), ("RATIO", other))])
    assert row["treatment"] == ""


def test_footnotes_count(listed):
    line = citing("It was so in Oke v Rao.")
    line |= {
        "notes": ["1 [2016] UKSC 11.", "2 See 42 U.S.C. § 1983."],
        "note_offsets": [line["sentences"][1]["end"], -1],
    }
    assert [(row["authority"], row["citation"], row["times_cited"], row["places"]) for row in listed([line])] == [
        ("Oke v Rao", "[2016] UKSC 11", "1", "¶2; ¶2, n.1"),
        ("", "42 U.S.C. § 1983", "1", "n.2"),
    ]


def test_its_own_name_and_numbers_are_no_authority(listed):
    items = [("PREAMBLE", "Ash v Birch [2020] UKSC 7; [2021] AC 1"), ("PREAMBLE", "On appeal from [2019] EWCA Civ 3")]
    items += [CASE[1], ("NONE", "ASH v. BIRCH"), ("NONE", "Reported at [2020] 1 WLR 9."), ("NONE", "Cite as: 9 F.3d 2")]
    line = document(items) | NO_CASE | {"case_name": "Ash v Birch", "citation": "[2020] UKSC 7"}
    found = listed([line, citing("See [2021] AC 1.")])
    assert [(row["citation"], row["cited_doc_id"]) for row in found] == [
        ("[2019] EWCA Civ 3", ""),
        ("[2021] AC 1", "case.txt"),
    ]


SUPREME = {"court": "Supreme Court of the United States", "date": "2019-06-01"}


@pytest.mark.parametrize(
    ("text", "case", "by"),
    [
        ("See [2019] EWHC 12.", {"citation": "[2019] EWHC 12 (Ch)"}, "citation"),
        ("See Oke, 410 U. S. 113.", {"citation": "410 U.S. 113"}, "citation"),
        ("See Tarn, C‑590/22, EU:C:2024:536.", {"docket": "C-590/22"}, "citation"),
        ("Oke v Rao [2016] AC 677", {"case_name": "ANN OKE v BEN RAO", "date": "2016-03-01"}, "name and year"),
        ("United States v. Oke, 588 U.S. 1 (2019)", {"case_name": "United States v. Oke", **SUPREME}, "name and year"),
        (
            "State v. Oke, No. 19-4012 (Tarn. App.)",
            {"case_name": "State v. Oke", "docket": "19-4012"},
            "name and docket",
        ),
        ("Oke v. Rao, 900 F.3d 1 (9th Cir. 2019)", {"case_name": "Oke v. Rao", **SUPREME}, ""),
        ("State v. Oke, 9 P.3d 1 (2019)", {"case_name": "State v. Oke", "date": "2019-06-01"}, ""),
        ("Oke v Rao [2016] EWCA Civ 1", {"case_name": "Oke v Rao", "citation": "[2016] UKSC 11"}, ""),
        ("Oke v Rao [2014] AC 1", {"case_name": "Oke v Rao", "date": "2016-03-01"}, ""),
        ("Oke v Rao [2024] AC 1", {"case_name": "Oke v Rao", "date": "2024-12-01"}, ""),
        ("Oke Ferries v Rao [2016] AC 1", {"case_name": "Oke Bakery v Rao", "date": "2016-03-01"}, ""),
    ],
)
def test_which_judgment_of_the_folder_is_meant(listed, text, case, by):
    (row,) = listed([citing(text, date="2024-06-01"), judgment("cited.txt", **case)])
    assert (row["cited_doc_id"], row["matched_by"]) == ("cited.txt" if by else "", by)


def test_a_parallel_citation_in_one_judgment_matches_it_in_another(listed):
    found = listed([citing("See [2017] AC 677."), citing(f"See {OKE}, [2017] AC 677.", "b.txt"), CITED])
    assert [row["cited_doc_id"] for row in found] == ["oke.txt", "oke.txt"]


def test_a_name_that_two_judgments_have_matches_neither(listed):
    twins = [judgment(f"{day}.txt", case_name="Oke v Rao", date=f"2016-03-0{day}") for day in (1, 2)]
    assert listed([citing("See Oke v Rao [2016] AC 677."), *twins])[0]["cited_doc_id"] == ""


def test_no_pairs_are_compared(listed, monkeypatch):
    compared, differs = [], folder._differs
    monkeypatch.setattr(folder, "_differs", lambda *pair: compared.append(pair) or differs(*pair))
    found = listed([CITED] * 40 + [citing(f"See {OKE}.", f"{n}.txt") for n in range(40)])
    assert len(found) == len(compared) == 40


def test_filters_pick_the_sentences_and_leave_the_folder_whole(listed):
    line = judgment("a.txt", ("ARG_PETITIONER", f"He cites {OKE}."), ("RATIO", "We follow Oke. See Elm v Fir."))
    (row,) = listed([line, CITED], "--role", "ARG_PETITIONER")
    assert (row["places"], row["treatment"], row["cited_doc_id"]) == ("¶2", "", "oke.txt")


def test_each_form_holds_the_same_and_text_stays_text(export, listed, tmp_path):
    lines = [citing(f"=1+1 {MARKUP} in {OKE}."), CITED]
    for name in ("a.xlsx", "a.jsonl"):
        assert export(lines, "authorities", "-o", tmp_path / name).code == 0
    (row,), record = listed(lines), json.loads((tmp_path / "a.jsonl").read_text())
    header, cells = openpyxl.load_workbook(tmp_path / "a.xlsx").active.rows
    assert [cell.value for cell in header] == list(row) == list(record)
    assert row["sentence"].startswith("'=1+1") and "\x1b" not in row["sentence"]
    assert record["times_cited"] == cells[6].value == 1 and "f" not in {cell.data_type for cell in cells}
    assert export(lines, "authorities", "-o", tmp_path / "a.md").code == 2


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx", "a.jsonl", "a.jsonl.gz"])
@pytest.mark.parametrize("first", [CITED, citing(f"See {OKE}.", 'the "first".txt')])
def test_it_replaces_itself_and_is_known_as_an_export(export, tmp_path, name, first):
    for lines in ([first], [citing(f"See {OKE}.")]):
        assert export(lines, "authorities", "-o", tmp_path / name).code == 0
    assert is_export(tmp_path / name)


def test_abstracts_have_none(export):
    result = export(records({}), "authorities")
    assert (result.code, result.out.count("\n")) == (0, 1) and "no judgment" in result.err


def test_a_brief_lists_the_judgments_that_cite_it(export, tmp_path):
    lines = [
        *records({}),
        citing(f"See {OKE}.", "a.txt"),
        CITED,
        citing(f"We overrule {OKE}.", "b.txt", case_name="Ash v Birch", citation="[2020] UKSC 7"),
        judgment("c.txt", ("RATIO", f"I would follow {OKE}.", {"opinion": "dissent"})),
    ]
    briefs = export(lines, "brief").out.split("\n# ")
    assert ["Cited by" in brief for brief in briefs] == [False, False, True, False, False]
    assert briefs[2].split("## Cited by\n\n")[1].replace("\\", "").splitlines() == [
        "- (its ¶2) Ash v Birch [2020] UKSC 7: overruled",
        "- (its ¶2) a.txt",
        "- (its ¶2) c.txt: in a dissent",
    ]
    export(lines, "brief", "-o", tmp_path / "a.docx")
    assert "Cited by" in [paragraph.text for paragraph in docx.Document(tmp_path / "a.docx").paragraphs]


def test_a_brief_that_is_cited_often_keeps_to_its_length_and_says_how_often(export):
    lines = [CITED, *(citing(f"See {OKE}.", f"{n}.txt") for n in range(60))]
    brief = export(lines, "brief", "--max-words", "100").out.split("\n# ")[0]
    assert len(brief.split()) <= 100 and " of 60)" in brief


def test_a_brief_gives_a_treatment_and_never_a_role(export):
    items = [
        ("ARG_RESPONDENT", f"He cites {OKE}."),
        ("PRE_RELIED", "We overrule Oke."),
        ("PRE_RELIED", "See 1 U.S. 2."),
    ]
    brief = export([judgment("a.txt", *items)], "brief").out
    assert brief.split("## Cited\n\n")[1].replace("\\", "").splitlines() == [
        "- (¶2, by a party; ¶3) Oke v Rao [2016] UKSC 11: overruled (¶3)",
        "- (¶4) 1 U.S. 2",
    ]


def test_a_list_of_authorities_that_is_cut_says_so(export):
    line = citing("See " + "; ".join(f"{volume} U.S. 2" for volume in range(1, 201)))
    heading, _, lines = export([line], "brief").out.partition("## Cited ")[2].partition("\n\n")
    assert heading == f"({len(lines.splitlines())} of 200)"
