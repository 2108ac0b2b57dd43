import hashlib
import json
import shutil
import threading

import blueprints
import numpy as np
import onnx
import pytest
import tiny
from blueprints import logits, opened

from rrl_cli.core.settings import EngineName
from rrl_cli.engines.onnx import cache as graphs

CASE = b"The tenant left in May. Was notice given? The appeal is dismissed."


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("RRL_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def label(rrl, tiny_model, root):
    return lambda *options: rrl("label", "-", "-m", tiny_model, "--device", "cpu", "--rerank", *options, stdin=CASE)


def flip(path):
    data = bytearray(path.read_bytes())
    data[-2] ^= 1
    path.write_bytes(data)


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("encoder.data", flip),
        ("space.data", lambda path: path.write_bytes(b"cut")),
        ("head.onnx", lambda path: path.unlink()),
        ("batcher.json", flip),
        ("checksums.json", lambda path: path.write_text("{")),
    ],
)
def test_a_damaged_entry_is_rebuilt_with_a_warning(label, root, name, damage):
    first = label()
    damage(*root.rglob(name))
    second, third = label(), label()
    assert first.rows == second.rows == third.rows and len(first.rows) == 3
    assert [result.err.count("Warning: The cached graphs") for result in (first, second, third)] == [0, 1, 0]


def test_a_build_that_was_stopped_is_started_again_without_a_warning(label, root):
    rows = label().rows
    next(root.rglob("checksums.json")).unlink()
    flip(*root.rglob("encoder.data"))
    again = label()
    assert again.rows == rows and "Warning" not in again.err


def test_a_cache_that_cannot_be_made_is_explained(label, root):
    root.touch()
    refused = label()
    assert refused.code == 2 and "RRL_CACHE" in refused.err
    assert len(label("--engine", "torch").rows) == 3


def test_a_changed_backbone_folder_gets_new_graphs(tmp_path):
    blueprint = blueprints.on(folder := tiny.backbone(tmp_path / "a"))
    before = logits(opened(blueprint, EngineName.onnx))
    (folder / "config.json").write_text((folder / "config.json").read_text().replace("1e-12", "0.5"))
    after = logits(opened(blueprint, EngineName.onnx))
    assert np.abs(after - before).max() > 1e-3
    np.testing.assert_allclose(after, logits(opened(blueprint, EngineName.torch)), atol=1e-4)


def test_one_build_neither_waits_for_another_nor_evicts_it(backbone, root, monkeypatch):
    monkeypatch.setattr(graphs, "KEPT", 1)
    blueprint = blueprints.on(backbone)
    (old := root / "graphs" / "old").mkdir(parents=True)
    with graphs.entry(blueprint, int8=True) as busy:
        busy.mkdir()
        other = threading.Thread(target=opened, args=(blueprint, EngineName.onnx), daemon=True)
        other.start()
        other.join(120)
        assert (other.is_alive(), busy.exists(), old.exists()) == (False, True, False)


def test_graphs_change_only_with_the_caches_version(tmp_path, root):
    """If this fails, raise `cache.VERSION`, or users would go on running the old graphs. Then put both here."""
    hashed = hashlib.sha256()
    for kind in ("bert", "modernbert", "light"):
        blueprint = blueprints.light() if kind == "light" else blueprints.on(tiny.backbone(tmp_path / kind, kind))
        for name in (EngineName.onnx, EngineName.int8):
            opened(blueprint, name)
            for path in sorted(root.rglob("*.onnx")):
                graph = onnx.load(path, load_external_data=False).graph
                steps = [(node.op_type, list(node.input), [key.name for key in node.attribute]) for node in graph.node]
                hashed.update(repr((steps, [(list(w.dims), w.data_type) for w in graph.initializer])).encode())
            own, *rest, space = json.loads(next(root.rglob("batcher.json")).read_bytes())
            hashed.update(repr((own[1:], rest, space and space[1:])).encode())
            shutil.rmtree(root)
    assert (graphs.VERSION, hashed.hexdigest()[:12]) == (2, "8ae37c19f57f")
