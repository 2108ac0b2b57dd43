import codecs
import csv
import gzip
import io
import json

import pytest
from openpyxl import Workbook

from rrl_cli.core.errors import InputError
from rrl_cli.readers import ReadOptions, read_documents

AIM, RESULT = "We weighed the café’s moss, twice.", "It was 5% “heavier” than CO2."
ABSTRACT = f"AIM: {AIM} RESULTS: {RESULT}"
ROWS = [["Title", "Year", "DOI", "Abstract"], ["No text", 2019, "", ""], ["Moss", 2020, "10.1/moss", ABSTRACT]]


def delimited(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()


EXPORTS = {
    "a.csv": delimited(ROWS),
    "semicolons.csv": delimited([["My export"], [], *ROWS[:2], ["", "", "", ""], ROWS[2]], ";"),
    "capitals.tsv": delimited([[name.upper() for name in ROWS[0]], *ROWS[1:]], "\t"),
    "savedrecs.txt": f'PT\tTI\tPY\tDI\tAB\nJ\t"No" text\t2019\t\t\t\nJ\tMoss\t2020\t10.1/moss\t{ABSTRACT}\t\n',
    "tagged.ciw": (
        "FN Invented Index\nVR 1.0\nPT J\nTI No text\nER\n\n"
        f"PT J\nTI Moss\nAB AIM: {AIM}\n   RESULTS: {RESULT}\nPY 2020\nDI 10.1/moss\nER\n\nEF\n"
    ),
    "a.ris": (
        "TY  - JOUR\nTI  - No text\nER  -\n\n"
        f"TY  - JOUR\nT1  - Moss\nY1  - 2020/01/02\nN2  - AIM: {AIM}\nRESULTS: {RESULT}\nDO  - 10.1/moss\nER  - \n"
    ),
    "a.nbib": (
        "PMID- 1\nTI  - No text\n"
        f"PMID- 2\nDP  - 2020 Jan\nTI  - Moss\nLID - 10.1/moss [doi]\nAB  - AIM: {AIM} \n      RESULTS: {RESULT}\n"
    ),
    "a.bib": (
        "% Saved by hand\n@string{t = {Moss}}\n@article{a,\n  title = {No text}\n}\n"
        "@ARTICLE{a,\n  Title = t, YEAR = 2020, note = {x}, note = {y}, doi = {10.1/moss},\n"
        "  Abstract = {AIM: We weighed the caf{\\'e}’s \\emph{moss}, twice."
        " RESULTS: It was 5% ``heavier'' than CO$2$.}}\n"
    ),
    "a.xml": (
        '<!DOCTYPE PubmedArticleSet SYSTEM "missing.dtd">\n<PubmedArticleSet>'
        "<PubmedArticle><MedlineCitation><PMID>1</PMID></MedlineCitation></PubmedArticle>"
        "<PubmedArticle><MedlineCitation><PMID>2</PMID><DateRevised><Year>2024</Year></DateRevised><Article>"
        "<Journal><JournalIssue><PubDate><Year>2020</Year><Month>Jan</Month></PubDate></JournalIssue></Journal>"
        '<ArticleTitle><i>Moss</i></ArticleTitle><ELocationID EIdType="doi">10.1/moss</ELocationID><Abstract>'
        f'<AbstractText Label="AIM">{AIM}</AbstractText>'
        f'<AbstractText Label="RESULTS">{RESULT.replace("2", "<b>2</b>")}</AbstractText>'
        "<CopyrightInformation>© 2020</CopyrightInformation></Abstract></Article></MedlineCitation></PubmedArticle>"
        "</PubmedArticleSet>"
    ),
    "a.jsonl": "".join(json.dumps(dict(zip(ROWS[0], row, strict=True)), ensure_ascii=False) + "\n" for row in ROWS[1:]),
    "a.json": json.dumps([dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]], indent=2),
}
SAVES = {
    "clean": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "gzip": lambda text: gzip.compress(text.encode()),
}
KEEP = ReadOptions(keep=("year", "title", "doi", "court"))


def read(tmp_path, name, content, options=KEEP):
    path = tmp_path / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return list(read_documents([path], options))


def assert_is_the_moss_record(documents, name):
    [document] = documents
    parts = [(block.section, document.text[block.start : block.end]) for block in document.blocks]
    assert parts == [("AIM", AIM), ("RESULTS", RESULT)]
    assert (document.doc_id, document.kind, document.title) == (f"{name}/2", "abstract", "Moss")
    assert document.meta == {"year": "2020", "title": "Moss", "doi": "10.1/moss", "court": ""}
    assert document.record_id == ("2" if "nbib" in name.lower() or "xml" in name.lower() else "10.1/moss")


@pytest.mark.parametrize("save", SAVES)
@pytest.mark.parametrize("name", EXPORTS)
def test_every_export_gives_the_same_record_however_it_was_saved(tmp_path, name, save):
    if (name, save) == ("a.xml", "windows-1252"):
        content = SAVES[save]('<?xml version="1.0" encoding="windows-1252"?>' + EXPORTS[name])
    else:
        content = SAVES[save](EXPORTS[name])
    assert_is_the_moss_record(read(tmp_path, name, content), name)


@pytest.mark.parametrize("name", EXPORTS)
def test_content_tells_the_format_when_the_name_does_not(tmp_path, name):
    assert_is_the_moss_record(read(tmp_path, f"{name}.TXT", EXPORTS[name]), f"{name}.TXT")


def test_a_workbook_is_read_below_its_title_and_past_other_sheets(tmp_path):
    book = Workbook()
    book.active.append(["Search notes"])
    sheet = book.create_sheet("Hits")
    for row in [["My export"], [], *ROWS]:
        sheet.append(row)
    book.save(tmp_path / "a.XLSX")
    assert_is_the_moss_record(list(read_documents([tmp_path], KEEP)), "a.XLSX")


def test_unusual_columns_are_listed_and_can_be_named(tmp_path):
    content = "Ref,Digest\n7,Moss grew.\n"
    with pytest.raises(InputError, match=r"a\.csv: .*--text-field.*Ref, Digest"):
        read(tmp_path, "a.csv", content)
    with pytest.raises(InputError, match="no column called number"):
        read(tmp_path, "a.csv", content, ReadOptions("digest", "number"))
    [document] = read(tmp_path, "a.csv", content, ReadOptions("digest", "ref"))
    assert (document.text, document.record_id) == ("Moss grew.", "7")


def test_a_surplus_cell_after_the_abstract_does_not_lend_the_record_a_wrong_id(tmp_path):
    [document] = read(tmp_path, "a.csv", "DOI,Abstract,Funding,PubMed ID\n10.1/x,Moss grew.,A,B,123\n")
    assert (document.text, document.record_id) == ("Moss grew.", "10.1/x")


def test_a_pmid_saved_as_a_float_is_a_pmid(tmp_path):
    assert read(tmp_path, "a.csv", "pmid,abstract\n123.0,Moss grew.\n")[0].record_id == "123"


def test_a_doi_that_is_a_link_is_a_doi(tmp_path):
    assert read(tmp_path, "a.csv", "Abstract,DOI\nMoss grew.,https://doi.org/10.1/x\n")[0].record_id == "10.1/x"


def test_a_quoted_tsv_cell_may_span_lines(tmp_path):
    [document] = read(tmp_path, "a.tsv", delimited([["id", "text"], [1, 'Moss "grew".\nSlowly.']], "\t"))
    assert document.text == 'Moss "grew".\nSlowly.'


def test_prices_in_bibtex_are_not_formulas(tmp_path):
    [document] = read(tmp_path, "a.bib", r"@misc{a, abstract = {From $5 to $10 & up, p {\textless} 0.05, $\alpha$.}}")
    assert document.text == "From $5 to $10 & up, p < 0.05, α."


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "id,abstract,year\n1,Moss grew, slowly.,2020\n", "line 2 has 4 cells under 3 columns"),
        ("a.csv", 'id,abstract\n1,Fine.\n2,"Moss gr', "line 3 .* cut off"),
        ("a.csv", "id,abstract\n1,\n", "no abstract or text in any of its 1 records"),
        ("a.ris", "TY  - JOUR\nAB  - Moss gr", "line 1 has no ER line"),
        ("a.bib", "@article{a,\n abstract = {Moss gr", "line 1 is cut off"),
        ("a.xml", EXPORTS["a.xml"][:-30], "damaged XML"),
        ("a.jsonl", '{"text": "Fine."}\n{"text": "Moss gr', "line 2 is not valid JSON"),
        ("a.jsonl", '{"text": "Moss gr\n{"text": "Fine."}', "line 1 is not valid JSON"),
        ("a.jsonl", '{"body": "Moss."}', "--text-field.*body"),
        ("a.jsonl", '{"text": 5}', "neither a string nor a list"),
    ],
)
def test_damage_is_named_with_its_place(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, name, content)
