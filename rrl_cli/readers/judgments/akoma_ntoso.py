"""Akoma Ntoso (LegalDocML) judgments."""

from __future__ import annotations

import re
from collections.abc import Iterator

from lxml import etree

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Case, Document
from rrl_cli.readers import scripts, xml
from rrl_cli.readers.layout.asides import DELETED, Asides
from rrl_cli.readers.layout.assembly import assemble, rejoined
from rrl_cli.readers.layout.builder import Builder
from rrl_cli.readers.layout.cues import words
from rrl_cli.readers.layout.marks import mark_after, pending_superscript, settle, with_superscripts
from rrl_cli.readers.layout.spans import collapsed
from rrl_cli.readers.source import Source

NOTES = words("authorialNote note")
HEADINGS = words("heading subheading crossHeading")
BLOCKS = HEADINGS | words("p block listIntroduction listWrapUp item li td th caption tocItem header conclusions")
BREAKS = words("br eol eop marker")
QUOTATIONS = ("{*}embeddedStructure", "{*}quotedStructure")
VOICES = {
    "embeddedStructure": "quotation",
    "quotedStructure": "quotation",
    "coverPage": "editorial",
    "header": "editorial",
}
OPINIONS = {"dissenting": "dissent", "concurring": "concurrence", "agreeing": "concurrence", "majority": "majority"}
SCRIPT = re.compile(r"vertical-align: ?(sup|sub)")


def read(source: Source) -> Iterator[Document]:
    root = xml.parse(source.stream, source.options.limits)
    if xml.name(root) != "akomaNtoso":
        raise InputError(f"is XML with the root <{xml.name(root)}>, not Akoma Ntoso")
    names = {
        f"#{entry.get('eId') or entry.get('id')}": entry.get("showAs", "")
        for entry in root.iterfind(".//{*}references/*")
    }
    builder, asides, case = Builder(), Asides(), _case(root, names)
    _flatten_inline(root, asides)
    _walk(root, builder, names, asides)
    paragraphs = builder.finish()
    notes = settle(paragraphs, builder.notes, asides)
    document = assemble(rejoined(paragraphs), notes, case.case_name)
    document.case = case
    asides.add_to(document)
    yield document


def _case(root: xml.Element, names: dict[str, str]) -> Case:
    def attribute(path: str, name: str) -> str:
        found = root.find(f"*/{{*}}meta//{{*}}FRBRWork/{{*}}{path}")
        return "" if found is None else collapsed(found.get(name, ""))

    def texts(*paths: str) -> list[str]:
        found: list[xml.Element] = next(filter(None, map(root.findall, paths)), [])
        return list(dict.fromkeys(collapsed("".join(element.itertext())) for element in found))

    # Find Case Law gives a judgment with no known date a "dummy" one.
    date = "" if attribute("FRBRdate", "name") == "dummy" else attribute("FRBRdate", "date")[:10]
    return Case(
        case_name=attribute("FRBRname", "value") or attribute("FRBRalias[@name='title']", "value"),
        court=names.get(attribute("FRBRauthor", "href"), "") if texts("*/{*}meta/{*}proprietary/{*}court") else "",
        date=date if re.fullmatch(r"\d{4}-\d\d-\d\d", date) else "",
        citation=next(iter(texts("*/{*}meta/{*}proprietary/{*}cite", "*/{*}header//{*}neutralCitation")), ""),
        docket="; ".join(texts("*/{*}meta/{*}proprietary/{*}caseNumber", "*/{*}header//{*}docketNumber")),
    )


def _flatten_inline(root: xml.Element, asides: Asides) -> None:
    """Writes out subscripts and formulas, holds superscripts for `settle`, and empties deletions."""
    for element in root.xpath("//*[contains(@style, 'line-through')]"):
        element.tag = "del"
    deleted = []
    for element in reversed(list(root.iter("{*}sup", "{*}sub", "{*}span", "{*}math", "{*}del"))):
        name = xml.name(element)
        if name == "span" and (styled := SCRIPT.search(element.get("style", ""))):
            name = styled[1]
        if name == "span" or next(element.iter("{*}authorialNote", "{*}noteRef"), None) is not None:
            continue
        text = "".join(element.itertext())
        if name == "del":
            deleted.append(with_superscripts(text))
            text = ""
        elif name == "math":
            text = scripts.from_mathml(element)
        else:
            text = (
                pending_superscript(with_superscripts(text))
                if name == "sup"
                else scripts.lowered(with_superscripts(text))
            )
        element.clear(keep_tail=True)
        element.text = text
    asides.add(DELETED, *reversed(deleted))


def _walk(root: xml.Element, builder: Builder, names: dict[str, str], asides: Asides) -> None:
    outer: list[
        tuple[xml.Element, str, str, str]
    ] = []  # each element that changed the speaker, and who spoke before it
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        name = xml.name(element)
        if event == "end":
            if name == "num":
                builder.hold_number()
            elif name in BLOCKS:
                builder.end_paragraph()
            if outer and outer[-1][0] is element:
                builder.end_paragraph()
                _, builder.opinion, builder.voice, builder.author = outer.pop()
            builder.add(element.tail)
        elif name in ("meta", "noteRef", "del", "") or name in NOTES:
            builder.notes += map(_note, element.iter("{*}authorialNote", "{*}note"))
            if name in ("authorialNote", "noteRef"):
                asides.marks.append(mark_after(element.get("marker", ""), builder.parts))
            walk.skip_subtree()
        else:
            if speaker := _speaker(element, builder, names):
                builder.end_paragraph()
                outer.append((element, builder.opinion, builder.voice, builder.author))
                builder.opinion, builder.voice, builder.author = speaker
            _open(element, builder)


def _speaker(element: xml.Element, builder: Builder, names: dict[str, str]) -> tuple[str, str, str] | None:
    """The opinion, voice and author within the element, if it changes them. An <opinion> in a sentence is a mention."""
    name = xml.name(element)
    if name == "opinion" and any(xml.name(inner) in BLOCKS for inner in element.iterdescendants()):
        return OPINIONS.get(element.get("type", ""), ""), builder.voice, names.get(element.get("by", ""), "")
    voice = VOICES.get(name) or ("quotation" if name == "p" and element.get("class", "").startswith("Quot") else "")
    return (builder.opinion, voice, builder.author) if voice and not builder.voice else None


def _open(element: xml.Element, builder: Builder) -> None:
    name = xml.name(element)
    if name in BLOCKS or name == "num":
        builder.end_paragraph()
        builder.heading = name in HEADINGS or "heading" in element.get("class", "").lower()
    elif name in BREAKS:
        builder.add("\n")
    if name == "num" and _numbers_own_paragraph(element):
        builder.label = "".join(element.itertext()).strip()
    builder.add(element.text)


def _numbers_own_paragraph(number: xml.Element) -> bool:
    return xml.name(number.getparent()) == "paragraph" and next(number.iterancestors(*QUOTATIONS), None) is None


def _note(note: xml.Element) -> str:
    parts = ["".join(paragraph.itertext()) for paragraph in note.iter("{*}p")] or note.itertext()
    return " ".join([note.get("marker", ""), *parts])
