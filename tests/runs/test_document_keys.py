"""What a line says of its document, `--keep-empty`, `--encoding` and their place in a receipt."""

import json
from dataclasses import replace

import pytest

import rrl_cli
from rrl_cli.core.labels import ABSTRACT, JUDGMENT
from rrl_cli.pipeline.models import LoadedModels

RULING = "The tenant relied on Oke v. Tarnby, 410 U.S. 113 (1973). The appeal is dismissed."
KEEP_EMPTY = "--per", "document", "--keep-empty"


@pytest.fixture
def search(tmp_path):
    (folder := tmp_path / "search").mkdir()
    (folder / "a.csv").write_text("title,year,abstract\nFerns,2019,\nMoss,2020,It grew. We waited.\nLichen,2021,\n")
    (folder / "b.ris").write_text("TY  - JOUR\nTI  - Algae\nDO  - 10.5555/b\nER  - \n")
    return folder


def test_only_a_judgment_has_a_voice_citations_and_an_outcome(rrl, tmp_path):
    (tmp_path / "a.txt").write_text(RULING)
    (tmp_path / "b.jsonl").write_text(json.dumps({"abstract": RULING, "year": 2020}))
    case, record = rrl("split", tmp_path, "--per", "document").rows
    assert list(case) == list(record) and (record["year"], record["outcome"]) == ("2020", "")
    assert (case["outcome"], case["outcome_sentences"]) == ("dismissed", [1])
    assert case["outcome_text"] == "The appeal is dismissed."
    assert [(row["voice"], row["citations"]) for row in case["sentences"]] == [
        ("court", ["410 U.S. 113"]),
        ("court", []),
    ]
    assert [(row["voice"], row["citations"]) for row in record["sentences"]] == [("", [])] * 2


@pytest.mark.parametrize(("field", "scheme", "outcome"), [("text", ABSTRACT, ""), ("abstract", JUDGMENT, "dismissed")])
def test_the_models_scheme_outweighs_the_format(rrl, tiny_model, monkeypatch, field, scheme, outcome):
    kind = "judgment" if scheme is JUDGMENT else "abstract"
    info, codes = LoadedModels.__call__, [label.code for label in reversed(scheme)]
    monkeypatch.setattr(LoadedModels, "__call__", lambda *given: replace(info(*given), codes=codes, kind=kind))
    (line,) = rrl("label", "-", "-m", tiny_model, "--per", "document", stdin=json.dumps({field: RULING}).encode()).rows
    assert (line["outcome"], bool(line["sentences"][0]["voice"])) == (outcome, bool(outcome))


def test_keep_empty_gives_every_record_a_line_in_its_place(rrl, search, tiny_model):
    result = rrl("label", search, "-m", tiny_model, *KEEP_EMPTY, "--keep", "year")
    assert (result.code, len({tuple(line) for line in result.rows})) == (0, 1)
    assert [(line["doc_id"], line["title"], line["meta_year"], len(line["sentences"])) for line in result.rows] == [
        ("a.csv/1", "Ferns", "2019", 0),
        ("a.csv/2", "Moss", "2020", 2),
        ("a.csv/3", "Lichen", "2021", 0),
        ("b.ris/1", "Algae", "", 0),
    ]
    assert "Kept 3 records without an abstract" in result.err
    assert rrl("label", search, "-m", tiny_model, *KEEP_EMPTY, "--keep", "year", "--workers", 1).out == result.out


def test_the_api_keeps_them_too_and_its_sentences_can_be_hashed(rrl, search, tiny_model):
    documents = list(rrl_cli.load(tiny_model).label_paths(search, keep_empty=True))
    assert [own.to_dict() for own in documents] == rrl("label", search, "-m", tiny_model, *KEEP_EMPTY).rows
    assert len(set(documents[1].sentences)) == 2


def test_keep_empty_needs_a_line_per_document_and_excuses_no_empty_file(rrl, search):
    assert "--per document" in rrl("split", search, "--keep-empty").err
    (search / "c.txt").write_text("\n")
    result = rrl("split", search, *KEEP_EMPTY)
    assert (result.code, len(result.rows)) == (1, 4) and "c.txt: is empty" in result.err


@pytest.mark.parametrize("command", ["split", "windows", "label", "show"])
def test_each_command_that_reads_documents_takes_an_encoding(rrl, tiny_model, tmp_path, command):
    (path := tmp_path / "case.txt").write_text("Иск отклонён.", encoding="cp1251")
    model = ("-m", tiny_model) if command in ("label", "show") else ()
    assert "Иск отклонён." in rrl(command, path, *model, "--encoding", "cp1251").out
    assert rrl(command, path, *model, "--encoding", "no-such").code == 2


@pytest.mark.parametrize("option", [["--keep-empty"], ["--encoding", "utf-8"]])
def test_a_new_option_counts_in_a_receipt_only_when_set(rrl, search, tmp_path, option):
    command = "split", search / "a.csv", "--per", "document", "-o", tmp_path / "run"
    rrl(*command)
    (receipt,) = (tmp_path / "run").glob(".rrl-run/receipts/*.json")
    assert list(json.loads(receipt.read_text())["settings"]) == ["per", "text_field", "id_field", "keep", "command"]
    assert ["up to date" in rrl(*command, *option).err for _ in range(2)] == [False, True]
