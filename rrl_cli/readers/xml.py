"""XML parsing that expands no entity and fetches nothing."""

from __future__ import annotations

from collections.abc import Iterator
from typing import IO, TypeAlias

from lxml import etree

from rrl_cli.core.errors import InputError
from rrl_cli.readers.limits import Limits, Meter

Element: TypeAlias = etree._Element
CHUNK = 1 << 15


class _Parser(etree.XMLPullParser):
    """A pull parser with a `meter` of what it has parsed since the last `free`, all of which is still in memory."""

    meter: Meter


def closed_elements(stream: IO[bytes], limits: Limits) -> Iterator[Element]:
    """Each element as it closes, the root last. A caller that streams must `free` those that it is done with."""
    parser = _Parser(
        events=("start", "end"),
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        huge_tree=True,  # `limits` take the place of libxml2's own, which no option of ours could raise
        remove_comments=True,
        remove_pis=True,
    )
    parser.meter = Meter()
    depth, data = 0, b"<"
    while data:
        data = stream.read(CHUNK)
        parser.meter.add(len(data), data.count(b"<") + data.count(b"="), limits)
        fault = _feed(parser, data)
        for event, element in parser.read_events():
            if event == "start":
                depth += 1
                if depth > limits.depth:
                    limits.check_depth(depth)
            else:
                depth -= 1
                yield element
        if fault:
            raise fault


def _feed(parser: _Parser, data: bytes) -> InputError | None:
    """Feeds the parser, or closes it if `data` is empty.

    An error is returned, so that earlier elements are still used.
    """
    try:
        parser.feed(data) if data else parser.close()
    except etree.XMLSyntaxError as error:
        if error.code == etree.ErrorTypes.ERR_INVALID_ENCODING:
            line, column = error.position
            return InputError(
                f"is not valid UTF-8, or whatever else its XML declaration names, at line {line}, column {column}"
            )
        return InputError(f"is damaged XML: {error.msg}")
    return None


def free(element: Element) -> None:
    """Drops a closed element's content, and the siblings before it."""
    element.clear()
    while element.getprevious() is not None:
        del element.getparent()[0]
    if isinstance(parser := element.getroottree().parser, _Parser):
        parser.meter.reset()


def parse(stream: IO[bytes], limits: Limits) -> Element:
    """The root of a whole document."""
    for element in closed_elements(stream, limits):
        root = element
    limits.check_characters(int(root.xpath("string-length(normalize-space())")))
    return root


def name(element: Element) -> str:
    """The tag without its namespace, or "" for an entity reference."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""
