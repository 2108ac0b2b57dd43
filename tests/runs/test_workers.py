import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest
import tiny

from rrl_cli.core.errors import RrlError
from rrl_cli.engines.engine import Engine
from rrl_cli.engines.predictor import Predictor
from rrl_cli.model.tokens import Tokeniser
from rrl_cli.model.word_cache import by_word
from rrl_cli.pipeline import pool
from rrl_cli.pipeline.models import LoadedModels
from rrl_cli.pipeline.workers import Worker


@pytest.mark.parametrize("way", ["as it is", "on a GPU's threads", "with a tokenizer that cannot travel"])
def test_rows_and_failures_are_the_same_with_workers(rrl, archive, tiny_model, monkeypatch, way):
    monkeypatch.setattr(LoadedModels, "batch_characters", lambda self: 2000)
    monkeypatch.setattr(pool, "WHOLE_BYTES", 10_000)  # so that b/c.jsonl goes out record by record
    monkeypatch.setattr(Engine, "overlaps", "GPU" in way)
    if "tokenizer" in way:
        rrl("label", archive / "a.jsonl", "-m", tiny_model, "--device", "cpu")  # builds the graphs
        monkeypatch.setattr(Tokeniser, "portable", False)
        monkeypatch.setattr(Tokeniser, "_encode", property(lambda self: partial(map, by_word(self.tokenizer))))
        monkeypatch.delattr(Tokeniser, "__reduce__")
        monkeypatch.setattr(Tokeniser, "__reduce_ex__", None, raising=False)
    (archive / "c-empty.txt").touch()
    (archive / "e.txt").write_text("The tenant left in May. Was notice given? The appeal is dismissed.")
    (archive / "f.jsonl").write_text('{"text": "We order costs."}\n{"text": \n')
    tiny.write(archive / "g.jsonl", tiny.documents(9))
    command = "label", archive, "-", "missing.txt", "-m", tiny_model, "--device", "cpu"
    plain, shared = (rrl(*command, "--workers", count, stdin=b"Rent was paid late.") for count in (0, 2))
    errors = [[line for line in result.err.splitlines() if line.startswith("Error")] for result in (plain, shared)]
    assert (shared.code, shared.out, errors[1]) == (1, plain.out, errors[0])
    assert len(plain.rows) > 800 and len(errors[0]) == 3


class Program(str):
    """A job whose results are the value of this expression."""

    def __reduce__(self):
        return eval, (f"lambda ask, os=__import__('os'): {self}",)


def test_a_worker_that_dies_is_an_error_and_one_that_prints_is_not():
    worker = Worker()
    try:
        assert list(worker.run(Program("[os.write(1, b'.'), ask(2, 3)]"), pow)) == [1, 8]
        with pytest.raises(RrlError, match="status 3"):
            list(worker.run(Program("os._exit(3)"), pow))
    finally:
        worker.kill()
        worker.close()


def test_the_main_process_never_sees_a_sentence(rrl, archive, tiny_model, monkeypatch):
    monkeypatch.setattr(pool, "WHOLE_BYTES", 10_000)
    for stage in ("read", "split_and_annotate", "tokenise", "write"):
        monkeypatch.delattr(f"rrl_cli.pipeline.spine.{stage}")
    texts, predict = [], Predictor.__call__
    monkeypatch.setattr(Predictor, "__call__", lambda self, batch: texts.append(batch.texts) or predict(self, batch))
    result = rrl("label", archive, "-m", tiny_model, "--device", "cpu", "--workers", 2)
    assert (result.code, len(result.rows), set(texts)) == (0, 806, {None})


def test_each_worker_runs_a_light_model_itself_and_they_start_by_default(rrl, archive, light_model, monkeypatch):
    expected = rrl("label", archive, "-m", light_model, "--workers", 0).out
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    monkeypatch.setattr("rrl_cli.pipeline.machine.WORTH_COPIES", 1000)
    monkeypatch.setattr(LoadedModels, "batch_characters", lambda self: 2000)
    monkeypatch.delattr(Predictor, "__call__")
    assert rrl("label", archive, "-m", light_model).out == expected != ""


def test_a_model_that_cannot_load_stops_a_run_with_workers(rrl, archive, tiny_model, tmp_path, monkeypatch):
    monkeypatch.setenv("RRL_CACHE", str(archive / "a.jsonl"))
    result = rrl("label", archive, "-m", tiny_model, "--device", "cpu", "--workers", 2, "-o", tmp_path / "rows.jsonl")
    assert result.code == 2 and "RRL_CACHE" in result.err and "died" not in result.err
    assert not (tmp_path / "rows.jsonl").exists()


def living():
    """Each process that has not ended, with its parent."""
    found = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, parent = path.read_text().rpartition(")")[2].split()[:2]
            found |= {} if state == "Z" else {path.parent.name: int(parent)}
    return found


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(("stop", "code"), [("SIGINT", 130), ("SIGTERM", -15), ("SIGKILL", -9)])
def test_a_stopped_run_leaves_no_process(archive, tmp_path, stop, code):
    os.mkfifo(pipe := tmp_path / "slow.txt")
    program = "import signal; signal.signal(2, signal.default_int_handler); from rrl_cli.cli.app import main; main()"
    command = [sys.executable, "-c", program, "split", archive, pipe, "--workers", "2", "-o", tmp_path / "run"]
    process = subprocess.Popen(command, stderr=subprocess.PIPE)
    with pipe.open("w"):  # opens once the run has reached it, and holds the run there
        workers = {pid for pid, parent in living().items() if parent == process.pid}
        process.send_signal(getattr(signal, stop))
        error = process.communicate(timeout=60)[1]  # which waits for all that share its stderr
    assert (len(workers), process.returncode) == (2, code) and b"Traceback" not in error
    deadline = time.monotonic() + 10
    while workers & living().keys() and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not workers & living().keys()
