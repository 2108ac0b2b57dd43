"""What the scripts that write the manual's tables share."""

from __future__ import annotations

import argparse
import re
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

DOCS = Path(__file__).parent.parent / "docs"


@dataclass(frozen=True)
class Workspace:
    corpora: Path
    folder: Path

    @classmethod
    def from_arguments(cls, description: str | None, **files: str) -> Self:
        """`files` has the help of each further field, which is a path."""
        parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
        parser.add_argument("corpora", type=Path, help="a folder for each corpus, with train, dev and test.jsonl.gz")
        parser.add_argument("-o", "--output", type=Path, required=True, help="keeps what a rerun can use again")
        for name, words in files.items():
            parser.add_argument(name, type=Path, help=words)
        options = parser.parse_args()
        options.output.mkdir(parents=True, exist_ok=True)
        return cls(options.corpora, options.output, *(getattr(options, name) for name in files))

    def split(self, corpus: str, name: str) -> Path:
        return self.corpora / corpus / f"{name}.jsonl.gz"


def rrl(*arguments: object) -> bytes:
    command = [sys.executable, "-m", "rrl_cli", *map(str, arguments)]
    return subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout


def rewrite(page: str, tables: Iterable[tuple[str, str]]) -> None:
    """Each table takes the place of what stands between `<!-- its name -->` and `<!-- end -->`."""
    for name, text in tables:
        before, _, after = re.split(f"(?s)<!-- {name} -->(.*?)<!-- end -->", (DOCS / page).read_text(encoding="utf-8"))
        (DOCS / page).write_text(f"{before}<!-- {name} -->\n{text}\n<!-- end -->{after}", encoding="utf-8")
