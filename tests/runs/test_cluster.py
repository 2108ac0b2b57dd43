"""Real Ray clusters, on loopback."""

import json
import os
import signal
import socket
import subprocess
import sys
import time

import pytest
import tiny

from rrl_cli.pipeline.cluster import unreported


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--ray"], "-o DIR"),
        (["--ray", "-o", "rows.jsonl"], "-o DIR"),
        (["--ray", "ray://a:1", "-o", "run"], "HOST:PORT"),
        (["--ray", "-o", "run"], "ray extra"),
    ],
)
def test_what_ray_cannot_do_is_refused_at_once(rrl, archive, tiny_model, tmp_path, monkeypatch, options, message):
    monkeypatch.setitem(sys.modules, "ray", None)  # as if it were not installed
    monkeypatch.chdir(tmp_path)
    result = rrl("label", "-m", tiny_model, *options, archive)
    assert result.code == 2 and message in result.err
    assert list(tmp_path.iterdir()) == [archive]


@pytest.mark.cluster
def test_an_address_with_no_cluster_is_refused(rrl, archive, tiny_model, tmp_path, monkeypatch):
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        result = rrl("label", archive, "-m", tiny_model, "--ray", address, "-o", tmp_path / "run")
    assert result.code == 2 and "cannot reach" in result.err


@pytest.fixture
def two_nodes(monkeypatch):
    """Each claims a GPU, which Ray takes on trust, so that work is shared out as on real ones."""
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    from ray.cluster_utils import Cluster

    node = {"num_cpus": 1, "num_gpus": 1, "object_store_memory": 200 << 20}
    with unreported():
        cluster = Cluster(initialize_head=True, head_node_args=node)
        cluster.add_node(**node)
    assert "dashboard" not in cluster.head_node.all_processes and cluster.address.startswith("127.0.0.1:")
    yield cluster
    cluster.shutdown()


@pytest.fixture
def cases(tmp_path):
    for number in range(12):
        tiny.write(tmp_path / "cases" / f"{number:02}.jsonl", tiny.documents(20, number))
    (tmp_path / "cases" / "00-empty.txt").touch()
    (tmp_path / "cases" / "99.jsonl").write_text('{"text": "We order costs. The appeal is allowed."}\nbroken\n')
    return tmp_path / "cases"


def start(*arguments, cwd):
    command = [sys.executable, "-m", "rrl_cli", "label", *map(str, arguments)]
    return subprocess.Popen(command, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def reader_of(path):
    """The worker that has this file open."""
    import psutil  # Ray brings it

    for process in psutil.process_iter(["cmdline"]):
        if "".join(process.info["cmdline"]).startswith("ray::MapWorker"):
            links = f"/proc/{process.pid}/fd"
            if str(path) in {os.path.realpath(entry.path) for entry in os.scandir(links)}:
                return process.pid
    return None


@pytest.mark.cluster
def test_two_nodes_give_a_plain_runs_folder_though_a_worker_is_killed(
    rrl, two_nodes, cases, tiny_model, contents, monkeypatch
):
    monkeypatch.chdir(cases.parent)
    os.mkfifo(held := cases.parent / "held.txt")
    command = *sorted(f"cases/{path.name}" for path in cases.iterdir()), "-m", tiny_model
    command = *command[:7], held.name, *command[7:]
    run = start(*command, "--ray", two_nodes.address, "-o", "shared", cwd=cases.parent)
    with held.open("w"):  # opens once a worker has reached it, and holds that worker there
        while not (worker := reader_of(held)):
            time.sleep(0.05)
        held.with_suffix(".new").write_text("The tenant left in May. Was notice given?")
        held.with_suffix(".new").replace(held)
        os.kill(worker, signal.SIGKILL)
    out, err = run.communicate(timeout=240)
    assert (run.returncode, out) == (1, "") and "2 Ray workers" in err and "Traceback" not in err
    assert rrl("label", *command, "-o", "plain").code == 1
    plain, shared = contents(cases.parent / "plain"), contents(cases.parent / "shared")
    assert plain == shared
    assert len(json.loads(shared["failures.json"])) == 2


@pytest.mark.cluster
def test_a_bare_ray_carries_on_a_plain_run(rrl, cases, tiny_model, contents, tmp_path):
    assert rrl("label", cases, "-m", tiny_model, "-o", tmp_path / "plain").code == 1
    assert rrl("label", *cases.glob("0[1-3].jsonl"), "-m", tiny_model, "-o", tmp_path / "run").code == 0
    err = start("--ray", cases, "-m", tiny_model, "-o", "run", cwd=tmp_path).communicate(timeout=240)[1]
    assert "Skipped 3 files already up to date" in err
    assert "DeprecationWarning" not in err
    assert contents(tmp_path / "run") == contents(tmp_path / "plain")
