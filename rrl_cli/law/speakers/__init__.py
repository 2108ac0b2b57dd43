"""Who speaks in each sentence of a judgment: in which opinion, in whose voice, and who wrote it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from rrl_cli.core.records import Document, Sentence
from rrl_cli.law.speakers.editorial import closings_in, front_matter, orders_in
from rrl_cli.law.speakers.openings import Opinion, opinions_in
from rrl_cli.law.speakers.paragraphs import Paragraph, paragraphs_of
from rrl_cli.law.speakers.quotations import quotations
from rrl_cli.law.speakers.standing import Speech, settle
from rrl_cli.readers.layout.judges import cue

CHIEF_JUSTICE = re.compile(r"(?<![\w’'])([A-Z][\w’'-]{2,30}) C\.J\.")


def attributed(document: Document, sentences: list[Sentence]) -> list[Sentence]:
    """The sentences with their `opinion`, `voice` and `author`. Those of an abstract stay as they are."""
    if document.kind != "judgment" or not sentences:
        return sentences
    paragraphs = paragraphs_of(sentences, document.text)
    quoted = quotations(sentences, paragraphs)
    opinions = _with_declared(opinions_in(paragraphs, quoted), paragraphs)
    front = front_matter(paragraphs, opinions)
    if not opinions or front < opinions[0].start:
        opinions.insert(0, Opinion(front))
    opinions = _with_closing_order(opinions, paragraphs)
    reported = any(opinion.form == "announcement" for opinion in opinions)
    edges = [*(paragraph.start for paragraph in paragraphs), len(sentences)]
    speeches, spans = [], []
    for opinion, end in zip(opinions, [*(other.start for other in opinions[1:]), len(paragraphs)], strict=True):
        span = range(edges[opinion.start], edges[end])
        own = [sentences[index].text for index in span if index not in quoted]
        speeches.append(Speech(opinion, own))
        spans.append(span)
    cover = [paragraph.text for paragraph in paragraphs[:front]]
    settle(speeches, cover)
    places: list[tuple[str, str] | None] = [None] * len(sentences)
    for index in orders_in(paragraphs[:front]):
        places[edges[index] : edges[index + 1]] = [("", "")] * (edges[index + 1] - edges[index])
    for opinion, span in zip(opinions, spans, strict=True):
        places[span.start : span.stop] = [(opinion.kind, _author(opinion, cover))] * len(span)
    closings = list(closings_in(paragraphs, front + 1, reported))
    if closings and len(opinions) > 1 and (last := edges[closings[-1]]) > (spans[-1].start + len(sentences)) / 2:
        places[last:] = [("", "")] * (len(sentences) - last)  # the notes of all the opinions
    for index in closings:
        places[edges[index] : edges[index + 1]] = [None] * (edges[index + 1] - edges[index])
    make = Sentence._make
    return [
        make((*sentence[:7], "", "editorial", "", sentence.text))
        if place is None or sentence.voice == "editorial"
        else make((*sentence[:7], place[0], "quotation" if index in quoted else "court", place[1], sentence.text))
        for index, (sentence, place) in enumerate(zip(sentences, places, strict=True))
    ]


def _with_declared(found: list[Opinion], paragraphs: Sequence[Paragraph]) -> list[Opinion]:
    """Adds what the format says. A byline that says "dissenting" knows better than a type that covers several kinds."""
    declared = [(paragraph.first.opinion, paragraph.first.author) for paragraph in paragraphs]
    changes = [0, *(index for index, (above, below) in enumerate(pairwise(declared), 1) if above != below)]
    opinions = {opinion.start: opinion for opinion in found}
    for start, end in pairwise([*changes, len(paragraphs)]):
        kind, author = declared[start]
        inside = [opinion for opinion in found if start <= opinion.start < end]
        above = paragraphs[start : inside[0].start if inside else end]
        signed = bool(inside) and (
            (start == 0 and inside[0].kind in (kind, "")) or not any(p.has_reasons for p in above)
        )
        if not signed and (start or kind or author):
            first = start or front_matter(above, [])
            inside.insert(0, opinions.setdefault(first, Opinion(first)))
        elif signed and start:
            opinions[start] = opinions.pop(inside[0].start)
            inside[0].start = start
        if inside:
            inside[0].kind = inside[0].kind or kind
            inside[0].authors = inside[0].authors or ((author,) if author else ())
    return [opinions[start] for start in sorted(opinions)]


def _with_closing_order(opinions: list[Opinion], paragraphs: Sequence[Paragraph]) -> list[Opinion]:
    """The order that follows the last opinion of a divided bench is the court's."""
    if len(opinions) > 1:
        for index in range(max(opinions[-1].start + 2, len(paragraphs) - 12), len(paragraphs)):
            if cue("orders_by_majority").match(paragraphs[index].text.lstrip("0123456789. ")):
                titled = cue("orders").match(paragraphs[index - 1].text) is not None
                return [*opinions, Opinion(index - titled, "majority")]
    return opinions


def _author(opinion: Opinion, cover: Sequence[str]) -> str:
    """The Chief Justice signs by office, and is named on the cover."""
    names = list(opinion.authors)
    if "The Chief Justice" in names and (chief := CHIEF_JUSTICE.search(" ".join(cover))):
        names[names.index("The Chief Justice")] = chief[1]
    return "; ".join(names)
