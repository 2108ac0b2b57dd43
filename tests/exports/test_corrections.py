"""Corrections that a person makes in the table of judgments."""

import csv
import json

import openpyxl
import pytest
from exports.made import CASE, document

from rrl_cli.readers.own_exports import is_export

CAPTION = [("PREAMBLE", line) for line in ("ADA OKE, Appellant,", "v.", "TARN CO., Appellee.", "Decided: May 3, 2024")]
LINES = [document(CAPTION + CASE[1:]), document(CASE, doc_id="=next.txt")]


def edited(export, path, **cells):
    """Writes the table, and changes these cells of its first row."""
    assert export(LINES, "table", "-o", path).code == 0
    if path.suffix == ".xlsx":
        book = openpyxl.load_workbook(path)
        header = [cell.value for cell in book.active[1]]
        for name, value in cells.items():
            book.active.cell(2, header.index(name) + 1).value = value
        book.save(path)
    elif path.suffix == ".jsonl":
        first, second = map(json.loads, path.read_text().splitlines())
        path.write_text(f"{json.dumps(first | cells)}\n{json.dumps(second)}\n")
    else:
        with path.open(encoding="utf-8-sig", newline="") as file:
            first, second = csv.DictReader(file)
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(first))
            writer.writeheader()
            writer.writerows([first | cells, second])
    return path


@pytest.mark.parametrize("name", ["t.csv", "t.xlsx", "t.jsonl"])
def test_the_briefs_use_what_was_corrected_and_nothing_else_changes(export, tmp_path, name):
    plain = export(LINES, "brief").out
    assert export(LINES, "brief", "--corrections", edited(export, tmp_path / f"same-{name}")).out == plain
    table = edited(export, tmp_path / name, court="Harbour Court", date="2024-05-04", outcome="Dismissed")
    result = export(LINES, "brief", "--corrections", table)
    first, second = result.out.split("\n# ")
    assert "**Case:** Harbour Court; 2024-05-04\n\n**Outcome:** dismissed (corrected)" in first
    assert "**Winner:** ADA OKE" not in first
    assert "doubtful) The appeal is allowed." in first
    assert (second, result.err) == (plain.split("\n# ")[1], "")
    (tmp_path / "b.md").write_text(result.out)
    assert is_export(tmp_path / "b.md")


def test_a_table_that_is_written_again_keeps_its_corrections(export, tmp_path):
    table = edited(export, tmp_path / "t.csv", case_name="Oke v Tarn", winner="Oke", date="")
    assert export(LINES, "table", "--corrections", table, "-o", table).code == 0
    brief = export(LINES, "brief", "--corrections", table).out
    assert brief.startswith("# Oke v Tarn\n\n**Outcome:** allowed")
    assert "**Winner:** Oke\n" in brief


@pytest.mark.parametrize("rewritten", ["03/05/2024", "5/3/24", "3-May-24", "2024-05-03 00:00:00"])
def test_a_date_that_excel_has_rewritten_is_no_correction(export, tmp_path, rewritten):
    table = edited(export, tmp_path / "t.csv", date=rewritten)
    assert "**Case:** 2024-05-03" in export(LINES, "brief", "--corrections", table).out


@pytest.mark.parametrize(
    ("cell", "other", "day"),
    [
        ("05/03/2024", "31/01/2020", "2024-03-05"),
        ("05/03/2024", "1/31/20", "2024-05-03"),
        ("4 June 2024", "", "2024-06-04"),
    ],
)
def test_a_corrected_date_is_read_in_the_order_that_the_other_rows_show(export, tmp_path, cell, other, day):
    (tmp_path / "t.csv").write_text(f"doc_id,date\n{LINES[0]['doc_id']},{cell}\ngone.txt,{other}\n")
    assert f"**Case:** {day}" in export(LINES, "brief", "--corrections", tmp_path / "t.csv").out


def test_a_character_that_a_plain_csv_cannot_hold_is_no_correction(export, tmp_path):
    lines = [document([*CAPTION, ("RPC", "The appeal of Dvořák is allowed.")])]
    (tmp_path / "t.csv").write_bytes(export(lines, "table").out.lstrip("\ufeff").encode("cp1252", "replace"))
    assert export(lines, "brief", "--corrections", tmp_path / "t.csv").out == export(lines, "brief").out


@pytest.mark.parametrize(
    ("cells", "word"),
    [
        ({"outcome": "won"}, "Write one of"),
        ({"date": "04/06/2024"}, "2024-05-31"),
        ({"date": "2024-02-30"}, "2024-05-31"),
        ({"doc_id": "=next.txt"}, "two rows"),
    ],
)
def test_a_cell_that_cannot_be_used_is_refused(export, tmp_path, cells, word):
    result = export(LINES, "brief", "--corrections", edited(export, tmp_path / "t.csv", **cells))
    assert result.code and word in " ".join(result.err.split())


def test_a_row_of_no_document_is_reported(export, tmp_path):
    result = export(LINES, "brief", "--corrections", edited(export, tmp_path / "t.csv", doc_id="gone.txt"))
    assert (result.code, "gone.txt" in result.err) == (0, True)


@pytest.mark.parametrize("name", ["t.csv", "t.xlsx", "t.jsonl", "t.ods", "missing.csv"])
def test_a_file_that_is_no_table_is_refused(export, tmp_path, name):
    if name != "missing.csv":
        (tmp_path / name).write_text("a,b\n1,2\n")
    result = export(LINES, "brief", "--corrections", tmp_path / name)
    assert (bool(result.code), result.out, name in "".join(result.err.split())) == (True, "", True)
