"""`rrl evaluate --errors`, and with two models."""

import csv
import json
import shutil

import pytest
import tiny

STORY = {"id": "a", "sentences": ["=The tenant left in May.", "Was notice given?", "The appeal is allowed."]}


def test_the_errors_are_the_wrong_sentences_with_their_neighbours(rrl, light_model, tmp_path):
    path = tiny.write(tmp_path / "test.jsonl", [STORY | {"labels": [None, "rpc", "rpc"]}])
    for name in ("errors.jsonl", "errors.jsonl", "errors.csv"):
        assert rrl("evaluate", path, "-m", light_model, "--errors", tmp_path / name, "--json").json["accuracy"] == 0.5
    row = json.loads((tmp_path / "errors.jsonl").read_text())
    assert [row[key] for key in ("doc_id", "index", "gold", "predicted")] == ["a", 1, "RPC", "ISSUE"]
    assert [row["before"], row["text"], row["after"]] == STORY["sentences"]
    (line,) = csv.DictReader((tmp_path / "errors.csv").read_text("utf-8-sig").splitlines())
    assert (list(line), line["before"]) == (list(row), "'=The tenant left in May.")
    assert len(list(tmp_path.iterdir())) == 3


@pytest.mark.parametrize(("name", "cause"), [("test.jsonl", "corpus"), ("notes.csv", "not write"), ("a.xlsx", ".csv")])
def test_errors_replace_nobodys_file(rrl, light_model, corpus, tmp_path, name, cause):
    path = shutil.copy(corpus / "test.jsonl", tmp_path)
    (tmp_path / "notes.csv").write_text("mine")
    result = rrl("evaluate", path, "-m", light_model, "--errors", tmp_path / name)
    assert result.code == 2 and cause in result.err
    assert (tmp_path / "notes.csv").read_text() == "mine"


def test_two_models_are_compared_on_the_same_resamples(rrl, light_model, corpus, tmp_path):
    command = "evaluate", corpus / "test.jsonl", "-m", light_model, "-m"
    same = rrl(*command, light_model, "--json").json
    assert (same["difference_intervals"]["accuracy"], same["right_only_in"]) == ([0, 0], [0, 0])
    assert "cannot tell them apart" in rrl(*command, light_model).out
    options = "--from", light_model, "--map", "RPC=Order", "--epochs", 1, "-o", tmp_path / "other"
    assert rrl("train", corpus / "train.jsonl", *options).code == 0
    found = rrl(*command, tmp_path / "other", "--json").json
    first, second = found["right_only_in"]
    low, high = found["difference_intervals"]["accuracy"]
    assert low < found["difference"]["accuracy"] < high < 0
    assert found["difference"]["accuracy"] == pytest.approx((second - first) / found["models"][0]["sentences"])
    assert "the first model is better" in rrl(*command, tmp_path / "other").out
    assert rrl(*command, tmp_path / "other", "--map", "RPC=Order", "--json").json["models"][1]["accuracy"] > 0.8
