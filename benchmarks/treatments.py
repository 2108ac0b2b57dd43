"""The precision and recall of `treatment` in `rrl export --to authorities`.

    python benchmarks/treatments.py COURTS [-m MODEL]

COURTS is the folder of the `courts` corpus. The judgments are those of its dev and test splits, and of the half of
train's courts whose names have an odd CRC-32. `treatments.csv` has their model-labelled treatments, each with words of
the authority's name or citation. One that rrl gives and the file lacks counts as wrong, and is printed to be read.
"""

from __future__ import annotations

import argparse
import csv
import gzip
import json
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

RRL = [sys.executable, "-m", "rrl_cli"]


def write_texts(corpus: Path, folder: Path) -> None:
    for split in ("train", "dev", "test"):
        with gzip.open(corpus / f"{split}.jsonl.gz") as lines:
            for document in map(json.loads, lines):
                if split != "train" or zlib.crc32(document["court"].encode()) % 2:
                    (folder / f"{document['id']}.txt").write_text(document["text"], encoding="utf-8")


def authorities(corpus: Path, model: str) -> list[dict[str, str]]:
    with tempfile.TemporaryDirectory() as scratch:
        texts, rows, table = (Path(scratch, name) for name in ("texts", "rows.jsonl", "authorities.jsonl"))
        texts.mkdir()
        write_texts(corpus, texts)
        subprocess.run([*RRL, "label", texts, "-m", model, "--per", "document", "-o", rows], check=True)
        subprocess.run([*RRL, "export", rows, "--to", "authorities", "-o", table], check=True)
        with table.open(encoding="utf-8") as lines:
            return list(map(json.loads, lines))


def agrees(row: dict[str, str], label: dict[str, str]) -> bool:
    named = label["authority"] in f"{row['authority']} {row['citation']}"
    return named and (row["doc_id"], row["treatment"]) == (f"{label['id']}.txt", label["treatment"])


def report(rows: list[dict[str, str]]) -> None:
    with Path(__file__).with_suffix(".csv").open(encoding="utf-8", newline="") as file:
        labels = list(csv.DictReader(file))
    given = [row for row in rows if row["treatment"]]
    wrong = [row for row in given if not any(agrees(row, label) for label in labels)]
    found = sum(any(agrees(row, label) for row in given) for label in labels)
    for row in wrong:
        print(f"{row['doc_id']}: {row['authority']}: {row['treatment']}: {row['sentence']}")
    print(f"precision {len(given) - len(wrong)} of {len(given)}; recall {found} of {len(labels)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("courts", type=Path)
    parser.add_argument("-m", "--model", default="judgment-fast")
    arguments = parser.parse_args()
    report(authorities(arguments.courts, arguments.model))


if __name__ == "__main__":
    main()
