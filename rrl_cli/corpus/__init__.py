"""Labelled corpora, in every format that rrl reads."""

import gzip
import json
from pathlib import Path

from rrl_cli.corpus.documents import Gold, LabelledDocument

__all__ = ["Gold", "LabelledDocument", "read_corpus"]


def read_corpus(path: Path) -> list[LabelledDocument]:
    """The documents of a corpus file or folder."""
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        records = [json.loads(line) for line in lines]
    return [
        LabelledDocument(
            str(record["id"]),
            record["sentences"],
            [(label,) if isinstance(label, str) else tuple(label) for label in record["labels"]],
            [True] * len(record["labels"]),
        )
        for record in records
    ]
