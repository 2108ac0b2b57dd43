"""Judgments saved from the web."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from lxml import etree

from rrl_cli.core.errors import InputError, UsageError
from rrl_cli.core.records import Document
from rrl_cli.readers.judgments.html.chrome import judgment_in
from rrl_cli.readers.judgments.html.metadata import case_in
from rrl_cli.readers.judgments.html.repairs import repaired
from rrl_cli.readers.judgments.html.styles import apply_styles, set_aside_struck
from rrl_cli.readers.judgments.html.walk import Walk
from rrl_cli.readers.layout.asides import Asides
from rrl_cli.readers.layout.assembly import assemble
from rrl_cli.readers.source import HEAD, Limits, Source
from rrl_cli.readers.xml import Element

REFUSAL = re.compile(
    r"(?i)\W*(?:(?:error )?[45]\d\d\b(?! [A-Z]\.)|access denied|(?:page )?not found|just a moment|forbidden)"
)
LONGEST_REFUSAL = 1000
CHARSET = re.compile(rb"""(?i)<meta\s[^<>]{0,200}?charset\s*=\s*["']?([\w-]+)""")
BY_DEFAULT = ("ascii", "iso8859-1", "cp1252")  # browsers, too, read these alike


def read(source: Source) -> Iterator[Document]:
    root = parse(_as_declared(source).text(), source.options.limits)
    title = root.findtext("head/title") or ""
    case, asides = case_in(root), Asides()
    document = from_element(judgment_in(root, asides), title, asides)
    document.case = case
    if REFUSAL.match(title) and len(document.text) < LONGEST_REFUSAL:
        raise InputError(f'is an HTML error page ("{document.title}"), as after a failed download')
    yield document


def _as_declared(source: Source) -> Source:
    """With the encoding that the page declares, unless it is UTF-8: scrapers save it so, and leave the declaration."""
    declared = None if source.options.encoding else CHARSET.search(source.peek(HEAD))
    with suppress(LookupError, UsageError):
        if declared and (name := codecs.lookup(declared[1].decode()).name) not in BY_DEFAULT and name[:3] != "utf":
            with suppress(UnicodeDecodeError):
                source.peek(source.options.limits.record_size).decode()
                return source
            source.options = replace(source.options, encoding=name)
    return source


def parse(markup: str, limits: Limits) -> Element:
    limits.check_markup(markup.count("<"))
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, huge_tree=True)
    root = etree.fromstring(repaired(markup).encode(errors="replace"), parser)
    if root is None:
        raise InputError("is an HTML page with no text")
    code = sum(len(element.text or "") for element in root.iter("script", "style"))
    limits.check_characters(int(root.xpath("string-length(normalize-space())")) - code)
    depth = 0
    for event, _ in etree.iterwalk(root, events=("start", "end")):
        depth += 1 if event == "start" else -1
        limits.check_depth(depth)
    for fault in parser.error_log.filter_from_fatals():  # the parser has stopped short of the end
        raise InputError(f"is HTML that cannot be read to its end: {fault.message.strip()}")
    apply_styles(root)
    return root


def from_element(element: Element, title: str = "", asides: Asides | None = None) -> Document:
    """The document within an element. `asides` holds what has already been taken from around it."""
    asides = asides or Asides()
    set_aside_struck(element, asides)
    document = assemble(*Walk(element, asides).run(), title)
    asides.add_to(document)
    return document
