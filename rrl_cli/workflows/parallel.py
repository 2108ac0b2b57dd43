"""`prepare`, shared out among worker processes, which also tokenise. The steps are the same, in the same order."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path

from rrl_cli.batching import fill
from rrl_cli.readers.inputs import Input
from rrl_cli.readers.source import MB, ReadOptions
from rrl_cli.records import Document
from rrl_cli.workflows.pool import Pool
from rrl_cli.workflows.preparing import Notice, Segmented, Step, checked, read, split

JOB_BYTES = 300_000
WHOLE_BYTES = 4 * MB  # a larger file is read here, and its records are shared out, so that memory stays flat
SMALLEST = 200  # what a piece counts for at least, so that no job has very many

Piece = Input | Document | Notice
Packers = dict[str, bytes]
"""For each kind of document whose model has loaded, the pickled `Packer`."""


def prepare_in(
    pool: Pool, items: Iterable[Input], options: ReadOptions, packers: Callable[[], Packers]
) -> Iterator[Step]:
    pieces = (piece for item in items for piece in ([item] if _goes_whole(item) else read(item, options)))
    jobs = (partial(_work, job, options, packers()) for job in fill(pieces, _size, JOB_BYTES))
    return checked(chain.from_iterable(pool.run(jobs)))


def _goes_whole(item: Input) -> bool:
    """Pipes have no size, and /dev/stdin or /dev/fd/3 would be another file in another process."""
    return 0 < item.size <= WHOLE_BYTES and item.place != Path("/dev/stdin") and item.place.parent.name != "fd"


def _size(piece: Piece) -> int:
    return SMALLEST + (
        piece.size if isinstance(piece, Input) else len(piece.text) if isinstance(piece, Document) else 0
    )


def _work(pieces: list[Piece], options: ReadOptions, packers: Packers) -> list[Step]:
    records = (record for piece in pieces for record in (read(piece, options) if isinstance(piece, Input) else [piece]))
    steps = [split(record) for record in records]
    for step in steps:
        if isinstance(step, Segmented) and (packer := packers.get(step.document.kind)):
            step.tokens = _unpickled(packer).tokenize(step.texts)
    return steps


_unpickled = lru_cache(maxsize=2)(pickle.loads)
