"""Plain text, left as it stands so that offsets point into the file."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rrl_cli.core.records import Document
from rrl_cli.readers.layout.asides import DELETED, Asides
from rrl_cli.readers.layout.plain_text import Markup, lay_out
from rrl_cli.readers.source import Source

STROKE = "\u0336"  # a combining line through the character before it
STRUCK = re.compile(f"(?:.{STROKE})+")


def read(source: Source) -> Iterator[Document]:
    text = source.text()
    source.options.limits.check_characters(len(text))
    struck, asides = list(STRUCK.finditer(text)) if STROKE in text else [], Asides()
    asides.add(DELETED, *(match[0].replace(STROKE, "") for match in struck))
    document = lay_out(text, markup=Markup([match.span() for match in struck], asides=asides))
    document.bare = True
    yield document
