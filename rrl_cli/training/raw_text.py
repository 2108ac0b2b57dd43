"""A labelled corpus as `rrl label` would meet it: as running text, which rrl splits itself."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from rrl_cli.annotate import Annotated, annotate
from rrl_cli.core.records import Span
from rrl_cli.corpus import LabelledDocument
from rrl_cli.readers.layout.plain_text import lay_out
from rrl_cli.readers.records.jsonl import presplit
from rrl_cli.text.segment import segment
from rrl_cli.training.scores.overlap import MISSED, deciders, located


@dataclass(frozen=True, slots=True)
class Resplit:
    """`gold` has the spans of the labelled sentences, and `found` the splitter's."""

    text: str
    gold: list[Span]
    found: Annotated

    @classmethod
    def of(cls, document: LabelledDocument, judgment: bool, splitter: str | None = None) -> Resplit:
        """A corpus that lacks the original text has its sentences joined by spaces."""
        text, spans = document.text, document.spans
        if not text:
            text = " ".join(document.sentences)
            spans = [(block.start, block.end) for block in presplit(document.sentences).blocks]
        spans = spans or located(document.sentences, text)
        laid = lay_out(text)
        return cls(text, list(compress(spans, document.labels)), annotate(laid, segment(laid, splitter), judgment))


def gold_rows(documents: Sequence[Resplit], labels: np.ndarray) -> np.ndarray:
    """For each labelled sentence, its place among all the found ones, which have these labels, or `MISSED`."""
    rows, first = [], 0
    for document in documents:
        spans = [(sentence.start, sentence.end) for sentence in document.found.sentences]
        own = deciders(document.text, document.gold, spans, labels[first : first + len(spans)])
        rows.append(np.where(own == MISSED, MISSED, own + first))
        first += len(spans)
    return np.concatenate(rows)
