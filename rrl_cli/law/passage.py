"""The fields of a sentence that the rules in this package use."""

from __future__ import annotations

from typing import Protocol


class Passage(Protocol):
    """A `Sentence` fresh from the splitter, or a row read back from a file."""

    @property
    def index(self) -> int: ...

    @property
    def page(self) -> int: ...

    @property
    def paragraph(self) -> int: ...

    @property
    def paragraph_number(self) -> str: ...

    @property
    def section(self) -> str: ...

    @property
    def opinion(self) -> str: ...

    @property
    def voice(self) -> str: ...

    @property
    def author(self) -> str: ...

    @property
    def text(self) -> str: ...
