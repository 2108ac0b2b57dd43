import json
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pyarrow.parquet as pq
import pytest

import rrl_cli
from rrl_cli.annotate import annotate
from rrl_cli.core.labels import ABSTRACT
from rrl_cli.model.decision import Calibration, Reranking, decide
from rrl_cli.model.names import open_model
from rrl_cli.pipeline.rows import Labels, Result
from rrl_cli.readers.records.bare_text import from_text
from rrl_cli.text.segment import segment

TEXT = "The tenant left in May. Was notice given? The appeal is dismissed."


def agree(row):
    own = row["probabilities"]
    return own[row["label"]] == row["confidence"] and sum(own.values()) == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize("options", [[], ["--workers", 1], ["--engine", "torch"]])
def test_they_are_added_to_the_same_rows(rrl, light_model, options):
    command = "label", "-", "-m", light_model, *options
    rows = rrl(*command, "--probabilities", stdin=TEXT.encode()).rows
    assert len(rows) == 3 and all(map(agree, rows))
    assert {tuple(sorted(row.pop("probabilities"))) for row in rows} == {("FAC", "ISSUE", "RPC")}
    assert rows == rrl(*command, stdin=TEXT.encode()).rows


def test_the_api_gives_them_too(rrl, light_model):
    rows = rrl_cli.load(light_model, probabilities=True).label_text(TEXT, "stdin")
    command = rrl("label", "-", "-m", light_model, "--probabilities", stdin=TEXT.encode())
    assert [row.to_dict() | {"source": "-"} for row in rows] == command.rows and len(set(rows)) == 3


def test_they_agree_with_a_label_that_reranking_or_a_heading_chose():
    document = from_text("Moss is slow. It is green. Methods: We grew it. Results: It grew. Conclusions: It can.")
    annotated, codes = annotate(document, segment(document), False), [label.code for label in ABSTRACT]
    logits, cosines = np.random.default_rng(0).normal(size=(2, 5, len(codes)))
    logits[:, codes.index("OTHER")] = -5
    made = decide(logits, cosines, Calibration(100, 1, 0.5, 0.9, Reranking(1, 2, 0.5), True), (), np, True)
    model = SimpleNamespace(codes=codes, tag="test", kind="abstract")
    rows = Result.of(
        document, annotated, Labels(model, made, SimpleNamespace(truncated=np.zeros(5, bool)))
    ).sentence_rows()
    assert [row["label"] for row in rows[2:]] == ["METHODS", "RESULTS", "CONCLUSIONS"]
    assert rows[0]["hard"] and all(map(agree, rows))


def test_asking_for_them_redoes_a_run_folder(rrl, light_model, archive, tmp_path):
    command = "label", archive / "a.jsonl", "-m", light_model, "-o", tmp_path / "run"
    rrl(*command)
    assert ["up to date" in rrl(*command, "--probabilities").err for _ in range(2)] == [False, True]


@pytest.mark.parametrize(("fields", "labels"), [(["text"], 3), (["text", "abstract"], 6)])
def test_parquet_has_a_field_for_each_label_of_the_models_used(rrl, light_model, tmp_path, monkeypatch, fields, labels):
    def shipped(name):
        model = open_model(light_model)
        own = tuple(replace(label, code=f"{name}-{label.code}") for label in model.description.labels)
        return replace(model, classifier=replace(model.classifier, description=replace(model.description, labels=own)))

    monkeypatch.setattr("rrl_cli.pipeline.models.open_model", shipped)
    records = "".join(json.dumps({field: TEXT}) + "\n" for field in fields).encode()
    assert rrl("label", "-", "--fast", "--probabilities", "-o", tmp_path / "rows.parquet", stdin=records).code == 0
    found = pq.read_table(tmp_path / "rows.parquet")["probabilities"].to_pylist()
    assert {(len(own), sum(value is not None for value in own.values())) for own in found} == {(labels, 3)}
