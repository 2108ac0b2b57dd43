"""BM25 between every pair of a document's sentences."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from rank_bm25 import BM25Plus

WORD = re.compile(r"\w+")


def bm25_scores(sentences: Sequence[str]) -> Iterator[np.ndarray]:
    """For each sentence as the query, the score of every sentence.

    BM25Plus with no delta is BM25 with an IDF that stays positive. Okapi's goes negative for a word that most
    sentences hold, which in a short document ranks a sentence lower for sharing it.
    """
    words = [WORD.findall(sentence.lower()) for sentence in sentences]
    postings = _postings(BM25Plus(words, delta=0)) if any(words) else {}
    for query in words:
        scores = np.zeros(len(sentences))
        for word in query:
            holders, weights = postings[word]
            scores[holders] += weights
        yield scores


def _postings(index: BM25Plus) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """Each word's sentences and its score in them. `get_scores` would visit every sentence for every query word."""
    holders = defaultdict(list)
    for position, frequencies in enumerate(index.doc_freqs):
        for word in frequencies:
            holders[word].append(position)
    damping = index.k1 * (1 - index.b + index.b * np.array(index.doc_len) / index.avgdl)
    postings = {}
    for word, positions in holders.items():
        counts = np.array([index.doc_freqs[position][word] for position in positions])
        postings[word] = np.array(positions), index.idf[word] * counts * (index.k1 + 1) / (damping[positions] + counts)
    return postings
