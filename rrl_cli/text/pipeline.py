"""The spaCy component `rrl_sentences`, and the blank pipeline in which rrl runs it."""

from __future__ import annotations

import sys
from functools import cache
from itertools import pairwise
from typing import Any, cast

import numpy as np
from spacy.attrs import IDX, SENT_START
from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from rrl_cli.readers.decoding import encodable
from rrl_cli.records import Span
from rrl_cli.text.boundaries import candidates, sentence_starts

COMPONENT = "rrl_sentences"


@Language.component(COMPONENT, assigns=["token.is_sent_start", "doc.sents"])
def mark_sentences(doc: Doc) -> Doc:
    """Sets the sentence starts of a Doc from any tokenizer."""
    if len(doc):
        tokens = np.searchsorted(doc.to_array(IDX).astype(np.int64), [0, *sentence_starts(doc.text)])
        flags = np.full(len(doc), -1, dtype=np.int64)
        flags[tokens[tokens < len(doc)]] = 1
        # Setting `Token.is_sent_start` instead scans the whole Doc each time.
        doc.from_array([SENT_START], cast(Any, flags.astype(np.uint64)))
    return doc


def _tokenize_at_stops(text: str) -> Doc:
    """Cuts only where a sentence might start. Each Doc has a vocabulary of its own, which goes when it does."""
    words = [text[start:end] for start, end in pairwise([0, *candidates(text), len(text)]) if start < end]
    return Doc(Vocab(), words=words, spaces=[False] * len(words))


@cache
def _pipeline() -> Language:
    nlp = Language(max_length=sys.maxsize, create_tokenizer=lambda _: _tokenize_at_stops)
    nlp.add_pipe(COMPONENT)
    return nlp


def sentence_spans(text: str) -> list[Span]:
    """The sentences of `text`, without the whitespace around them."""
    doc = _pipeline()(encodable(text))  # spaCy stores UTF-8, which has no lone surrogates
    spans = []
    for sentence in doc.sents:
        words = text[sentence.start_char : sentence.end_char]
        if not words.isspace():
            spans.append((sentence.end_char - len(words.lstrip()), sentence.start_char + len(words.rstrip())))
    return spans
