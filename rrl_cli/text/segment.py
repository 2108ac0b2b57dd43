"""A document to its sentences."""

from __future__ import annotations

from rrl_cli.records import Block, Document, Sentence


def segment(document: Document) -> list[Sentence]:
    import nupunkt

    sentences: list[Sentence] = []
    for paragraph, block in enumerate(document.blocks or [Block(0, len(document.text))], 1):
        text = document.text[block.start : block.end]
        spans = [(0, len(text))] if document.presplit else nupunkt.load("default").spans(text)
        for start, end in spans:
            place = (block.start + start, block.start + end, 0, paragraph)
            words = " ".join(text[start:end].split())
            sentences.append(
                Sentence(len(sentences), *place, block.paragraph_number, block.section, block.opinion, words)
            )
    return sentences
