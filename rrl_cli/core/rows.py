"""The keys of a row, in the order in which they are written. Writing, reading back and the Python API all use these."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field, fields
from typing import Any


@dataclass(slots=True, unsafe_hash=True)  # freezing would triple the cost of making one, and an export makes millions
class SplitSentence:
    """One row of `rrl split`. From `index` to `text`, it is a `Sentence`."""

    id: str
    doc_id: str
    record_id: str = ""
    source: str = ""
    index: int = 0
    start: int = 0
    end: int = 0
    page: int = 0
    paragraph: int = 0
    paragraph_number: str = ""
    section: str = ""
    opinion: str = ""
    voice: str = ""
    author: str = ""
    text: str = ""
    citations: list[str] = field(default_factory=list, hash=False)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(slots=True, unsafe_hash=True)
class LabelledSentence(SplitSentence):
    """One row of `rrl label`, with the same names and meanings."""

    label: str = ""
    confidence: float = 0.0
    runner_up: str = ""
    hard: bool = False
    reranked: bool = False
    review: bool = False
    truncated: bool = False
    model: str = ""
    part: str = ""
    part_confidence: float = 0.0


@dataclass(slots=True, unsafe_hash=True)
class SentenceWithProbabilities(LabelledSentence):
    """One row of `rrl label --probabilities`."""

    probabilities: dict[str, float] = field(default_factory=dict, hash=False)


PROBABILITIES = "probabilities"
SPLIT_KEYS = tuple(key.name for key in fields(SplitSentence))
LABEL_KEYS = tuple(key.name for key in fields(LabelledSentence))[len(SPLIT_KEYS) :]
