"""`--splitter`: sentences as an installed spaCy pipeline finds them."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

import spacy
from spacy.language import Language

from rrl_cli.core.errors import UsageError, first_line
from rrl_cli.core.records import Span

SENTENCIZER = "sentencizer"  # spaCy's own rules, which are no package
TRIAL = "The tenant left. The landlord sued."


@cache
def open_splitter(name: str) -> Language:
    try:
        if name == SENTENCIZER:
            nlp = spacy.blank("en")
            nlp.add_pipe(SENTENCIZER)
        else:
            nlp = spacy.load(name)
        splits = nlp(TRIAL).has_annotation("SENT_START")
    except Exception as error:  # a pipeline is a package of its own, which can fail in any way
        advice = f"Name an installed spaCy pipeline, its folder, or `{SENTENCIZER}`."
        raise UsageError(f"--splitter {name} cannot be loaded: {first_line(error)}\n{advice}") from error
    if not splits:
        raise UsageError(f"--splitter {name} finds no sentences. It needs a parser, a senter or a sentencizer.")
    nlp.max_length = sys.maxsize  # --max-chars is the limit
    return nlp


def spans_by(name: str, paragraphs: list[str]) -> Iterator[list[Span]]:
    """The sentences of each paragraph, without the whitespace around them. All its other characters are in one."""
    for text, doc in zip(paragraphs, open_splitter(name).pipe(paragraphs), strict=True):
        edges = [0, *(sentence.start_char for sentence in doc.sents), len(text)]
        pieces = ((start, text[start:end]) for start, end in pairwise(edges))
        yield [(at + len(own) - len(own.lstrip()), at + len(own.rstrip())) for at, own in pieces if own.strip()]
