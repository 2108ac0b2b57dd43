import json
import shutil
from itertools import count
from pathlib import Path
from unittest.mock import patch

import pytest
import stand_in


@pytest.fixture
def archive(tmp_path):
    """Three files of sentences that are already split, which spares each run the splitter's start-up."""
    folder = tmp_path / "archive"
    for name, size in (("a.jsonl", 1), ("b/c.jsonl", 400), ("d.jsonl", 2)):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        records = ({"id": n, "sentences": [f"The café in {name} sued.", "Dismissed."]} for n in range(size))
        (folder / name).write_text("".join(json.dumps(record) + "\n" for record in records))
    return folder


@pytest.fixture
def contents():
    """Every file under a folder, hidden ones too, with its bytes."""

    def read(folder):
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    return read


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """An empty working folder with a cache of its own, where `rrl label` needs no model."""
    monkeypatch.setattr("rrl_cli.pipeline.run.label", stand_in.label)
    monkeypatch.setenv("RRL_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def killed(rrl, desk, tmp_path_factory):
    """Runs a command, and leaves the desk as it was just before the nth rename, as a kill there would.

    It returns whether the command got that far.
    """

    def run(nth, *arguments):
        snapshot, renames, rename = tmp_path_factory.mktemp("snapshot") / "desk", count(1), Path.replace

        def replace(path, target):
            if next(renames) == nth:
                shutil.copytree(desk, snapshot)
            return rename(path, target)

        with patch.object(Path, "replace", replace):
            rrl(*arguments)
        if snapshot.exists():
            for path in desk.iterdir():
                shutil.rmtree(path) if path.is_dir() else path.unlink()
            shutil.copytree(snapshot, desk, dirs_exist_ok=True)
        return snapshot.exists()

    return run
