"""Rich Text Format, with tracked changes accepted.

The libraries that read it give plain text: they drop footnotes, show hidden text, or flatten 10⁶ to 106.
"""

from __future__ import annotations

from collections.abc import Iterator

from rrl_cli.core.records import Document
from rrl_cli.readers.decoding import marked_encoding
from rrl_cli.readers.judgments.rtf.interpreter import Interpreter
from rrl_cli.readers.judgments.rtf.tokens import escaped
from rrl_cli.readers.limits import Meter
from rrl_cli.readers.source import Source


def read(source: Source) -> Iterator[Document]:
    limits = source.options.limits
    data = source.stream.read(limits.record_size + 1)
    markup = data.count(b"\\") - data.count(b"\\'") + 2 * data.count(b"{")
    Meter().add(len(data), markup, limits)
    if marked := marked_encoding(data):
        data = escaped(data.decode(marked, "replace").lstrip("\ufeff"))
    yield Interpreter(data, limits, source.options.encoding).run()
