"""The export formats, their settings, and the function that writes each."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import IO

from rrl_cli.core.errors import UsageError
from rrl_cli.core.reporting import Reporter
from rrl_cli.exports import brief, label_studio, passages, spreadsheet
from rrl_cli.exports.brief import docx, markdown
from rrl_cli.exports.page.build import page
from rrl_cli.exports.rows import DocumentRows
from rrl_cli.exports.shapes import Shape
from rrl_cli.exports.table import files, ris
from rrl_cli.exports.table.sheet import gathered

NOT_MARKDOWN = (".doc", ".pdf", ".odt", ".rtf", ".xlsx", ".docx.gz")


class Format(StrEnum):
    PASSAGES = "passages"
    BRIEF = "brief"
    TABLE = "table"
    RIS = "ris"
    CSV = "csv"
    HTML = "html"
    LABEL_STUDIO = "label-studio"


@dataclass(frozen=True, slots=True)
class Export:
    """A format and its settings. A setting that the format does not use is a `UsageError`."""

    to: Format
    shape: Shape | None = None
    max_words: int | None = None
    labels: tuple[str, ...] = ()
    config: bool = False
    unique: bool = False

    def __post_init__(self) -> None:
        self._only_for("--shape", self.shape, Format.PASSAGES)
        self._only_for("--max-words", self.max_words, Format.PASSAGES, Format.BRIEF)
        self._only_for("--labels", self.labels, Format.HTML, Format.LABEL_STUDIO)
        self._only_for("--config", self.config, Format.LABEL_STUDIO)
        self._only_for("--unique", self.unique, Format.TABLE, Format.RIS)
        if self.to is Format.BRIEF and self.max_words and self.max_words < brief.MIN_WORDS:
            raise UsageError(f"--max-words {self.max_words} is too few for a brief. Give {brief.MIN_WORDS} or more.")

    @property
    def lists_documents(self) -> bool:
        """Whether it has an entry for every document, even for one with no sentences."""
        return self.to in (Format.TABLE, Format.RIS)

    def check_name(self, name: str, reporter: Reporter) -> None:
        if self.to is Format.TABLE and not name.lower().endswith(files.SUFFIXES):
            raise UsageError(f"-o {name} does not say which form the table takes. End it in .csv, .xlsx or .jsonl.")
        if self.to is Format.BRIEF and name.lower().endswith(NOT_MARKDOWN):
            reporter.warn(f"{name} will hold Markdown, whatever its name. For Word, end it in .docx.")

    def write(
        self, documents: Iterable[DocumentRows], stream: IO[bytes], name: str, roles: Sequence[str], reporter: Reporter
    ) -> None:
        """Writes the export. `name` is the file's name, or empty for stdout. `roles` holds the values of `--role`."""
        if self.to is Format.TABLE:
            with gathered(documents, roles, self.unique, reporter) as sheet:
                files.write_table(sheet, name.lower(), stream, reporter)
        elif self.to is Format.RIS:
            with gathered(documents, roles, self.unique, reporter, for_ris=True) as sheet:
                stream.writelines(record.encode() for record in ris.records(sheet))
        elif self.to is Format.BRIEF and name.lower().endswith(".docx"):
            stream.write(docx.briefs(documents, self.max_words or brief.MAX_WORDS))
        else:
            stream.writelines(piece.encode() for piece in self._render(documents))

    def _render(self, documents: Iterable[DocumentRows]) -> Iterator[str]:
        match self.to:
            case Format.PASSAGES:
                return passages.passage_lines(documents, self.shape or Shape.FLAT, self.max_words or passages.MAX_WORDS)
            case Format.BRIEF:
                return markdown.briefs(documents, self.max_words or brief.MAX_WORDS)
            case Format.CSV:
                return spreadsheet.csv_lines(documents)
            case Format.HTML:
                return page(documents, self.labels)
            case Format.LABEL_STUDIO if self.config:
                return label_studio.labelling_config(documents, self.labels)
            case _:
                return label_studio.task_array(documents)

    def _only_for(self, option: str, value: object, *formats: Format) -> None:
        if value and self.to not in formats:
            raise UsageError(f"{option} goes with --to {' or '.join(formats)}, not with --to {self.to}.")
