"""Brings up to date a run folder that has no `progress.json`, as those of earlier releases do not.

Their receipts have no hash of their rows either. That needs no step: nothing vouches for such rows, so they get a copy.
"""

from __future__ import annotations

import json
from collections import defaultdict
from itertools import combinations
from pathlib import Path

from rrl_cli.pipeline import row_files
from rrl_cli.pipeline.receipts import Receipts
from rrl_cli.readers.inputs import RUN_FAILURES


def progress_from_failures(run: Path) -> tuple[bool, dict[str, str]]:
    """The fields of a `Progress`. A first run that was killed left no list of failures."""
    try:
        sources = {failure["doc_id"]: failure["source"] for failure in json.loads((run / RUN_FAILURES).read_bytes())}
    except (OSError, ValueError, KeyError, TypeError):
        return False, {}
    return True, {source: source for name, source in sources.items() if not Receipts(run).get(name)}


def drop_receipts_that_share_a_file(run: Path) -> None:
    """On macOS and Windows, inputs whose names differ only by case were written to one file. Both are done again."""
    receipts, alike = Receipts(run), defaultdict(list)
    for name, file in row_files.assign(run, (), [receipt.name for receipt in receipts]).items():
        if file.exists():
            alike[row_files.folded(file)].append((name, file))
    for group in alike.values():
        for (one, first), (other, second) in combinations(group, 2):
            if first.samefile(second):
                receipts.remove(one)
                receipts.remove(other)
