"""The formatting in force within a pair of braces."""

from __future__ import annotations

from dataclasses import dataclass

from rrl_cli.readers.judgments.rtf.story import LEVEL, LOWERED, RAISED, Story

NUDGE = 2  # half-points; text that is moved by no more is still on the line


@dataclass(slots=True)
class Group:
    """The formatting within one pair of braces. `unseen` is "hidden text" or "deleted text" where it does not show."""

    story: Story
    font: int = -1
    script: int = LEVEL
    unseen: str = ""
    fallback: int = 1  # bytes that follow a \u for older readers
    style: int = 0
    level: int = 0
    left: int = 0
    right: int = 0

    def inner(self) -> Group:
        return Group(
            self.story,
            self.font,
            self.script,
            self.unseen,
            self.fallback,
            self.style,
            self.level,
            self.left,
            self.right,
        )

    def format(self, word: str, value: int) -> None:
        match word:
            case "f":
                self.font = value
            case "plain":
                self.font, self.script, self.unseen = -1, LEVEL, ""
            case "pard":
                self.style = self.level = self.left = self.right = 0
            case "s":
                self.style = value
            case "cs" | "ds" | "ts" if self.story.kind == "styles":
                self.style = -1
            case "ilvl":
                self.level = value
            case "li":
                self.left = value
            case "ri":
                self.right = value
            case "super" | "up":
                self.script = RAISED if value > (0 if word == "super" else NUDGE) else LEVEL
            case "sub" | "dn":
                self.script = LOWERED if value > (0 if word == "sub" else NUDGE) else LEVEL
            case "nosupersub":
                self.script = LEVEL
            case "v" | "deleted":
                kind = "hidden text" if word == "v" else "deleted text"
                self.unseen = kind if value else "" if self.unseen == kind else self.unseen
            case "uc":
                self.fallback = max(0, value)
