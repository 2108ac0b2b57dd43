"""How large an input may be."""

from __future__ import annotations

from dataclasses import dataclass

from rrl_cli.core.errors import InputError

MB = 1 << 20
WIDEST = 4  # bytes in a character


@dataclass(frozen=True, slots=True)
class Limits:
    file_mb: int = 1024
    unpacked_mb: int = 1024
    depth: int = 200
    characters: int = 20_000_000

    @property
    def record_size(self) -> int:
        """The most bytes that one document may take up, with its markup and its other fields."""
        return WIDEST * self.characters + MB

    @property
    def most_markup(self) -> int:
        return self.characters // 10 + 100_000

    def check_file(self, size: int) -> None:
        if size > self.file_mb * MB:
            raise InputError(f"is larger than {self.file_mb} MB; raise the limit with --max-file-mb")

    def check_unpacked(self, size: int) -> None:
        if size > self.unpacked_mb * MB:
            raise InputError(f"unpacks to more than {self.unpacked_mb} MB; raise the limit with --max-unpacked-mb")

    def check_depth(self, depth: int) -> None:
        if depth > self.depth:
            raise InputError(f"is nested more than {self.depth} levels deep; raise the limit with --max-depth")

    def check_characters(self, count: int) -> None:
        if count > self.characters:
            raise InputError(f"has a document of over {self.characters:,} characters; raise the limit with --max-chars")

    def check_raw(self, count: int) -> None:
        """Checks a field's length before it is cleaned. It allows 1 MB extra, since not all of it need become text."""
        self.check_characters(count - MB)

    def check_markup(self, count: int) -> None:
        """Checks one document's number of lines, or of tags and attributes, which take far more memory than text."""
        if count > self.most_markup:
            raise self.too_much_markup()

    def too_much_markup(self) -> InputError:
        return InputError(
            f"has a document of over {self.most_markup:,} lines or tags; raise the limit with --max-chars"
        )


NO_LIMITS = Limits(file_mb=1 << 40, unpacked_mb=1 << 40, characters=1 << 40)
"""For files that are read by the line and have no option to raise a limit with."""


@dataclass(slots=True)
class Meter:
    """Counts what was read since the last record ended, so that an endless record is refused before it fills memory."""

    size: int = 0
    markup: int = 0

    def add(self, size: int, markup: int, limits: Limits) -> None:
        self.size += size
        self.markup += markup
        if self.size > limits.record_size:
            limits.check_characters(self.size)
        limits.check_markup(self.markup)

    def reset(self) -> None:
        self.size = self.markup = 0
