"""How fast `rrl label` can feed a GPU, measured on any machine with networks that answer at once.

python benchmarks/feeding.py CORPUS [-m MODEL] [--sentences 300000] [--workers 2] [--one-file] [--run-folder]

All else is real, from text files to JSONL. The decision, which a GPU would make, is made by the main process and
clocked apart. The time to queue a GPU's kernels is left out. Give a corpus with enough sentences, since text that
repeats would flatter the workers' caches.
"""

from __future__ import annotations

import argparse
import json
import resource
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import numpy as np
from speed import texts_of, write_files

from rrl_cli.cli.app import app
from rrl_cli.core.settings import Device, Runtime
from rrl_cli.engines import predictor
from rrl_cli.engines.choice import open_engine
from rrl_cli.engines.engine import Blueprint, Engine
from rrl_cli.model.names import open_model


def instant_engine(name: str) -> Engine:
    """The model's own batches, answered with noise, on two threads as a GPU's are."""
    model = open_model(name)
    engine = open_engine(
        Blueprint.of(model.classifier, model.space if model.calibration.rerank else None), Runtime(Device.cpu)
    )
    answers = np.random.default_rng(0).normal(size=(100_000, len(model.description.labels)))
    engine.overlaps, engine.copies = True, False
    engine.logits, engine.cosines = lambda batch: answers[: len(batch)], lambda batch, wanted: answers[wanted]
    return engine


def as_one_file(folder: Path) -> Path:
    with (path := folder.with_suffix(".ndjson")).open("w") as file:
        file.writelines(json.dumps({"text": text.read_text("utf-8")}) + "\n" for text in sorted(folder.iterdir()))
    return path


def workers_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("-m", "--model", default="judgment-fast")
    parser.add_argument("--sentences", type=int, default=300_000)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--one-file", action="store_true", help="read one JSONL file, not a text file per document")
    parser.add_argument("--run-folder", action="store_true", help="write a run folder, not one JSONL file")
    options = parser.parse_args()
    deciding, decide = [], predictor.decide

    def clocked(*given: object) -> object:
        started, decisions = time.thread_time(), decide(*given)
        deciding.append(time.thread_time() - started)
        return decisions

    with (
        tempfile.TemporaryDirectory() as scratch,
        patch("rrl_cli.engines.choice.open_engine", return_value=instant_engine(options.model)),
        patch.object(predictor, "decide", clocked),
    ):
        inputs, output = Path(scratch, "inputs"), Path(scratch, "output")
        write_files(inputs, texts_of([options.corpus]), options.sentences)
        command = [
            "label",
            as_one_file(inputs) if options.one_file else inputs,
            "-m",
            options.model,
            "--device",
            "cuda",
        ]
        command += ["-o", output if options.run_folder else output / "rows.jsonl", "--workers", options.workers]
        clocks = time.perf_counter, time.process_time, workers_seconds
        before = [clock() for clock in clocks]
        app(list(map(str, command)), standalone_mode=False)
        spent = [clock() - start for clock, start in zip(clocks, before, strict=True)]
        spent.append(spent[1] - sum(deciding))
        rates = sum(path.read_bytes().count(b"\n") for path in output.glob("*.jsonl")) / np.array(spent)
    names = "here, end to end", "the main process, deciding too", "each worker", "the main process, if a GPU decides"
    for name, rate in zip(names, rates, strict=True):
        print(f"{rate:10,.0f} sentences/s: {name}")


if __name__ == "__main__":
    main()
