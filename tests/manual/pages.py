"""Finds the manual's pages, and the code blocks, inline code, links and headings in them."""

import re
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]
SHELLS = ("", "sh", "bash", "shell", "console", "bat", "powershell")
DATA = ("text", "json", "jsonl", "toml", "markdown", "xml", "csv")


class Block(NamedTuple):
    """A fenced block. `role` is the word after its language, such as `output`."""

    page: Path
    line: int
    language: str
    role: str
    text: str

    @property
    def place(self):
        return f"{name_of(self.page)}:{self.line}"


def name_of(page):
    return page.relative_to(ROOT).as_posix()


@cache
def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def blocks(page):
    """An indented block counts as a fenced one with no language, so that no command is overlooked."""
    found = (token for token in tokens(page) if token.type in ("fence", "code_block"))
    return [Block(page, token.map[0] + 1, *[*token.info.split(), "", ""][:2], token.content) for token in found]


def inline(page, *kinds):
    return [child for token in tokens(page) for child in token.children or () if child.type in kinds]


def links(page):
    return [token.attrGet("href") or token.attrGet("src") for token in inline(page, "link_open", "image")]


def anchors(page):
    """Those that GitHub gives the headings. A repeated one gets -1, -2 and so on."""
    found, uses = set(), Counter()
    for opening, heading in zip(tokens(page), tokens(page)[1:], strict=False):
        if opening.type == "heading_open":
            words = "".join(child.content for child in heading.children)
            anchor = re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")
            found.add(f"{anchor}-{uses[anchor]}" if uses[anchor] else anchor)
            uses[anchor] += 1
    return found
