import shutil
import traceback
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from rrl_cli.engines import choice
from rrl_cli.engines.onnx.runtime import OnnxEngine
from rrl_cli.model.names import open_model
from rrl_cli.pipeline import forecast

ADDED = ["label", "confidence", "runner_up", "hard", "reranked", "review", "truncated", "model"]
ADDED += ["part", "part_confidence"]


@pytest.fixture
def mixed(tmp_path):
    folder = tmp_path / "mixed"
    folder.mkdir()
    (folder / "a.txt").touch()
    (folder / "b.txt").write_text("The tenant left in May. Was notice given? The appeal is dismissed.")
    (folder / "c.csv").write_text("id,abstract\n1,Moss grew. We waited.\n2,\n3,It was slow.\n")
    (folder / "d.txt").write_text("The appeal is allowed.")
    return folder


@pytest.fixture
def loaded(tiny_model, monkeypatch):
    """The names of the models that a run loads. Each is the tiny one."""
    names, read, model, open_engine = [], [], open_model(str(tiny_model)), choice.open_engine
    monkeypatch.setattr(
        "rrl_cli.pipeline.models.open_model", lambda name: read.append(name) or replace(model, name=name)
    )
    monkeypatch.setattr(choice, "open_engine", lambda *given: names.append(read[-1]) or open_engine(*given))
    return names


def test_rows_are_those_of_split_with_each_documents_own_predictions(rrl, mixed, tiny_model):
    result, split = rrl("label", mixed, "-m", tiny_model, "--device", "cpu"), rrl("split", mixed).rows
    assert result.code == 1
    assert [list(row) for row in result.rows] == [[*row, *ADDED] for row in split]
    assert {row["model"] for row in result.rows} == {open_model(str(tiny_model)).tag}
    alone = rrl("label", mixed / "d.txt", "-m", tiny_model, "--device", "cpu")
    assert alone.rows == result.rows[-1:]
    assert "-m abstract" not in result.err


def test_each_kind_of_document_gets_its_own_model(rrl, mixed, loaded):
    result = rrl("label", mixed)
    assert (loaded, len(result.rows)) == (["judgment", "abstract"], 7)
    assert "`judgment`" in result.err and "`abstract`" in result.err
    assert result.err.count("-m abstract") == 1


def test_a_rerun_with_nothing_to_do_loads_no_model(rrl, mixed, loaded, tmp_path):
    rrl("label", mixed, "-o", tmp_path / "run")
    loaded.clear()
    assert "3 files already up to date" in rrl("label", mixed, "-o", tmp_path / "run").err
    assert loaded == []


def test_another_model_or_setting_redoes_everything(rrl, mixed, tiny_model, tmp_path):
    other = shutil.copytree(tiny_model, tmp_path / "other")
    run = ("label", mixed / "b.txt", "-o", tmp_path / "run", "-m")
    rrl(*run, tiny_model)
    assert "up to date" in rrl(*run, tiny_model).err
    assert "up to date" not in rrl(*run, tiny_model, "--no-rerank").err
    assert open_model(str(other)).tag != open_model(str(tiny_model)).tag
    assert "up to date" not in rrl(*run, other, "--no-rerank").err


def test_a_wrong_model_name_stops_the_run_before_it_makes_anything(rrl, mixed, tmp_path):
    result = rrl("label", mixed, "-m", "judgement-typo", "-o", tmp_path / "run")
    assert (result.code, (tmp_path / "run").exists()) == (2, False)
    assert "judgement-typo" in result.err


def test_fast_picks_the_fast_model_of_each_kind(rrl, mixed, loaded):
    assert len(rrl("label", mixed, "--fast").rows) == 7 and loaded == ["judgment-fast", "abstract-fast"]
    refused = rrl("label", mixed, "--fast", "-m", "judgment")
    assert refused.code == 2 and "does not go with -m" in refused.err


@pytest.mark.parametrize(("option", "pace", "told"), [([], 200, 1), ([], 20, 0), (["--fast"], 200, 0)])
def test_a_long_run_says_once_how_long_and_names_fast(rrl, tmp_path, loaded, monkeypatch, option, pace, told):
    """Each file takes `pace` seconds."""
    for number in range(6):
        (tmp_path / f"{number}.txt").write_text("The appeal is allowed.")
    clock, add = [0], forecast.Forecast.add
    monkeypatch.setattr(forecast, "time", SimpleNamespace(monotonic=lambda: clock[0]))
    monkeypatch.setattr(forecast.Forecast, "add", lambda *given: (clock.insert(0, clock[0] + pace), add(*given)))
    assert rrl("label", tmp_path, *option).err.count("about 20 minutes. --fast") == told


def test_the_logits_are_six_calls_from_the_command(rrl, mixed, tiny_model, monkeypatch):
    logits, depths = OnnxEngine.logits, set()

    def traced(*given):
        files = [Path(frame.filename).parts[-2:] for frame in traceback.extract_stack()]
        depths.add(len(files) - 1 - files.index(("cli", "label.py")))
        return logits(*given)

    monkeypatch.setattr(OnnxEngine, "logits", traced)
    rrl("label", mixed, "-m", tiny_model, "--device", "cpu")
    assert depths == {6}
