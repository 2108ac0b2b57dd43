import gzip
import json

import pytest
from openpyxl import Workbook

from rrl_cli.core.errors import CorpusError, RrlWarning
from rrl_cli.corpus import read_corpus

SENTENCES = ["The café’s owner sued, twice.", "Dismissed."]
LABELS = [("FAC",), ("RPC",)]
ONE, TWO = SENTENCES


def lines(*records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def region(text, sentence, label, /, **changes):
    start = text.index(sentence)
    value = {"start": start, "end": start + len(sentence), "text": sentence, "labels": [label]}
    return {"type": "labels", "value": value | changes}


def task(text, regions, kind="annotations"):
    return {"id": "a", "data": {"text": text}, kind: [{"result": regions}]}


def row(index, text, label, **more):
    return {"id": f"a#{index}", "doc_id": "a", "index": index, "text": text, "label": label, "runner_up": "X"} | more


def read(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read_corpus(tmp_path / name)


TEXT = f"{ONE}\n{TWO}"
CORPORA = {
    "native.jsonl": lines({"id": "a", "sentences": SENTENCES, "labels": ["FAC", "RPC"]}),
    "csabstruct.jsonl": lines({"abstract_id": "a", "sentences": SENTENCES, "labels": ["FAC", "RPC"], "confs": [1, 1]}),
    "tasks.json": json.dumps([task(TEXT, [region(TEXT, TWO, "RPC"), region(TEXT, ONE, "FAC")])], indent=1),
    "a.txt": f"{ONE}\tFAC\n\n{TWO}\tRPC\n",
    "a.tsv": f"Sentence\tLabel\n{ONE}\tFAC\n{TWO}\tRPC\n",
    "rct.txt": f"###a\nFAC\t{ONE}\nRPC\t{TWO}\n\n",
    "table.csv": f'document,text,label\na,"{ONE}",FAC\na,{TWO},RPC\n',
    "saved.CSV": f"My labels;;\n;;\nDOCUMENT;TEXT;LABEL\na;{ONE}; FAC \n;;\n;{TWO};RPC\n",
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("name", CORPORA)
def test_every_format_gives_the_same_document(tmp_path, name, ending, encoding):
    [document] = read(tmp_path, name, CORPORA[name].replace("\n", ending).encode(encoding))
    assert (document.id, document.sentences, document.labels) == ("a", SENTENCES, LABELS)
    assert document.confirmed == [True, True]


def test_a_workbook_is_a_table(tmp_path):
    book = Workbook()
    for cells in [
        ["doc", "text", "label", "confirmed", "page"],
        [7, ONE, "FAC", True, 1],
        [7, TWO, "RPC|STA", None, 2],
    ]:
        book.active.append(cells)
    book.save(tmp_path / "a.xlsx")
    [document] = read_corpus(tmp_path / "a.xlsx")
    assert (document.id, document.labels, document.confirmed) == ("7", [("FAC",), ("RPC", "STA")], [True, False])
    assert document.columns == {"page": ["1", "2"]}


def test_a_hidden_sheet_of_labels_is_named(tmp_path):
    book = Workbook()
    for sheet, sentence in ((book.active, ONE), (book.create_sheet("Later"), TWO)):
        sheet.append(["text", "label"])
        sheet.append([sentence, "FAC"])
    book["Later"].sheet_state = "hidden"
    book.save(tmp_path / "a.xlsx")
    with pytest.warns(RrlWarning, match=r"a\.xlsx: .* not read: Later \(hidden\)"):
        assert [document.sentences for document in read_corpus(tmp_path / "a.xlsx")] == [[ONE]]


def test_native_labels_may_be_lists_or_missing(tmp_path):
    record = {"sentences": list("abc"), "labels": [["X", "Y"], None, []], "confirmed": [True, False, False]}
    [document] = read(tmp_path, "a.jsonl.gz", gzip.compress(lines(record | {"page": [1, 1, 2]}).encode()))
    assert (document.labels, document.confirmed) == ([("X", "Y"), (), ()], [True, False, False])
    assert document.columns == {"page": ["1", "1", "2"]}


def test_a_folder_has_a_document_in_each_file(tmp_path):
    for name in ("b.txt", "a.txt", ".hidden.txt"):
        (tmp_path / name).write_text(CORPORA["a.txt"], encoding="utf-8")
    (tmp_path / "README.txt").write_text("About these files.")
    assert [document.id for document in read_corpus(tmp_path)] == ["a", "b"]


def test_a_folder_of_splits_is_not_merged(tmp_path):
    for name in ("train.jsonl", "test.jsonl"):
        (tmp_path / name).write_text(CORPORA["native.jsonl"], encoding="utf-8")
    with pytest.raises(CorpusError, match="several splits"):
        read_corpus(tmp_path)


def test_label_studio_offsets_count_code_points_and_both_halves_of_crlf(tmp_path):
    text = "😀 First\r\nline. Second."
    regions = [region(text, "😀 First\r\nline.", "A", text="😀 First\\n\\nline."), region(text, "Second.", "B")]
    assert read(tmp_path, "a.json", json.dumps([task(text, regions)]))[0].sentences == ["😀 First line.", "Second."]


def test_label_studio_offsets_in_utf16_units_give_way_to_the_quoted_text(tmp_path):
    text = "😀 First. Second."
    content = json.dumps([task(text, [region(text, "Second.", "B", start=10, end=17)])])
    assert read(tmp_path, "a.json", content)[0].sentences == ["Second."]


def test_label_studio_takes_the_first_submitted_annotation_or_else_the_prediction(tmp_path):
    attempts = [
        {"result": [region(TEXT, ONE, label)], "was_cancelled": label == "SKIPPED"} for label in ("SKIPPED", "A", "B")
    ]
    predicted = task(TEXT, [region(TEXT, ONE, "GUESS")], "predictions")
    documents = read(tmp_path, "a.json", json.dumps([predicted | {"annotations": attempts}, predicted]))
    assert [(d.labels[0], d.confirmed[0]) for d in documents] == [(("A",), True), (("GUESS",), False)]


@pytest.mark.parametrize("per_document", [False, True])
def test_our_own_rows_are_confirmed_only_where_they_say_so(tmp_path, per_document):
    rows = [row(1, TWO, "RPC", confirmed=True), row(0, ONE, "FAC")]
    content = lines({"doc_id": "a", "text": TEXT, "sentences": rows}) if per_document else lines(*rows)
    [document] = read(tmp_path, "a.jsonl", content)
    assert (document.id, document.sentences, document.confirmed) == ("a", SENTENCES, [False, True])


def test_an_exported_csv_comes_back_unguarded_and_in_order(tmp_path):
    content = (
        "\ufeffdoc_id,index,text,label,predicted,confirmed\n"
        "a,2,'Tis so.,FAC,FAC,\na,0,'=1+1,RPC,FAC,\na,1,''- quoted,FAC,FAC,x\n"
    )
    [document] = read(tmp_path, "a.csv", content)
    assert (document.sentences, document.confirmed) == (["=1+1", "'- quoted", "'Tis so."], [True, True, False])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonl", CORPORA["native.jsonl"] + '{"sentences": [', "line 2 is not valid JSON"),
        ("a.jsonl", lines({"sentences": ["a", "b"], "labels": ["X"]}), "line 1 has 2 sentences but 1"),
        ("a.jsonl", lines({"sentences": ["a"]}), "line 1 has no list called `labels`"),
        ("a.jsonl", lines({"sentences": ["a"], "labels": [{"x": 1}]}), "line 1 has .* where a label should be"),
        ("a.jsonl", lines({"doc_id": "a", "text": "Unlabelled."}), "line 1 has no field or column called label"),
        ("a.jsonl", lines(row(0, ONE, "X"), row(0, TWO, "X")), "line 2 repeats sentence 0"),
        ("a.jsonl", "", "is empty"),
        ("a.json", json.dumps([task("x", [{"value": {"start": 0}}])]), "record 1 has a region that lacks"),
        ("a.json", json.dumps([task("x", [region(TEXT, TWO, "X")])]), "record 1 .* does not fit"),
        ("a.txt", "One.\tFAC\nNo tab here.\n", "line 2 is not of the form sentence<TAB>label"),
        ("a.txt", "One.\tFAC\tsure\n", "line 1 is not of the form sentence<TAB>label"),
        ("a.txt", "FAC\tThe tenant left.\n", "has its labels first"),
        ("a.txt", "###1\nFAC\tOne.\nNo tab here.\n", "line 3 is not of the form LABEL<TAB>sentence"),
        ("a.csv", "doc,text,label\na,One, two,FAC\n", "line 2 has 4 cells"),
        ("a.csv", "matter,text,label\na,One.,FAC\n", "line 2 has no field or column called document"),
        ("a.csv", "doc,text,label,confirmed\na,One.,FAC,maybe\n", "line 2 has 'maybe'"),
    ],
)
def test_a_broken_line_is_named(tmp_path, name, content, cause):
    with pytest.raises(CorpusError, match=f"{name}: {cause}"):
        read(tmp_path, name, content)


def test_a_missing_corpus_is_named(tmp_path):
    with pytest.raises(CorpusError, match=r"gone\.jsonl: does not exist"):
        read_corpus(tmp_path / "gone.jsonl")


def choice(text, label):
    result = [{"from_name": "rhetoric", "type": "choices", "value": {"choices": [label]}}] if label else []
    return {"id": 1 + SENTENCES.index(text), "data": {"text": text}, "annotations": [{"result": result}]}


SPANS = [(0, len(ONE), "FAC"), (len(ONE) + 1, len(TEXT), "RPC")]
OF_TOOLS = {
    "doccano": lines({"id": 1, "text": TEXT, "label": SPANS[::-1]}),
    "doccano's entities": lines(
        {"text": TEXT, "entities": [{"start_offset": s, "end_offset": e, "label": label} for s, e, label in SPANS]}
    ),
    "Prodigy's spans": lines(
        {"text": TEXT, "spans": [{"start": s, "end": e, "label": label} for s, e, label in SPANS], "answer": "accept"}
    ),
    "Prodigy's choices": lines(
        {"text": ONE, "accept": ["FAC"], "answer": "accept"}, {"text": TWO, "accept": ["RPC"], "answer": "accept"}
    ),
    "Prodigy's choices, over a suggested label": lines(
        *(
            {"text": text, "label": "NONE", "options": [], "accept": label, "answer": "accept"}
            for text, label in zip(SENTENCES, LABELS, strict=True)
        )
    ),
    "Label Studio's choices, newest first": json.dumps([choice(TWO, "RPC"), choice(ONE, "FAC")]),
    "Prodigy's questions": lines(
        {"text": ONE, "label": "RPC", "answer": "reject"},
        {"text": ONE, "label": "FAC", "answer": "accept"},
        {"text": TWO, "label": "RPC", "answer": "accept"},
    ),
    "Label Studio's choices": json.dumps([choice(ONE, "FAC"), choice(TWO, "RPC")]),
    "Label Studio's flat choices": json.dumps(
        [
            {"id": 1, "annotation_id": 1, "text": ONE, "role": "FAC"},
            {"id": 2, "annotation_id": 2, "text": TWO, "role": {"choices": ["RPC"]}},
        ]
    ),
}


@pytest.mark.parametrize("tool", OF_TOOLS)
def test_exports_of_labelling_tools(tmp_path, tool):
    (document,) = read(tmp_path, "export.json", OF_TOOLS[tool])
    assert (document.sentences, document.labels, document.confirmed) == (SENTENCES, LABELS, [True, True])


@pytest.mark.parametrize(
    "content",
    [
        lines({"text": ONE, "label": "FAC", "answer": "accept"}, {"text": TWO, "label": "FAC", "answer": "reject"}),
        lines({"text": ONE, "label": "FAC", "answer": "accept"}, {"text": TWO, "label": "FAC", "answer": "ignore"}),
        lines({"text": ONE, "accept": ["FAC"], "answer": "accept"}, {"text": TWO, "answer": "ignore"}),
        lines({"text": TEXT, "label": SPANS[:1]}),
        json.dumps([choice(ONE, "FAC"), choice(TWO, None)]),
    ],
)
def test_what_was_rejected_or_skipped_is_only_context(tmp_path, content):
    (document,) = read(tmp_path, "export.json", content)
    assert (document.sentences, document.labels) == (SENTENCES, [("FAC",), ()])


def test_a_span_within_another_leaves_none_of_it_unmarked(tmp_path):
    (document,) = read(tmp_path, "export.jsonl", lines({"text": TEXT, "label": [*SPANS, (4, 8, "NAME")]}))
    assert document.labels == [("FAC",), ("NAME",), ("RPC",)]


def test_a_span_over_a_run_of_one_label_is_split_into_its_sentences(tmp_path):
    text = f"{ONE} He lost. {TWO}"
    spans = [(0, len(ONE) + 9, "FAC"), (len(ONE) + 10, len(text), "RPC")]
    (document,) = read(tmp_path, "export.jsonl", lines({"text": text, "label": spans}))
    assert (document.sentences, document.labels) == ([ONE, "He lost.", TWO], [("FAC",), *LABELS])


@pytest.mark.parametrize(
    "fields",
    [lambda n: {"id": n, "paper_id": n // 2}, lambda n: {"meta": {"doc_id": n // 2}, "answer": "accept"}],
    ids=["doccano", "Prodigy"],
)
def test_a_tools_sentences_are_grouped_by_the_document_that_they_came_with(tmp_path, fields):
    rows = ({"text": f"It was {n}.", "label": ["FAC"]} | fields(n) for n in range(4))
    assert [len(document.sentences) for document in read(tmp_path, "export.jsonl", lines(*rows))] == [2, 2]


def test_sentences_that_name_no_document_but_themselves_are_warned_of(tmp_path):
    rows = "".join(f"{n},It was {n}.,FAC#RPC,\n" for n in range(10))
    with pytest.warns(RrlWarning, match="none has any context"):
        assert read(tmp_path, "doccano.csv", "id,text,label,Comments\n" + rows)[0].labels == [("FAC", "RPC")]


def test_a_model_in_the_corpus_folder_is_no_part_of_it(tmp_path):
    (tmp_path / "model").mkdir()
    for name in ("model/weights.safetensors", "model/calibration.json", "a.jsonl"):
        (tmp_path / name).write_text("{}" if "/" in name else CORPORA["native.jsonl"], encoding="utf-8")
    assert [document.sentences for document in read_corpus(tmp_path)] == [SENTENCES]


@pytest.mark.parametrize("span", [[0, 999, "FAC"], [0, 4], ["0", 4, "FAC"]])
def test_a_broken_span_names_its_line(tmp_path, span):
    with pytest.raises(CorpusError, match="line 1"):
        read(tmp_path, "export.jsonl", lines({"text": TEXT, "label": [span]}))
