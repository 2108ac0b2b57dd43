import json

import numpy as np
import pytest
import tiny
from scipy.stats import spearmanr
from sklearn.metrics import cohen_kappa_score

from rrl_cli.annotate import annotate_given
from rrl_cli.core.reporting import SILENT
from rrl_cli.core.settings import Runtime
from rrl_cli.model.names import open_model
from rrl_cli.model.rise import is_hard
from rrl_cli.study.hardness import agreement, levels
from rrl_cli.study.rerankers import METHODS, four_ways
from rrl_cli.training.survey import Networks


@pytest.fixture
def study(rrl, corpus, tmp_path):
    """Runs an experiment, checks that it wrote its three files, and returns its data and its messages."""

    def run(name, *options, test=corpus / "test.jsonl"):
        result = rrl("study", name, test, "-o", tmp_path / "study", *options)
        assert result.code == 0, result.err
        assert (tmp_path / f"study/{name}.md").read_text() == result.out
        assert (tmp_path / f"study/{name}.png").read_bytes().startswith(b"\x89PNG")
        return json.loads((tmp_path / f"study/{name}.json").read_text()), result.err

    return run


def test_a_sweep_trains_each_variant_once(study, rrl, corpus, backbone, tmp_path):
    options = "--train", corpus / "train.jsonl", "--backbone", backbone, "--epochs", 1, "--seeds", 2, "-k", 1
    first, _ = study("sweep", *options, "--context", "none")
    data, messages = study("sweep", *options, "--context", "none", "--context", "bm25", "--order", "relevance")
    assert [row["name"] for row in data["variants"]] == ["encoder: none", "encoder: bm25, k = 1, by relevance"]
    assert data["variants"][0] == first["variants"][0]
    assert messages.count("Epoch 1 of 1") == 2
    row = data["variants"][1]
    scored = rrl("evaluate", corpus / "test.jsonl", "-m", tmp_path / "study/models" / row["models"][1], "--json").json
    assert scored["weighted_f1"] == row["runs"][1]["weighted_f1"]


def test_a_rerun_keeps_a_copy_of_edited_findings(study, tiny_model, tmp_path):
    study("oracle", "-m", tiny_model)
    (tmp_path / "study/oracle.md").write_text("My notes.")
    _, messages = study("oracle", "-m", tiny_model)
    assert [path.read_text() for path in (tmp_path / "study").glob("*.bak")] == ["My notes."]
    assert "has been edited" in messages


def test_the_oracle_runs_from_the_classifier_to_perfection(study, rrl, corpus, tiny_model):
    accuracy = [row["accuracy"] for row in study("oracle", "-m", tiny_model)[0]["oracle"]]
    plain = rrl("evaluate", corpus / "test.jsonl", "-m", tiny_model, "--no-rerank", "--json").json["accuracy"]
    assert plain == accuracy[0] < accuracy[1] <= accuracy[2] == 1


def test_the_ablations_include_what_evaluate_reports(study, rrl, corpus, tiny_model):
    options = "--train", corpus / "train.jsonl", "--dev", corpus / "dev.jsonl", "--space-steps", 2
    data, _ = study("rise", "-m", tiny_model, *options)
    rows = {row["name"]: row for row in data["all"]}
    assert {"no confusion weights", "no fine-tuning", "similarity alone, paper weights"} < set(rows)
    report = rrl("evaluate", corpus / "test.jsonl", "-m", tiny_model, "--rerank", "--json").json
    assert rows["rrl's rule, scaled weights"]["weighted_f1"] == report["weighted_f1"]
    assert data["subsets"]["hard"]["sentences"] == report["reranking"]["hard"]["sentences"]


def test_the_threshold_runs_from_no_sentence_to_all(study, tiny_model):
    data, _ = study("threshold", "-m", tiny_model)
    rows = data["thresholds"]
    assert (rows[0]["hard"], rows[0]["gain"]["weighted_f1"], rows[-1]["hard"]) == (0, 0, 1)
    assert open_model(tiny_model).calibration.hard_below in [row["threshold"] for row in rows]


def test_hardness_agrees_fully_with_ratings_that_copy_it(study, rrl, tiny_model, tmp_path):
    model, documents = open_model(tiny_model), list(tiny.documents(24, 2))
    networks = Networks(model.classifier, None, Runtime())
    for document in documents:
        found = networks.survey([annotate_given(document["sentences"], judgment=True)], "", SILENT)
        document["effort"] = [4 if hard else "Easy" for hard in is_hard(found.logits, model.calibration.hard_below)]
    path, models = tiny.write(tmp_path / "rated.jsonl", documents), ("-m", tiny_model, "-m", tiny_model)
    found = study("hardness", *models, "--ratings", "effort", test=path)[0]["agreement"]
    assert (found["kappa"], found["spearman"]) == pytest.approx((1, 1))
    assert "no ratings" in rrl("study", "hardness", path, "-o", tmp_path, *models, "--ratings", "typo").err


def test_levels_and_agreement_are_the_papers():
    assert levels(np.arange(8), 7).tolist() == [0, 1, 1, 2, 2, 3, 3, 3]
    ours, theirs = np.random.default_rng(0).integers(4, size=(2, 60))
    found = agreement(ours, theirs, np.arange(60) // 6)
    assert (found["kappa"], found["spearman"]) == pytest.approx(
        (cohen_kappa_score(ours, theirs), spearmanr(ours, theirs)[0])
    )


def test_the_four_ways_of_asking():
    asked = []
    assert four_ways(lambda offered: asked.append(offered) or max(offered), (0, 1, 2, 3), (0, 2)) == [3, 2, 3, 2]
    assert asked == [(0, 1, 2, 3), (0, 2), (0, 1), (1, 2), (2, 3), (0, 2)]


def test_a_language_model_reranks_in_every_way(study, tiny_model, tmp_path):
    llama = tiny.backbone(tmp_path / "llama", "llama")
    data, _ = study("llm", "-m", tiny_model, "--llm", llama, "--top", 2, "--limit", 4)
    assert ([row["name"] for row in data["methods"]], data["sentences"]) == (["classifier", "RiSE", *METHODS], 4)
