"""How far the faster engines are from fp32, on a labelled corpus.

python benchmarks/agreement.py CORPUS -m MODEL [--engines torch onnx int8 bf16 cuda] [--documents N]

Each is compared with the first. `cuda` is the default engine on a GPU. A CPU without bf16 imitates it, slowly.
"""

from __future__ import annotations

import argparse
from pathlib import Path
from unittest.mock import patch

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
    parser.add_argument("--engines", nargs="+", default=["torch", "onnx", "int8"])
    parser.add_argument("--documents", type=int, help="take only so many")
    options = parser.parse_args()
    documents, found = read_corpus(options.corpus)[: options.documents], {}
    print("| Engine | Sentences | Same label | Weighted-F1 |\n|---|---|---|---|")
    for engine in options.engines:
        runtime = {"device": "cuda"} if engine == "cuda" else {"device": "cpu", "engine": engine}
        with patch("rrl_cli.model.networks.devices.cpu_has_bf16", return_value=True):
            labeller = rrl_cli.load(options.model, **runtime)
        codes = list(labeller.labels)
        rows = [row for document in documents for row in labeller.label_sentences(document.sentences)]
        found[engine] = np.array([codes.index(row.label) for row in rows])
        score = f1.scores(Answers.of(documents, codes), found[engine][labelled(documents)])["weighted_f1"]
        same = (found[engine] == found[options.engines[0]]).mean()
        print(f"| {engine} | {len(rows):,} | {same:.2%} | {percent(score)} |", flush=True)


if __name__ == "__main__":
    main()
