"""Files that a Word document embeds for Word to merge when it opens: HTML, web archives, RTF and plain text."""

from __future__ import annotations

import email
import email.policy
import io

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Document
from rrl_cli.readers.formats import detect
from rrl_cli.readers.judgments import html, plain
from rrl_cli.readers.layout.headings import section_name
from rrl_cli.readers.layout.outline import SourceParagraph
from rrl_cli.readers.layout.spans import excerpt
from rrl_cli.readers.source import ReadOptions, Source

ARCHIVES = ("mime-version:", "from:", "content-type:")


def embedded_document(data: bytes, name: str, options: ReadOptions) -> Document:
    source = Source(io.BytesIO(data), name, options)
    head = source.head().lstrip().lower()
    if head.startswith(ARCHIVES) and "mime-version:" in head:
        return html.from_element(html.parse(_page_in(data), options.limits))
    if head.startswith("{\\rtf"):
        return next(record for record in detect(source).reader()(source) if isinstance(record, Document))
    if "schemas.openxmlformats.org/wordprocessingml" in head and "<html" not in head:
        raise InputError("is Word's flat XML")
    return next((html if head.startswith("<") or name.endswith((".htm", ".html")) else plain).read(source))


def _page_in(archive: bytes) -> str:
    body = email.message_from_bytes(archive.lstrip(), policy=email.policy.default).get_body(("html",))
    if body is None:
        raise InputError("is a web archive with no page in it")
    try:
        return str(body.get_content())
    except LookupError as error:
        raise InputError(f"is in an {error}") from error


def paragraphs_of(document: Document) -> list[SourceParagraph]:
    texts = (excerpt(document.text, block.start, block.end, document.furniture) for block in document.blocks)
    return [
        SourceParagraph(text, heading=section_name(text) == block.section, voice=block.voice)
        for text, block in zip(texts, document.blocks, strict=True)
    ]
