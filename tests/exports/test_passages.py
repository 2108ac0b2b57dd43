import pytest
from exports.made import CASE, document, rows


def spans(result):
    return [(passage["index"], passage["last_index"]) for passage in result.rows]


def facts(count, **fields):
    return [("FAC", f"Fact number {n} happened.", fields) for n in range(count)]


def test_neighbours_with_one_role_are_one_passage_with_its_place(export):
    items = [("FAC", "It 🏠 fell.", {"page": 1}), ("FAC", "It\r\nbroke.", {"page": 2, "confidence": 0.5}), CASE[-1]]
    line = document(items, title="Roof", gap="\r\n", meta={"year": "2020"})
    first, second = export([line], "passages").rows
    assert first["id"] == "case.txt#0-1"
    assert first["text"] == "It 🏠 fell. It broke." == " ".join(line["text"][first["start"] : first["end"]].split())
    assert (first["page"], first["last_page"], first["confidence"]) == (1, 2, 0.7)
    assert (second["label"], second["title"], second["meta_year"]) == ("RPC", "Roof", "2020")


def test_passages_are_cut_between_sentences_and_lose_none(export):
    items = [*facts(3), ("FAC", "word " * 20), *facts(1)]
    assert spans(export(rows(items), "passages", "--max-words", "8")) == [(0, 1), (2, 2), (3, 3), (4, 4)]


def test_rows_with_a_gap_between_them_are_not_neighbours(export):
    kept = [row for row in rows(facts(4)) if row["index"] != 2]
    assert spans(export(kept, "passages")) == [(0, 1), (3, 3)]


def test_a_passage_crosses_neither_documents_nor_opinions(export):
    assert spans(export(rows(facts(2) + facts(1, opinion="dissent")), "passages")) == [(0, 1), (2, 2)]
    records = rows(facts(2), doc_id="a")[:1] + rows(facts(2), doc_id="b")[1:]
    assert spans(export(records, "passages")) == [(0, 0), (1, 1)]


def test_a_passage_has_one_speaker_and_names_them(export):
    speakers = [("court", "Ash J"), ("court", "Ash J"), ("quotation", "Ash J"), ("court", "Ash J"), ("court", "Elm J")]
    result = export(rows([facts(1, voice=voice, author=author)[0] for voice, author in speakers]), "passages")
    assert spans(result) == [(0, 1), (2, 2), (3, 3), (4, 4)]
    assert [(passage["voice"], passage["author"]) for passage in result.rows] == speakers[1:]


def test_min_confidence_takes_out_doubtful_sentences(export):
    records = rows(facts(1) + facts(1, confidence=0.3) + facts(2))
    assert spans(export(records, "passages", "--min-confidence", "0.9")) == [(0, 0), (2, 3)]
    assert "0.95 or more" in export(records, "passages", "--min-confidence", "0.95").err


def test_roles_are_listed_or_repeated_in_any_case(export):
    result = export(rows(CASE), "passages", "--role", "ratio,RPC", "--role", "Issue")
    assert [passage["label"] for passage in result.rows] == ["ISSUE", "RATIO", "RPC"]


@pytest.mark.parametrize(("typed", "meant"), [("RATOI", "RATIO"), ("ruling", "RPC"), ("facts", "FAC")])
def test_a_mistyped_role_is_an_error_that_names_the_right_one(export, tmp_path, typed, meant):
    result = export(rows(CASE), "passages", "--role", f"ISSUE,{typed}", "-o", tmp_path / "out.jsonl")
    assert result.code == 2
    assert f"Did you mean {meant}?" in result.err
    assert not (tmp_path / "out.jsonl").exists()


def test_a_real_role_that_no_sentence_has_is_a_warning(export):
    result = export(rows(CASE), "passages", "--role", "STA")
    assert (result.code, result.out) == (0, "")
    assert "No sentence has the role STA" in result.err


@pytest.mark.parametrize(
    ("shape", "id_key", "text_key", "metadata_key", "expected_id"),
    [
        ("langchain", "id", "page_content", "metadata", "my case.txt#0-0"),
        ("llamaindex", "id_", "text", "metadata", "my case.txt#0-0"),
        ("haystack", "id", "content", "meta", "my case.txt#0-0"),
        ("pyserini", "id", "contents", None, "my%20case.txt#0-0"),
        ("beir", "_id", "text", "metadata", "my%20case.txt#0-0"),
    ],
)
def test_shapes(export, shape, id_key, text_key, metadata_key, expected_id):
    (record,) = export(rows(CASE[-1:], doc_id="my case.txt"), "passages", "--shape", shape).rows
    metadata = record[metadata_key] if metadata_key else record
    assert (record[id_key], record[text_key], metadata["label"]) == (expected_id, "The appeal is allowed.", "RPC")
    assert all(isinstance(value, str | int | float) for value in metadata.values())


def test_a_passage_carries_its_reference_or_its_case(export):
    paper = document([("METHODS", "We grew moss.")], "a.ris/1") | {"year": "2021", "doi": "10.5555/a", "authors": "Oke"}
    case = document(CASE[-1:]) | {"case_name": "Vaz v Orlo", "date": "2024-03-01", "citation": "[2024] TBSC 7"}
    first, second = (result := export([paper, case], "passages")).rows
    assert (first["year"], first["doi"], first["authors"], first["case_name"]) == ("2021", "10.5555/a", "Oke", "")
    assert (second["year"], second["case_name"], second["citation"]) == ("2024", "Vaz v Orlo", "[2024] TBSC 7")
    assert list(first) == list(second) and result.err == ""


def test_rows_of_sentences_give_a_case_but_no_reference_and_say_so_once(export):
    case = rows([("PREAMBLE", "[2024] UKSC 7"), *CASE[1:]])
    result = export(case, "passages", "--role", "RPC")
    assert (result.rows[0]["citation"], result.err) == ("[2024] UKSC 7", "")
    papers = [row for name in "ab" for row in rows([("METHODS", "We grew moss.")], doc_id=name)]
    assert export(papers, "passages").err.count("--per document") == 1
