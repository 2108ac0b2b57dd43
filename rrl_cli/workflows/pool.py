"""Worker processes, and the program that each of them runs.

`multiprocessing` would leave its workers and its tracker behind a killed run, and let Ctrl-C reach each of them.
These have a session of their own, are killed with the pool, and end by themselves when their pipe closes.
"""

from __future__ import annotations

import os
import pickle
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from subprocess import PIPE, Popen
from typing import TypeVar

from rrl_cli.concurrency import in_order
from rrl_cli.errors import RrlError
from rrl_cli.text.segment import keep_torch_out

R = TypeVar("R")


class Pool:
    def __init__(self, count: int) -> None:
        single = {"TOKENIZERS_PARALLELISM": "false", "OMP_NUM_THREADS": "1"}
        environment = os.environ | single | {"PYTHONPATH": os.pathsep.join(sys.path)}
        command = sys.executable, "-P", "-m", __name__
        self._processes = [
            Popen(command, stdin=PIPE, stdout=PIPE, env=environment, start_new_session=True) for _ in range(count)
        ]
        self._threads, self._idle = ThreadPoolExecutor(count), SimpleQueue[Popen[bytes]]()
        for process in self._processes:
            self._idle.put(process)

    def run(self, jobs: Iterable[Callable[[], R]]) -> Iterator[R]:
        """The results in order. Jobs and results must pickle."""
        return map(pickle.loads, in_order(self._threads, self._call, jobs, ahead=2 * len(self._processes)))

    def close(self) -> None:
        for process in self._processes:
            process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in self._processes:
            with suppress(OSError), process:  # which closes its pipes and reaps it
                pass

    def _call(self, job: Callable[[], object]) -> bytes:
        process = self._idle.get()
        assert process.stdin and process.stdout
        try:
            process.stdin.write(pickle.dumps(job))
            process.stdin.flush()
            return pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise RrlError(
                f"A worker process died with status {process.wait()}. If memory ran out, use fewer --workers."
            ) from error
        finally:
            self._idle.put(process)


def _serve() -> None:
    keep_torch_out()
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError), os.fdopen(os.dup(1), "wb") as results:
        os.dup2(2, 1)  # so that nothing that a library prints gets among the results
        while True:
            # Pickled twice, so that the caller's thread need only copy bytes before it hands out the next job.
            pickle.dump(pickle.dumps(pickle.load(sys.stdin.buffer)()), results)
            results.flush()


if __name__ == "__main__":
    _serve()
