"""Labelling on Ray Data. Workers read the inputs and send back rows, and only this process writes the run folder.

So a worker that dies loses nothing but its parcel, which Ray gives out again.
"""

from __future__ import annotations

import logging
import os
import pickle
import socket
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, chdir, contextmanager, redirect_stdout
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from unittest.mock import patch

from rrl_cli.core.batching import fill
from rrl_cli.core.errors import RrlError, RrlWarning, UsageError
from rrl_cli.core.reporting import Reporter
from rrl_cli.core.settings import Device
from rrl_cli.pipeline.machine import MOST_WORKERS, Machine
from rrl_cli.pipeline.models import LoadedModels, ModelChoice
from rrl_cli.pipeline.parts import Task, Written
from rrl_cli.readers.inputs import Input
from rrl_cli.readers.source import MB

CPU_PARCEL, GPU_PARCEL = MB // 4, 32 * MB  # bytes of input in one task; each is some seconds of work
PARCELS_PER_WORKER = 4
RETRIES = 3
CONNECT_SECONDS = 10


class Cluster:
    def __init__(self, address: str, task: Task, choice: ModelChoice, workers: int | None, reporter: Reporter) -> None:
        address = address or os.environ.get("RAY_ADDRESS") or "local"
        if "://" in address:
            raise UsageError(f"--ray {address}: Ray Data needs rrl to run on a node of the cluster. Give HOST:PORT.")
        if find_spec("ray") is None:
            raise UsageError("--ray needs Ray. Install rrl-cli with its ray extra.")
        self._address, self._task, self._choice, self._reporter = address, task, choice, reporter
        self._workers_each = workers
        self._exits = ExitStack()

    def process(self, items: Sequence[Input]) -> Iterator[Written]:
        """Labels the inputs on the cluster. Each input's parts come together, in the order in which inputs finish."""
        if not items:
            return
        self._choice.read_all()
        self._exits.enter_context(_connected(self._address))
        said: set[str] = set()
        for reply, messages in self._replies(items):
            for message in sorted(messages - said):
                self._reporter.warn(message)
            said |= messages
            if isinstance(reply, RrlError):
                raise reply
            yield from reply

    def close(self) -> None:
        self._exits.close()

    def _replies(self, items: Sequence[Input]) -> Iterator[Any]:
        from ray.exceptions import RayError

        try:
            for batch in self._dataset(items).iter_batches(batch_size=None, batch_format="numpy"):
                yield from map(pickle.loads, batch["reply"])
        except RayError as error:
            cause = str(error).strip().rpartition("\n")[2]
            raise RrlError(
                f"Ray gave up: {cause}\nWhat is written is whole, and the same command carries on."
            ) from error

    def _dataset(self, items: Sequence[Input]) -> Any:
        import ray.data

        count, share = self._workers(ray.cluster_resources())
        self._reporter.note(f"Sharing the work among {count} Ray workers.")
        even = sum(item.size + 1 for item in items) // (count * PARCELS_PER_WORKER)
        size = min(even, GPU_PARCEL if "num_gpus" in share else CPU_PARCEL)
        parcels = [{"parcel": pickle.dumps(parcel)} for parcel in fill(items, lambda item: item.size + 1, size)]
        return ray.data.from_items(parcels, override_num_blocks=len(parcels)).map_batches(
            ClusterActor,
            fn_constructor_args=(self._task, self._choice, self._workers_each, Path.cwd()),
            batch_size=1,
            batch_format="numpy",
            compute=ray.data.ActorPoolStrategy(
                min_size=1, initial_size=count, max_size=count, max_tasks_in_flight_per_actor=1
            ),
            max_task_retries=RETRIES,
            **share,
        )

    def _workers(self, resources: dict[str, float]) -> tuple[int, dict[str, Any]]:
        """How many Ray actors to start, and their resources: one for each GPU, or else one for each core."""
        cpus, gpus, runtime = int(resources.get("CPU", 0)), int(resources.get("GPU", 0)), self._choice.runtime
        if gpus and runtime.device is not Device.cpu and not runtime.engine.cpu_only:
            return gpus, {"num_gpus": 1, "num_cpus": min(cpus // gpus, MOST_WORKERS)}
        return max(cpus, 1), {"num_cpus": 1}


class ClusterActor:
    """A Ray actor. It lives as long as the run, so it loads each model once."""

    def __init__(self, task: Task, choice: ModelChoice, workers: int | None, folder: Path) -> None:
        self._machine, self._folder = Machine(task, LoadedModels(choice), workers), folder

    def __call__(self, batch: dict[str, Any]) -> dict[str, list[bytes]]:
        return {"reply": [pickle.dumps(self._reply(pickle.loads(parcel))) for parcel in batch["parcel"]]}

    def _reply(self, items: list[Input]) -> tuple[list[Written] | RrlError, set[str]]:
        """Labels a parcel. Returns its rows or its error, and its warnings, since an actor's stderr is not shown."""
        reply: list[Written] | RrlError
        with warnings.catch_warnings(record=True) as said, chdir(self._folder if self._folder.is_dir() else Path.cwd()):
            warnings.simplefilter("always", RrlWarning)
            try:
                reply = list(self._machine.process(items))
            except RrlError as error:
                reply = error
        return reply, {str(warning.message) for warning in said if warning.category is RrlWarning}


@contextmanager
def unreported() -> Iterator[None]:
    """A Ray cluster that starts in this block sends no usage report and has no dashboard process.

    That process asks cloud metadata services where it runs even when reports are off, and no option prevents it.
    """
    with patch.dict(os.environ, RAY_USAGE_STATS_ENABLED="0"), patch("ray._private.node.Node.start_api_server"):
        yield


@contextmanager
def _connected(address: str) -> Iterator[None]:
    if address == "local":
        os.environ.setdefault("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")  # on any system, this keeps it to loopback
    os.environ.setdefault("RAY_BACKEND_LOG_LEVEL", "fatal")
    import ray.data

    # Nothing else bounds the retries. This follows the import, which puts a filter of Ray's own first.
    warnings.filterwarnings("ignore", "`ray_remote_args` is deprecated")
    host, _, port = address.rpartition(":")
    try:
        if host:  # Ray itself would keep trying for many minutes
            socket.create_connection((host.strip("[]"), int(port)), CONNECT_SECONDS).close()
        with unreported():
            ray.init(address, log_to_driver=False, logging_level=logging.ERROR)
    except (OSError, OverflowError, ValueError, RuntimeError) as error:
        raise UsageError(f"--ray {address}: cannot reach or start a Ray cluster: {error}") from error
    ray.data.DataContext.get_current().enable_progress_bars = False
    logging.getLogger("ray.data").setLevel(logging.CRITICAL)
    try:
        with redirect_stdout(sys.stderr):  # Ray prints its news of dead workers
            yield
    finally:
        ray.shutdown()
