"""The shapes that each source comes in, its damage and its limits."""

import gzip
import io
import json
import zipfile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from rrl_cli.core.errors import InputError
from rrl_cli.readers import Limits, ReadOptions
from rrl_cli.readers.formats import detect
from rrl_cli.readers.json_stream import json_items
from rrl_cli.readers.opening import open_source


@pytest.fixture
def read(tmp_path):
    def read(name, content, **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        with open_source(tmp_path / name, ReadOptions(**options)) as source:
            return list(detect(source).reader()(source))

    return read


def texts(records):
    return [str(record) if isinstance(record, InputError) else record.text for record in records]


def parquet(columns, **settings):
    file = io.BytesIO()
    pq.write_table(pa.table(dict(columns)), file, **settings)
    return file.getvalue()


def shared_workbook(cells):
    """As Excel saves it, with the text in a table of strings. Each cell is that table's markup."""
    book, plain, file = Workbook(), io.BytesIO(), io.BytesIO()
    book.save(plain)
    space = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    rows = "".join(f'<row r="{2 * n + 3}"><c r="B{2 * n + 3}" t="s"><v>{n}</v></c></row>' for n in range(len(cells)))
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    with zipfile.ZipFile(plain) as original, zipfile.ZipFile(file, "w") as archive:
        parts = {name: original.read(name).decode() for name in original.namelist()}
        entry = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
        parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace("</Types>", entry)
        parts["xl/sharedStrings.xml"] = f"<sst {space}>{''.join(f'<si>{cell}</si>' for cell in cells)}</sst>"
        parts["xl/worksheets/sheet1.xml"] = f"<worksheet {space}><sheetData>{rows}</sheetData></worksheet>"
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


OPENALEX = [
    {"id": "https://openalex.org/W1", "abstract_inverted_index": {"grew": [1, 4], "Moss": [0], "and": [2], "it": [3]}},
    {"id": "https://openalex.org/W2", "title": "Ferns", "abstract_inverted_index": None},
]
CROSSREF = [{"DOI": "10.1/a", "abstract": "Moss grew and it grew"}, {"DOI": "10.1/b", "title": ["Ferns"]}]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "values",
    [
        [{"meta": {"count": 2}, "results": OPENALEX, "group_by": []}],
        [{"meta": {}, "results": [work]} for work in OPENALEX],
        [[{"meta": {}, "results": [work]} for work in OPENALEX]],
        [OPENALEX],
        OPENALEX,
        [{"status": "ok", "message-type": "work-list", "message": {"facets": {}, "items": CROSSREF, "query": {}}}],
        [{"status": "ok", "message": work} for work in CROSSREF],
        [{"items": CROSSREF}],
        CROSSREF,
    ],
)
def test_works_are_found_in_pages_arrays_and_lines(read, values, indent):
    first, second = read("a.json", "\n".join(json.dumps(value, indent=indent) for value in values))
    assert (first.text, first.kind, second.text, second.title) == ("Moss grew and it grew", "abstract", "", "Ferns")


def test_a_record_with_its_own_results_is_no_page(read):
    assert texts(read("a.json", '{"text": "Moss grew.", "results": [{"DOI": "10.1/a"}]}')) == ["Moss grew."]


def test_a_broken_inverted_abstract_costs_only_its_record(read):
    content = "\n".join(json.dumps({"abstract_inverted_index": {"Moss": places}}) for places in (["x"], [10**12]))
    assert texts(read("a.jsonl", content)) == [
        "line 1 has an abstract_inverted_index that does not give each word a list of positions",
        "Moss",
    ]


SCALARS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text()
VALUES = st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=6)


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.lists(st.fixed_dictionaries({"a": VALUES}), max_size=5), st.integers(1, 9))
@example([{"a": [-0.5, 1e-07, 10**30]}], 1)
def test_an_array_reads_the_same_wherever_its_pieces_end(items, size):
    text = json.dumps(items)
    assert list(json_items((text[at : at + size] for at in range(0, len(text), size)), Limits())) == items


def test_damage_in_an_array_is_placed_and_spares_what_came_before():
    stream = json_items(iter(['[{"a": 1},\n', '{"a": 2},\n {"moss"', " 3}]"]), Limits())
    assert [next(stream), next(stream)] == [{"a": 1}, {"a": 2}]
    with pytest.raises(InputError, match=r'not valid JSON.* in record 3: .*colon.*"moss" 3'):
        next(stream)


@pytest.mark.parametrize("size", [1, 7, 100])
def test_a_gap_that_python_saved_is_no_damage(size):
    text = json.dumps([{"year": float("nan"), "text": 'It gave "x": NaN, twice.'}])
    pieces = (text[at : at + size] for at in range(0, len(text), size))
    assert list(json_items(pieces, Limits())) == [{"year": None, "text": 'It gave "x": NaN, twice.'}]


def test_a_crossref_work_with_a_description_has_no_abstract(read):
    dataset = {"DOI": "10.1/d", "type": "dataset", "description": "Weights of the moss in twelve plots. Taken in May."}
    assert texts(read("a.json", json.dumps({"message": {"items": [dataset, CROSSREF[0]]}}))) == [
        "",
        "Moss grew and it grew",
    ]


def test_a_jats_abstract_keeps_its_sections_and_sets_the_rest_aside(read):
    article = (
        '<article><front><article-meta><abstract abstract-type="teaser"><p>Moss wins!</p></abstract><abstract>'
        "<object-id>10.1/x.1</object-id><title>Abstract</title>"
        "<sec><title>Bog lore:</title><p>Moss&nbsp;grew.</p></sec>"
        "<sec><title>Results</title><p>It was slow.</p><p>Very slow.</p></sec></abstract></article-meta></front>"
        "<sub-article><front-stub><abstract><p>A review.</p></abstract></front-stub></sub-article></article>"
    )
    first, second = read("a.xml", f'<!DOCTYPE x SYSTEM "x.dtd"><pmc-articleset>{article * 2}</pmc-articleset>')
    parts = [(block.section, first.text[block.start : block.end]) for block in first.blocks]
    assert parts == [("Bog lore", "Moss grew."), ("Results", "It was slow."), ("Results", "Very slow.")]
    assert (first.notes, second) == (["Abstract:", "Moss wins!", "10.1/x.1"], first)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.enw", "%0 Book\n%X Moss\ngrew.\n\n%U x\n%0 Book\n%X Ferns died.\n"),
        ("a.enw", "%T A\n%0 Book\n%X Moss grew.\n\n\n%T B\n%X Ferns died.\n"),
        ("a.nbib", "OWN - ERIC\nAB  - Moss grew.\n\nOWN - ERIC\nAB  - Ferns died.\n"),
        ("a.ris", "AB  - Moss grew.\nTY  - JOUR\nER  - \n\nAB  - Ferns died.\nER  - \n"),
    ],
)
def test_tagged_records_stay_apart_without_their_usual_first_line(read, name, content):
    assert [" ".join(text.split()) for text in texts(read(name, content))] == ["Moss grew.", "Ferns died."]


def test_a_workbook_is_read_through_its_table_of_strings(read):
    power = '<r><t>10</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>3</t></r><rPh><t>ten</t></rPh>'
    assert texts(read("a.xlsx", shared_workbook(["<t>Abstract</t>", power]))) == ["10³"]


@pytest.mark.parametrize("packed", [bytes, gzip.compress])
def test_parquet_rows_are_records(read, packed):
    content = parquet([("PMID", [7, 8]), ("Abstract", ["Moss grew.", None])], compression="zstd", row_group_size=1)
    first, second = read("a.parquet", packed(content))
    assert (first.text, first.kind, first.record_id) == ("Moss grew.", "abstract", "7")
    assert (second.text, second.reference.pmid) == ("", "8")


@pytest.mark.parametrize("damage", [lambda data: data[:-20], lambda data: data[:10] + bytes(40) + data[50:]])
def test_damaged_parquet_is_refused(read, damage):
    with pytest.raises(InputError, match="Parquet"):
        read("a.parquet", damage(parquet([("abstract", ["Moss grew. " * 20])])))


def test_no_type_of_column_ends_a_parquet_file(read):
    columns = {
        "abstract": ["Moss grew."],
        "keywords": pa.array([["bog", "fen"]], pa.list_view(pa.string())),
        "date": pa.array([1_600_000_000_000_000_001], pa.timestamp("ns", "Europe/Oslo")),
        "seen": pa.array([0], pa.timestamp("s", "Mars/Olympus")),
    }
    [document] = read("a.parquet", parquet(columns), keep=("keywords", "seen"))
    assert (document.text, document.reference.year) == ("Moss grew.", "2020")
    assert document.meta == {"keywords": "bog; fen", "seen": ""}


def test_parquet_is_measured_before_any_row_is_read(read):
    repeated = parquet([("abstract", ["moss " * 20_000] * 30)], compression="zstd")
    with pytest.raises(InputError, match="--max-unpacked-mb"):
        read("a.parquet", repeated, limits=Limits(unpacked_mb=2))
    with pytest.raises(InputError, match="--max-chars"):
        read("a.parquet", parquet([("abstract", ["moss " * 10**6])], compression="zstd"), limits=Limits(characters=9))


LONG = "Moss grew. " * 20


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", f"id,abstract\n1,{LONG}\n2,Fine."),
        ("a.ris", f"TY  - JOUR\nAB  - {LONG}\nER  - \nTY  - JOUR\nAB  - Fine.\nER  - \n"),
        ("a.nbib", f"PMID- 1\nAB  - {LONG}\nPMID- 2\nAB  - Fine."),
        ("a.enw", f"%0 Book\n%X {LONG}\n\n%0 Book\n%X Fine."),
        ("a.bib", f"@string{{a = {{{LONG[:60]}}}}}\n@book{{x, abstract = a # a}}\n@book{{y, abstract = {{Fine.}}}}"),
        ("a.json", json.dumps([{"abstract_inverted_index": {"Moss": list(range(50))}}, {"abstract": "Fine."}])),
        ("a.parquet", parquet([("abstract", [LONG, "Fine."])])),
    ],
)
def test_a_record_over_the_limit_costs_only_itself(read, name, content):
    refusal, fine = texts(read(name, content, limits=Limits(characters=100)))
    assert "--max-chars" in refusal and fine == "Fine."


def test_a_long_field_that_is_not_the_text_is_within_the_limit(read):
    record = f"TY  - JOUR\nAB  - Fine.\nN1  - {LONG}\nER  - \n"
    assert texts(read("a.ris", record, limits=Limits(characters=100))) == ["Fine."]


@pytest.mark.parametrize("tag", ["AD  – ", "AD\xa0\xa0-\xa0"])
def test_a_medline_tag_that_a_word_processor_changed_still_ends_the_abstract(read, tag):
    assert texts(read("a.nbib", f"PMID- 1\nAB  - Fine.\n{tag}Moss Institute\n")) == ["Fine."]
