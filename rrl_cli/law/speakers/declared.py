"""What a format's markup or metadata says of the opinions, joined with what their bylines say."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

from rrl_cli.law.speakers.bylines import Opinion
from rrl_cli.law.speakers.editorial import front_matter
from rrl_cli.law.speakers.paragraphs import JudgmentParagraph


def with_declared(found: list[Opinion], paragraphs: Sequence[JudgmentParagraph]) -> list[Opinion]:
    """Merges the opinions `found` from bylines with those that the format declares.

    Where they differ the byline wins, since a declared type may cover several kinds or several opinions.
    """
    declared = [(paragraph.first.opinion, paragraph.first.author) for paragraph in paragraphs]
    if set(declared) == {("", "")}:
        return found
    changes = [0, *(index for index, (above, below) in enumerate(pairwise(declared), 1) if above != below)]
    starts = [opinion.start for opinion in found]
    opinions: list[Opinion] = []
    for start, end in pairwise([*changes, len(paragraphs)]):
        kind, author = declared[start]
        inside = found[bisect_left(starts, start) : bisect_left(starts, end)]
        above = paragraphs[start : inside[0].start if inside else end]
        if inside and start and not any(paragraph.has_reasons for paragraph in above):
            inside[0].start = start
        elif start:
            inside.insert(0, Opinion(start))
        elif (kind or author) and not (inside and _is_first(inside[0], kind, above)):
            inside.insert(0, Opinion(front_matter(above, [])))
        if inside:
            inside[0].kind = inside[0].kind or kind
            inside[0].authors = inside[0].authors or (tuple(author.split("; ")) if author else ())
        opinions += inside
    return opinions


def _is_first(opinion: Opinion, kind: str, above: Sequence[JudgmentParagraph]) -> bool:
    """Whether the document's first byline opens the opinion that its metadata describes, and not a later one."""
    return opinion.kind in (kind, "majority", "") or not any(paragraph.has_reasons for paragraph in above)
