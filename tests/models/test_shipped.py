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
    """By default the large models run in int8."""
    engines = "torch", "onnx", "int8"
    plain, exact, rough = (rrl("label", SAMPLES, "--device", "cpu", "--engine", name).rows for name in engines)
    assert [row["label"] for row in exact] == [row["label"] for row in plain]
    assert [row["confidence"] for row in exact] == pytest.approx([row["confidence"] for row in plain], abs=2e-4)
    for own in (rows, rough):
        assert sum(a["label"] == b["label"] for a, b in zip(own, exact, strict=True)) >= 0.95 * len(rows)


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


@pytest.mark.parametrize(("model", "slips"), [("abstract", 0), ("abstract-fast", 1)])
def test_registration_and_funding_lines_are_not_sure_conclusions(rrl, tmp_path, model, slips):
    study = json.loads(Path(__file__).with_name("labelled-abstracts.jsonl").read_text("utf-8").splitlines()[0])
    notices = ["This trial is registered with ISRCTN, number 00000417.", "The Harlow Eye Trust funded the study."]
    (tmp_path / "trial.txt").write_text(" ".join([*study["sentences"], *notices]), encoding="utf-8")
    rows = rrl("label", tmp_path / "trial.txt", "-m", model).rows
    wrong = [row for row in rows[-2:] if row["label"] != "OTHER"]
    assert rows[-3]["label"] == "CONCLUSIONS" and len(wrong) <= slips and all(row["review"] for row in wrong)


def test_short_sentences_and_short_abstracts_are_never_sure_notices(rrl, tmp_path):
    abstracts = [
        "BACKGROUND: Wheat fails in drought. METHODS: We grew 12 pots. RESULTS: It grew. CONCLUSIONS: Mulch works.",
        "We describe a rare case of cardiac lipoma.",
        "A new species of beetle is described from Borneo. A key to the genus is given.",
    ]
    (tmp_path / "short.jsonl").write_text("".join(json.dumps({"abstract": text}) + "\n" for text in abstracts))
    rows = rrl("label", tmp_path / "short.jsonl", "--fast").rows
    assert [row["label"] for row in rows[1:4]] == ["METHODS", "RESULTS", "CONCLUSIONS"]
    assert len(rows) == 7 and all(row["review"] for row in rows if row["label"] == "OTHER")
