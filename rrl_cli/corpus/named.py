"""A corpus with its name, and helpers that count its labels and hold out a dev set."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from rrl_cli.core.errors import CorpusError
from rrl_cli.core.file_names import printable
from rrl_cli.corpus import LabelledDocument, read_corpus

DEV_SHARE = 0.15
DEV_SENTENCE = 5  # a lone document gives every fifth label to dev
FIRST = re.compile(r"(.+):([1-9][0-9]{0,8})")


@dataclass(frozen=True, slots=True)
class Corpus:
    """A corpus's documents. `name` is its folder and stem, such as `legaleval/dev`, so models record no full path."""

    name: str
    documents: list[LabelledDocument]

    @classmethod
    def read(cls, path: Path, confirmed_only: bool = False, needs_labels: bool = True) -> Corpus:
        """A path that ends in `:N`, and is no file's own name, means the first N documents."""
        first = None
        if not path.exists() and (part := FIRST.fullmatch(path.name)):
            path, first = path.with_name(part[1]), int(part[2])
        everything = read_corpus(path)
        documents = everything[:first]
        if confirmed_only:
            documents = [_keeping(document, document.confirmed) for document in documents]
        if needs_labels and not any(any(document.labels) for document in documents):
            which = "label that a person confirmed" if confirmed_only else "labelled sentence"
            raise CorpusError(f"{path}: holds no {which}.")
        whole = path.absolute()
        name = printable(f"{whole.parent.name}/{whole.name.partition('.')[0]}".strip("/"))
        return cls(name if len(documents) == len(everything) else f"{name}:{first}", documents)

    @property
    def sentences(self) -> int:
        """The number of sentences that have a label."""
        return sum(bool(gold) for document in self.documents for gold in document.labels)


def documents_of(corpora: Iterable[Corpus]) -> list[LabelledDocument]:
    return [document for corpus in corpora for document in corpus.documents]


def labelled_documents(corpora: Iterable[Corpus]) -> list[LabelledDocument]:
    return [document for document in documents_of(corpora) if any(document.labels)]


def labels_of(corpora: Iterable[Corpus]) -> set[str]:
    return {label for document in documents_of(corpora) for gold in document.labels for label in gold}


def digest_of(corpora: Iterable[Corpus]) -> str:
    content = [(document.sentences, document.labels) for document in documents_of(corpora)]
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()


def hold_out(corpora: Sequence[Corpus], seed: int) -> tuple[list[Corpus], list[Corpus]]:
    """Splits corpora into training and dev parts, by a hash of each document's text, so copies stay together."""
    keys = [[_key(document, seed) for document in corpus.documents if any(document.labels)] for corpus in corpora]
    distinct = [sorted(set(own)) for own in keys]
    everything = sorted({key for own in distinct for key in own})
    if not everything:
        raise CorpusError("No training sentence has a label, so none can be held out. Name a labelled --dev corpus.")
    if len(everything) == 1:
        return _hold_out_sentences(corpora)
    held = {key for own in distinct for key in own[: round(DEV_SHARE * len(own))]} or {everything[0]}
    train = [Corpus(c.name, [d for d in c.documents if _key(d, seed) not in held]) for c in corpora]
    parts = (Corpus(c.name, [d for d in c.documents if _key(d, seed) in held]) for c in corpora)
    dev = {digest_of([part]): part for part in parts}  # a corpus that is named twice, to weigh more, is held out once
    return [corpus for corpus in train if corpus.documents], [corpus for corpus in dev.values() if corpus.documents]


def _hold_out_sentences(corpora: Sequence[Corpus]) -> tuple[list[Corpus], list[Corpus]]:
    name, document = next((c.name, d) for c in corpora for d in c.documents if any(d.labels))
    places = [index for index, gold in enumerate(document.labels) if gold]
    if len(places) < DEV_SENTENCE:
        raise CorpusError(f"{name} has only {len(places)} labelled sentences, too few to hold some out as dev.")
    held = set(places[DEV_SENTENCE - 1 :: DEV_SENTENCE])
    dev = [index in held for index in range(len(document.labels))]
    train = Corpus(name, [_keeping(document, [not x for x in dev])])
    return [train, *(c for c in corpora if not c.sentences)], [Corpus(name, [_keeping(document, dev)])]


def _keeping(document: LabelledDocument, kept: Sequence[bool]) -> LabelledDocument:
    """The document with labels only where `kept` is true. The other sentences stay, as context."""
    return replace(document, labels=[gold if keep else () for gold, keep in zip(document.labels, kept, strict=True)])


def _key(document: LabelledDocument, seed: int) -> bytes:
    return hashlib.sha256(f"{seed} {' '.join(' '.join(document.sentences).split())}".encode()).digest()
