import os
import sys
from functools import cache

import pytest
import tiny
from manual import inputs
from manual.pages import ROOT

from rrl_cli.model import names

COMMAND = """#!{python}
from pathlib import Path
from rrl_cli.cli.app import main
from rrl_cli.model import names
names.SHIPPED = Path({models!r})
main()
"""


@pytest.fixture(scope="session")
def stand_in_models(rrl, backbone, tmp_path_factory):
    """A folder of tiny models that have the shipped ones' names and labels."""
    folder, corpora = tmp_path_factory.mktemp("shipped"), tmp_path_factory.mktemp("corpora")
    for kind in ("judgment", "abstract"):
        inputs.json_lines(path := corpora / f"{kind}.jsonl", inputs.documents(kind, 12))
        options = "--backbone", backbone, "--embedder", backbone, "--epochs", 1, "--space-steps", 2
        result = rrl("train", path, "-o", folder / kind, *options)
        assert result.code == 0, result.err
        light = "--backbone", "light", "--word-vectors", backbone, "--epochs", 1
        assert rrl("train", path, "-o", folder / f"{kind}-fast", *light).code == 0
    return folder


@pytest.fixture
def workplace(tmp_path, monkeypatch):
    """An empty working directory, in which the benchmarks can import each other."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(ROOT / "benchmarks")


@pytest.fixture
def stand_ins(workplace, stand_in_models, backbone, tmp_path_factory, monkeypatch):
    """The shipped names mean tiny models, also to an `rrl` that Python starts, and each hub name a tiny backbone."""
    command = tmp_path_factory.mktemp("bin") / "rrl"
    command.write_text(COMMAND.format(python=sys.executable, models=str(stand_in_models)))
    command.chmod(0o755)
    monkeypatch.setenv("PATH", str(command.parent), prepend=os.pathsep)

    @cache
    def download(name):
        kind = "modernbert" if "ModernBERT" in name else "llama" if "instruct" in name.lower() else None
        return tiny.backbone(tmp_path_factory.mktemp(kind), kind) if kind else backbone

    monkeypatch.setattr(names, "SHIPPED", stand_in_models)
    monkeypatch.setattr("huggingface_hub.snapshot_download", lambda name, **options: download(name))
