import errno
import gzip
import json
from zipfile import ZipFile

import openpyxl
import pytest
import rispy
from exports.made import CASE, document, rows
from exports.made_records import ABSTRACT, MOSS, records
from openpyxl.utils.escape import unescape

from rrl_cli.core.labels import JUDGMENT
from rrl_cli.exports.table import workbook
from rrl_cli.readers import read_documents

CASE_COLUMNS = ["doc_id", "case_name", "court", "date", "citation", "docket", "outcome", "outcome_text", "winner"]
RECORD_COLUMNS = ["title", "authors", "year", "journal", "doi", "pmid", "source"]
PLACE_COLUMNS = ["volume", "issue", "pages"]
ROLES = ["BACKGROUND", "OBJECTIVE", "METHODS", "RESULTS", "CONCLUSIONS", "OTHER"]
RELEASED_KEYS = ("doc_id", "source", "title", "text", "notes", "sentences")


def released(line):
    old = [{key: row[key] for key in row if key not in ("voice", "author", "citations")} for row in line["sentences"]]
    return {key: line[key] for key in RELEASED_KEYS} | {"sentences": old}


@pytest.fixture
def book(export, tmp_path):
    def run(lines):
        result = export(lines, "table", "-o", tmp_path / "sheet.XLSX")
        assert result.code == 0, result.err
        return openpyxl.load_workbook(tmp_path / "sheet.XLSX"), result.err

    return run


def test_every_record_has_a_row_with_the_text_of_each_role(table):
    (full, blank), _ = table(records({"pmid": "7"}, {"items": [], "title": "Ferns"}))
    assert list(full) == ["doc_id", *RECORD_COLUMNS, *ROLES, "note", "duplicate_of", *PLACE_COLUMNS]
    assert full["METHODS"] == "We watered 40 walls. [doubtful] Half had shade.\nWe weighed it dry."
    assert (full["authors"], full["pmid"], full["source"], full["note"]) == (MOSS["authors"], "7", "hits.ris", "")
    assert (blank["title"], blank["year"], blank["METHODS"], blank["note"]) == ("Ferns", "2021", "", "No abstract")


def test_records_that_all_lack_an_abstract_still_make_a_sheet(table):
    (row,), _ = table(records({"items": [], "meta": {"volume": "3"}, "record_id": "#12"}))
    assert list(row)[8:] == [*ROLES, "note", "duplicate_of", "record_id", "meta_volume", *PLACE_COLUMNS]
    assert (row["record_id"], row["meta_volume"]) == ("#12", "3")


def test_a_judgment_has_its_case_and_outcome_and_other_speakers_are_named(table):
    others = [("RPC", "“Costs follow.”", {"voice": "quotation"}), ("RPC", "I would dismiss.", {"opinion": "dissent"})]
    (row,), said = table([document([*CASE, *others]) | {"case_name": "Oke v Tarnby", "date": "2020-01-31"}])
    assert list(row) == [*CASE_COLUMNS, *(label.code for label in JUDGMENT)]
    assert (row["case_name"], row["date"], row["outcome"], said) == ("Oke v Tarnby", "2020-01-31", "allowed", "")
    assert row["RPC"] == "The appeal is allowed.\n[quotation] “Costs follow.”\n[dissent] I would dismiss."


def test_judgments_give_the_same_from_rows_and_from_an_earlier_release(table):
    line = document([(*CASE[0], {"voice": "editorial"}), *CASE[1:]])
    expected, _ = table([line])
    assert expected[0]["outcome_text"] == "The appeal is allowed."
    for given in (line["sentences"], [released(line)], released(line)["sentences"]):
        assert table(given) == (expected, "")


def test_a_filter_picks_text_but_costs_no_row_and_no_outcome(table):
    (case, record, _), _ = table([document(CASE), *records({}, {"items": []})], "--role", "fac")
    assert list(case) == [*CASE_COLUMNS, *RECORD_COLUMNS, "FAC", "note", "duplicate_of", *PLACE_COLUMNS]
    assert (case["outcome"], record["outcome"], record["FAC"], record["note"]) == ("allowed", "", "", "")
    assert table(rows(CASE), "--role", "FAC")[0][0]["outcome"] == "allowed"


def test_an_own_label_takes_no_other_columns_place(table):
    (row,), _ = table(records({"items": [("title", "A heading.")], "outcome": ""}))
    assert (row["title"], row["title (role)"]) == (MOSS["title"], "A heading.")


@pytest.mark.parametrize("given", [rows(ABSTRACT), [released(records({})[0])]], ids=["sentences", "released"])
def test_records_without_their_reference_say_what_to_do(table, export, given):
    (row,), said = table(given)
    assert row["RESULTS"] == "Shaded moss doubled." and "--per document --keep-empty" in said
    for options in (["ris"], ["table", "--unique"]):
        result = export(given, *options)
        assert (result.code, result.out) == (2, "") and "--per document --keep-empty" in result.err


def test_a_record_that_was_skipped_is_noticed(table):
    _, said = table(records({}, {}, {})[::2])
    assert "hits.ris/2 is not among the rows" in said and "--keep-empty" in said


def test_the_name_chooses_the_form_and_all_forms_agree(export, table, book, tmp_path):
    lines = [document(CASE), *records({}, {"items": []})]
    expected, _ = table(lines)
    export(lines, "table", "-o", tmp_path / "sheet.jsonl.gz")
    assert list(map(json.loads, gzip.decompress((tmp_path / "sheet.jsonl.gz").read_bytes()).splitlines())) == expected
    header, *body = book(lines)[0].active.values
    made = [{name: cell or "" for name, cell in zip(header, line, strict=True) if name in expected[0]} for line in body]
    assert made == [{name: cell.replace("[doubtful] ", "") for name, cell in row.items()} for row in expected]
    assert next(book(lines[:2])[0].active.values) == tuple(expected[0])  # no search: records are not the most
    for to, name in (("table", "sheet.xls"), ("table", "sheet.xlsx.gz")):
        result = export(lines, to, "-o", tmp_path / name)
        assert (result.code, (tmp_path / name).exists()) == (2, False) and "End it in" in result.err


def test_a_brief_is_word_if_its_name_says_so(export, tmp_path):
    export([document(CASE)], "brief", "-o", tmp_path / "brief.DOCX")
    assert b"The appeal is allowed." in ZipFile(tmp_path / "brief.DOCX").read("word/document.xml")


def test_the_workbooks_cells_stay_text(book, table, tmp_path):
    given = {"title": "=1+1", "authors": "#N/A", "year": "007", "journal": "_x0041_ \x00\uffff", "doi": "1-2"}
    sheet = book(records(given, {}))[0].active
    cells = [sheet[2][next(sheet.values).index(name)] for name in given]
    assert [unescape(cell.value) for cell in cells] == ["=1+1", "#N/A", "007", r"_x0041_ \x00\uffff", "1-2"]
    assert {(cell.data_type, cell.number_format) for cell in cells} == {("s", "@")}
    assert openpyxl.load_workbook(tmp_path / "sheet.XLSX", read_only=True).active.max_row == 3
    assert table(records(given))[0][0]["title"] == "'=1+1"


@pytest.mark.parametrize("text", ["{=1+1}", "https://example.invalid/", "<r><t>moss</t></r>", "<r>&</r>", " moss "])
def test_no_text_becomes_a_formula_a_link_or_markup(book, text):
    cell = book(records({"title": text}))[0].active["A2"]
    assert (cell.value, cell.data_type, cell.hyperlink) == (text, "s", None)


@pytest.mark.parametrize("word", ["moss ", "🌿", "a🌿"])
def test_text_too_long_for_a_cell_goes_on_in_the_next(book, export, word):
    text = (word * 17_000).strip()
    lines = records({"items": [("METHODS", text), ("RESULTS", "It grew.")]}, {"title": "Ferns"})
    made, said = book(lines)
    long, short = (dict(zip(next(made.active.values), line, strict=True)) for line in list(made.active.values)[1:])
    pieces = [cell for name, cell in long.items() if name.startswith("METHODS")]
    assert "".join(pieces) == text and max(len(piece.encode("utf-16-le")) for piece in pieces) <= 2 * 32_767
    assert (long["RESULTS"], short["METHODS (2)"], short["RESULTS"]) == ("It grew.", None, "Shaded moss doubled.")
    assert "further columns: METHODS" in said
    assert "write .xlsx" in export(lines, "table").err


def test_rows_too_many_for_a_sheet_go_on_in_the_next(book, monkeypatch):
    monkeypatch.setattr(workbook, "ROWS", 3)
    made, said = book(records(*[{}] * 5))
    ids = [[line[-1][-1] for line in sheet.values] for sheet in made.worksheets[:-1]]
    assert ids == [list("d12"), list("d34"), list("d5")]
    assert "take up 3" in said


def test_a_full_disk_is_an_error_and_leaves_no_workbook(export, tmp_path, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(ZipFile, "write", fail)
    result = export(records({}), "table", "-o", tmp_path / "sheet.xlsx")
    assert result.code and "No space left" in result.err and not list(tmp_path.glob("*.xlsx*"))


def test_ris_has_the_reference_the_abstract_and_a_note_of_roles(export):
    first = {"pmid": "7", "doi": "10.5555/a", "meta": {"volume": "3", "funder": "Moss Trust"}}
    one, two = rispy.loads(export(records(first, {"items": []}), "ris", "--role", "METHODS,RESULTS").out)
    assert (one["title"], one["authors"], one["volume"]) == (MOSS["title"], ["Müller, Ilse", "Oke, P."], "3")
    assert one["abstract"] == " ".join(item[1] for item in ABSTRACT)
    assert one["notes"] == [
        "METHODS: We watered 40 walls. [doubtful] Half had shade. We weighed it dry. | RESULTS: Shaded moss doubled."
        " | meta_funder: Moss Trust | doc_id: hits.ris/1"
    ]
    assert "abstract" not in two and "No abstract" in two["notes"][0] and "duplicate_of: hits.ris/1" in two["notes"][0]


def test_ris_reads_back_and_no_text_passes_for_a_tag(export, tmp_path):
    items = [("RESULTS", "Here a<b and c>d.\r\nER  - \r\nTY  - JOUR")]
    (line,) = records({"pmid": "7", "doi": "10.5555/a", "volume": "3", "issue": "1", "pages": "5-9", "items": items})
    export([line], "ris", "-o", tmp_path / "out.ris")
    (back,) = read_documents([tmp_path / "out.ris"])
    assert (back.title, back.text) == (line["title"], " ".join(items[0][1].split()))
    assert back.reference._asdict() == {key: line[key] for key in RECORD_COLUMNS[1:-1] + PLACE_COLUMNS}
    assert "RESULTS: Here a< b and c>d." in (tmp_path / "out.ris").read_text(encoding="utf-8")


def test_a_judgment_is_a_case_in_ris(export):
    (case,) = rispy.loads(export([document(CASE) | {"case_name": "Oke v Tarnby", "date": "2020-01-31"}], "ris").out)
    assert (case["type_of_reference"], case["title"], case["date"]) == ("CASE", "Oke v Tarnby", "2020/01/31")
    assert case["notes"][0].startswith("outcome: allowed | ")
