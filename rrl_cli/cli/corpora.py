"""The corpora that a command line names."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rrl_cli.core.errors import CorpusError
from rrl_cli.core.reporting import Reporter
from rrl_cli.corpus.checks import some
from rrl_cli.corpus.files import corpus_files, splits_in
from rrl_cli.corpus.named import Corpus, without_count
from rrl_cli.corpus.splits import Split, named_for


@dataclass(frozen=True, slots=True)
class CorpusReader:
    confirmed_only: bool
    reporter: Reporter

    def read(self, paths: Sequence[Path] | None, split: Split, needs_labels: bool = True) -> list[Corpus]:
        """Of a folder of splits, it reads `split`, and says so."""
        corpora = [Corpus.read(path, self.confirmed_only, needs_labels, split) for path in paths or ()]
        for folder, splits in _folders_of_splits(paths or ()).items():
            self.reporter.note(f"{folder} holds splits. Its {split} split is {_listed(splits[split], folder)}.")
            placed = {file for files in splits.values() for file in files}
            if others := [file for file in corpus_files(folder) if file not in placed]:
                self.reporter.warn(f"Passing over what belongs to no split of {folder}: {_listed(others, folder)}.")
        return corpora

    def for_training(self, paths: Sequence[Path], needs_labels: bool) -> list[Corpus]:
        named = {path: named_for(path) for path in paths if path.is_file()}
        if "train" in named.values():
            for path, split in named.items():
                if split in ("dev", "test"):
                    self.reporter.warn(f"Training on {path}, which is named as a {split} split. Give it as --{split}.")
        return self.read(paths, "train", needs_labels)

    def beside(self, paths: Sequence[Path], split: Split) -> list[Corpus]:
        """That split of each folder that has one. A test split may have been published without its labels."""
        corpora = []
        for folder in (folder for folder, splits in _folders_of_splits(paths).items() if split in splits):
            try:
                corpora.append(Corpus.read(folder, self.confirmed_only, split=split))
            except CorpusError as error:
                if split != "test":
                    raise
                self.reporter.warn(f"The test split will not be scored. {error}")
        return corpora


def _folders_of_splits(paths: Sequence[Path]) -> dict[Path, dict[Split, list[Path]]]:
    folders = dict.fromkeys(without_count(path)[0] for path in paths)
    return {folder: splits for folder in folders if (splits := splits_in(folder))}


def _listed(files: Sequence[Path], folder: Path) -> str:
    return some([file.relative_to(folder).as_posix() for file in files])
