import pytest

from rrl_cli.core.errors import UsageError
from rrl_cli.corpus import LabelledDocument
from rrl_cli.corpus.named import Corpus
from rrl_cli.corpus.renaming import LabelMap, respelt


def corpus(labels):
    golds = [tuple(filter(None, gold.split("|"))) for gold in labels.split(" ")]
    return [Corpus("c", [LabelledDocument("d", ["Yes."] * len(golds), golds, [True] * len(golds))])]


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (["a=X"], "X B C X|B"),
        (["A,B=X"], "X X C X"),
        (["A=B,B=A"], "B A C B|A"),
        (["A = X|Y", "C="], "X|Y B  X|Y|B"),
    ],
)
def test_a_map_renames_merges_and_drops(rules, expected):
    assert LabelMap.parse(rules).applied(corpus("A B C A|B")) == corpus(expected)


@pytest.mark.parametrize("rules", [["A"], ["=X"], ["A=X,B"], ["A=B=C"], ["A=X", "a=Y"], [""]])
def test_a_rule_that_is_unclear_is_refused(rules):
    with pytest.raises(UsageError, match="--map"):
        LabelMap.parse(rules)


def test_a_rule_for_a_label_that_nothing_has_lists_the_labels():
    LabelMap.parse(["fact=FAC", "RPC=X"]).check(corpus("Fact Order"), ["RPC"])
    with pytest.raises(UsageError, match="facts, but the corpus's labels are: Fact, Order"):
        LabelMap.parse(["facts=FAC"]).check(corpus("Fact Order"))


def test_a_merged_name_that_the_model_lacks_means_any_of_its_parts():
    renames, codes = LabelMap.parse(["A,B=Both", "C=D"]), ["A", "B", "C", "D"]
    assert renames.for_model(corpus("A both C Z"), codes) == corpus("A|B A|B D Z")


def test_a_label_that_another_is_merged_into_means_either_and_a_swap_merges_nothing():
    for rule in ("B=A", "A,B=A"):
        assert LabelMap.parse([rule]).for_model(corpus("A B C"), "ABC") == corpus("A|B A|B C")
    assert LabelMap.parse(["A=B,B=A"]).for_model(corpus("A B C"), "ABC") == corpus("B A C")


def test_case_follows_the_model_and_then_the_commonest_spelling():
    assert respelt(corpus("fac Fac Order order Order fac|FAC"), ["FAC"]) == corpus("FAC FAC Order Order Order FAC")
    assert respelt(corpus("a A"), ["a", "A"]) == corpus("a A")
