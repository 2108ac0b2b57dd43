"""An export has the format that its name says, and is never taken for an input or for rows."""

import json
import zipfile

import docx
import openpyxl
import pytest
from exports.made import CASE, document, rows, write
from exports.made_records import records

from rrl_cli.exports.shapes import Shape
from rrl_cli.readers.inputs import find_inputs
from rrl_cli.readers.own_exports import is_export

EXPORTS = [
    *(f"table -o out.{suffix}" for suffix in ("csv", "xlsx", "jsonl", "csv.gz")),
    *(f"authorities -o out.{suffix}" for suffix in ("csv", "xlsx")),
    *(f"brief -o out.{suffix}" for suffix in ("md", "docx", "txt")),
    *(f"passages --shape {shape} -o out.jsonl" for shape in Shape),
    "ris -o out.ris",
    "csv -o out.csv",
    "html -o out.html",
    "label-studio -o out.json",
    "label-studio --config -o out.xml",
]
RIS = "TY  - JOUR\r\nTI  - Ferns\r\nAB  - They grew.\r\nN1  - Seen\r\nER  - \r\n"


@pytest.fixture(autouse=True)
def inside(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("lines", [[document(CASE)], [document(CASE[:4])], records({}, {"title": "Ferns"})])
@pytest.mark.parametrize("options", EXPORTS)
def test_every_export_is_passed_over_in_a_folder(export, tmp_path, lines, options):
    assert export(lines, *options.split()).code == 0
    found = find_inputs([tmp_path])
    assert (found.inputs, found.earlier_output) == ([], [tmp_path / options.split()[-1]])


def test_they_are_known_after_an_edit_in_another_program(export, tmp_path):
    export(records({}), "table", "-o", "out.xlsx")
    export([document(CASE)], "brief", "-o", "out.docx")
    book, brief = openpyxl.load_workbook("out.xlsx"), docx.Document("out.docx")
    book.active["Z1"] = "include"
    book.save("out.xlsx")
    brief.add_paragraph("Check this.")
    brief.save("out.docx")
    assert is_export(tmp_path / "out.xlsx") and is_export(tmp_path / "out.docx")


def test_what_only_resembles_one_is_an_input(export, tmp_path):
    files = {
        "joined.ris": export(records({}), "ris").out + RIS,
        "own.csv": "doc_id,title,authors,year,journal,abstract\n1,Moss,Oke,2020,Walls,It grew.\n",
        "own.md": "# Oke v Tarnby\n\n## Facts\n\n- (a) The roof fell in.\n",
        "own.jsonl": '{"doc_id": "1", "title": "Moss", "text": "It grew."}\n',
        "broken.xlsx": "PK\x03\x04",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, newline="")
    assert [item.name for item in find_inputs([tmp_path]).inputs] == sorted(files)


def test_a_run_names_them_and_reads_one_only_if_it_is_given_by_name(rrl, export, tmp_path):
    (tmp_path / "hits.ris").write_text(RIS, newline="")
    export(records({}), "ris", "-o", "screening.ris")
    result = rrl("split", ".", "--per", "document")
    assert len(result.rows) == 1 and "that rrl wrote: screening.ris" in result.err
    result = rrl("split", "hits.ris", "screening.ris", "--per", "document")
    assert len(result.rows) == 2 and "screening.ris is rrl's own export" in result.err
    with zipfile.ZipFile("all.zip", "w") as archive:
        for name in ("hits.ris", "screening.ris"):
            archive.write(name)
    result = rrl("split", "all.zip", "--per", "document")
    assert len(result.rows) == 1 and "screening.ris: is rrl's own export" in result.err


def test_passages_among_rows_are_not_exported_again(rrl, export, tmp_path):
    write(tmp_path / "run/a.jsonl", rows(CASE))
    write(tmp_path / "run/passages.jsonl", passages := export(rows(CASE), "passages").rows)
    result = rrl("export", "run", "--to", "passages")
    assert result.rows == passages and "passages.jsonl" in result.err


@pytest.mark.parametrize(
    "options",
    [
        "csv -o a.xlsx",
        "csv -o a.TSV",
        "passages -o a.parquet",
        "passages -o a.csv.gz",
        "brief -o a.pdf",
        "brief -o a.docx.gz",
        "html -o a.docx",
        "ris -o a.bib",
        "label-studio -o a.jsonl",
        "label-studio --config -o a.json",
    ],
)
def test_a_name_that_promises_another_format_is_refused(export, tmp_path, options):
    result = export([document(CASE)], *options.split())
    assert (result.code, list(tmp_path.iterdir())) == (2, []) and "End it in" in result.err


@pytest.mark.parametrize("name", ["out", "out.txt", "out.tmp", "out.CSV", "Oke v. Tarnby"])
def test_a_name_that_promises_no_other_is_taken(export, tmp_path, name):
    assert export(rows(CASE), "csv", "-o", name).code == 0 and (tmp_path / name).exists()


def test_a_task_has_only_the_text_of_a_markdown_file(rrl, export, tmp_path):
    text = "---\nclerk: Rao\n---\n\nThe roof <!-- ask Rao --> fell in.\n\n<!-- Rao -->\n\nWe **allow** the appeal.\n"
    (tmp_path / "a.md").write_text(text)
    (line,) = rrl("split", "a.md", "--per", "document").rows
    line["sentences"] = [row | {"label": "FAC", "confidence": 0.9} for row in line["sentences"]]
    result = export([line], "label-studio")
    assert json.loads(result.out)[0]["data"]["text"] == "The roof fell in.\n\nWe allow the appeal."
    assert "Rao" not in result.out
