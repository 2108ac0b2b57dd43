"""Collects paragraphs while a reader walks through markup."""

from __future__ import annotations

from dataclasses import dataclass, field

from rrl_cli.readers.layout.outline import SourceParagraph


@dataclass(slots=True)
class Builder:
    """Collects paragraphs. `label` and `heading` are for the current one; the speaker's fields last until changed."""

    paragraphs: list[SourceParagraph] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    parts: list[str] = field(default_factory=list)
    number: str = ""
    label: str = ""
    heading: bool = False
    opinion: str = ""
    voice: str = ""
    author: str = ""

    def add(self, text: str | None) -> None:
        if text and (self.parts or not text.isspace()):
            self.parts.append(text)

    def hold_number(self, number: str = "") -> None:
        """Keeps `number`, or else the text in hand, to open the next paragraph that has any words."""
        if number:
            self.end_paragraph()
        self.number += f"{number or ''.join(self.parts).strip()} "
        self.parts = []

    def end_paragraph(self) -> None:
        if self.parts:
            text = self.number + "".join(self.parts)
            self.paragraphs.append(
                SourceParagraph(text, self.label, self.heading, self.opinion, self.voice, self.author)
            )
            self.parts, self.number, self.label = [], "", ""
        self.heading = False

    def finish(self) -> list[SourceParagraph]:
        self.parts.append("")
        self.end_paragraph()
        return self.paragraphs
