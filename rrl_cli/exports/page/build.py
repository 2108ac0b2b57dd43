"""The page is a fixed shell, the documents as JSON, and scripts that draw a list of them or one at a time."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from importlib.resources import files
from itertools import chain, islice
from string import Template

from rrl_cli.exports.page.content import content, digest
from rrl_cli.exports.page.repeats import Repeats
from rrl_cli.exports.roles import Palette, labels_in, scheme
from rrl_cli.exports.rows import DocumentRows

BATCH = 100  # documents in one element. A browser is slow to take in thousands of elements
STYLES = ("base", "bar", "reader", "text", "lists", "inspector", "print")
SCRIPTS = (  # they share one scope, and only the last one acts when it is loaded
    *("dom", "data", "messages", "storage", "corrections", "doubts", "matching", "places", "words", "copying"),
    *("long-list", "heading", "reading", "footnotes", "maps", "legend", "finding", "inspector", "contents", "entries"),
    *("cited-by", "checked", "download", "scrolling", "routes", "guards", "keys", "main"),
)


def page(documents: Iterable[DocumentRows], offered: Sequence[str]) -> Iterator[str]:
    style = "\n".join(_asset("styles", f"{name}.css") for name in STYLES)
    script = '"use strict";\n' + "\n".join(_asset("scripts", f"{name}.js") for name in SCRIPTS)
    head, tail = _asset("page.html").split("$data\n")
    yield Template(head).substitute(style=style, style_hash=digest(style), script_hash=digest(script))
    seen: dict[str, set[str]] = {}
    repeats = Repeats()
    contents = (_noted(document, seen, repeats) for document in documents)
    for first in contents:
        yield from _data("documents", chain([first], islice(contents, BATCH - 1)))
    yield from _data("schemes", _schemes(seen, offered))
    yield from _data("repeats", repeats.found())
    yield Template(tail).substitute(script=script)


def _noted(document: DocumentRows, seen: dict[str, set[str]], repeats: Repeats) -> object:
    seen.setdefault(document.model, set()).update(labels_in(document.rows))
    repeats.add(document)
    return content(document)


def _schemes(seen: dict[str, set[str]], offered: Sequence[str]) -> list[object]:
    palette = Palette()
    return [[model, [asdict(palette.role(code)) for code in scheme(labels, offered)]] for model, labels in seen.items()]


def _data(kind: str, items: Iterable[object]) -> Iterator[str]:
    """A JSON array, an item at a time. With no `<` in it, nothing can end its element. ASCII is quickest to load."""
    yield f'<script type="application/json" data-kind="{kind}">['
    for number, item in enumerate(items):
        yield "," * (number > 0) + json.dumps(item, separators=(",", ":")).replace("<", "\\u003c")
    yield "]</script>\n"


def _asset(*path: str) -> str:
    return files("rrl_cli.exports.page").joinpath(*path).read_text(encoding="utf-8")
