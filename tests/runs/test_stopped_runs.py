"""Real processes that are killed, interrupted, or left with nowhere to write."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals, named pipes and resource limits")

KILLED_AT_RENAME = """
import itertools, os, signal, sys
renames = itertools.count(1)
sys.addaudithook(lambda event, args: event == "os.rename" and ".rrl-partial" in str(args[0])
                 and next(renames) == {} and os.kill(os.getpid(), signal.SIGKILL))
"""
SMALL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))"
INTERRUPTIBLE = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"


def start(*arguments, first="", stdout=subprocess.PIPE, **options):
    program = f"{first}\nfrom rrl_cli.cli.app import main; main()"
    command = [sys.executable, "-c", program, "split", *map(str, arguments)]
    return subprocess.Popen(command, stdout=stdout, stderr=subprocess.PIPE, cwd=Path(__file__).parents[2], **options)


def finish(process):
    error = process.communicate(timeout=120)[1].decode()
    assert "Traceback" not in error
    return process.returncode, error


@pytest.fixture
def resumes(rrl, archive, contents, tmp_path):
    """Checks that what a stopped run left is whole, and that the same command then matches an unbroken run."""

    def check(run):
        rrl("split", archive, "-o", tmp_path / "unbroken")
        expected = contents(tmp_path / "unbroken")
        left = {name: data for name, data in contents(run).items() if name.endswith(".jsonl")}
        assert left.items() < expected.items()
        assert rrl("split", archive, "-o", run).code == 0
        assert contents(run) == expected

    return check


@pytest.mark.parametrize("rename", [1, 5, 6], ids=["before anything", "before a receipt", "before its rows"])
def test_a_killed_run_resumes(archive, tmp_path, resumes, rename):
    assert finish(start(archive, "-o", tmp_path / "run", first=KILLED_AT_RENAME.format(rename)))[0] == -signal.SIGKILL
    resumes(tmp_path / "run")


def test_a_run_killed_under_other_settings_leaves_no_receipt_for_the_wrong_rows(rrl, archive, tmp_path, contents):
    run = tmp_path / "run"
    rrl("split", archive, "-o", run)
    expected = contents(run)
    assert finish(start(archive, "-o", run, "--keep", "id", first=KILLED_AT_RENAME.format(4)))[0] == -signal.SIGKILL
    assert contents(run)["a.jsonl.jsonl"] != expected["a.jsonl.jsonl"]
    rrl("split", archive, "-o", run)
    assert contents(run) == expected


def test_a_run_that_fills_the_disk_resumes(archive, tmp_path, resumes):
    code, error = finish(start(archive, "-o", tmp_path / "run", first=SMALL_DISK))
    assert code == 2
    assert "Cannot write" in error and "c.jsonl.jsonl" in error
    resumes(tmp_path / "run")


def test_a_single_file_that_fills_the_disk_does_not_appear(archive, tmp_path):
    assert finish(start(archive, "-o", tmp_path / "rows.jsonl", first=SMALL_DISK))[0] == 2
    assert list(tmp_path.iterdir()) == [archive]


def test_a_second_run_is_turned_away_and_an_interrupted_one_resumes(rrl, archive, tmp_path, resumes):
    pipe, run = tmp_path / "slow.txt", tmp_path / "run"
    os.mkfifo(pipe)
    first = start(archive / "a.jsonl", pipe, "-o", run, first=INTERRUPTIBLE)
    with pipe.open("w"):  # opens once the first run has reached it, and holds that run there
        second = rrl("split", archive, "-o", run)
        first.send_signal(signal.SIGINT)
        assert finish(first)[0] == 130
    assert second.code == 2
    assert "Another run" in second.err
    resumes(run)


def test_output_is_utf8_in_any_locale_and_a_closed_pipe_ends_quietly(archive):
    process = start(archive, env=os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"})
    assert json.loads(process.stdout.readline().decode())["text"] == "The café in a.jsonl sued."
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 0)
    process.stderr.close()


def test_stdout_that_fills_the_disk_is_an_error(archive, tmp_path):
    with (archive / "rows.jsonl").open("wb") as stdout:
        code, error = finish(start(archive, stdout=stdout, first=SMALL_DISK))
    assert code == 2
    assert error.startswith("Error: Cannot write to stdout")
