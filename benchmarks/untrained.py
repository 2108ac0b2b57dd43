"""A ModernBERT model with an untrained head, which is as slow as a trained one and good only for timing.

python benchmarks/untrained.py FOLDER

It has the label space of judgment-fast, and finds a third of sentences hard, about as trained models do.
"""

from __future__ import annotations

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

from rrl_cli.bundle import folder
from rrl_cli.bundle.model import Classifier
from rrl_cli.bundle.names import open_model
from rrl_cli.nn import architectures, lora
from rrl_cli.readers import read_documents
from rrl_cli.settings import NetworkSettings, Pretrained, Runtime
from rrl_cli.text.segment import segment

MODERNBERT = Pretrained("answerdotai/ModernBERT-base", "8949b909ec900327062f0ebf497f51aef5e6f0c8")
SAMPLE = Path(__file__).parent.parent / "samples" / "india-cheque-appeal.txt"


def main() -> None:
    fast, settings = open_model("judgment-fast"), NetworkSettings(MODERNBERT, rank=8, alpha=16, row_tokens=1024)
    network = architectures.build(settings, len(fast.description.labels), Runtime())
    logits = network.logits([network.prepare([sentence.text for sentence in segment(next(read_documents([SAMPLE])))])])
    classifier = Classifier(replace(fast.description, network=settings, corpora=(), scores=()), lora.export(network))
    calibration = replace(fast.calibration, hard_below=float(np.quantile(logits.var(1), 1 / 3)))
    folder.write(replace(fast, classifier=classifier, calibration=calibration), Path(sys.argv[1]))


if __name__ == "__main__":
    main()
