"""fastText on each sentence alone, as a yardstick for the fast models. It needs `pip install fasttext-wheel`.

python benchmarks/bag_of_words.py train MODEL TEST TRAIN...   # prints its score on TEST
python benchmarks/bag_of_words.py label MODEL FOLDER          # text files to JSONL, with rrl's splitter
"""

from __future__ import annotations

import argparse
import re
import sys
import tempfile
from pathlib import Path

import fasttext
import numpy as np
import orjson

from rrl_cli.readers import read_documents
from rrl_cli.text.segment import segment

LABEL = "__label__"
MARK = re.compile(r"[^\w\s]")


def line_of(sentence: str) -> str:
    return " ".join(MARK.sub(r" \g<0> ", sentence.lower()).split())


def train(path: Path, test: Path, *corpora: Path) -> None:
    from rrl_cli.corpus import read_corpus
    from rrl_cli.training.scores import f1
    from rrl_cli.training.scores.answers import Answers, labelled

    documents = [document for corpus in corpora for document in read_corpus(corpus)]
    pairs = [pair for d in documents for pair in zip(d.sentences, d.labels, strict=True) if len(pair[1]) == 1]
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as lines:
        shuffled = (pairs[place] for place in np.random.default_rng(0).permutation(len(pairs)))
        lines.writelines(f"{LABEL}{gold} {line_of(sentence)}\n" for sentence, (gold,) in shuffled)
        lines.flush()
        model = fasttext.train_supervised(lines.name, lr=0.3, dim=32, wordNgrams=2, bucket=500_000, thread=1, verbose=0)
    model.save_model(str(path))
    documents, codes = read_corpus(test), [label.removeprefix(LABEL) for label in model.labels]
    guesses = model.predict([line_of(sentence) for document in documents for sentence in document.sentences])[0]
    chosen = np.array([model.labels.index(label) for (label,) in guesses])[labelled(documents)]
    print({key: round(100 * value, 1) for key, value in f1.scores(Answers.of(documents, codes), chosen).items()})


def label(path: Path, folder: Path) -> None:
    model = fasttext.load_model(str(path))
    for document in read_documents([folder]):
        texts = [sentence.text for sentence in segment(document)]
        for text, (guess,) in zip(texts, model.predict([*map(line_of, texts)])[0], strict=True):
            sys.stdout.buffer.write(orjson.dumps({"text": text, "label": guess.removeprefix(LABEL)}) + b"\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("job", choices=["train", "label"])
    parser.add_argument("paths", type=Path, nargs="+")
    options = parser.parse_args()
    (train if options.job == "train" else label)(*options.paths)
