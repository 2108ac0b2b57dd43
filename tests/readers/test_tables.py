"""Quotation marks, joined exports and the sheets of workbooks."""

import io

import pytest
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from rrl_cli.core.errors import InputError
from rrl_cli.readers.formats import detect
from rrl_cli.readers.source import ReadOptions, Source


def read(name, content, **options):
    source = Source(io.BytesIO(content.encode() if isinstance(content, str) else content), name, ReadOptions(**options))
    return list(detect(source).reader()(source))


def texts(records):
    return [str(record) if isinstance(record, InputError) else record.text for record in records]


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def workbook(**sheets):
    book = Workbook()  # whose first sheet stays empty
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


HEADER = "id,title,abstract,year\n1,A,Fine.,2019\n"


@pytest.mark.parametrize(
    ("rest", "last", "after"),
    [
        ("3,C,Third.,2021\n4,D,Fourth.,2022\n", 5, []),
        ('3,C,"Third, quoted.",2021\n4,D,Fourth.,2022\n', 4, ["Fourth."]),
        ('3,C,Third, sadly.,2021\n4,D,It was 6",2022\n5,E,Fifth.,2023\n', 5, ["Fifth."]),
        ('3,It was 6",Third.,2021\n', 4, []),
        ('3,C,Third.,2021 or 6"\n', 4, []),
    ],
)
def test_the_lines_that_a_quotation_mark_swallows_are_named(rest, last, after):
    first, fault, *others = texts(read("a.csv", HEADER + '2,B,"Moss grew.,2020\n' + rest))
    assert (first, others) == ("Fine.", after)
    assert fault.startswith("line 3 has a quotation mark") and f"lines 3 to {last} were not read" in fault


def test_a_quotation_mark_that_is_not_doubled_costs_only_its_row():
    found = texts(read("a.csv", HEADER + '2,B,"Moss "grew" a lot.",2020\n3,C,"Third.",2021\n'))
    assert found[::2] == ["Fine.", "Third."] and found[1].startswith("line 3 has a quotation mark out of place")


@pytest.mark.parametrize(
    "cell", ["Moss grew.\nFerns, lichens, and algae did not.", "We had:\n1,000 plots\n2,500 stems.", "A\n\nB,C"]
)
@pytest.mark.parametrize("row", ["1,{}", "1,T,{}", "{},1,T"])
def test_a_cell_may_span_lines_that_hold_commas(row, cell):
    names = row.format("abstract").replace("1", "id").replace("T", "title")
    assert texts(read("a.csv", f"{names}\n" + row.format(f'"{cell}"'))) == [cell]


def test_the_rest_of_a_broken_row_is_no_record():
    found = texts(read("a.csv", HEADER + '2,B,"Moss "grew", and\nthen, it died.",2020\n3,C,Third.,2021\n'))
    assert [text for text in found if not text.startswith("line ")] == ["Fine.", "Third."]


FIRST = [["Title", "Abstract", "Year"], ["Moss", "Moss grew.", "2020"]]
JOINED = {
    "a.csv": lambda rows: "".join(",".join(row) + "\n" for row in rows),
    "a.tsv": lambda rows: "".join("\t".join(row) + "\n" for row in rows),
    "a.xlsx": lambda rows: saved(workbook(Hits=rows)),
}


@pytest.mark.parametrize("name", JOINED)
@pytest.mark.parametrize(
    "second",
    [
        [FIRST[0], ["Ferns", "Ferns died.", "2021"]],
        [["Abstract", "Year", "Title"], ["Ferns died.", "2021", "Ferns"]],
        [["PT", "PY", "DT", "TI", "AB"], ["J", "2021", "Abstract", "Ferns", "Ferns died."]],
        [["Date", "Summary", "Article Title"], ["2021-05-01", "Ferns died.", "Ferns"]],
    ],
)
def test_each_joined_export_is_read_under_its_own_header(name, second):
    found = [(d.title, d.text, d.reference.year) for d in read(name, JOINED[name](FIRST + second + FIRST))]
    moss = ("Moss", "Moss grew.", "2020")
    assert found == [moss, ("Ferns", "Ferns died.", "2021"), moss]


@pytest.mark.parametrize("name", JOINED)
def test_a_joined_export_with_no_text_is_named_unless_it_is_to_be_listed(name):
    content = JOINED[name]([*FIRST, ["PMID", "Title", "Authors"], ["7", "Ferns", "Voss I"], *FIRST])
    first, fault, last = texts(read(name, content))
    assert first == last == "Moss grew." and " 3 " in fault and "another header" in fault
    assert [document.title for document in read(name, content, keep_empty=True)] == ["Moss", "Ferns", "Moss"]


@pytest.mark.parametrize("name", JOINED)
def test_a_record_whose_cells_read_like_the_names_of_fields_is_no_header(name):
    rows = [["Title", "Abstract", "Type", "Screened on"], ["Moss", "Moss grew.", "Journal", "Abstract"]]
    assert texts(read(name, JOINED[name]([*rows, ["Ivy", "Ivy grew.", "Book", "Full text"]]))) == [
        "Moss grew.",
        "Ivy grew.",
    ]


def test_a_cell_that_says_abstract_does_not_head_another_sheets_table():
    book = workbook(Hits=FIRST, Out=[["Title", "Excluded at"], ["Ivy", "Abstract"], ["Yew", "Full text"]])
    (only,) = read("a.xlsx", saved(book))
    assert only.warnings[0].endswith("Out (no column for the text)")


def test_a_joined_export_with_another_separator_is_refused():
    with pytest.raises(InputError, match="line 3 is a header with another separator"):
        read("a.csv", JOINED["a.csv"](FIRST) + "Title;Abstract\nFerns;Ferns died.\n")


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_every_sheet_is_read_or_named(state):
    book = workbook(
        Notes=[["Summary"], ["We searched in May."]],
        One=[FIRST[0], ["No text"], FIRST[1]],
        Old=[FIRST[0], ["Draft", "Moss shrank."]],
        Two=[["Title", "Summary"], ["Ferns", "Ferns died.", "a remark"]],
        Three=[["Title", "Digest"], ["Algae", "Algae spread."]],
    )
    book["Old"].sheet_state = state
    blank, first, second = read("a.xlsx", saved(book))
    assert (blank.text, first.text, second.text, second.warnings) == ("", "Moss grew.", "Ferns died.", [])
    assert first.warnings[0].endswith(": Notes (no column for the text), Old (hidden), Three (no column for the text)")


def test_a_workbook_whose_only_table_is_hidden_says_so():
    book = workbook(Old=FIRST)
    book["Old"].sheet_state = "hidden"
    with pytest.raises(InputError, match=r"hidden sheets are not read \(Old\)"):
        read("a.xlsx", saved(book))


def test_words_that_are_struck_out_in_a_cell_are_set_aside_but_a_whole_cell_is_read():
    struck, level = InlineFont(strike=True), InlineFont(sz=11)
    cells = [
        CellRichText("Moss ", TextBlock(struck, "died"), " grew."),
        CellRichText("No ", TextBlock(level, "Ferns grew.")),  # Excel gives the first piece the cell's own font
        "Algae grew.",
    ]
    book = workbook(Hits=[["Abstract"], *([cell] for cell in cells)])
    book["Hits"]["A3"].font = book["Hits"]["A4"].font = Font(strike=True)
    assert [(document.text, document.notes) for document in read("a.xlsx", saved(book))] == [
        ("Moss grew.", ["Set aside (deleted text): died"]),
        ("Ferns grew.", ["Set aside (deleted text): No"]),
        ("Algae grew.", []),
    ]
