"""How soon a warm `rrl label -` answers one record, and whether a fast pipe is as quick as a file.

python benchmarks/pipes.py CORPUS [-m abstract-fast] [--field abstract] [--records 500] [--copies 1] [--before FOLDER]

Each record is sent once its predecessor is answered, and is timed from its first byte to its answer's last. The first,
which loads the model, is given apart. `--before` is a checkout of another version, whose pipe is timed too.
"""

from __future__ import annotations

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import fmean, quantiles
from subprocess import DEVNULL, PIPE

import psutil
from speed import texts_of


def latencies(command: list[str], lines: list[bytes]) -> tuple[list[float], float]:
    """Each record's wait, and the mean CPU time of all but the first, which a busy machine adds less to. Both in ms."""
    found, spent = [], []
    with subprocess.Popen([*command, "-", "--reply"], stdin=PIPE, stdout=PIPE, stderr=DEVNULL) as process:
        for line in lines:
            started = time.perf_counter()
            process.stdin.write(line)
            process.stdin.flush()
            reply = process.stdout.readline()
            found.append(1000 * (time.perf_counter() - started))
            spent.append(1000 * sum(psutil.Process(process.pid).cpu_times()[:2]))
            if error := json.loads(reply)["error"]:
                sys.exit(error)
    return found, (spent[-1] - spent[0]) / (len(lines) - 1)


def timed(command: list[str], stdin: bytes, folder: Path | None = None) -> str:
    """The cells of a row: sentences, seconds and CPU seconds."""
    started, before = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    rows = subprocess.run(command, input=stdin, stdout=PIPE, stderr=DEVNULL, cwd=folder, check=True).stdout
    seconds, cpu = time.perf_counter() - started, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return f"{len(rows.splitlines()):,} | {seconds:.1f} | {cpu:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("-m", "--model", default="abstract-fast")
    parser.add_argument("--field", default="abstract", help="the field that holds each text")
    parser.add_argument("--records", type=int, default=500)
    parser.add_argument("--copies", type=int, default=1, help="how often the fast pipe gets each record")
    parser.add_argument("--before", type=Path)
    options = parser.parse_args()
    texts = texts_of([options.corpus])[: options.records]
    lines = [json.dumps({options.field: text}).encode() + b"\n" for text, _ in texts]
    command = [sys.executable, "-m", "rrl_cli", "label", "-m", options.model, "--workers", "0"]

    (first, *warm), cpu = latencies(command, lines)
    cuts = quantiles(warm, n=100, method="inclusive")
    print(
        "| Records | Sentences in each | First, ms | Median, ms | 95%, ms | 99%, ms | Slowest, ms | Mean CPU, ms |\n"
        + "|---" * 8
        + "|"
    )
    cells = len(lines), fmean(count for _, count in texts), first, cuts[49], cuts[94], cuts[98], max(warm), cpu
    print("|", " | ".join(f"{cell:,.0f}" for cell in cells), "|")

    data = b"".join(lines) * options.copies
    print("\n| Input | Sentences | Seconds | CPU seconds |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        (path := Path(scratch, "records.jsonl")).write_bytes(data)
        print(f"| a file | {timed([*command, str(path)], b'')} |")
    print(f"| a fast pipe | {timed([*command, '-'], data)} |")
    if options.before:
        print(f"| a fast pipe, before | {timed([*command, '-'], data, options.before)} |")


if __name__ == "__main__":
    main()
