"""CSV and Label Studio tasks, out and back in as corpora."""

import csv
import io
import json
from xml.etree import ElementTree

import pytest
from exports.made import CASE, MARKUP, document, rows

from rrl_cli.core.labels import JUDGMENT
from rrl_cli.corpus import read_corpus

AWKWARD = [
    ("FAC", "The 🏠 stood on\r\nMill Lane 👩‍⚖️."),
    ("FAC", '=HYPERLINK("x"), said the “notice”.'),
    ("ISSUE", "-5 degrees, or +5?"),
    ("RATIO", "'=quoted' is no formula."),
    ("RPC", "@all: allowed."),
]
SENTENCES = [" ".join(text.split()) for _, text in AWKWARD]


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_csv_has_a_bom_the_rows_keys_and_no_formula(export, tmp_path):
    records = rows([*AWKWARD, ("+own", "Text.")], doc_id="=cmd", meta={"court": "\t=1"})
    export(records, "csv", "-o", tmp_path / "out.csv")
    table = read_csv(tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbfid,")
    last = ["voice", "author", "citations", "part", "part_confidence"]
    assert list(table[0]) == [*(key for key in records[0] if key not in last), "predicted", "confirmed", *last]
    assert not [cell for line in table for cell in line.values() if cell.startswith(tuple("=+-@\t\r"))]
    assert (table[0]["text"], table[0]["predicted"], table[0]["confirmed"]) == (SENTENCES[0], "FAC", "")


def test_csv_keeps_the_order_of_rows_that_were_sorted(export):
    records = [rows(CASE, doc_id=name)[index] for name, index in [("a", 3), ("a", 1), ("b", 2), ("a", 2)]]
    result = export(records, "csv")
    assert [line[0] for line in csv.reader(io.StringIO(result.out))][1:] == ["a#3", "a#1", "b#2", "a#2"]
    assert result.err == ""


def test_csv_never_drops_a_kept_field_in_silence(export):
    result = export(rows(CASE, doc_id="a") + rows(CASE, doc_id="b", meta={"year": "2020"}), "csv")
    assert result.code == 2
    assert "meta_year" in result.err


def test_a_corrected_csv_is_a_corpus_that_knows_what_was_confirmed(export, tmp_path):
    path = tmp_path / "out.csv"
    export(rows(AWKWARD, doc_id="-case"), "csv", "-o", path)
    table = read_csv(path)
    table[1]["label"], table[3]["confirmed"] = "RLC", "x"
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, table[0])
        writer.writeheader()
        writer.writerows(table)
    (back,) = read_corpus(path)
    assert (back.id, back.sentences) == ("-case", SENTENCES)
    assert back.labels == [("FAC",), ("RLC",), ("ISSUE",), ("RATIO",), ("RPC",)]
    assert back.confirmed == [False, True, False, True, False]


@pytest.mark.parametrize("per", ["sentence", "document"])
def test_label_studio_offsets_hold_across_crlf_and_emoji_and_come_back(export, tmp_path, per):
    line = document(AWKWARD, gap="\r\n\r\n")
    tasks = json.loads(export([line] if per == "document" else line["sentences"], "label-studio").out)
    (task,) = tasks
    text, regions = task["data"]["text"], task["predictions"][0]["result"]
    assert (text == line["text"]) == (per == "document")
    assert [text[r["value"]["start"] : r["value"]["end"]] for r in regions] == [r["value"]["text"] for r in regions]

    task["annotations"] = [{"result": json.loads(json.dumps(regions))}]
    task["annotations"][0]["result"][1]["value"]["labels"] = ["RLC"]
    (tmp_path / "tasks.json").write_text(json.dumps(tasks))
    (back,) = read_corpus(tmp_path / "tasks.json")
    assert (back.id, back.sentences) == ("case.txt", SENTENCES)
    assert back.labels == [("FAC",), ("RLC",), ("ISSUE",), ("RATIO",), ("RPC",)]
    assert all(back.confirmed)


def test_tasks_that_nobody_annotated_confirm_nothing(export, tmp_path):
    export(rows(CASE), "label-studio", "-o", tmp_path / "tasks.json")
    (back,) = read_corpus(tmp_path / "tasks.json")
    assert back.sentences == [text for _, text in CASE]
    assert not any(back.confirmed)


def test_the_config_fits_the_tasks_and_offers_the_whole_scheme(export):
    view = ElementTree.fromstring(export(rows(CASE), "label-studio", "--config").out)
    region = json.loads(export(rows(CASE), "label-studio").out)[0]["predictions"][0]["result"][0]
    assert view.find(".//Labels").attrib == {"name": region["from_name"], "toName": region["to_name"]}
    assert view.find("Text").attrib == {"name": region["to_name"], "value": "$text"}
    assert [label.get("value") for label in view.iter("Label")] == [label.code for label in JUDGMENT]


def test_the_config_takes_own_labels_as_text(export):
    records = rows([(MARKUP, "One.")])
    view = ElementTree.fromstring(export(records, "label-studio", "--config", "--labels", "A,B").out)
    region = json.loads(export(records, "label-studio").out)[0]["predictions"][0]["result"][0]
    assert [label.get("value") for label in view.iter("Label")] == ["A", "B", *region["value"]["labels"]]
