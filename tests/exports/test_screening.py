"""Screening in the workbook, and what becomes of the decisions."""

import csv
import json
import shutil
import subprocess

import openpyxl
import pytest
import rispy
from exports.made import CASE, document, write
from exports.made_records import ABSTRACT, MOSS, records

from rrl_cli.exports.table import workbook
from rrl_cli.pipeline.replacing import Contents, hash_of, remember
from rrl_cli.readers.own_exports import is_export

ROLES = ["BACKGROUND", "OBJECTIVE", "METHODS", "RESULTS", "CONCLUSIONS", "OTHER"]


def study(name, **fields):
    items = [("RESULTS", f"{name} grew {name}ly on {name}ish walls and {name}y roofs.")]
    return {"title": f"The growth of {name}", "doi": f"10.5555/{name}", "items": items} | fields


FERN, IVY, VINE = map(study, ("fern", "ivy", "vine"))


@pytest.fixture(autouse=True)
def inside(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def sheet(export):
    """Exports these records to a workbook, and returns what was said."""

    def run(studies, *options, name="s.xlsx"):
        result = export(records(*studies), "table", "-", "-o", name, *options)
        assert result.code == 0, result.err
        return result.err

    return run


def screen(*rows, name="s.xlsx"):
    """Types into the rows from the top: a decision, or cells by their columns. An unknown column is added."""
    book = openpyxl.load_workbook(name)
    for number, cells in enumerate(rows, 2):
        for column, text in (cells if isinstance(cells, dict) else {"decision": cells}).items():
            header = [cell.value for cell in book.active[1]]
            place = header.index(column) + 1 if column in header else len(header) + 1
            book.active.cell(1, place, column)
            book.active.cell(number, place).value = text
    book.save(name)


def column(*names, name="s.xlsx", tab="Documents"):
    header, *lines = openpyxl.load_workbook(name)[tab].values
    cells = [tuple(line[header.index(own)] for own in names) for line in lines]
    return cells if len(names) > 1 else [cell for (cell,) in cells]


def counts(name="s.xlsx"):
    return dict(openpyxl.load_workbook(name, data_only=True)["PRISMA"].values)


def test_the_sheet_is_laid_out_for_a_reviewer(sheet):
    sheet([{"doi": "10.5555/a<1>#b"}, {"title": "Ferns", "pmid": "7", "items": []}])
    book = openpyxl.load_workbook("s.xlsx", rich_text=True)
    own = book.active
    header = [cell.value for cell in own[1]]
    assert header[:12] == ["title", "decision", "reason", "notes", *ROLES, "abstract", "doi"]
    assert (book.sheetnames, own.freeze_panes, own.auto_filter.ref) == (["Documents", "PRISMA"], "C2", "A1:W3")
    rules = {str(rule.sqref): rule for rule in own.data_validations.dataValidation}
    assert (rules["B2:B3"].formula1, rules["B2:B3"].showErrorMessage) == ('"include,exclude,maybe"', True)
    offered = book["PRISMA"][rules["C2:C3"].formula1.partition("!")[2].replace("$", "")]
    assert [cell.value for (cell,) in offered][:2] == ["duplicate", "wrong population"]
    assert not rules["C2:C3"].showErrorMessage
    assert str(own["G2"].value) == "We watered 40 walls. Half had shade.\nWe weighed it dry."
    assert [run.text for run in own["G2"].value if hasattr(run, "font") and run.font.i] == ["Half had shade."]
    assert own.row_dimensions[2].height >= 45  # METHODS takes three lines
    assert own["K2"].value == " ".join(item[1] for item in ABSTRACT)
    assert (own["L2"].value, own["L2"].hyperlink.target) == ("10.5555/a<1>#b", "https://doi.org/10.5555/a%3C1%3E%23b")
    assert own.cell(3, header.index("pmid") + 1).hyperlink.target == "https://pubmed.ncbi.nlm.nih.gov/7/"


def test_doubt_keeps_its_words_when_text_is_escaped_or_cut(sheet):
    doubted = "<b>\x1b & " + "moss " * 7000 + "end."
    items = [("METHODS", "Sure."), ("METHODS", doubted, {"review": True}), ("RESULTS", "Odd.", {"review": True})]
    sheet([{"items": items}])
    first, rest, whole = openpyxl.load_workbook("s.xlsx", rich_text=True).active["G2:I2"][0]
    assert first.value[1].font.i and rest.font.i and whole.font.i and not first.font.i
    assert first.value[1].text + rest.value == doubted.replace("\x1b", r"\x1b")


def test_links_stop_where_excel_would_refuse_them(sheet, monkeypatch):
    monkeypatch.setattr(workbook, "LINKS", 1)
    sheet([study("x", doi="10.5555/" + "x" * 3000), FERN, IVY])
    cells = openpyxl.load_workbook("s.xlsx").active["L"][1:]
    assert [(cell.value[:11], bool(cell.hyperlink)) for cell in cells] == [
        ("10.5555/xxx", False),
        ("10.5555/fer", True),
        ("10.5555/ivy", False),
    ]


def test_decisions_follow_their_records_when_the_search_is_run_again(sheet, tmp_path):
    sheet([FERN, IVY, {"title": "Editorial", "items": []}])
    screen(
        {"decision": "Included", "Second reader": "yes"},
        {"decision": "exclude", "reason": "<18 years"},
        {"notes": "Ask"},
    )
    said = sheet(
        [VINE, {"title": "Editorial", "items": []}, IVY, FERN | {"title": "THE GROWTH OF FERN.", "year": "2022"}]
    )
    expected = [
        (None, None, None, None),
        (None, None, "Ask", None),
        ("exclude", "<18 years", None, None),
        ("include", None, None, "yes"),
    ]
    assert column("decision", "reason", "notes", "Second reader") == expected
    assert "1 include, 1 exclude, 0 maybe" in said and len(list(tmp_path.glob("s.xlsx-*.bak"))) == 1


def test_a_decision_whose_record_has_gone_is_kept_until_it_is_back(sheet):
    sheet([FERN, IVY])
    screen("include", {"decision": "exclude", "reason": "a vine"})
    for _ in range(2):
        assert "The growth of fern" in sheet([VINE, IVY])
        assert column("decision") == [None, "exclude"]
        assert column("title", "decision", tab="Unmatched") == [("The growth of fern", "include")]
    book = openpyxl.load_workbook("s.xlsx")
    book["Unmatched"].sheet_state = "hidden"
    book.save("s.xlsx")
    sheet([IVY, FERN])
    assert column("decision") == ["exclude", "include"] and "Unmatched" not in openpyxl.load_workbook("s.xlsx")


def test_rows_may_be_sorted_and_columns_moved(sheet, tmp_path):
    sheet([FERN, IVY])
    screen("include", "maybe")
    book = openpyxl.load_workbook("s.xlsx")
    book.active.move_range("A2:W2", rows=3)
    book.active.insert_cols(1)
    book.active["A1"], book.active["A3"] = "rank", 1
    book.save("s.xlsx")
    assert is_export(tmp_path / "s.xlsx")
    sheet([FERN, IVY])
    assert column("decision", "rank") == [("include", None), ("maybe", "1")]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ([None, "include"], "include"),
        (["include", {"decision": "exclude", "reason": "Duplicate"}], "include"),
        ([{"decision": "exclude", "reason": "duplicate"}, "include"], "include"),
        ([None, "exclude"], None),
        ([{"decision": "exclude", "reason": "duplicate"}, None], None),
        ([None, {"decision": "exclude", "reason": "in mice"}], "exclude"),
        (["exclude", "include"], "maybe"),
    ],
)
def test_the_copies_of_a_record_give_it_one_decision(sheet, typed, expected):
    sheet([FERN, FERN])
    screen(*typed)
    before = [decision and decision.lower() for decision in column("decision")]
    sheet([FERN, FERN])
    assert column("decision") == before
    sheet([FERN, FERN], "--unique")
    assert column("decision") == [expected]


def test_a_record_that_was_excluded_as_a_doubtful_duplicate_stays_so(sheet):
    studies = [{"volume": "1"}, {"volume": "2", "doi": "10.5555/b"}, {"volume": "2", "doi": "10.5555/b"}]
    sheet(studies)
    screen("include", {"decision": "exclude", "reason": "duplicate"})
    for _ in range(2):
        sheet(studies, "--unique")
        assert column("decision") == ["include", "exclude"]
    assert [counts()[name] for name in ("Duplicate records removed", "Records screened", "Records excluded")] == [
        2,
        1,
        0,
    ]


def test_two_reviewers_sheets_are_merged_and_a_later_decision_replaces_a_carried_one(sheet):
    for name, second in (("a.xlsx", "include"), ("b.xlsx", "exclude")):
        sheet([FERN, IVY], name=name)
        screen({"decision": "include", "notes": name}, second, name=name)
    for _ in range(2):
        assert "hits.ris/2 differ" in sheet([FERN, IVY], "a.xlsx", "b.xlsx")
        assert column("decision", "notes") == [
            ("include", "a.xlsx\nb.xlsx"),
            ("maybe", "Decisions differ: include, exclude"),
        ]
    screen({}, "exclude", name="a.xlsx")
    sheet([FERN, IVY], "a.xlsx", "b.xlsx")
    assert column("decision") == ["include", "exclude"]
    screen("exclude")
    sheet([FERN, IVY], "a.xlsx")
    assert column("decision") == ["maybe", "exclude"]


def test_a_colleagues_sheet_never_replaces_a_decision_typed_here_and_a_settled_difference_stays_settled(sheet):
    for name, decision in (("s.xlsx", "include"), ("b.xlsx", "exclude")):
        sheet([FERN], name=name)
        screen(decision, name=name)
    sheet([FERN])
    assert "differ" in sheet([FERN], "b.xlsx") and column("decision") == ["maybe"]
    screen("include")
    for _ in range(2):
        assert "differ" not in sheet([FERN], "b.xlsx") and column("decision") == ["include"]


@pytest.mark.parametrize("excluded", [0, 1])
def test_a_duplicate_is_undecided_again_when_the_record_that_it_repeated_is_gone(sheet, excluded):
    studies = [{"volume": "1"}, {"volume": "2", "doi": "10.5555/b"}]
    sheet(studies)
    screen(*({"decision": "exclude", "reason": "duplicate"} if own == excluded else "include" for own in (0, 1)))
    assert "1 row excluded only as a copy" in sheet([studies[excluded]])
    assert (column("decision"), counts()["Not yet decided"]) == ([None], 1)


@pytest.mark.parametrize("correction", [{"year": "1999"}, {"title": "The growth of fern: a trial on walls"}], ids=str)
def test_a_corrected_field_does_not_part_a_record_from_its_decision(sheet, correction):
    sheet([FERN, IVY])
    screen({"decision": "include"} | correction)
    sheet([FERN, IVY])
    assert column("decision") == ["include", None]


def test_a_reviewers_column_may_have_the_name_of_a_judgments(sheet, rrl):
    sheet([FERN])
    screen({"decision": "include", "outcome": "mixed", "date": "May"})
    sheet([FERN])
    assert (column("outcome", "date"), counts()["Records screened"]) == ([("mixed", "May")], 1)
    (fern,) = rispy.loads(rrl("export", "s.xlsx", "--to", "ris").out)
    assert (fern["type_of_reference"], fern["doi"], fern["notes"][0].count("mixed")) == ("JOUR", "10.5555/fern", 1)


def test_a_column_of_decisions_may_be_headed_in_capitals(sheet, tmp_path):
    sheet([FERN], name="t.csv")
    header, row = (tmp_path / "t.csv").read_text("utf-8").splitlines()
    (tmp_path / "t.csv").write_text(f"{header},Decision\n{row},include\n", "utf-8")
    sheet([FERN], "t.csv")
    assert column("decision") == ["include"]


def test_a_mistyped_decision_is_kept_and_named(sheet):
    sheet([FERN])
    screen("inclde")
    assert "“inclde”" in sheet([FERN])
    assert (column("decision"), counts()["Not yet decided"]) == (["inclde"], 1)


def screened_search(sheet):
    studies = [FERN, IVY, VINE, FERN, study("moss"), study("yew"), study("oak")]
    sheet(studies)
    excluded = ({"decision": "exclude", "reason": reason} for reason in ("<18 *", "Wrong design", None))
    screen("include", "maybe", next(excluded), "include", *excluded)
    sheet(studies)


PRISMA = {
    "Records identified": 7,
    "hits.ris": 7,
    "Duplicate records removed": 1,
    "Records to screen": 6,
    "Records screened": 5,
    "Not yet decided": 1,
    "Records excluded": 3,
    "wrong design": 1,
    "<18 *": 1,
    "another reason, or none": 1,
    "Reports sought for retrieval": 2,
    "maybe": 1,
    "Decisions on copies (grey titles), which are not counted": 1,
}


def test_the_second_sheet_has_the_prisma_counts(sheet):
    screened_search(sheet)
    assert PRISMA.items() <= counts().items()


@pytest.mark.consumers
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_calculates_the_counts_and_saves_a_sheet_that_reads_back(sheet, tmp_path):
    screened_search(sheet)
    screen(*[{}] * 6, "include")  # saving drops the values of the formulas
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(
        ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "saved", "s.xlsx"], check=True
    )
    later = {"Records screened": 6, "Not yet decided": 0, "Reports sought for retrieval": 3}
    assert (PRISMA | later).items() <= counts("saved/s.xlsx").items()
    sheet([study("oak"), IVY], name="saved/s.xlsx")
    assert column("decision", name="saved/s.xlsx") == ["include", "maybe"]


def test_the_counts_say_when_records_are_missing_and_leave_out_judgments(rrl, tmp_path):
    path = write(tmp_path / "all.jsonl", [*records(FERN, IVY, VINE)[::2], document(CASE)])
    remember(hash_of(path), Contents(True, {"broken.ris": ""}))
    rrl("export", path, "--to", "table", "-o", "s.xlsx")
    screen(None, None, "include")
    rrl("export", path, "--to", "table", "-o", "s.xlsx")
    first, second, *_ = counts()
    assert "broken.ris" in first and "hits.ris/2 is not among the rows" in second
    assert (column("decision")[2], counts()["Records identified"], counts()["Records screened"]) == ("include", 2, 0)


@pytest.mark.parametrize("inputs", [["s.xlsx"], ["-", "s.xlsx"]], ids=["alone", "with rows"])
def test_ris_carries_the_decisions(sheet, export, tmp_path, inputs):
    studies = [FERN, IVY | {"items": [("RESULTS", "ivy " * 9000 + "end.")]}, VINE]
    sheet(studies)
    screen({"decision": "include", "notes": "Get it\nER  - "}, {"decision": "exclude", "reason": "in mice"})
    fern, ivy, vine = rispy.loads(export(records(*studies), "ris", *inputs).out)
    assert (fern["keywords"], ivy["keywords"]) == (["decision: include"], ["decision: exclude", "reason: in mice"])
    assert fern["notes"] == [
        f"decision: include | notes: Get it ER  - | RESULTS: {fern['abstract']} | doc_id: hits.ris/1"
    ]
    assert (fern["doi"], "; ".join(fern["authors"]), "keywords" in vine) == ("10.5555/fern", MOSS["authors"], False)
    assert ivy["abstract"] == "ivy " * 9000 + "end."
    export(records(*studies), "ris", *inputs, "--decision", "Include,undecided", "-o", "kept.ris")
    assert [own["doi"] for own in rispy.load(tmp_path / "kept.ris")] == ["10.5555/fern", "10.5555/vine"]
    assert "No record has" in export(records(*studies), "ris", *inputs, "--decision", "maybe").err


def test_csv_and_jsonl_get_the_decisions_after_their_own_columns_and_csv_gives_them_back(sheet, table, tmp_path):
    (plain,), _ = table(records(FERN))
    sheet([FERN])
    screen({"decision": "exclude", "reason": "- too old"})
    for name in ("t.jsonl", "t.csv"):
        sheet([FERN], "s.xlsx", name=name)
    row = json.loads((tmp_path / "t.jsonl").read_bytes())
    assert list(row.items()) == [*plain.items(), ("decision", "exclude"), ("reason", "- too old"), ("notes", "")]
    with (tmp_path / "saved.csv").open("w", newline="", encoding="cp1252") as stream:
        csv.writer(stream, delimiter=";").writerows(openpyxl.load_workbook("s.xlsx").active.values)
    for name in ("t.csv", "saved.csv"):
        sheet([IVY, FERN], name, name=f"{name}.xlsx")
        assert column("reason", name=f"{name}.xlsx") == [None, "- too old"]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("table s.xlsx", "name its rows too"),
        ("ris s.xlsx --unique", "name its rows too"),
        ("ris s.xlsx --role RESULTS", "name its rows too"),
        ("html - s.xlsx", "goes with --to table or ris"),
        ("ris --decision include", "needs the sheet"),
        ("ris s.xlsx --decision yes", "none of"),
        ("table - s.xlsx --decision include", "goes with --to ris"),
        ("ris - other.csv", "not a screening sheet"),
        ("html other.csv", "`rrl label` first"),
        ("ris gone.xlsx", "cannot be read"),
        ("ris - s.ods", "Save it as .xlsx"),
        ("table - cut.xlsx -o s.xlsx", "damaged"),
    ],
)
def test_a_wrong_request_says_what_to_do_and_changes_nothing(sheet, export, tmp_path, options, said):
    sheet([FERN])
    before = (tmp_path / "s.xlsx").read_bytes()
    (tmp_path / "cut.xlsx").write_bytes(before[:2000])
    (tmp_path / "other.csv").write_text("title,abstract\nMoss,It grew.\n")
    result = export(records(FERN), *options.split())
    assert (result.code, result.out, (tmp_path / "s.xlsx").read_bytes()) == (2, "", before) and said in result.err
