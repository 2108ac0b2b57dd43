"""The export formats, their settings, and the function that writes each."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import IO

from rrl_cli.core.errors import UsageError
from rrl_cli.core.reporting import Reporter
from rrl_cli.exports import brief, label_studio, passages, spreadsheet
from rrl_cli.exports.authorities import table as authorities
from rrl_cli.exports.authorities.links import linked
from rrl_cli.exports.brief import docx, markdown
from rrl_cli.exports.names import To
from rrl_cli.exports.page.build import page
from rrl_cli.exports.rows import DocumentRows
from rrl_cli.exports.shapes import Shape
from rrl_cli.exports.table import files, ris
from rrl_cli.exports.table.decisions import Earlier
from rrl_cli.exports.table.marks import DECISIONS, UNDECIDED
from rrl_cli.exports.table.sheet import TableRequest, gathered
from rrl_cli.readers.formats import PLAIN, extension, is_document_name

OTHER_FORMATS = ("arrow", "feather", "orc", "avro", "db", "sqlite", "duckdb", "pkl", "pptx", "bz2", "xz", "zst")
"""With those that rrl reads, these are the extensions that promise a format. Any other, and `.txt`, promise none."""


EXTENSIONS = {
    To.PASSAGES: ("jsonl", "ndjson"),
    To.BRIEF: ("md", "markdown", "docx"),
    To.HTML: ("html", "htm"),
    To.LABEL_STUDIO: ("json",),
}
"""Any other format has its name as its extension."""


@dataclass(frozen=True, slots=True)
class Export:
    """A format and its settings. A setting that the format does not use is a `UsageError`.

    `earlier` and `lacks` are found from the inputs: the sheets with decisions, and the warnings that rows are missing.
    """

    to: To
    shape: Shape | None = None
    max_words: int | None = None
    labels: tuple[str, ...] = ()
    config: bool = False
    unique: bool = False
    decisions: tuple[str, ...] = ()
    earlier: Earlier = field(default_factory=Earlier)
    lacks: Sequence[str] = ()

    def __post_init__(self) -> None:
        self._only_for("--shape", self.shape, To.PASSAGES)
        self._only_for("--max-words", self.max_words, To.PASSAGES, To.BRIEF)
        self._only_for("--labels", self.labels, To.HTML, To.LABEL_STUDIO)
        self._only_for("--config", self.config, To.LABEL_STUDIO)
        self._only_for("--unique", self.unique, To.TABLE, To.RIS)
        self._only_for("--decision", self.decisions, To.RIS)
        self._only_for("A screening sheet", self.earlier.given, To.TABLE, To.RIS)
        if wrong := [word for word in self.decisions if word not in (*DECISIONS, UNDECIDED)]:
            raise UsageError(f"--decision {wrong[0]} is none of: {', '.join(DECISIONS)}, {UNDECIDED}.")
        if self.to is To.BRIEF and self.max_words and self.max_words < brief.MIN_WORDS:
            raise UsageError(f"--max-words {self.max_words} is too few for a brief. Give {brief.MIN_WORDS} or more.")

    @property
    def lists_documents(self) -> bool:
        """Whether it has an entry for every document, even for one with no sentences."""
        return self.to in (To.TABLE, To.AUTHORITIES, To.RIS)

    def check_name(self, name: str) -> None:
        """Refuses a file name that promises another format than the file would have."""
        if self.to in (To.TABLE, To.AUTHORITIES):
            if not name.lower().endswith(files.SUFFIXES):
                raise UsageError(f"-o {name} does not say which form the table takes. End it in .csv, .xlsx or .jsonl.")
            return
        own, given = ("xml",) if self.config else EXTENSIONS.get(self.to, (str(self.to),)), extension(name)
        promises = (is_document_name(name) and given not in PLAIN.extensions) or given in OTHER_FORMATS
        if (promises and given not in own) or name.lower().endswith(".docx.gz"):
            hint = " For a workbook, use --to table." if given == "xlsx" else ""
            raise UsageError(f"-o {name} names a format that --to {self.to} does not write. End it in .{own[0]}.{hint}")

    def write(
        self, documents: Iterable[DocumentRows], stream: IO[bytes], name: str, roles: Sequence[str], reporter: Reporter
    ) -> None:
        """Writes the export. `name` is the file's name, or empty for stdout. `roles` holds the values of `--role`."""
        with_abstracts = self.to is To.RIS or name.lower().endswith(".xlsx")
        order = TableRequest(roles, self.unique, self.earlier, self.lacks, with_abstracts)
        if self.to is To.TABLE:
            with gathered(documents, order, reporter) as sheet:
                files.write_table(sheet, name.lower(), stream, reporter)
        elif self.to is To.RIS:
            with gathered(documents, order, reporter, for_ris=True) as sheet:
                records = ris.records(sheet.entries(), sheet.roles(), self.decisions, reporter)
                stream.writelines(record.encode() for record in records)
        elif self.to is To.AUTHORITIES:
            authorities.write(documents, name.lower(), stream, reporter)
        elif self.to is To.BRIEF and name.lower().endswith(".docx"):
            stream.write(docx.briefs(linked(documents), self.max_words or brief.MAX_WORDS))
        else:
            stream.writelines(piece.encode() for piece in self._render(documents))

    def _render(self, documents: Iterable[DocumentRows]) -> Iterator[str]:
        match self.to:
            case To.PASSAGES:
                return passages.passage_lines(documents, self.shape or Shape.FLAT, self.max_words or passages.MAX_WORDS)
            case To.BRIEF:
                return markdown.briefs(linked(documents), self.max_words or brief.MAX_WORDS)
            case To.CSV:
                return spreadsheet.csv_lines(documents)
            case To.HTML:
                return page(linked(documents), self.labels)
            case To.LABEL_STUDIO if self.config:
                return label_studio.labelling_config(documents, self.labels)
            case _:
                return label_studio.task_array(documents)

    def _only_for(self, option: str, value: object, *formats: To) -> None:
        if value and self.to not in formats:
            raise UsageError(f"{option} goes with --to {' or '.join(formats)}, not with --to {self.to}.")
