"""Block quotations and headnotes, by the tags, classes and margins of the blocks that a paragraph is in."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from rrl_cli.readers.judgments.html.markup import HEAD_MATTER
from rrl_cli.readers.judgments.html.styles import margins_of
from rrl_cli.readers.layout.indents import EDITORIAL, Margins, inset, mark_indents, voice_of
from rrl_cli.readers.layout.outline import SourceParagraph
from rrl_cli.readers.xml import Element


class BlockStyle(NamedTuple):
    voice: str = ""
    indented: bool = False
    margins: Margins = (0, 0)

    def within(self, block: Element) -> BlockStyle:
        voice = self.voice or _voice(block)
        return BlockStyle(voice, self.indented or block.tag == "blockquote", margins_of(block))


def mark_voices(paragraphs: list[SourceParagraph], settings: list[BlockStyle]) -> None:
    for paragraph, setting in zip(paragraphs, settings, strict=True):
        paragraph.voice = setting.voice
    mark_indents(paragraphs, [setting.indented for setting in settings], tagged=True)
    mark_indents(paragraphs, inset(paragraphs, [setting.margins for setting in settings]))


def _voice(block: Element) -> str:
    if block.tag in HEAD_MATTER and not (block.tag == "summary" and block.getparent().tag == "details"):
        return EDITORIAL
    names = "" if block.tag in ("body", "main", "article") else block.get("class", "")
    return EDITORIAL if (block.tag, names) == ("p", "index") else _class_voice(names)  # EUR-Lex's keywords


@lru_cache(maxsize=1024)
def _class_voice(names: str) -> str:
    return next(filter(None, map(voice_of, names.split())), "")
