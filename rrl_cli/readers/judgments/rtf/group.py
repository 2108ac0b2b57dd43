"""The formatting in force within a pair of braces."""

from __future__ import annotations

from dataclasses import dataclass, field

from rrl_cli.readers.judgments.rtf.story import LEVEL, LOWERED, RAISED, Story
from rrl_cli.readers.layout.asides import DELETED

NUDGE = 2  # half-points; text that is moved by no more is still on the line


@dataclass(slots=True)
class Group:
    """The formatting within one pair of braces.

    `removals` are the words in force that hide, delete or strike out text. Characters of the `kind` "dbch", "hich" or
    "rtlch" are set in the font that is `associated` with that kind, if there is one.
    """

    story: Story
    font: int = -1
    script: int = LEVEL
    removals: frozenset[str] = frozenset()
    fallback: int = 1  # characters that follow a \u for older readers
    style: int = 0
    level: int = 0
    left: int = 0
    right: int = 0
    kind: str = ""
    associated: dict[str, int] = field(default_factory=dict)  # shared with inner groups, so never changed in place

    @property
    def unseen(self) -> str:
        """The kind of aside that the text goes to, or "" if it stands."""
        return "" if not self.removals else "hidden text" if "v" in self.removals else DELETED

    def inner(self) -> Group:
        return Group(
            self.story,
            self.font,
            self.script,
            self.removals,
            self.fallback,
            self.style,
            self.level,
            self.left,
            self.right,
            self.kind,
            self.associated,
        )

    def format(self, word: str, value: int) -> None:
        match word:
            case "f" | "af":
                self.font = value if word == "f" else self.font
                if self.kind:
                    self.associated = self.associated | {self.kind: value}
            case "dbch" | "hich" | "rtlch":
                self.kind = word
            case "loch" | "ltrch":
                self.kind = ""
            case "plain":
                self.font, self.script, self.removals, self.kind, self.associated = -1, LEVEL, frozenset(), "", {}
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
            case "v" | "deleted" | "strike" | "striked":
                self.removals = self.removals | {word} if value else self.removals - {word}
            case "uc":
                self.fallback = max(0, value)
