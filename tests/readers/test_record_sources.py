"""The shapes that each source comes in, its damage and its limits."""

import gzip
import io
import json
import zipfile

import pytest
from arro3.core import Array, DataType, Table
from arro3.io import write_parquet
from hypothesis import example, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from rrl_cli.core.errors import InputError
from rrl_cli.readers import Limits, ReadOptions
from rrl_cli.readers.formats import detect
from rrl_cli.readers.opening import open_source
from rrl_cli.readers.records.json_stream import JsonStream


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
    arrays = {name: Array(v, DataType.int64() if isinstance(v[0], int) else DataType.string()) for name, v in columns}
    write_parquet(Table.from_pydict(arrays), file, **settings)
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


SCALARS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
VALUES = st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=6)


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.lists(VALUES, max_size=5), st.integers(1, 9))
@example([-0.5, 1e-07], 1)
def test_an_array_reads_the_same_wherever_its_pieces_end(items, size):
    text = json.dumps(items)
    assert list(JsonStream((text[at : at + size] for at in range(0, len(text), size)), Limits())) == items


def test_damage_in_an_array_is_placed_and_spares_what_came_before():
    stream = iter(JsonStream(iter(['[{"a": 1},\n', '{"a": 2},\n {"a"', " 3}]"]), Limits()))
    assert [next(stream), next(stream)] == [{"a": 1}, {"a": 2}]
    with pytest.raises(InputError, match=r"line 3 is not valid JSON.* at column 7"):
        next(stream)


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
    content = parquet(
        [("PMID", [7, 8]), ("Abstract", ["Moss grew.", None])], compression="zstd(3)", max_row_group_size=1
    )
    first, second = read("a.parquet", packed(content))
    assert (first.text, first.kind, first.record_id) == ("Moss grew.", "abstract", "7")
    assert (second.text, second.reference.pmid) == ("", "8")


@pytest.mark.parametrize("damage", [lambda data: data[:-20], lambda data: data[:10] + bytes(40) + data[50:]])
def test_damaged_parquet_is_refused(read, damage):
    with pytest.raises(InputError, match="Parquet"):
        read("a.parquet", damage(parquet([("abstract", ["Moss grew. " * 20])])))


def test_parquet_is_measured_before_any_row_is_read(read):
    repeated = parquet([("abstract", ["moss " * 20_000] * 30)], compression="zstd(3)")
    with pytest.raises(InputError, match="--max-unpacked-mb"):
        read("a.parquet", repeated, limits=Limits(unpacked_mb=2))
    with pytest.raises(InputError, match="--max-chars"):
        read(
            "a.parquet", parquet([("abstract", ["moss " * 10**6])], compression="zstd(3)"), limits=Limits(characters=9)
        )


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


HEADER = "id,title,abstract,year\n1,A,Fine.,2019\n"


@pytest.mark.parametrize(
    "rest",
    [
        "3,C,Third.,2021\n4,D,Fourth.,2022\n",
        '3,C,"Third, quoted.",2021\n4,D,Fourth.,2022\n',
        '3,C,Third.,2021\n4,D,It was 6",2022\n',
        '3,C,It was 6",2021\n',
        "3,C,Third.,2021\n" * 200,
    ],
)
def test_a_quotation_mark_that_is_never_closed_swallows_no_row(read, rest):
    first, stray, *others = read("a.csv", HEADER + '2,B,"Moss grew.,2020\n' + rest)
    assert [document.record_id for document in others] == [line[0] for line in rest.splitlines()]
    assert (stray.text, stray.reference.year, first.warnings) == ('"Moss grew.', "2020", [])
    assert "line 3" in stray.warnings[0]


def test_a_row_that_cannot_be_mended_costs_only_itself(read):
    found = texts(read("a.csv", HEADER + '2,B,"Moss grew, slowly, twice.,2020\n3,C,"Third.",2021\n'))
    assert found[::2] == ["Fine.", "Third."] and found[1].startswith("line 3 has a quotation mark out of place")


@pytest.mark.parametrize(
    "cell", ["Moss grew.\nFerns, lichens, and algae did not.", "We had:\n1,000 plots\n2,500 stems.", "A\n\nB,C"]
)
@pytest.mark.parametrize("names", ["id,abstract", "id,title,abstract"])
def test_a_cell_may_span_lines_that_hold_commas(read, names, cell):
    [document] = read("a.csv", f'{names}\n{"1," * names.count(",")}"{cell}"\n')
    assert (document.text, document.warnings) == (cell, [])


def test_the_rest_of_a_broken_row_is_no_record(read):
    found = texts(read("a.csv", HEADER + '2,B,"Moss "grew", and\nthen, it died.",2020\n3,C,Third.,2021\n'))
    assert [text for text in found if not text.startswith("line ")] == ["Fine.", "Third."]
