import json
import shutil

import numpy as np
import pytest
import tiny
from safetensors.numpy import load_file, save_file

from rrl_cli.model.names import NAMES, open_model

FILES = ["model.json", "calibration.json", "weights.safetensors", "label_space.safetensors"]


@pytest.fixture
def copy(tiny_model, tmp_path):
    return shutil.copytree(tiny_model, tmp_path / "copy")


def edit(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("damage", [None, b"", b"[1]", b'{"format": 1, "labels": 3}'])
def test_a_damaged_folder_is_named(rrl, copy, name, damage):
    (copy / name).unlink() if damage is None else (copy / name).write_bytes(damage)
    result = rrl("label", "-", "-m", copy, stdin=b"We order costs.")
    assert (result.code, result.out) == (2, "") and str(copy) in result.err


@pytest.mark.parametrize("name", FILES[2:])
def test_calibration_for_other_weights_is_refused(rrl, copy, name):
    save_file({key: value * 2 for key, value in load_file(copy / name).items()}, copy / name)
    assert "stale" in rrl("models", copy).err


def test_a_later_format_is_refused(rrl, copy):
    edit(copy / "model.json", format=99)
    assert "upgrade" in rrl("models", copy).err


def test_a_wrong_name_lists_the_right_ones(rrl):
    result = rrl("label", "-", "-m", "judgement", stdin=b"We order costs.")
    assert result.code == 2 and all(name in result.err for name in NAMES)


def test_nothing_is_written_over_unless_asked(train, copy, tmp_path):
    tag = open_model(copy).tag
    (copy / "notes.txt").write_text("mine")
    assert "--overwrite" in train(copy).err
    assert "not a model" in train(tmp_path, "--overwrite").err
    assert open_model(copy).tag == tag
    assert train(copy, "--overwrite").code == 0
    assert (open_model(copy).space, (copy / "notes.txt").read_text()) == (None, "mine")


def test_calibrating_changes_the_thresholds_and_not_the_networks(rrl, tiny_model, corpus, tmp_path):
    result = rrl(
        "calibrate", corpus / "test.jsonl", "-m", tiny_model, "-o", tmp_path / "new", "--target-accuracy", 0.99
    )
    old, new = open_model(tiny_model), open_model(tmp_path / "new")
    assert "Cross-validated" in result.err and "Reranking" in result.err
    assert new.classifier.digest == old.classifier.digest and new.fingerprint != old.fingerprint
    np.testing.assert_equal(new.space.weights, old.space.weights)
    assert new.calibration.review_below > old.calibration.review_below


def test_calibrating_in_place_trains_the_label_space_on(rrl, copy, tiny_model, corpus):
    assert (
        rrl("calibrate", corpus / "dev.jsonl", "-m", copy, "--train", corpus / "train.jsonl", "--space-steps", 2).code
        == 0
    )
    old, new = (
        np.concatenate([w.ravel() for _, w in sorted(open_model(m).space.weights.items())]) for m in (tiny_model, copy)
    )
    assert 0 < np.abs(new - old).max() < 0.005


def test_a_shipped_model_is_never_changed_in_place(rrl, corpus):
    for command in (["calibrate"], ["evaluate", "--record"]):
        result = rrl(*command, corpus / "dev.jsonl", "-m", "judgment")
        assert result.code == 2 and "never changed in place" in result.err


def test_a_corpus_in_another_scheme_is_refused(rrl, tiny_model, tmp_path):
    path = tiny.write(tmp_path / "other.jsonl", [{"sentences": ["Moss grew."], "labels": ["RESULTS"]}])
    result = rrl("evaluate", path, "-m", tiny_model)
    assert result.code == 2 and "RESULTS" in result.err and "--from" in result.err


def test_scores_are_recorded_in_the_card_and_dev_scores_carry_a_warning(rrl, copy, corpus):
    tag = open_model(copy).tag
    result = rrl("evaluate", corpus / "test.jsonl", "-m", copy, "--record", "--json")
    assert f"{100 * result.json['weighted_f1']:.1f}" in (copy / "README.md").read_text()
    assert open_model(copy).tag == tag and "flatter" not in result.err
    assert "flatter" in rrl("evaluate", corpus / "dev.jsonl", "-m", copy).err


def test_every_shipped_name_opens_and_credits_its_corpora(rrl):
    listed = rrl("models", "--json").json
    assert [model["name"] for model in listed] == list(NAMES)
    assert all(corpus["credit"] and corpus["licence"] for model in listed for corpus in model["corpora"])
    assert all(open_model(name).description.network.encoder in rrl("models").out for name in NAMES)


def test_balance_is_kept_until_another_is_asked_for(rrl, copy, corpus):
    for options, expected in ((["--balance", 0.5], 0.5), ([], 0.5), (["--balance", 0], 0)):
        assert rrl("calibrate", corpus / "dev.jsonl", "-m", copy, *options).code == 0
        calibration = open_model(copy).calibration
        assert (calibration.balance, len(calibration.offsets)) == (expected, 3 if expected else 0)


def test_calibration_that_misses_its_target_says_so_with_before_and_after(rrl, tiny_model, tmp_path):
    noisy = tiny.write(tmp_path / "noisy.jsonl", tiny.documents(40, 7, noise=0.6))
    said = " ".join(rrl("calibrate", noisy, "-m", tiny_model, "-o", tmp_path / "new").err.split())
    assert "Warning: Calibration missed its aim" in said and "are flagged" in said and "were flagged" in said


def test_a_few_documents_earn_no_claim_and_no_lenient_flag(rrl, tiny_model, tmp_path):
    long = [{key: value * 20 for key, value in d.items()} for d in tiny.documents(3, 7, noise=0)]
    said = rrl("calibrate", tiny.write(tmp_path / "few.jsonl", long), "-m", tiny_model, "-o", tmp_path / "new").err
    assert "there are 3" in " ".join(said.split()) and "of the rest are right" not in " ".join(said.split())
    assert open_model(tmp_path / "new").calibration.review_below >= 0.9
    assert "too few documents" in (tmp_path / "new" / "README.md").read_text()
