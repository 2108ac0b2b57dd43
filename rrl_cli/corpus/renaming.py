"""Renaming a corpus's labels: as the user asks, and so that case alone never makes two differ."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from rrl_cli.core.errors import UsageError
from rrl_cli.corpus.documents import Gold
from rrl_cli.corpus.named import Corpus, documents_of, labels_of
from rrl_cli.corpus.sentence_rows import ANY_OF


@dataclass(frozen=True, slots=True)
class LabelMap:
    """`--map`. It is keyed by the old labels, case-folded. One with no new label becomes context."""

    new: dict[str, Gold] = field(default_factory=dict)

    @classmethod
    def parse(cls, rules: Iterable[str]) -> LabelMap:
        """Reads `A=X`, `A,B=X`, `A=X,B=Y`, `A=X|Y` and `A=`."""
        new: dict[str, Gold] = {}
        for rule in rules:
            waiting = []
            for piece in rule.split(","):
                old, equals, right = piece.partition("=")
                waiting.append(old.strip())
                if not equals or not all(waiting) or "=" in right:
                    continue
                target = tuple(filter(None, map(str.strip, right.split(ANY_OF))))
                for name in waiting:
                    if new.setdefault(name.casefold(), target) != target:
                        raise UsageError(f"--map gives {name} two new names. For any of several, write {name}=A|B.")
                waiting = []
            if waiting:
                raise UsageError(f"--map {rule}: write OLD=NEW, or A,B=NEW to merge labels, or OLD= to drop one.")
        return cls(new)

    def check(self, corpora: Sequence[Corpus], codes: Iterable[str] = ()) -> None:
        """Refuses a rule for a label that neither the corpora nor the model has, since that is a slip."""
        used = labels_of(corpora)
        if unknown := self.new.keys() - {label.casefold() for label in (*used, *codes)}:
            raise UsageError(f"--map names {min(unknown)}, but the corpus's labels are: {', '.join(sorted(used))}.")

    def removes_any(self, codes: Iterable[str]) -> bool:
        """Whether one of these labels is renamed or dropped, and no other takes its name."""
        gone = self.new.keys() - {label.casefold() for new in self.new.values() for label in new}
        return any(code.casefold() in gone for code in codes)

    def applied(self, corpora: Sequence[Corpus]) -> list[Corpus]:
        return _renamed(corpora, lambda label: self.new.get(label.casefold(), (label,)))

    def for_model(self, corpora: Sequence[Corpus], codes: Sequence[str]) -> list[Corpus]:
        """In a model's labels. A name also stands for any of its labels that the map merges under that name."""
        own = {code.casefold() for code in codes}
        kept = {label.casefold() for label in labels_of(corpora)} - self.new.keys()
        kept |= {old for old, new in self.new.items() if old in map(str.casefold, new)}

        def sources(label: str) -> Gold:
            key = label.casefold()
            merged = (code for code in codes if key in map(str.casefold, self.new.get(code.casefold(), ())))
            if key in own:
                return (label, *merged) if key in kept else (label,)
            return tuple(merged) or (label,)

        return respelt(_renamed(self.applied(corpora), sources), codes)


def spellings(corpora: Sequence[Corpus]) -> list[str]:
    """Each label of the corpora once, as it is most often spelt."""
    counts = Counter(label for document in documents_of(corpora) for gold in document.labels for label in gold)
    ranked = sorted(counts, key=lambda label: (-counts[label], label))
    return sorted({label.casefold(): label for label in reversed(ranked)}.values())


def respelt(corpora: Sequence[Corpus], codes: Sequence[str]) -> list[Corpus]:
    """With each label spelt as in `codes`, or else as it most often is."""
    spelling = {label.casefold(): label for label in (*spellings(corpora), *codes)}
    return _renamed(corpora, lambda label: (label if label in codes else spelling[label.casefold()],))


def _renamed(corpora: Sequence[Corpus], rename: Callable[[str], Gold]) -> list[Corpus]:
    golds = {gold for document in documents_of(corpora) for gold in document.labels}
    new = {gold: tuple(dict.fromkeys(name for label in gold for name in rename(label))) for gold in golds}
    if all(gold == own for gold, own in new.items()):
        return list(corpora)
    return [
        replace(corpus, documents=[replace(d, labels=[new[gold] for gold in d.labels]) for d in corpus.documents])
        for corpus in corpora
    ]
