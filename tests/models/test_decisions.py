import numpy as np
import pytest

from rrl_cli.core.settings import Weighting
from rrl_cli.model import rise
from rrl_cli.model.decision import Calibration, Reranking, decide, log_softmax
from rrl_cli.training import thresholds as fitting
from rrl_cli.training.review import review_threshold
from rrl_cli.training.scores.confidence import calibration_error

LOGITS, COSINES = np.array([[3.6837, 3.4986, 2.4172]]), np.array([[0.2696, 0.4200, 0.6776]])


def sample(count, temperature, seed=0):
    """Logits, and gold labels that are drawn from their softmax at a temperature."""
    generator = np.random.default_rng(seed)
    logits = 4 * generator.normal(size=(count, 4))
    gold = (log_softmax(logits / temperature) + generator.gumbel(size=logits.shape)).argmax(1)
    return logits, np.eye(4, dtype=bool)[gold]


def in_documents(logits, allowed):
    return fitting.Sample(logits, None, allowed, np.arange(len(logits)) // 20, np.zeros(len(logits), int))


def test_the_papers_worked_example():
    np.testing.assert_allclose(rise.paper_scores(LOGITS, COSINES), [[0.9932, 1.4696, 1.6380]], atol=3e-4)
    assert rise.rerank(LOGITS, rise.paper_scores(LOGITS, COSINES), np.array([True])) == [2]
    assert rise.rerank(LOGITS, rise.paper_scores(LOGITS, COSINES), np.array([False])) == [0]


def test_a_label_that_both_parts_reject_cannot_win():
    logits, cosines = np.array([[1.0, 0.5, -6.0]]), np.array([[0.2, 0.3, -0.5]])
    assert rise.paper_scores(logits, cosines).argmax() == 2
    assert {rise.guarded_scores(logits + shift, cosines).argmax() for shift in (-50, 0, 50)} == {1}
    assert rise.guarded_scores(logits, np.array([[-0.1, -0.1, 0.9]])).argmax() == 0


def test_the_threshold_and_the_confusion_weights_come_from_the_errors():
    logits = np.array([[9.0, 0, 0], [0, 3, 0], [0, 6, 0], [0, 3, 0]])
    allowed = np.eye(3, dtype=bool)[[0, 0, 0, 1]]
    assert rise.hardness_threshold(logits, allowed) == pytest.approx((2 + 8) / 2)
    assert rise.hardness_threshold(logits[:1], allowed[:1]) == 0
    np.testing.assert_allclose(rise.confusion_weights(logits, allowed, Weighting.paper)[0], [0, 2 / 3, 0])
    np.testing.assert_allclose(rise.confusion_weights(logits, allowed, Weighting.scaled)[0, 1:], [1.5, 0.5])


def test_confidence_belongs_to_the_final_label():
    logits, cosines = np.array([[2.0, 1.8, -3], [9, 8, -20]]), np.array([[0.1, 0.9, 0], [0.1, 0.9, 0]])
    made = decide(logits, cosines, Calibration(10, 1, 0.0, 0.9, Reranking(1, 1, 0.7), True))
    assert (made.label.tolist(), made.runner_up.tolist(), made.reranked.tolist()) == ([1, 0], [0, 1], [True, False])
    np.testing.assert_allclose(made.confidence, [0.6443, 0.7311], atol=1e-4)
    assert made.review.tolist() == [True, False]


def test_a_light_label_space_makes_an_easy_sentence_less_sure_but_leaves_its_label():
    logits, cosines = np.array([[9.0, 8, -20], [9, 8, -20]]), np.array([[0.1, 0.9, 0], [0.9, 0.1, 0]])
    calibration = Calibration(10, 1, 0.0, 0.9, Reranking(1, 1, 0.7, weighs_all=True), True)
    made = decide(logits, cosines, calibration)
    assert (made.label.tolist(), made.hard.tolist(), made.review.tolist()) == ([0, 0], [False, False], [True, False])
    np.testing.assert_allclose(made.confidence, [0.5498, 0.8581], atol=1e-4)
    assert rise.is_hard(logits, calibration.cosines_below).all()


def test_fitting_finds_the_temperature_and_keeps_its_promise_on_new_sentences():
    calibration = fitting.fit(in_documents(*sample(4000, 2.5)), 0.85)
    logits, allowed = sample(4000, 2.5, seed=1)
    made = decide(logits, None, calibration)
    right = allowed[np.arange(4000), made.label]
    assert calibration.temperature == pytest.approx(2.5, rel=0.06)
    assert calibration_error(made.confidence, right) < 0.03
    assert right[~made.review].mean() == pytest.approx(0.85, abs=0.03)


def threshold(accuracies, documents=1000, corpus=None):
    """A thousand sentences at each of the confidences 0.9, 0.8 and 0.7, with the right ones first."""
    right = np.concatenate([np.arange(1000) < 1000 * accuracy for accuracy in accuracies])
    document = np.tile(np.arange(1000) * documents // 1000, 3)
    corpus = np.zeros(3000, int) if corpus is None else corpus
    return review_threshold(np.repeat([0.9, 0.8, 0.7], 1000), right, document, corpus, 0.9)


@pytest.mark.parametrize(
    ("accuracies", "expected"),
    [((1, 1, 1), 0.5), ((1, 0.85, 0.7), 0.705), ((1, 0.801, 0.7), 0.805), ((0.89, 0.8, 0.7), 1)],
)
def test_the_review_threshold_is_the_lowest_that_clearly_meets_the_target(accuracies, expected):
    assert threshold(accuracies) == expected


def test_errors_that_gather_in_a_few_documents_raise_the_threshold():
    assert threshold((1, 0.85, 0.7), documents=10) == 0.805


def test_an_easy_corpus_does_not_hide_a_hard_one():
    assert threshold((1, 1, 0.8)) == 0.5
    assert threshold((1, 1, 0.8), corpus=np.repeat([0, 0, 1], 1000)) == 0.705


def test_one_odd_document_in_one_corpus_does_not_flag_every_sentence():
    document = np.arange(4000) // 100
    right, corpus = (document != 0) | (np.arange(4000) >= 70), (document >= 10).astype(int)
    assert review_threshold(np.full(4000, 0.9), right, document, corpus, 0.9) == 0.5


def test_balance_gives_a_near_tie_to_the_rare_label_and_leaves_its_probability_alone():
    logits, allowed = sample(4000, 1)
    logits[:, 3] -= 8
    plain, balanced = (fitting.fit(in_documents(logits, allowed), 0.9, balance) for balance in (0, 0.5))
    near = np.array([[0.1, -50, -50, 0]])
    before, after = decide(near, None, plain), decide(near, None, balanced)
    assert (before.label[0], after.label[0], after.runner_up[0], after.reranked[0]) == (0, 3, 0, False)
    assert after.confidence[0] == pytest.approx(1 - before.confidence[0], abs=1e-4) and after.review[0]


def test_cross_validation_never_shows_a_document_its_own_labels():
    (logits, allowed), document = sample(200, 2), np.arange(200) // 20
    changed = np.where((document == 3)[:, None], np.roll(allowed, 1, axis=1), allowed)
    before, after = (fitting.cross_validate(in_documents(logits, gold), 0.9) for gold in (allowed, changed))
    assert before.label.tolist() == logits.argmax(1).tolist()
    assert before.confidence[document == 3].tolist() == after.confidence[document == 3].tolist()
    assert before.confidence[document == 4].tolist() != after.confidence[document == 4].tolist()


def test_a_part_sums_its_labels_and_may_outweigh_the_likeliest_label():
    logits, calibration = np.log([[0.4, 0.35, 0.25], [0.9, 0.06, 0.04]]), Calibration(0, 1, 0.5, 0.9)
    made = decide(logits, None, calibration, ["facts", "reasoning", "reasoning"])
    assert (made.label.tolist(), made.part.tolist(), made.part_confidence.tolist()) == ([0, 0], [1, 0], [0.6, 0.9])
    alone = decide(logits, None, calibration, ["A", "B", "C"])
    assert (alone.part == alone.label).all() and (alone.part_confidence == alone.confidence).all()
