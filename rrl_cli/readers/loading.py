"""One input to its documents, with their ids."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Case, Document, Reference
from rrl_cli.readers.archive import Archive, Member
from rrl_cli.readers.decoding import encodable
from rrl_cli.readers.formats import ARCHIVE, Format, detect
from rrl_cli.readers.inputs import Input
from rrl_cli.readers.own_exports import holds_export
from rrl_cli.readers.source import ReadOptions, Source

NAMED_FILES = 5


@dataclass(frozen=True, slots=True)
class Blank:
    """A record with no text, such as a reference with no abstract. `document` has its id, title and reference."""

    document: Document


Record = Document | Blank | InputError


def load(source: Source, item: Input) -> Iterator[Record]:
    """Yields each record of an input. A broken one is yielded as an error; a fault of the whole input is raised."""
    found = detect(source)
    return _from_archive(Archive(source), item) if found is ARCHIVE else _from_file(found, source, item)


def _from_archive(archive: Archive, item: Input) -> Iterator[Record]:
    others = archive.other_kinds
    listed = ", ".join(others[:NAMED_FILES]) + (
        f" and {len(others) - NAMED_FILES:,} more" * (len(others) > NAMED_FILES)
    )
    if not archive.members:
        raise InputError("is a zip with no file of a kind that rrl reads" + (f"; it holds {listed}" if others else ""))
    skipped = [f"is from a zip whose files of other kinds were skipped: {listed}"] if others else []
    for member in archive.members:
        for record in _from_member(archive, member, Input(item.path, f"{item.name}/{member.name}")):
            if skipped and isinstance(record, Document):
                record.warnings.append(skipped.pop())
            yield record


def _from_member(archive: Archive, member: Member, item: Input) -> Iterator[Record]:
    """Yields the records of a zip's member. Its errors are yielded too, so that the other members are still read."""
    try:
        with archive.open(member) as source:
            if (found := detect(source)) is ARCHIVE:
                raise InputError("is a zip within a zip; unpack the outer one and give the folder")
            if holds_export(source.stream):
                raise InputError("is rrl's own export, so it is passed over; to read it, unpack it and give it by name")
            for record in _from_file(found, source, item):
                yield InputError(f"{member.name}: {record}") if isinstance(record, InputError) else record
    except InputError as error:
        yield InputError(f"{member.name}: {error}")
    except Exception as error:
        yield InputError(f"{member.name}: could not be read, which is a fault in rrl: {type(error).__name__}: {error}")


def _from_file(found: Format, source: Source, item: Input) -> Iterator[Record]:
    options = source.options
    number = blanks = 0
    records = _metered(found, source)
    opening = [] if found.records else list(islice(records, 2))
    for number, record in enumerate(chain(opening, records), 1):
        name = item.name if len(opening) == 1 else f"{item.name}/{number}"
        if isinstance(record, InputError):
            yield record
        elif not record.text.strip():
            blanks += 1
            if found.records or len(opening) > 1:
                yield Blank(_identified(record, name, item, options))
        elif found.records:
            yield _within_limits(_identified(record, name, item, options), number, options)
        else:
            options.limits.check_characters(len(record.text))
            yield _identified(record, name, item, options)
    if number == blanks and not (number and found.records and options.keep_empty):
        raise InputError(_why_nothing(number) if found.records else "is empty: it holds no text")


def _metered(found: Format, source: Source) -> Iterator[Document | InputError]:
    for record in found.reader()(source):
        source.meter.reset()
        yield record


def _why_nothing(records: int) -> str:
    if records == 0:
        return "is empty, or not in the format that its name says: it holds no records"
    return (
        f"has no abstract or text in any of its {records:,} records; "
        "export it again with abstracts, name the field with --text-field, or list them with --keep-empty"
    )


def _within_limits(document: Document, number: int, options: ReadOptions) -> Document | InputError:
    try:
        options.limits.check_characters(len(document.text))
    except InputError as error:
        return InputError(f"record {number} {error}")
    return document


def _identified(document: Document, name: str, item: Input, options: ReadOptions) -> Document:
    document.doc_id, document.source = name, item.source
    document.text, document.title = encodable(document.text), encodable(document.title)
    document.record_id = encodable(document.record_id)
    document.case = Case(*map(encodable, document.case))
    document.reference = Reference(*map(encodable, document.reference))
    document.notes = [encodable(note) for note in document.notes]
    own = {"title": document.title} | document.meta
    document.meta = {field: encodable(own.get(field, "")) for field in options.keep}
    return document
