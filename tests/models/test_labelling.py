import subprocess
import sys

import numpy as np
import pytest
import spacy
import tiny
import torch

import rrl_cli

TEXT = "The tenant left in May. Was notice given?\n\nThe appeal is dismissed."


@pytest.fixture(scope="module")
def labeller(tiny_model):
    return rrl_cli.load(tiny_model, device="cpu")


def test_help_imports_neither_torch_nor_spacy():
    command = [sys.executable, "-X", "importtime", "-m", "rrl_cli", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "typer" in imported and not imported & {"torch", "spacy", "numpy", "transformers"}


@pytest.mark.skipif(torch.cuda.is_available(), reason="there is a GPU")
def test_cuda_without_a_gpu_is_an_error(rrl, tiny_model):
    result = rrl("label", "-", "-m", tiny_model, "--device", "cuda", stdin=TEXT.encode())
    assert result.code == 2 and "--device cpu" in result.err


def test_no_sentence_is_dropped_however_long(labeller):
    sentences = ["rent " * 5000, "", *["We order costs."] * 3000]
    rows = labeller.label_sentences(sentences)
    assert [row.text for row in rows] == [sentence.strip() for sentence in sentences]
    assert [row.index for row in rows if row.truncated] == [0]


def test_a_documents_labels_do_not_depend_on_its_neighbours(rrl, tiny_model, tmp_path):
    documents = list(tiny.documents(8, seed=5))

    def labelled(records):
        rows = rrl("label", tiny.write(tmp_path / "in.jsonl", records), "-m", tiny_model, "--device", "cpu").rows
        return {(row["record_id"], row["index"], row["label"], row["confidence"]) for row in rows}

    assert labelled(documents) == labelled(documents[:3]) | labelled(documents[:2:-1])


def test_the_api_gives_the_commands_rows(rrl, labeller, tiny_model, tmp_path):
    (path := tmp_path / "case.txt").write_text(TEXT)
    command = rrl("label", path, "-m", tiny_model, "--device", "cpu", "--per", "document").rows
    assert [document.to_dict() for document in labeller.label_paths(tmp_path)] == command
    rows = [row | {"source": ""} for row in command[0]["sentences"]]
    assert [row.to_dict() for row in labeller.label_text(TEXT, "case.txt")] == rows
    assert [row.label for row in labeller.label_sentences([row["text"] for row in rows])] == ["FAC", "ISSUE", "RPC"]
    assert labeller.label_text("") == labeller.label_sentences([]) == []


def test_paths_are_a_stream_and_a_bad_one_raises(labeller, tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    stream = labeller.label_paths([tmp_path / "a.txt", tmp_path / "missing.txt"])
    assert next(stream).doc_id == "a.txt"
    with pytest.raises(rrl_cli.InputError, match=r"missing\.txt"):
        next(stream)
    with pytest.raises(rrl_cli.UsageError, match="label_text"):
        labeller.label_sentences(TEXT)


@pytest.mark.parametrize(
    ("call", "arguments"),
    [
        ("label_text", [None]),
        ("label_text", [b"Bytes."]),
        ("label_text", [["A list."]]),
        ("is_unfamiliar", [3]),
        ("label_sentences", [None]),
        ("label_sentences", [b"Bytes."]),
        ("label_sentences", [["One.", float("nan")]]),
        ("label_sentences", [[["Nested."]]]),
        ("label_paths", [None]),
        ("label_paths", [["a.txt", 3]]),
        ("label_paths", ["a\0.txt"]),
        ("label_paths", ["a.csv", 3]),
        ("label_paths", ["a.csv", None, ["id"]]),
    ],
)
def test_a_wrong_argument_is_a_usage_error_at_once(labeller, call, arguments):
    with pytest.raises(rrl_cli.UsageError):
        getattr(labeller, call)(*arguments)


@pytest.mark.parametrize(
    "options",
    [
        {"name": None},
        {"device": 0},
        {"device": ["cpu"]},
        {"engine": None},
        {"rerank": "no"},
        {"trust_remote_code": "no"},
    ],
)
def test_so_is_a_wrong_option(tiny_model, options):
    with pytest.raises(rrl_cli.UsageError):
        rrl_cli.load(**{"name": tiny_model} | options)


@pytest.mark.parametrize("name", ["x" * 5000, "a\0b", ""])
def test_a_name_that_can_be_no_folder_is_a_model_error(name):
    with pytest.raises(rrl_cli.ModelError):
        rrl_cli.load(name)


def test_any_iterable_of_strings_will_do(labeller):
    sentences = ["Was notice given?", "We order costs."]
    for given in (tuple(sentences), iter(sentences), np.array(sentences)):
        assert labeller.label_sentences(given) == labeller.label_sentences(sentences)


@pytest.mark.parametrize("before", [[], ["sentencizer"], ["rrl_sentences"]])
def test_the_spacy_component_sets_roles_on_sentences(tiny_model, before):
    nlp = spacy.blank("en")
    for name in before:
        nlp.add_pipe(name)
    nlp.add_pipe("rrl", config={"model": str(tiny_model)})
    assert [sentence._.role for sentence in nlp(TEXT).sents] == ["FAC", "ISSUE", "RPC"]
    assert list(nlp("").sents) == []
