"""XML parsing that expands no entity and fetches nothing."""

from __future__ import annotations

from collections.abc import Iterator
from typing import IO, TypeAlias

from lxml import etree

from rrl_cli.core.errors import InputError
from rrl_cli.readers.source import Limits

Element: TypeAlias = etree._Element


def closed_elements(stream: IO[bytes], limits: Limits) -> Iterator[Element]:
    """Each element as it closes, the root last. A caller that streams may clear those that it is done with."""
    events = etree.iterparse(
        stream,
        events=("start", "end"),
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        huge_tree=True,  # `limits` take the place of libxml2's own, which no option of ours could raise
        remove_comments=True,
        remove_pis=True,
    )
    depth = 0
    try:
        for event, element in events:
            if event == "start":
                depth += 1
                limits.check_depth(depth)
            else:
                depth -= 1
                yield element
    except etree.XMLSyntaxError as error:
        raise InputError(f"is damaged XML: {error.msg}") from error


def free(element: Element) -> None:
    """Drops a closed element's content, and the siblings before it."""
    element.clear()
    while element.getprevious() is not None:
        del element.getparent()[0]


def parse(stream: IO[bytes], limits: Limits) -> Element:
    """The root of a whole document."""
    for element in closed_elements(stream, limits):
        root = element
    return root


def name(element: Element) -> str:
    """The tag without its namespace, or "" for an entity reference."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""
