"""Akoma Ntoso (LegalDocML) judgments."""

from __future__ import annotations

from collections.abc import Iterator

from lxml import etree

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Document
from rrl_cli.readers import xml
from rrl_cli.readers.layout.assembly import assemble, rejoined
from rrl_cli.readers.layout.builder import Builder
from rrl_cli.readers.layout.cues import words
from rrl_cli.readers.source import Source

SKIPPED = words("meta noteRef del")
NOTES = words("authorialNote note")
HEADINGS = words("heading subheading crossHeading")
BLOCKS = HEADINGS | words("p block listIntroduction listWrapUp item li td th caption tocItem header conclusions")
BREAKS = words("br eol eop marker")
QUOTATIONS = ("{*}embeddedStructure", "{*}quotedStructure")
OPINIONS = {"dissenting": "dissent", "concurring": "concurrence", "agreeing": "concurrence", "majority": "majority"}


def read(source: Source) -> Iterator[Document]:
    root = xml.parse(source.stream, source.options.limits)
    if xml.name(root) != "akomaNtoso":
        raise InputError(f"is XML with the root <{xml.name(root)}>, not Akoma Ntoso")
    builder = Builder()
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if event == "end":
            _close(element, builder)
        elif (name := xml.name(element)) in SKIPPED | NOTES or not name:
            builder.notes += map(_note, element.iter("{*}authorialNote", "{*}note"))
            walk.skip_subtree()
        else:
            _open(element, builder)
    title = root.find("*/{*}meta//{*}FRBRWork/{*}FRBRname")
    yield assemble(rejoined(builder.finish()), builder.notes, "" if title is None else title.get("value", ""))


def _open(element: xml.Element, builder: Builder) -> None:
    name = xml.name(element)
    if name in BLOCKS or name == "num":
        builder.end_paragraph()
        builder.heading = name in HEADINGS or "heading" in element.get("class", "").lower()
    elif name in BREAKS:
        builder.add("\n")
    elif name == "opinion":
        builder.end_paragraph()
        builder.opinion = OPINIONS.get(element.get("type", ""), "")
    if name == "num" and _numbers_own_paragraph(element):
        builder.label = "".join(element.itertext()).strip()
    builder.add(element.text)


def _close(element: xml.Element, builder: Builder) -> None:
    name = xml.name(element)
    if name == "num":
        builder.hold_number()
    elif name in BLOCKS or name == "opinion":
        builder.end_paragraph()
        builder.opinion = "" if name == "opinion" else builder.opinion
    builder.add(element.tail)


def _numbers_own_paragraph(number: xml.Element) -> bool:
    return xml.name(number.getparent()) == "paragraph" and next(number.iterancestors(*QUOTATIONS), None) is None


def _note(note: xml.Element) -> str:
    parts = ["".join(paragraph.itertext()) for paragraph in note.iter("{*}p")] or note.itertext()
    return " ".join([note.get("marker", ""), *parts])
