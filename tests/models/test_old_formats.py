"""format-1.zip has a model folder of format 1 with its backbone, and the rows and run folder that its rrl made.

format-2.zip has a folder of format 2 on the same backbone, and its rows.
"""

import json
import zipfile
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def unpacked(tmp_path, monkeypatch):
    for name, folder in (("format-1.zip", tmp_path), ("format-2.zip", tmp_path / "2")):
        with zipfile.ZipFile(Path(__file__).with_name(name)) as archive:
            archive.extractall(folder)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("engine", ["onnx", "torch"])
@pytest.mark.parametrize(("option", "name"), [("--rerank", "reranked.jsonl"), ("--no-rerank", "plain.jsonl")])
@pytest.mark.parametrize("folder", [Path(), Path("2")], ids=["format 1", "format 2"])
def test_it_gives_the_rows_that_it_always_did(rrl, folder, option, name, engine):
    expected = [json.loads(line) for line in (folder / name).read_text().splitlines()]
    result = rrl("label", "cases", "-m", folder / "model", option, "--engine", engine, "--device", "cpu")
    assert [{key: row[key] for key in expected[0]} for row in result.rows] == [
        row | {"confidence": pytest.approx(row["confidence"], abs=2e-4)} for row in expected
    ]
    assert "Warning" not in result.err


def test_its_run_folder_is_still_up_to_date(rrl):
    assert "1 file already up to date" in rrl("label", "cases", "-m", "model", "-o", "run/").err


def test_it_can_be_calibrated_and_fine_tuned(rrl, corpus):
    assert rrl("calibrate", corpus / "dev.jsonl", "-m", "model", "-o", "calibrated").code == 0
    assert rrl("train", corpus / "dev.jsonl", "--from", "model", "-o", "tuned", "--space-steps", 1).code == 0
    assert {json.loads(Path(name, "model.json").read_text())["format"] for name in ("calibrated", "tuned")} == {3}


def test_confirmed_rows_are_kept_when_another_model_replaces_them(rrl, tiny_model):
    rows = Path("run/case.txt.jsonl")
    corrected = rows.read_bytes().replace(b"}\n", b', "confirmed": true}\n', 1)
    rows.write_bytes(corrected)
    for model in (tiny_model, "model"):
        assert "Labelled 60 sentences" in rrl("label", "cases", "-m", model, "-o", "run/").err
    assert [path.read_bytes() for path in Path("run").glob("corrected-*.bak")] == [corrected]
