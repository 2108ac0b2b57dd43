"""Output files with modes and links, locales without UTF-8, and standard streams that are closed."""

import json
import os
import shutil
import stat
import subprocess
import sys
import threading

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs modes, links and a POSIX shell")

ASCII = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}


def shell(redirection, *arguments, env=None, stderr=subprocess.PIPE):
    command = ["sh", "-c", f'exec "$@" {redirection}', "sh", sys.executable, "-m", "rrl_cli", *map(str, arguments)]
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=stderr, env=os.environ | (env or {}), timeout=120)
    assert b"Traceback" not in (result.stderr or b"")
    return result


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize("wanted", [0o600, 0o664])
def test_a_file_keeps_its_mode_and_a_link_its_target(rrl, archive, tmp_path, wanted):
    (real := tmp_path / "elsewhere" / "rows.jsonl").parent.mkdir()
    real.touch()
    real.chmod(wanted)
    (link := tmp_path / "link.jsonl").symlink_to("elsewhere/rows.jsonl")
    assert rrl("split", archive, "-o", link).code == 0
    assert (link.is_symlink(), mode(real), real.read_text("utf-8")) == (True, wanted, rrl("split", archive).out)


def test_a_run_folders_rows_and_their_copies_keep_their_mode(rrl, archive, tmp_path):
    rrl("split", archive, "-o", run := tmp_path / "run")
    (run / "a.jsonl.jsonl").write_text('{"confirmed": true}\n')
    (run / "a.jsonl.jsonl").chmod(0o600)
    rrl("split", archive, "-o", run, "--keep", "id")
    assert [mode(path) for path in (run / "a.jsonl.jsonl", *run.glob("corrected-*"))] == [0o600, 0o600]


def test_a_models_files_keep_their_mode(rrl, tiny_model, corpus, tmp_path):
    (shutil.copytree(tiny_model, tmp_path / "own") / "weights.safetensors").chmod(0o600)
    assert rrl("calibrate", corpus / "dev.jsonl", "-m", tmp_path / "own").code == 0
    assert mode(tmp_path / "own/weights.safetensors") == 0o600


def test_a_named_pipe_is_written_and_not_replaced(rrl, archive, tmp_path):
    os.mkfifo(pipe := tmp_path / "rows.jsonl")
    read = []
    reader = threading.Thread(target=lambda: read.append(pipe.read_text("utf-8")), daemon=True)
    reader.start()
    assert rrl("split", archive, "-o", pipe).code == 0
    reader.join(60)
    assert pipe.is_fifo() and read == [rrl("split", archive).out]


def test_a_run_folder_is_the_same_in_an_ascii_locale(rrl, tiny_model, tmp_path, contents):
    (cases := tmp_path / "affaires réglées").mkdir()
    (cases / "Müller.jsonl").write_text(json.dumps({"text": "We order costs.", "année": "1998"}))
    (cases / "vidé.txt").touch()
    command = "label", cases, "-m", shutil.copytree(tiny_model, tmp_path / "modèle"), "--keep", "année", "-o"
    assert shell("", *command, tmp_path / "ascïi", env=ASCII | {"RRL_CACHE": str(tmp_path / "caché")}).returncode == 1
    assert rrl(*command, tmp_path / "utf-8").code == 1
    assert contents(tmp_path / "ascïi") == contents(tmp_path / "utf-8")
    assert json.loads((tmp_path / "ascïi/Müller.jsonl.jsonl").read_bytes())["meta_année"] == "1998"
    assert b"1 file already up to date" in shell("", *command, tmp_path / "utf-8", env=ASCII).stderr


@pytest.mark.parametrize(
    ("closed", "arguments"),
    [
        (">&-", ["split", "ARCHIVE"]),
        (">&-", ["models"]),
        ("<&-", ["split", "-"]),
        ("<&-", ["export", "--to", "csv"]),
        ("<&-", ["show"]),
    ],
)
def test_using_a_closed_stream_is_an_error_that_says_so(archive, closed, arguments):
    result = shell(closed, *(archive if word == "ARCHIVE" else word for word in arguments))
    assert result.returncode == 2 and b"it is closed" in result.stderr


@pytest.mark.parametrize("workers", [0, 1])
def test_closed_streams_that_are_not_needed_change_nothing(rrl, archive, tmp_path, workers):
    assert shell("<&- >&- 2>&-", "split", archive, "-o", tmp_path / "rows.jsonl", "--workers", workers).returncode == 0
    assert (tmp_path / "rows.jsonl").read_text("utf-8") == rrl("split", archive).out


@pytest.mark.parametrize("redirection", ["2>&-", "2</dev/null", ""], ids=["closed", "unwritable", "a broken pipe"])
def test_no_row_is_lost_with_stderr(rrl, archive, redirection):
    (archive / "0-empty.txt").touch()  # so that a message comes before the first row
    reading, writing = os.pipe()
    os.close(reading)
    result = shell(redirection, "split", archive, stderr=writing)
    os.close(writing)
    assert (result.returncode, result.stdout.decode()) == (1, rrl("split", archive).out)
