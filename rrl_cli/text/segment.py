"""A document to its sentences."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from rrl_cli.core.records import Document, Sentence
from rrl_cli.readers.layout.hyphens import Hyphens
from rrl_cli.readers.layout.plain_text import lay_out
from rrl_cli.readers.layout.spans import blanked, collapsed, excerpt
from rrl_cli.text.boundaries import sentence_spans

BLANK_LINE = "\n\n"


def segment(document: Document, splitter: str | None = None) -> list[Sentence]:
    """`splitter` names a spaCy pipeline that finds the sentences of each paragraph, in place of rrl's own rules."""
    if not document.blocks and not document.presplit:
        document = lay_out(document.text, lift_notes=False)
    hyphens = Hyphens(document.text)
    sentences: list[Sentence] = []
    for number, start, end in _given(document) if document.presplit else _split(document, splitter):
        block = document.blocks[number]
        text = excerpt(document.text, start, end, document.furniture)
        sentences.append(
            Sentence(
                index=len(sentences),
                start=start,
                end=end,
                page=bisect_right(document.page_starts, start),
                paragraph=number + 1,
                paragraph_number=block.paragraph_number,
                section=block.section,
                opinion=block.opinion,
                voice=block.voice,
                author=block.author,
                text=collapsed(text if document.presplit else hyphens.mend(text)),
            )
        )
    return sentences


def _given(document: Document) -> Iterator[tuple[int, int, int]]:
    return ((number, block.start, block.end) for number, block in enumerate(document.blocks))


def _split(document: Document, splitter: str | None) -> Iterator[tuple[int, int, int]]:
    """The block, start and end of each sentence. The splitter sees a blank line between blocks and nowhere else."""
    view = blanked(document.text, document.furniture).replace("\n", " ").replace("\r", " ")
    texts = [view[block.start : block.end] for block in document.blocks]
    if splitter:
        from rrl_cli.text.spacy_splitter import spans_by

        for number, (block, spans) in enumerate(zip(document.blocks, spans_by(splitter, texts), strict=True)):
            yield from ((number, block.start + start, block.start + end) for start, end in spans)
        return
    offsets = list(accumulate((len(text) + len(BLANK_LINE) for text in texts), initial=0))
    for start, end in sentence_spans(BLANK_LINE.join(texts)):
        number = bisect_right(offsets, start) - 1
        shift = document.blocks[number].start - offsets[number]
        yield number, start + shift, end + shift
