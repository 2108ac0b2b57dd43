"""`--opinion`, `--voice`, and the keys that they go with."""

import csv
import io

import pytest
from exports.made import CASE, document, rows, write

from rrl_cli.corpus import read_corpus
from rrl_cli.pipeline.rows import encode

SPEAKERS = rows(
    [
        ("PREAMBLE", "Held: allowed.", {"voice": "editorial"}),
        ("RATIO", "The roof is structure.", {"voice": "court", "opinion": "majority"}),
        ("STA", "The lessor shall repair.", {"voice": "quotation", "opinion": "majority"}),
        ("RATIO", "It is not.", {"voice": "court", "opinion": "dissent"}),
    ]
)


@pytest.mark.parametrize(
    ("options", "kept"),
    [
        ("--voice court", [1, 3]),
        ("--opinion Majority --voice court", [1]),
        ("--opinion majority,unknown", [0, 1, 2]),
        ("--voice editorial --voice quotation --role STA", [2]),
    ],
)
def test_sentences_are_picked_by_who_speaks(export, rrl, options, kept):
    result = export(SPEAKERS, "passages", *options.split())
    assert ([passage["index"] for passage in result.rows], result.err) == (kept, "")
    shown = rrl("show", *options.split(), stdin=encode(SPEAKERS)).out
    assert [row["index"] for row in SPEAKERS if row["text"] in shown] == kept


def test_a_wrong_or_fruitless_choice_is_told(export):
    wrong = export(SPEAKERS, "csv", "--voice", "judge")
    assert (wrong.code, wrong.out) == (2, "") and "court, quotation, editorial" in wrong.err
    assert "No sentence has the opinion concurrence" in export(SPEAKERS, "csv", "--opinion", "concurrence").err
    assert "together" in export(SPEAKERS, "csv", "--opinion", "dissent", "--voice", "quotation").err


def test_a_document_that_does_not_say_is_not_dropped_in_silence(export):
    said = export(SPEAKERS + rows(CASE, doc_id="plain.txt"), "passages", "--opinion", "majority").err
    assert "unknown throughout plain.txt" in said and "--opinion unknown" in said


def test_citations_are_one_cell_of_a_csv_that_is_still_a_corpus(export, tmp_path):
    given = [row | {"citations": ["1 U.S. 2", "[2020] UKSC 3"]} for row in SPEAKERS]
    text = export(given, "csv").out
    assert next(csv.DictReader(io.StringIO(text)))["citations"] == "1 U.S. 2; [2020] UKSC 3"
    (tmp_path / "rows.csv").write_text(text, encoding="utf-8", newline="")
    for path in (tmp_path / "rows.csv", write(tmp_path / "rows.jsonl", given)):
        assert [own.sentences for own in read_corpus(path)] == [[row["text"] for row in given]]


@pytest.mark.parametrize(
    ("line", "key"),
    [
        (SPEAKERS[0] | {"citations": "1 U.S. 2"}, "citations"),
        (SPEAKERS[0] | {"citations": [1]}, "citations"),
        (document(CASE) | {"outcome_sentences": ["9"]}, "outcome_sentences"),
        (document(CASE) | {"year": 2020}, "year"),
    ],
)
def test_a_key_of_the_wrong_type_is_named(export, line, key):
    result = export([line], "table")
    assert result.code == 2 and "line 1 has" in result.err and f"`{key}`" in result.err
