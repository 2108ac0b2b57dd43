"""The shipped models on the samples."""

import json
from pathlib import Path

import pytest

pytestmark = pytest.mark.shipped

SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.fixture(scope="module")
def rows(rrl):
    result = rrl("label", SAMPLES, "--device", "cpu")
    assert result.code == 0, result.err
    return result.rows


def test_a_judgment_runs_from_its_preamble_to_its_ruling(rows):
    labels = [row["label"] for row in rows if row["doc_id"] == "india-cheque-appeal.txt"]
    firsts = [labels.index(role) for role in ("PREAMBLE", "FAC", "ANALYSIS", "RPC")]
    assert firsts == sorted(firsts) and firsts[0] == 0


def test_each_abstract_gets_the_abstract_model_and_ends_in_conclusions(rows):
    last = {row["doc_id"]: row for row in rows if row["source"].endswith(".ris")}
    assert len(last) > 1
    assert {(row["model"].partition("@")[0], row["label"]) for row in last.values()} == {("abstract", "CONCLUSIONS")}


def test_the_engines_agree(rrl, rows):
    exact, rough = (rrl("label", SAMPLES, "--device", "cpu", "--engine", name).rows for name in ("torch", "int8"))
    assert [row["label"] for row in exact] == [row["label"] for row in rows]
    assert [row["confidence"] for row in exact] == pytest.approx([row["confidence"] for row in rows], abs=2e-4)
    assert sum(a["label"] == b["label"] for a, b in zip(rough, rows, strict=True)) >= 0.95 * len(rows)


@pytest.mark.parametrize(
    ("model", "corpus", "floor"),
    [
        ("judgment", "judgments", 0.7),
        ("judgment-fast", "judgments", 0.6),
        ("abstract", "abstracts", 0.85),
        ("abstract-fast", "abstracts", 0.85),
    ],
)
def test_each_model_stays_above_its_floor(rrl, model, corpus, floor):
    """The corpora are the invented samples, and they are model-labelled."""
    result = rrl("evaluate", Path(__file__).with_name(f"labelled-{corpus}.jsonl"), "-m", model, "--json")
    assert result.code == 0, result.err
    assert json.loads(result.out)["weighted_f1"] >= floor


@pytest.mark.parametrize("model", ["abstract", "abstract-fast"])
def test_registration_and_funding_lines_are_not_conclusions(rrl, tmp_path, model):
    study = json.loads(Path(__file__).with_name("labelled-abstracts.jsonl").read_text("utf-8").splitlines()[0])
    notices = ["This trial is registered with ISRCTN, number 00000417.", "The Harlow Eye Trust funded the study."]
    (tmp_path / "trial.txt").write_text(" ".join([*study["sentences"], *notices]), encoding="utf-8")
    rows = rrl("label", tmp_path / "trial.txt", "-m", model).rows
    assert [row["label"] for row in rows[-3:]] == ["CONCLUSIONS", "OTHER", "OTHER"]
