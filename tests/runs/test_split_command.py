import gzip
import json

import pytest

KEYS = (
    "id doc_id record_id source index start end page paragraph paragraph_number section opinion voice author text "
    "citations"
)
LINE_KEYS = (
    "doc_id source title text notes sentences record_id case_name court date citation docket outcome outcome_text "
    "outcome_sentences authors year journal doi pmid volume issue pages note_offsets winner"
)
TEXT = "The café closed.\r\nIts owner\r\nsued.\u2028"


def test_rows_have_the_contracted_keys_and_point_into_the_text(rrl):
    result = rrl("split", "-", stdin=TEXT.encode())
    assert result.code == 0
    assert [" ".join(row) for row in result.rows] == [KEYS, KEYS]
    assert [row["id"] for row in result.rows] == ["stdin#0", "stdin#1"]
    assert [TEXT[row["start"] : row["end"]] for row in result.rows] == ["The café closed.", "Its owner\r\nsued."]
    assert "2 sentences in 1 document" in result.err


def test_a_line_per_document_holds_the_text_and_the_rows(rrl):
    result = rrl("split", "-", "--per", "document", stdin=TEXT.encode())
    [line] = map(json.loads, result.out.splitlines())
    assert " ".join(line) == LINE_KEYS
    assert (line["text"], line["sentences"]) == (TEXT, rrl("split", "-", stdin=TEXT.encode()).rows)


def test_given_sentences_are_not_split_again_and_fields_are_kept(rrl):
    records = '{"id": 7, "sentences": ["One. Two.", "", "\\ud800"], "year": 2020}\n{"sentences": ["Four."]}\n'
    result = rrl("split", "-", "--keep", "year", "--keep", "court", stdin=records.encode())
    assert [(row["id"], row["record_id"], row["text"], row["meta_year"]) for row in result.rows] == [
        ("stdin/1#0", "7", "One. Two.", "2020"),
        ("stdin/1#1", "7", "", "2020"),
        ("stdin/1#2", "7", "\ufffd", "2020"),
        ("stdin/2#0", "", "Four.", ""),
    ]
    assert "No record has a value for --keep court" in result.err


def test_bad_inputs_are_named_and_the_rest_is_written(rrl, archive):
    (archive / "empty.txt").touch()
    (archive / "zeros\x1b[2J.txt").write_bytes(bytes(50))
    (archive / "mixed.jsonl").write_text('{"text": ""}\nbroken\n{"sentences": ["Kept."]}\n')
    result = rrl("split", archive, archive / "gone.txt")
    assert result.code == 1
    for cause in ("empty.txt: is empty", "zeros\\x1b[2J.txt: is a binary", "line 2 is not", "gone.txt: does not exist"):
        assert cause in result.err
    assert "1 record without" in result.err
    assert (len(result.rows), result.rows[-1]["doc_id"]) == (807, "mixed.jsonl/3")


def test_when_nothing_can_be_read_an_earlier_output_survives(rrl, tmp_path):
    (tmp_path / "rows.jsonl").write_text("earlier")
    result = rrl("split", tmp_path / "gone.txt", "-o", tmp_path / "rows.jsonl")
    assert (result.code, (tmp_path / "rows.jsonl").read_text()) == (2, "earlier")


def test_a_fault_in_a_reader_costs_only_its_file(rrl, archive, monkeypatch):
    (archive / "a.txt").write_text("Words.")
    monkeypatch.setattr("rrl_cli.readers.judgments.plain.read", lambda source: 1 / 0)
    result = rrl("split", archive)
    assert (result.code, len(result.rows)) == (1, 806)
    assert "a.txt: could not be read, which is a fault in rrl: ZeroDivisionError" in result.err


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.jsonl.gz"])
def test_an_output_among_the_inputs_is_not_read_back(rrl, archive, name):
    expected = rrl("split", archive).out.encode()
    for _ in range(2):
        result = rrl("split", archive, "-o", archive / name)
        written = (archive / name).read_bytes()
        assert (result.code, result.out) == (0, "")
        assert (gzip.decompress(written) if name.endswith(".gz") else written) == expected


@pytest.mark.parametrize("given", [".", "a.jsonl"])
def test_an_input_is_never_overwritten(rrl, archive, contents, given):
    before = contents(archive)
    result = rrl("split", archive / given, "-o", archive / "b/../a.jsonl")
    assert (result.code, contents(archive)) == (2, before)
    assert "would overwrite the input" in result.err


def test_other_kinds_of_output_point_to_export(rrl, archive, tmp_path):
    result = rrl("split", archive, "-o", tmp_path / "rows.csv")
    assert result.code == 2
    assert "rrl export" in result.err
