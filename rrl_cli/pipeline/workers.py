"""Worker processes, and the program that each of them runs.

`multiprocessing` would leave its workers and its tracker behind a killed run, and let Ctrl-C reach each of them.
These have a session of their own, are killed with the pool, and end by themselves when their pipe closes.
"""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from subprocess import PIPE
from typing import IO, Any

from rrl_cli.core.errors import RrlError

Ask = Callable[..., Any]
Job = Callable[[Ask], Iterable[Any]]
"""It runs in a worker, and can call the function that it is given to ask something of the main process."""

QUESTION, RESULT, DONE = range(3)


class Worker:
    def __init__(self) -> None:
        single = {"TOKENIZERS_PARALLELISM": "false", "OMP_NUM_THREADS": "1"}
        environment = os.environ | single | {"PYTHONPATH": os.pathsep.join(sys.path)}
        command = sys.executable, "-P", "-m", __name__
        group = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)  # Windows has no sessions; this turns Ctrl-C off
        self._process = subprocess.Popen(
            command, stdin=PIPE, stdout=PIPE, env=environment, start_new_session=True, creationflags=group
        )

    def run(self, job: Job, answer: Ask) -> Iterator[Any]:
        """The job's results, as it makes them. The job, its questions and its results must pickle."""
        try:
            kind, value = self._exchange(job)
            while kind != DONE:
                if kind == RESULT:
                    yield value
                kind, value = self._exchange(answer(*value)) if kind == QUESTION else self._exchange()
        except BaseException:
            self.kill()  # or it would take its next job for the answer that it awaits
            raise

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        """Closes the pipes and reaps the process. Call it after `kill`, once no thread is reading from it."""
        with suppress(OSError), self._process:  # which closes its pipes and reaps it
            pass

    def _exchange(self, *messages: object) -> tuple[int, Any]:
        process = self._process
        assert process.stdin and process.stdout
        try:
            for message in messages:
                _send(message, process.stdin)
            return pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise RrlError(
                f"A worker process died with status {process.wait()}. If memory ran out, use fewer --workers."
            ) from error


def _send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def _serve() -> None:
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError), os.fdopen(os.dup(1), "wb") as pipe:
        os.dup2(2, 1)  # so that nothing that a library prints gets among the results

        def ask(*question: object) -> Any:
            _send((QUESTION, question), pipe)
            return pickle.load(sys.stdin.buffer)

        while True:
            for result in pickle.load(sys.stdin.buffer)(ask):
                _send((RESULT, result), pipe)
            _send((DONE, None), pipe)


if __name__ == "__main__":
    _serve()
