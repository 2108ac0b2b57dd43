"""Checks for faults in a corpus that would distort training or its scores."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rrl_cli.corpus.documents import LabelledDocument

SHOWN = 5
DISTINCTIVE = 40  # characters; shorter sentences ("Leave granted.") recur in unrelated documents


def problems(
    train: list[LabelledDocument],
    dev: list[LabelledDocument],
    labels: Sequence[str],
    taught: bool = False,
    test: Sequence[LabelledDocument] = (),
) -> list[str]:
    """A warning for each fault. With a teacher (`taught`), training documents need no labels of their own."""
    relied_on = [] if taught else train
    return [
        *_overlap(train, {"dev": dev, "test": test}),
        *_empty(relied_on, "training"),
        *_empty(dev, "dev"),
        *_without_examples(relied_on, dev, labels),
    ]


def _overlap(train: list[LabelledDocument], splits: dict[str, Sequence[LabelledDocument]]) -> Iterator[str]:
    seen = {sentence for document in train for sentence in _normalised(document)}
    for split, documents in splits.items():
        if repeated := [document.id for document in documents if _mostly_in(seen, _normalised(document))]:
            yield (
                f"Training and {split} overlap in {len(repeated)} of {len(documents)} {split} documents "
                f"({some(repeated)}), so {split} scores will be too high. Remove them from one side."
            )


def _normalised(document: LabelledDocument) -> list[str]:
    return [" ".join(sentence.casefold().split()) for sentence in document.sentences]


def _mostly_in(seen: set[str], sentences: list[str]) -> bool:
    telling = [sentence for sentence in sentences if len(sentence) >= DISTINCTIVE] or sentences
    return 2 * sum(sentence in seen for sentence in telling) > len(telling)


def _empty(documents: list[LabelledDocument], split: str) -> Iterator[str]:
    if empty := [document.id for document in documents if not any(document.labels)]:
        yield f"Empty {split} documents, with no labelled sentence: {some(empty)}."


def _without_examples(
    train: list[LabelledDocument], dev: list[LabelledDocument], labels: Sequence[str]
) -> Iterator[str]:
    trained, tested = _used(train), _used(dev)
    if train and (missing := sorted({*labels, *tested} - trained)):
        yield f"Labels with no examples in training, so they will not be learnt: {', '.join(missing)}."
    if dev and (missing := sorted(set(labels) - tested)):
        yield f"Labels with no examples in dev, so dev scores say nothing of them: {', '.join(missing)}."


def _used(documents: list[LabelledDocument]) -> set[str]:
    return {label for document in documents for gold in document.labels for label in gold}


def some(names: list[str]) -> str:
    return ", ".join(names[:SHOWN]) + (f" and {len(names) - SHOWN} more" if len(names) > SHOWN else "")
