"""Plain text, left as it stands so that offsets point into the file."""

from __future__ import annotations

from collections.abc import Iterator

from rrl_cli.core.records import Document
from rrl_cli.readers.layout.plain_text import lay_out
from rrl_cli.readers.source import Source


def read(source: Source) -> Iterator[Document]:
    text = source.text()
    source.options.limits.check_characters(len(text))
    yield lay_out(text)
