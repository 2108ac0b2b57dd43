from pathlib import Path

import pytest
import tiny

from rrl_cli.core.errors import CorpusError
from rrl_cli.corpus.named import Corpus
from rrl_cli.corpus.splits import by_split


def splits(names):
    found = by_split(Path("data"), [Path("data", name) for name in names.split(", ")])
    return {split: [file.relative_to("data").as_posix() for file in files] for split, files in found.items()}


@pytest.mark.parametrize(
    "names",
    [
        "train.jsonl.gz, dev.jsonl.gz, test.jsonl.gz",
        "train_clean.txt, dev_clean.txt, test_clean.txt",
        "rct.train.csv, rct.val.csv, rct.test.csv",
        "RctTrainingSet.json, RctValidationSet.json, RctTestSet.json",
        "trainset1.tsv, devset1.tsv, held-out.tsv",
        "train/Dev v Oke.txt, valid/a.txt, test/Train v Li.txt",
        "test_data/train.csv, test_data/dev.csv, test_data/test.csv",
        "eng.train.txt, eng.testa.txt, eng.testb.txt",
        "rct.jsonl, rct_dev.jsonl, rct_test.jsonl",
        "corpus.jsonl, dev.jsonl, test.jsonl",
    ],
)
def test_splits_are_told_by_a_word_of_their_names(names):
    assert splits(names) == {
        split: [name] for split, name in zip(("train", "dev", "test"), names.split(", "), strict=True)
    }


@pytest.mark.parametrize(
    "names",
    [
        "Dev v Oke.txt, Train v Li.txt, a.txt, b.txt, c.txt",
        "contest.csv, constraint.csv, device.csv",
        "train-1.jsonl, train-2.jsonl",
        "test/a.txt, test/b.txt",
        "train.jsonl, more.jsonl",
    ],
)
def test_other_folders_are_one_corpus(names):
    assert splits(names) == {}


def test_two_names_that_differ_only_in_a_split_are_splits_among_any_other_files():
    assert splits("rct.jsonl, rct_test.jsonl") == {"train": ["rct.jsonl"], "test": ["rct_test.jsonl"]}
    found = splits("train_clean.txt, test_clean.txt, a.txt, b.txt, c.txt")
    assert found == {"train": ["train_clean.txt"], "test": ["test_clean.txt"]}


def test_a_split_is_named_as_its_file_would_be_and_counts_once_in_two_formats(tmp_path):
    tiny.write(tmp_path / "rct/train.jsonl", tiny.documents(4))
    for name in ("test.jsonl", "test.copy.json"):
        tiny.write(tmp_path / "rct" / name, tiny.documents(3, 1))
    assert Corpus.read(tmp_path / "rct", split="test") == Corpus.read(tmp_path / "rct/test.jsonl")
    assert Corpus.read(tmp_path / "rct:2", split="train") == Corpus.read(tmp_path / "rct/train.jsonl:2")
    with pytest.raises(CorpusError, match="no dev split"):
        Corpus.read(tmp_path / "rct", split="dev")
