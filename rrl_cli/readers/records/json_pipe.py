"""JSON Lines from a pipe that may stay open. Each line gives one record, and a fault costs only its line."""

from __future__ import annotations

import io
from collections.abc import Iterator

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Document
from rrl_cli.readers import formats
from rrl_cli.readers.json_records import SPREAD_OVER_LINES, json_line
from rrl_cli.readers.records.jsonl import from_records
from rrl_cli.readers.records.works import wrappers_in
from rrl_cli.readers.source import ReadOptions, Source


def opens(start: bytes, name: str, options: ReadOptions) -> bool:
    """Whether an input that starts so has a record on each line.

    Only its first line counts, so that the answer does not depend on how much has arrived.
    """
    source = Source(io.BytesIO(start.lstrip().partition(b"\n")[0].rstrip() + b"\n"), name, options)
    line = source.stream.read()
    if b"\r" in line or b"\0" in line:  # old Macs and UTF-16 end their lines otherwise
        return False
    head = source.head()
    if not head.startswith("{") or SPREAD_OVER_LINES.match(f'{head}"') or wrappers_in(head):
        return False
    return formats.json_format(head, formats.PLAIN, options) is formats.JSON


def read(source: Source) -> Iterator[Document | InputError]:
    for number, line in source.arrivals or ():
        try:
            yield _record(number, Source(io.BytesIO(line), source.name, source.options))
        except InputError as error:
            yield InputError(f"line {number} {str(error).replace('at line 1, ', 'at ', 1)}")
        except Exception as error:
            yield InputError(
                f"line {number} could not be read, which is a fault in rrl: {type(error).__name__}: {error}"
            )


def _record(number: int, line: Source) -> Document | InputError:
    if not (text := line.text()).strip():
        return Document("")
    return next(from_records([json_line(number, text, line.options.limits)], line.options))
