"""Who speaks in each sentence of a judgment: in which opinion, in whose voice, and who wrote it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from rrl_cli.core.records import Document, Sentence
from rrl_cli.law.speakers.bylines import Opinion
from rrl_cli.law.speakers.declared import with_declared
from rrl_cli.law.speakers.editorial import closings_in, front_matter, orders_in, without_sheet
from rrl_cli.law.speakers.indents import with_indents_read
from rrl_cli.law.speakers.openings import opinions_in, with_closing_order
from rrl_cli.law.speakers.paragraphs import JudgmentParagraph, paragraphs_of
from rrl_cli.law.speakers.quotations import quotations
from rrl_cli.law.speakers.standing import Speech, settle
from rrl_cli.law.speakers.unlisted import with_unlisted

CHIEF_JUSTICE = re.compile(r"(?<![\w’'])([A-Z][\w’'-]{2,30}) C\.J\.")
Speaker = tuple[str, str, str]  # opinion, voice, author
EDITOR: Speaker = ("", "editorial", "")
COURT: Speaker = ("", "court", "")


def attributed(document: Document, sentences: list[Sentence]) -> list[Sentence]:
    """The sentences with their `opinion`, `voice` and `author`. Those of an abstract stay as they are."""
    if document.kind != "judgment" or not sentences:
        return sentences
    sentences = with_indents_read(sentences)
    *places, _, marked, _, texts = zip(*sentences, strict=True)
    paragraphs = paragraphs_of(sentences, document.text)
    quoted = quotations(texts, paragraphs)
    speakers = _speakers(without_sheet(paragraphs), texts, quoted)
    for index in quoted:
        if speakers[index] is not EDITOR:
            speakers[index] = (speakers[index][0], "quotation", speakers[index][2])
    if "editorial" in marked:
        speakers = [EDITOR if voice == "editorial" else found for voice, found in zip(marked, speakers, strict=True)]
    rows = zip(*places, *zip(*speakers, strict=True), texts, strict=True)
    return list(map(partial(tuple.__new__, Sentence), rows))  # `Sentence._make` takes three times as long


def _speakers(paragraphs: Sequence[JudgmentParagraph], texts: Sequence[str], quoted: set[int]) -> list[Speaker]:
    """Who speaks in each sentence, leaving quotations aside."""
    opinions = with_declared(with_unlisted(opinions_in(paragraphs, quoted), paragraphs, quoted), paragraphs)
    front = front_matter(paragraphs, opinions)
    if not opinions or front < opinions[0].start:
        opinions.insert(0, Opinion(front))
    opinions = with_closing_order(opinions, paragraphs)
    spans = list(pairwise([*(paragraphs[opinion.start].start for opinion in opinions), paragraphs[-1].end]))
    cover = [paragraph.text for paragraph in paragraphs[:front]]
    settle([Speech(opinion, range(*span), texts, quoted) for opinion, span in zip(opinions, spans, strict=True)], cover)
    speakers = [EDITOR] * len(texts)

    def give(start: int, end: int, speaker: Speaker) -> None:
        speakers[start:end] = [speaker] * (end - start)

    for order in orders_in(paragraphs[:front]):
        give(order.start, order.end, COURT)
    for opinion, span in zip(opinions, spans, strict=True):
        give(*span, (opinion.kind, "court", _author(opinion, cover)))
    closings = list(closings_in(paragraphs, front + 1, any(opinion.form == "announcement" for opinion in opinions)))
    if closings and len(opinions) > 1 and closings[-1].start > sum(spans[-1]) / 2:
        give(closings[-1].start, paragraphs[-1].end, COURT)  # the notes of all the opinions
    for closing in closings:
        give(closing.start, closing.end, EDITOR)
    return speakers


def _author(opinion: Opinion, cover: Sequence[str]) -> str:
    """The opinion's authors, joined by "; ". The Chief Justice signs by office, so that name comes from the cover."""
    names = list(opinion.authors)
    if "The Chief Justice" in names and (chief := CHIEF_JUSTICE.search(" ".join(cover[:60]))):
        names[names.index("The Chief Justice")] = chief[1]
    return "; ".join(names)
