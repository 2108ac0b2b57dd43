from rrl_cli.corpus import LabelledDocument
from rrl_cli.corpus.checks import problems


def document(name, *labels, about=None):
    sentences = [f"This is sentence {n} of the long matter of {about or name}." for n in range(len(labels))]
    return LabelledDocument(
        name, [*sentences, "Leave granted."], [*((x,) for x in labels), ()], [True] * (len(labels) + 1)
    )


def test_a_sound_corpus_has_no_problems():
    assert problems([document("a", "X", "Y")], [document("b", "X", "Y")], ["X", "Y"]) == []


def test_overlap_is_found_by_text_and_not_by_id():
    [warning] = problems([document("a", "X")], [document("copy", "X", about="A"), document("a", "X", about="z")], ["X"])
    assert "1 of 2 dev documents (copy)" in warning


def test_empty_documents_are_named():
    [warning] = problems([document("a", "X"), document("hollow")], [], ["X"])
    assert "hollow" in warning


def test_labels_with_no_examples_are_named_for_each_split():
    in_train, in_dev = problems([document("a", "X")], [document("b", "Y")], ["X", "Y"])
    assert "training" in in_train and in_train.endswith(": Y.")
    assert "dev" in in_dev and in_dev.endswith(": X.")


def test_a_test_document_that_is_also_trained_on_is_named():
    [warning] = problems([document("a", "X")], [], ["X"], test=[document("copy", "X", about="a")])
    assert "1 of 1 test documents (copy)" in warning
