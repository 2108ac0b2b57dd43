"""Exports that were joined into one file, and searches that were saved as text for people to read."""

from itertools import permutations

import pytest

EXPORTS = {
    "MEDLINE": "PMID- 17\nTI  - {0}\nAB  - {0} grew.\nSO  - Bog J. 2020.\n",
    "RIS": "TY  - JOUR\nTI  - {0}\nAB  - {0} grew.\nER  - \n",
    "Web of Science": "FN Clarivate Analytics Web of Science\nVR 1.0\nPT J\nTI {0}\nAB {0} grew.\nER\n\nEF\n",
    "EndNote": "%0 Journal Article\n%T {0}\n%X {0} grew.\n",
    "RefWorks": "RT Journal Article\nT1 {0}\nAB {0} grew.\n",
}


@pytest.fixture
def split(rrl, tmp_path):
    def run(text):
        (tmp_path / "search.txt").write_text(text, encoding="utf-8")
        return rrl("split", tmp_path / "search.txt", "--per", "document")

    return run


@pytest.mark.parametrize(("first", "second"), list(permutations(EXPORTS, 2)))
def test_the_first_format_is_read_cleanly_and_the_other_is_named(split, first, second):
    result = split(EXPORTS[first].format("Moss") + EXPORTS[second].format("Fern"))
    assert (result.code, [row["text"] for row in result.rows]) == (1, ["Moss grew."])
    assert f"has {second} records from line" in result.err


@pytest.mark.parametrize("own", ["RIS", "MEDLINE", "EndNote"])
def test_a_table_that_is_joined_to_a_tagged_export_is_named_in_either_order(split, own):
    table = '"Authors","Title","Abstract"\nOke,Fern,Fern grew.\n'
    result = split(EXPORTS[own].format("Moss") + table)
    assert [row["text"] for row in result.rows] == ["Moss grew."] and "has CSV records from line" in result.err
    result = split(table + "Oke,Ivy,Ivy grew.\n" * 60 + EXPORTS[own].format("Moss"))
    assert len(result.rows) == 61 and "line 63 opens an export in another format" in result.err


def test_a_note_may_quote_another_format(split):
    result = split(EXPORTS["RIS"].format("Moss").replace("ER  -", "N1  - Found as\nPMID- 17\nER  -"))
    assert "records from" not in result.err and len(result.rows) == 1


def test_medline_files_may_be_joined_without_a_line_end(split):
    result = split(EXPORTS["MEDLINE"].format("Moss").rstrip() + EXPORTS["MEDLINE"].format("Fern"))
    assert (result.code, [row["text"] for row in result.rows]) == (0, ["Moss grew.", "Fern grew."])


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("1. Bog J. 2020;2(1):3.\n\nMoss.\n\nOke P.\n\nIt grew.\n\nPMID: 17 [Indexed for MEDLINE]\n", "PubMed format"),
        ("1: Oke P. Moss. Bog J. 2020;2(1):3. PMID:\n17.\n", "PubMed format"),
        ("Record #1 of 2\nID: CN-1\nTI: Moss\nAB: It grew.\n", "as RIS"),
    ],
)
def test_a_search_saved_for_reading_does_not_pass_for_a_judgment(split, text, advice):
    result = split(text)
    assert (result.code, result.rows) == (2, []) and advice in result.err
