import io
import json
import os
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from unittest.mock import patch

import pytest
import tiny


def pytest_configure(config):
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # tiny tensors lose time to threads
    if "not shipped" in config.option.markexpr:
        os.environ["HF_HUB_OFFLINE"] = "1"


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory):
    with patch.dict(os.environ, RRL_CACHE=str(tmp_path_factory.mktemp("cache"))):
        yield


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.split("\n") if line]

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture(scope="session")
def rrl():
    """Runs the command in this process. A traceback fails the test."""
    from rrl_cli.cli.app import main

    def run(*arguments, stdin=b""):
        """`stdin` is bytes, which are read as a redirected file is, or an open pipe."""
        stdin = io.BufferedReader(io.BytesIO(stdin)) if isinstance(stdin, bytes) else stdin
        out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", newline="", write_through=True) for _ in range(2))
        with (
            patch.object(sys, "argv", ["rrl", *map(str, arguments)]),
            patch.object(sys, "stdin", io.TextIOWrapper(stdin)),
            redirect_stdout(out),
            redirect_stderr(err),
            pytest.raises(SystemExit) as exit,
        ):
            main()
        return Result(exit.value.code, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())

    return run


@pytest.fixture(scope="session")
def backbone(tmp_path_factory):
    return tiny.backbone(tmp_path_factory.mktemp("backbone"))


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    """A folder with train.jsonl, dev.jsonl and test.jsonl."""
    folder = tmp_path_factory.mktemp("corpus")
    for seed, name in enumerate(("train", "dev", "test")):
        tiny.write(folder / f"{name}.jsonl", tiny.documents(24, seed))
    return folder


@pytest.fixture(scope="session")
def train(rrl, backbone, corpus):
    """`rrl train` on the tiny corpus, for one epoch and with no label space unless the options say otherwise."""

    def run(output, *options):
        data = corpus / "train.jsonl", "--dev", corpus / "dev.jsonl"
        usual = "--backbone", backbone, "--epochs", 1, "--space-steps", 0, "--kind", "any"
        return rrl("train", *data, "-o", output, *usual, *options)

    return run


@pytest.fixture(scope="session")
def tiny_model(train, backbone, tmp_path_factory):
    """A trained and calibrated model with a label space, for the labels FAC, ISSUE and RPC."""
    folder = tmp_path_factory.mktemp("models") / "tiny"
    result = train(folder, "--epochs", 3, "--embedder", backbone, "--space-steps", 20)
    assert result.code == 0, result.err
    return folder


@pytest.fixture(scope="session")
def light_model(train, backbone, tmp_path_factory):
    """A trained and calibrated light model, for the same labels."""
    folder = tmp_path_factory.mktemp("models") / "light"
    result = train(folder, "--backbone", "light", "--word-vectors", backbone, "--epochs", 2)
    assert result.code == 0, result.err
    return folder
