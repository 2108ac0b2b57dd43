"""A corpus with its name, and helpers that count its labels and hold out a dev set."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from rrl_cli.core.errors import CorpusError
from rrl_cli.core.file_names import printable
from rrl_cli.corpus import LabelledDocument, read_corpus
from rrl_cli.corpus.files import files_of, splits_in
from rrl_cli.corpus.splits import Split

DEV_SHARE = 0.15
DEV_SENTENCE = 5  # a lone document gives every fifth label to dev
FIRST = re.compile(r"(.+):([1-9][0-9]{0,8})")


@dataclass(frozen=True, slots=True)
class Corpus:
    """A corpus's documents. `name` is its folder and stem, such as `legaleval/dev`, so models record no full path."""

    name: str
    documents: list[LabelledDocument]
    files: Sequence[Path] = field(default=(), compare=False)

    @classmethod
    def read(
        cls, path: Path, confirmed_only: bool = False, needs_labels: bool = True, split: Split | None = None
    ) -> Corpus:
        """Of a folder of splits, it reads `split`. A path that ends in `:N` means the first N documents."""
        path, first = without_count(path)
        everything, files, whole = read_corpus(path, split), files_of(path, split), path.absolute()
        if split and splits_in(path):
            whole = path.resolve() / split
            if len(files) > 1:  # a split may be there in two formats
                everything = list({_letters(document): document for document in reversed(everything)}.values())[::-1]
        documents = everything[:first]
        if confirmed_only:
            documents = [_keeping(document, document.confirmed) for document in documents]
        if needs_labels and not any(any(document.labels) for document in documents):
            which = "label that a person confirmed" if confirmed_only else "labelled sentence"
            raise CorpusError(f"{path}: holds no {which}.")
        name = printable(f"{whole.parent.name}/{whole.name.partition('.')[0]}".strip("/"))
        return cls(name if len(documents) == len(everything) else f"{name}:{first}", documents, files)

    @property
    def sentences(self) -> int:
        """The number of sentences that have a label."""
        return sum(bool(gold) for document in self.documents for gold in document.labels)


def without_count(path: Path) -> tuple[Path, int | None]:
    """Parts a path from its `:N`, unless that is part of a file's own name."""
    if not path.exists() and (part := FIRST.fullmatch(path.name)):
        return path.with_name(part[1]), int(part[2])
    return path, None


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
    held_out = {key for own in distinct for key in own[: round(DEV_SHARE * len(own))]} or {everything[0]}
    train = [replace(c, documents=[d for d in c.documents if _key(d, seed) not in held_out]) for c in corpora]
    parts = (replace(c, documents=[d for d in c.documents if _key(d, seed) in held_out]) for c in corpora)
    dev = {digest_of([part]): part for part in parts}  # a corpus that is named twice, to weigh more, is held out once
    return [corpus for corpus in train if corpus.documents], [corpus for corpus in dev.values() if corpus.documents]


def _hold_out_sentences(corpora: Sequence[Corpus]) -> tuple[list[Corpus], list[Corpus]]:
    corpus, document = next((c, d) for c in corpora for d in c.documents if any(d.labels))
    places = [index for index, gold in enumerate(document.labels) if gold]
    if len(places) < DEV_SENTENCE:
        raise CorpusError(f"{corpus.name} has only {len(places)} labelled sentences, too few to hold some out as dev.")
    held_out = set(places[DEV_SENTENCE - 1 :: DEV_SENTENCE])
    dev = [index in held_out for index in range(len(document.labels))]
    train = replace(corpus, documents=[_keeping(document, [not x for x in dev])])
    return [train, *(c for c in corpora if not c.sentences)], [replace(corpus, documents=[_keeping(document, dev)])]


def _keeping(document: LabelledDocument, kept: Sequence[bool]) -> LabelledDocument:
    """The document with labels only where `kept` is true. The other sentences stay, as context."""
    return replace(document, labels=[gold if keep else () for gold, keep in zip(document.labels, kept, strict=True)])


def _letters(document: LabelledDocument) -> str:
    return "".join("".join(document.sentences).split())


def _key(document: LabelledDocument, seed: int) -> bytes:
    return hashlib.sha256(f"{seed} {' '.join(' '.join(document.sentences).split())}".encode()).digest()
