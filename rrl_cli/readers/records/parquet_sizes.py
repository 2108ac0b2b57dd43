"""What a Parquet file says its pages unpack to. arro3 does not tell, and unpacks each page whole."""

from __future__ import annotations

import io
from typing import Any, BinaryIO

from rrl_cli.core.errors import InputError
from rrl_cli.readers.source import MB, Limits

# Field numbers in parquet.thrift.
ROW_GROUPS, COLUMNS, METADATA = 4, 1, 3
COLUMN_SIZE, COLUMN_PACKED_SIZE, FIRST_DATA_PAGE, DICTIONARY_PAGE = 6, 7, 9, 11
PAGE_SIZE, PAGE_PACKED_SIZE = 2, 3
# Types in Thrift's compact protocol.
TRUE, FALSE, BYTE, I16, I32, I64, DOUBLE, BINARY, LIST, SET, MAP, STRUCT = range(1, 13)
PAGE_IN_RECORDS = 3  # writers start a new page only every thousand rows or so


def largest_pages(stream: BinaryIO, limits: Limits) -> int:
    """The most memory that one page from every column can take together. Refuses a file that is over a limit."""
    try:
        stream.seek(stream.seek(0, io.SEEK_END) - 8)
        length = int.from_bytes(stream.read(4), "little")
        if stream.read(4) != b"PAR1":
            raise InputError("is a Parquet file that is cut off or encrypted")
        limits.check_markup(length // 4)
        stream.seek(stream.tell() - 8 - length)
        groups = [[column[METADATA] for column in group[COLUMNS]] for group in _struct(stream).get(ROW_GROUPS, ())]
        limits.check_unpacked(sum(column[COLUMN_SIZE] for group in groups for column in group))
        largest = max((sum(_largest_page(stream, column) for column in group) for group in groups), default=0)
    except (IndexError, KeyError, TypeError, ValueError, OSError, OverflowError) as error:
        raise InputError("is a damaged Parquet file: its index cannot be read") from error
    if largest > (most := PAGE_IN_RECORDS * limits.record_size):
        raise InputError(f"has rows that unpack to more than {most // MB} MB at once; raise the limit with --max-chars")
    return largest


def _largest_page(stream: BinaryIO, column: dict[int, Any]) -> int:
    start = min(column.get(DICTIONARY_PAGE) or column[FIRST_DATA_PAGE], column[FIRST_DATA_PAGE] or 1 << 62)
    position, largest = start, 0
    while position < start + column[COLUMN_PACKED_SIZE]:
        stream.seek(position)
        page = _struct(stream)
        position, largest = stream.tell() + abs(page[PAGE_PACKED_SIZE]), max(largest, page[PAGE_SIZE])
    return largest


def _struct(stream: BinaryIO) -> dict[int, Any]:
    fields, number = {}, 0
    while header := stream.read(1)[0]:
        step, kind = divmod(header, 16)
        number = number + step if step else _value(stream, I16)
        fields[number] = kind == TRUE if kind in (TRUE, FALSE) else _value(stream, kind)
    return fields


def _value(stream: BinaryIO, kind: int) -> Any:
    """Reads one Thrift value. Only numbers, lists and structs are meaningful; other types are just skipped."""
    if kind in (I16, I32, I64):
        number = _unsigned(stream)
        return (number >> 1) ^ -(number & 1)
    if kind in (LIST, SET):
        size, kind = divmod(stream.read(1)[0], 16)
        return [_value(stream, kind) for _ in range(size if size < 15 else _unsigned(stream))]
    if kind == STRUCT:
        return _struct(stream)
    if kind == BINARY:
        return stream.seek(_unsigned(stream), io.SEEK_CUR)
    return stream.read({TRUE: 1, FALSE: 1, BYTE: 1, DOUBLE: 8}[kind])[0]


def _unsigned(stream: BinaryIO) -> int:
    number = 0
    for shift in range(0, 70, 7):
        byte = stream.read(1)[0]
        number |= (byte & 0x7F) << shift
        if byte < 0x80:
            return number
    raise ValueError("a number does not end")
