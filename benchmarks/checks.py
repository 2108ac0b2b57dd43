"""Runs `rrl split` on the files that a checks.jsonl lists, and says which lines do not hold.

    python benchmarks/checks.py CHECKS [CHECKS ...]

`file` is a path from the folder of CHECKS, or from `files/` within it. Each string in `whole` must stand unbroken
within one row's text, one string of each list in `any` must occur, no string in `absent` may, and there must be
`documents` documents (1 if not given). `error` is a word that the refusal must contain. With `or_error`, reading it
rightly and such a refusal are both right.
"""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from typer.testing import CliRunner

from rrl_cli.cli.app import app


def faults(check: dict[str, Any], path: Path) -> Iterator[str]:
    result = CliRunner().invoke(app, ["split", str(path)])
    if result.exit_code:
        message = " ".join(f"{result.stderr} {result.exception}".replace(str(path), "").split())
        word = check.get("error") or check.get("or_error")
        if not word or word.lower() not in message.lower():
            yield f"was refused: {message}"
    elif "error" in check:
        yield "was not refused"
    else:
        yield from _misreadings(check, [json.loads(line) for line in result.stdout_bytes.splitlines()])


def _misreadings(check: dict[str, Any], rows: list[dict[str, Any]]) -> Iterator[str]:
    texts = "\n".join(row["text"] for row in rows)
    yield from (f"lacks {whole!r}" for whole in check.get("whole", ()) if whole not in texts)
    yield from (f"lacks all of {some}" for some in check.get("any", ()) if not any(one in texts for one in some))
    yield from (f"has {absent!r}" for absent in check.get("absent", ()) if absent in texts)
    if (count := len({row["doc_id"] for row in rows})) != check.get("documents", 1):
        yield f"has {count} documents, not {check.get('documents', 1)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checks", nargs="+", type=Path)
    failed = False
    for listing in parser.parse_args().checks:
        folder = listing.with_name("files") if listing.with_name("files").is_dir() else listing.parent
        checks = [json.loads(line) for line in listing.read_bytes().splitlines() if line.strip()]
        held = 0
        for check in checks:
            found = list(faults(check, folder / check["file"]))
            held += not found
            for fault in found:
                print(f"{check['file']} {fault}")
        print(f"{listing}: {held} of {len(checks)} hold")
        failed |= held < len(checks)
    sys.exit(failed)


if __name__ == "__main__":
    main()
