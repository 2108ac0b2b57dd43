"""The sentences that a model labels wrongly, each with its neighbours."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from rrl_cli.corpus.sentence_rows import ANY_OF
from rrl_cli.training.evaluate import Measured


@dataclass(frozen=True, slots=True)
class Mistake:
    """`index` counts the corpus's sentences within the document. `before` and `after` are empty at its ends."""

    doc_id: str
    index: int
    gold: str
    predicted: str
    confidence: float
    runner_up: str
    review: bool
    before: str
    text: str
    after: str
    model: str


def mistakes(measured: Measured) -> Iterator[Mistake]:
    names, made = measured.answers.names, measured.decisions
    places = ((d, index) for d in measured.documents for index, gold in enumerate(d.labels) if gold)
    for row, ((document, index), right) in enumerate(zip(places, measured.right, strict=True)):
        if not right:
            yield Mistake(
                document.id,
                index,
                ANY_OF.join(document.labels[index]),
                names[made.label[row]],
                float(made.confidence[row]),
                names[made.runner_up[row]],
                bool(made.review[row]),
                document.sentences[index - 1] if index else "",
                document.sentences[index],
                "".join(document.sentences[index + 1 : index + 2]),
                measured.figures["model"],
            )
