import shutil
import subprocess
import sys
from dataclasses import replace

import blueprints
import numpy as np
import pytest
import tiny
from blueprints import DOCUMENTS, logits, opened

import rrl_cli
from rrl_cli.core.settings import EngineName
from rrl_cli.engines.onnx.runtime import OnnxEngine
from rrl_cli.model.names import open_model
from rrl_cli.model.networks import devices
from rrl_cli.model.packing import light_packer
from rrl_cli.model.words import SHAPES, Words
from rrl_cli.training.defaults import LIGHT_NETWORK

CASE = b"The tenant left in May. Was notice given? The appeal is dismissed."


def accuracy(rrl, corpus, model, *options):
    return rrl("evaluate", corpus / "test.jsonl", "-m", model, "--json", *options).json["accuracy"]


def test_the_vocabulary_has_the_words_that_documents_share_and_keeps_their_case():
    words = Words.learn([["The Court waited.", "Okafor hoped in 1998"], ["The court erred in 2004.", "Vaz sued"]])
    assert set(words.words[3:]) == {"the", "court", "in", "0000", ".", "~ed"}
    ids = [next(words.ids(word)) for word in ("court", "Court", "COURT", "coUrt")]
    assert len(set(ids)) == 4 and {words.words[one // SHAPES] for one in ids} == {"court"}
    assert [words.words[one // SHAPES] for one in words.ids("(1776)appealed")] == [
        "<unknown>",
        "0000",
        "<unknown>",
        "~ed",
    ]
    assert Words.among(words.as_weights()).words == words.words


@pytest.mark.parametrize("saved", ["“The ﬁrst court’s rule – void.”", '"The fir\u00adst  court\'s\u00a0rule - void."'])
def test_typography_does_not_change_the_tokens(saved):
    clean = '"The first court\'s rule - void."'
    tokeniser = light_packer(Words.learn([[clean]]), LIGHT_NETWORK).tokeniser
    assert tokeniser([saved])[0].lists() == tokeniser([clean])[0].lists()


def test_a_long_sentence_keeps_its_start_and_its_end():
    words = Words.learn([["we order costs"]])
    tokens, truncated = light_packer(words, LIGHT_NETWORK).tokeniser(["we " + "order " * 200 + "costs", "\ud800"])
    read = [words.words[one // SHAPES] for one in tokens[0]]
    assert (len(read), read[0], read[-2], truncated.tolist()) == (81, "we", "costs", [True, False])


@pytest.mark.parametrize("row_tokens", [512, 24])
def test_the_engines_agree_and_no_document_reads_another(row_tokens, monkeypatch):
    monkeypatch.setattr(devices, "cpu_has_bf16", lambda: True)
    blueprint = blueprints.light(row_tokens=row_tokens)
    expected, engine = logits(opened(blueprint, EngineName.torch)), opened(blueprint, EngineName.auto)
    assert isinstance(engine, OnnxEngine)
    np.testing.assert_allclose(logits(engine), expected, atol=1e-3)
    assert (logits(engine) == np.concatenate([logits(engine, [document]) for document in DOCUMENTS])).all()
    for rough in (EngineName.int8, EngineName.bf16):
        assert 1e-5 < np.abs(logits(opened(blueprint, rough)) - expected).mean() < 0.1


def test_it_learns_and_then_needs_neither_torch_nor_its_backbone(rrl, train, corpus, tmp_path, monkeypatch):
    backbone = tiny.backbone(tmp_path / "backbone")
    assert train(tmp_path / "model", "--backbone", "light", "--word-vectors", backbone, "--epochs", 2).code == 0
    shutil.rmtree(backbone)
    monkeypatch.setenv("RRL_CACHE", str(tmp_path / "cache"))
    program = (
        "import atexit, os, sys\n"
        "sys.addaudithook(lambda event, _: event in ('socket.connect', 'socket.getaddrinfo') and os._exit(7))\n"
        "atexit.register(lambda: {'torch', 'spacy', 'tokenizers'} & set(sys.modules) and os._exit(8))\n"
        "from rrl_cli.cli.app import main; main()"
    )
    command = [sys.executable, "-c", program, "label", "-", "-m", tmp_path / "model"]
    assert subprocess.run(command, input=CASE, capture_output=True).returncode == 0
    assert accuracy(rrl, corpus, tmp_path / "model") > 0.8
    assert (
        rrl("train", corpus / "dev.jsonl", "--from", tmp_path / "model", "-o", tmp_path / "next", "--epochs", 1).code
        == 0
    )


def test_the_api_gives_the_commands_rows(rrl, light_model):
    rows = rrl_cli.load(light_model).label_text(CASE.decode(), "stdin")
    assert [row.to_dict() | {"source": "-"} for row in rows] == rrl("label", "-", "-m", light_model, stdin=CASE).rows
    assert rrl_cli.load(light_model, rerank=True).label_text(CASE.decode(), "stdin") == rows
    assert [(row.label, row.part) for row in rows] == [("FAC", "facts"), ("ISSUE", "issue"), ("RPC", "ruling")]


@pytest.mark.parametrize("options", [["--context", "surrounding", "-k", 2], ["--architecture", "hsln-crf"]])
def test_it_reads_windows_and_serves_the_other_architectures(rrl, train, backbone, corpus, tmp_path, options):
    assert (
        train(tmp_path / "model", "--backbone", "light", "--word-vectors", backbone, "--epochs", 2, *options).code == 0
    )
    assert accuracy(rrl, corpus, tmp_path / "model") > 0.65


def test_it_learns_from_a_teacher_without_labels(rrl, backbone, tiny_model, corpus, tmp_path):
    bare = tiny.write(tmp_path / "bare.jsonl", [d | {"labels": [[]] * len(d["labels"])} for d in tiny.documents(24)])
    light = "--backbone", "light", "--word-vectors", backbone, "--epochs", 2
    made = rrl("train", bare, "--dev", corpus / "dev.jsonl", "--teacher", tiny_model, *light, "-o", tmp_path / "model")
    assert made.code == 0 and open_model(tmp_path / "model").space is None
    assert accuracy(rrl, corpus, tmp_path / "model") > 0.8


@pytest.fixture(scope="module")
def reranked(rrl, tiny_model, light_model, corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("reranked") / "model"
    options = "--train", corpus / "train.jsonl", "--embedder", light_model, "--space-steps", 10
    result = rrl("calibrate", corpus / "dev.jsonl", "-m", tiny_model, "-o", folder, *options)
    assert result.code == 0, result.err
    return folder


def test_a_light_label_space_reranks_alike_in_every_engine_and_with_workers(rrl, reranked, corpus):
    command = "label", corpus / "test.jsonl", "-m", reranked, "--device", "cpu"
    plain, rows = rrl(*command, "--no-rerank").rows, rrl(*command, "--rerank").rows
    pairs = list(zip(plain, rows, strict=True))
    assert {a["hard"] for a, b in pairs if a["confidence"] != b["confidence"]} == {True, False}
    assert all(a["hard"] for a, b in pairs if a["label"] != b["label"])
    assert rrl(*command, "--rerank", "--workers", 1).rows == rows
    exact = rrl(*command, "--rerank", "--engine", "torch").rows
    assert [row["confidence"] for row in exact] == pytest.approx([row["confidence"] for row in rows], abs=1e-3)


def test_a_light_label_space_is_not_kept_for_other_labels(rrl, reranked, tmp_path):
    renamed = [d | {"labels": [x.replace("RPC", "Order") for x in d["labels"]]} for d in tiny.documents(12)]
    command = "train", tiny.write(tmp_path / "new.jsonl", renamed), "--from", reranked, "--epochs", 1, "--space-steps"
    for steps in (0, 2):
        assert rrl(*command, steps, "-o", tmp_path / str(steps)).code == 0
    assert open_model(tmp_path / "0").space is None and open_model(tmp_path / "2").space.network.light


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--backbone", "light", "--rank", 4], "does not go with --rank"),
        (["--word-vectors", "any"], "does not go with --word-vectors"),
        (["--new-head"], "needs --head-only"),
    ],
)
def test_options_that_do_not_go_together_are_named(train, tmp_path, options, cause):
    assert cause in train(tmp_path / "model", *options).err


def test_a_feature_of_a_later_release_is_refused(rrl, light_model, tmp_path):
    path = shutil.copytree(light_model, tmp_path / "model") / "model.json"
    path.write_text(path.read_text().replace('"heading"', '"mood"'))
    assert "`mood`" in rrl("models", tmp_path / "model").err


def test_every_feature_reaches_the_head():
    engine = opened(blueprints.light(), EngineName.onnx)
    batch = blueprints.batch(engine, [["We order costs."]])
    changed = (
        replace(batch, features=batch.features + row) for row in np.eye(batch.features.shape[1], dtype=np.float32)
    )
    assert all((engine.logits(one) != engine.logits(batch)).any() for one in changed)
