"""Cases from the Caselaw Access Project: its static files, or its API's cases, pages of results and JSON Lines."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Case, Document
from rrl_cli.readers.json_records import as_text, json_records
from rrl_cli.readers.judgments import html
from rrl_cli.readers.judgments.html.markup import OPINIONS
from rrl_cli.readers.layout.assembly import assemble, rejoined
from rrl_cli.readers.layout.judges import judges_at
from rrl_cli.readers.layout.outline import SourceParagraph
from rrl_cli.readers.layout.spans import collapsed
from rrl_cli.readers.source import Limits, Source
from rrl_cli.readers.xml import Element

DATE = re.compile(r"\d{4}(?:-(?:0[1-9]|1[0-2])(?:-[0-3]\d)?)?")
DOCKET_LABEL = re.compile(r"(?i)^(?:docket |case )?nos?\. ?")
NOTE = re.compile(r"(?:\d{1,3} |[*†‡]{1,3} ?)?\.(?! ?\.) ?(?=\S)|[*†‡]{1,3} (?![ *])")
SHORTEST_NOTE_ENDING = 60  # characters; a shorter last line without a mark is more likely to be "Affirmed."


class CasePart(NamedTuple):
    """The head matter or an opinion."""

    paragraphs: list[SourceParagraph]
    notes: list[str]


def read(source: Source) -> Iterator[Document | InputError]:
    for record in json_records(source):
        if isinstance(record, InputError):
            yield record
            continue
        results = record.values.get("results")
        for case in _objects(results) if isinstance(results, list) else [record.values]:
            try:
                yield _document(case, source.options.limits)
            except InputError as error:
                yield InputError(f"{record.place} {error}")


def _document(case: dict[str, Any], limits: Limits) -> Document:
    body = case.get("casebody")
    body = body.get("data", body) if isinstance(body, dict) else body
    parts = list(_from_fields(body, limits) if isinstance(body, dict) else _from_markup(as_text(body), limits))
    known = _case(case)
    if not any(part.paragraphs for part in parts):
        raise InputError(
            f"is a Caselaw Access Project record of {known.case_name or 'a case'} with no text in its casebody; "
            "give the case's own file, not a list of metadata"
        )
    paragraphs = [paragraph for part in parts for paragraph in part.paragraphs]
    document = assemble(paragraphs, [note for part in parts for note in part.notes], known.case_name)
    document.record_id, document.case = as_text(case.get("id")), known
    return document


def _case(case: dict[str, Any]) -> Case:
    citations = sorted(_objects(case.get("citations")), key=lambda citation: citation.get("type") != "official")
    court, date = case.get("court"), DATE.match(as_text(case.get("decision_date")))
    fields = (
        case.get("name_abbreviation") or case.get("name"),
        court.get("name") if isinstance(court, dict) else court,
        date and date[0],
        citations[0].get("cite") if citations else None,
        DOCKET_LABEL.sub("", as_text(case.get("docket_number"))).rstrip(". "),
    )
    return Case(*(collapsed(as_text(field)) for field in fields))


def _objects(value: Any) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _from_fields(body: dict[str, Any], limits: Limits) -> Iterator[CasePart]:
    opinions = _objects(body.get("opinions"))
    head, *texts = map(as_text, [body.get("head_matter"), *(opinion.get("text") for opinion in opinions)])
    limits.check_characters(len(head) + sum(map(len, texts)))
    yield _editorial(CasePart(rejoined(map(SourceParagraph, head.split("\n"))), []))
    for opinion, text in zip(opinions, texts, strict=True):
        lines = [line for line in text.split("\n") if line.strip()]
        foot = _foot(lines)
        part = CasePart(rejoined(map(SourceParagraph, lines[:foot])), _notes(lines[foot:]))
        yield _signed(part, as_text(opinion.get("type")), as_text(opinion.get("author")))


def _foot(lines: list[str]) -> int:
    """The index of the line at which an opinion's footnotes start, or the number of lines if it has none.

    Little is left of their marks, and a speck on the scanned page can look like one.
    """
    marked = [index for index, line in enumerate(lines) if index and NOTE.match(line)]
    if not marked or (marked[-1] < len(lines) - 1 and len(lines[-1]) < SHORTEST_NOTE_ENDING):
        return len(lines)
    dense = (index for done, index in enumerate(marked) if 2 * (len(marked) - done) > len(lines) - index)
    return next(dense, len(lines))


def _notes(lines: list[str]) -> list[str]:
    notes: list[list[str]] = []
    for line in lines:
        if mark := NOTE.match(line):
            notes.append([mark[0].strip(". "), line[mark.end() :]])
        else:
            notes[-1].append(line)
    return [" ".join(note) for note in notes]


def _from_markup(markup: str, limits: Limits) -> Iterator[CasePart]:
    """Reads a case's body in the XML or HTML form that the API can give."""
    if not markup.strip():
        return
    limits.check_characters(len(markup))
    root = html.parse(markup, limits)
    signed = []
    for opinion in root.xpath("//opinion | //article[@class='opinion']"):
        author = opinion.xpath("string(.//author | .//*[@class='author'])")
        opinion.getparent().remove(opinion)
        signed.append(_signed(_laid_out(opinion), opinion.get("type") or opinion.get("data-type", ""), author))
    yield _editorial(_laid_out(root)) if signed else _laid_out(root)
    yield from signed


def _laid_out(element: Element) -> CasePart:
    page = html.from_element(element)
    return CasePart(
        [SourceParagraph(page.text[block.start : block.end], voice=block.voice) for block in page.blocks], page.notes
    )


def _editorial(part: CasePart) -> CasePart:
    return CasePart([replace(paragraph, voice="editorial") for paragraph in part.paragraphs], part.notes)


def _signed(part: CasePart, kind: str, byline: str) -> CasePart:
    opinion = next((name for cue, name in OPINIONS if cue in kind), "")
    author = "; ".join(judges_at(collapsed(byline))[0])
    return CasePart([replace(paragraph, opinion=opinion, author=author) for paragraph in part.paragraphs], part.notes)
