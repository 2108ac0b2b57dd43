"""`--reply`: one line for each line of stdin, so that a program which waits for its answer always gets one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from rrl_cli.annotate import annotate
from rrl_cli.core.records import Document
from rrl_cli.pipeline.parts import Written
from rrl_cli.pipeline.rows import Result, encode


def with_errors(parts: Iterable[Written], keep: Iterable[str]) -> Iterator[Written]:
    """Gives each line that failed a document with no text, and the error. Every part but the last is one line's."""
    for number, part in enumerate(parts, 1):
        if part.failures and not part.last:
            empty = Document("", f"{part.item.name}/{number}", part.item.source, meta=dict.fromkeys(keep, ""))
            reply = Result(empty, annotate(empty, [], False)).reply(error=part.failures[0].error)
            part.rows = [[encode([reply])]]
        yield part
