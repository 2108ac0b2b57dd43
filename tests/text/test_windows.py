import json

import numpy as np
import pytest
from rank_bm25 import BM25Plus

from rrl_cli.core.settings import Context, Window
from rrl_cli.text.relevance import bm25_scores
from rrl_cli.text.windows import select

SENTENCES = ["Rent was late.", "A dog barked.", "The lease ended.", "The dog slept.", "Late rent ended the lease."]


@pytest.fixture
def contexts(rrl):
    def run(*options, documents=(SENTENCES,)):
        lines = "".join(json.dumps({"sentences": sentences}) + "\n" for sentences in documents)
        result = rrl("windows", "-", *options, stdin=lines.encode())
        assert [(row["index"], row["text"]) for row in result.rows] == [p for d in documents for p in enumerate(d)]
        return [row["context"] for row in result.rows]

    return run


@pytest.mark.parametrize(
    ("context", "k", "expected"),
    [
        ("none", 2, [[], [], [], [], []]),
        ("before", 2, [[], [0], [0, 1], [1, 2], [2, 3]]),
        ("after", 2, [[1, 2], [2, 3], [3, 4], [4], []]),
        ("surrounding", 2, [[1], [0, 2], [1, 3], [2, 4], [3]]),
        ("before", "N", [[], [0], [0, 1], [0, 1, 2], [0, 1, 2, 3]]),
        ("bm25", 1, [[4], [3], [4], [1], [2]]),
        ("document", 2, [[1, 2, 3, 4], [0, 2, 3, 4], [0, 1, 3, 4], [0, 1, 2, 4], [0, 1, 2, 3]]),
    ],
)
def test_windows_worked_by_hand(contexts, context, k, expected):
    assert contexts("--context", context, "-k", k) == expected


def test_relevance_order_puts_the_best_match_first(contexts):
    """The last sentence shares three words with 2, two with 0, one with 3 and none with 1."""
    assert contexts("--context", "bm25", "-k", "N", "--order", "relevance")[4] == [2, 0, 3, 1]
    assert contexts("--context", "bm25", "-k", 2, "--order", "document")[4] == [0, 2]


def test_sbert_ranks_by_cosine_and_embeds_each_sentence_once():
    calls = []

    def embed(sentences):
        calls.append(list(sentences))
        angles = np.radians([0, 80, 30, 90, 10])
        return np.stack([np.cos(angles), np.sin(angles)], axis=1)

    chosen = [row.tolist() for row in select(SENTENCES, Window(Context.sbert, 2), embed)]
    assert (chosen, calls) == ([[4, 2], [3, 2], [4, 0], [1, 2], [0, 2]], [SENTENCES])


def test_random_windows_follow_the_seed_and_stay_in_their_document(contexts):
    options = "--context", "random", "-k", 3
    alone = contexts(*options)
    assert all(len(set(row) - {index}) == 3 and max(row) < 5 for index, row in enumerate(alone))
    assert contexts(*options, documents=(["One.", "Two."], SENTENCES)) == [[1], [0], *alone]
    assert contexts(*options, "--seed", 1) != alone


def test_bm25_scores_are_those_of_rank_bm25():
    words = [sentence.lower().strip(".").split() for sentence in SENTENCES]
    index = BM25Plus(words, delta=0)
    np.testing.assert_allclose(list(bm25_scores(SENTENCES)), [index.get_scores(query) for query in words])


def test_sentences_without_words_still_get_a_window(contexts):
    assert contexts("--context", "bm25", "-k", 1, documents=(["***", "--"], ["Alone."])) == [[1], [0], []]


@pytest.mark.parametrize(("k", "cause"), [("3", "must be even"), ("-1", "from 0 up"), ("many", "from 0 up")])
def test_a_wrong_size_is_refused(rrl, k, cause):
    result = rrl("windows", "-", "--context", "surrounding", "-k", k, stdin=b"One. Two.")
    assert result.code == 2 and cause in result.err
