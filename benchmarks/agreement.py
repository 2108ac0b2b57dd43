"""How far the faster engines are from torch in fp32, on a labelled corpus.

python benchmarks/agreement.py CORPUS -m MODEL
"""

from __future__ import annotations

import argparse
from pathlib import Path

import numpy as np

import rrl_cli
from rrl_cli.core.figures import percent
from rrl_cli.corpus import read_corpus
from rrl_cli.training.scores import f1
from rrl_cli.training.scores.answers import Answers, labelled


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("-m", "--model", default="judgment-fast")
    options = parser.parse_args()
    documents, found = read_corpus(options.corpus), {}
    print("| Engine | Sentences | Same label | Weighted-F1 |\n|---|---|---|---|")
    for engine in ("torch", "onnx", "int8"):
        labeller = rrl_cli.load(options.model, device="cpu", engine=engine)
        codes = list(labeller.labels)
        rows = [row for document in documents for row in labeller.label_sentences(document.sentences)]
        found[engine] = np.array([codes.index(row.label) for row in rows])
        score = f1.scores(Answers.of(documents, codes), found[engine][labelled(documents)])["weighted_f1"]
        print(
            f"| {engine} | {len(rows):,} | {(found[engine] == found['torch']).mean():.2%} | {percent(score)} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
