import numpy as np
import pytest
from sklearn.metrics import f1_score

from rrl_cli.corpus import LabelledDocument
from rrl_cli.training.scores import f1
from rrl_cli.training.scores.answers import Answers
from rrl_cli.training.scores.confidence import calibration_error


def answers(*documents):
    golds = [[tuple(gold) for gold in document] for document in documents]
    return Answers.of([LabelledDocument("", [""] * len(own), own, [True] * len(own)) for own in golds], "ABCD")


def test_f1_is_scikit_learns_over_the_golds_classes():
    generator = np.random.default_rng(0)
    gold, predicted = generator.integers(3, size=200), generator.integers(4, size=200)
    scores = f1.scores(answers(["ABC"[index] for index in gold]), predicted)
    for average in ("macro", "weighted"):
        assert scores[f"{average}_f1"] == pytest.approx(f1_score(gold, predicted, labels=[0, 1, 2], average=average))


def test_any_of_lists_that_never_overlap_are_one_class():
    table = f1.per_label(answers(["AB", "AB", "C", "C"]), np.array([0, 1, 2, 1]))
    assert table["A|B"] == {"precision": 2 / 3, "recall": 1, "f1": 0.8, "support": 2}


def test_among_overlapping_lists_the_gold_is_the_prediction_or_the_first():
    assert f1.confusion(answers(["AB", "B", "BC"]), np.array([1, 1, 0])) == (["A", "B"], [[0, 0], [1, 2]])


def test_context_is_not_scored_and_a_label_that_the_model_lacks_is_wrong():
    assert f1.scores(answers(["", "A", "Z"]), np.array([0, 0]))["accuracy"] == 0.5


def test_the_bootstrap_draws_whole_documents_and_pairs_its_comparisons():
    gold, half_right = answers("A" * 50, "B" * 50), np.zeros(100, dtype=int)
    assert f1.intervals(gold, half_right)["accuracy"] == (0, 1)
    assert f1.intervals(gold, half_right, against=(half_right,))["accuracy"] == (0, 0)


def test_a_lone_document_has_an_interval_with_some_width():
    low, high = f1.intervals(answers("A" * 50 + "B" * 50), np.zeros(100, dtype=int))["accuracy"]
    assert 0.2 <= low < 0.5 < high <= 0.8


def test_calibration_error_by_hand():
    confidence, right = np.array([0.95, 0.95, 0.55, 0.55]), np.array([True, False, True, True])
    assert calibration_error(confidence, right) == pytest.approx(0.45)
