"""The shipped models on the samples."""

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
