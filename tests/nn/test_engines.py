import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import tiny
import torch

import rrl_cli
from rrl_cli.concurrency import in_order
from rrl_cli.nn import architectures, engines, lora
from rrl_cli.nn.backend import Parts, Text
from rrl_cli.nn.cpu.backend import OnnxBackend
from rrl_cli.nn.label_space import LabelSpace
from rrl_cli.nn.torch_backend import TorchBackend
from rrl_cli.settings import Device, Engine, NetworkSettings, Pretrained, Runtime

NAMES = ["facts", "issue", "ruling"]
PHRASES = [phrase for phrases in tiny.PHRASES.values() for phrase in phrases]
TEXTS = [Text([phrase * (1 + n % 7) for n, phrase in enumerate(PHRASES * 4)]), Text(["rent " * 400, ""]), Text(["Was"])]
CASE = b"The tenant left in May. Was notice given? The appeal is dismissed."


def shaken(module):
    torch.manual_seed(0)
    for parameter in lora.trainable(module).values():
        parameter.data += 0.05 * torch.randn_like(parameter)
    return lora.export(module)


def parts_on(folder):
    settings = NetworkSettings(backbone := Pretrained(str(folder)), rank=2)
    space = shaken(LabelSpace(backbone, NAMES, Runtime(Device.cpu)).transformer)
    return Parts(settings, NAMES, shaken(architectures.build(settings, 3, Runtime(Device.cpu))), backbone, space)


def opened(parts, engine):
    return engines.open_backend(parts, Runtime(Device.cpu, engine=engine))


@pytest.mark.parametrize("kind", ["bert", "roberta", "modernbert"])
def test_graphs_give_torchs_logits_and_cosines(tmp_path, kind):
    parts = parts_on(tiny.backbone(tmp_path, kind))
    reference, sentences = opened(parts, Engine.torch), TEXTS[0].sentences
    logits, truncated = reference.read(TEXTS)
    for engine, tolerance in ((Engine.auto, 1e-4), (Engine.int8, 0.25)):
        backend = opened(parts, engine)
        found, cut = backend.read(TEXTS)
        assert isinstance(backend, OnnxBackend) and cut == truncated and any(cut)
        np.testing.assert_allclose(found, logits, atol=tolerance)
        np.testing.assert_allclose(backend.cosines(sentences), reference.cosines(sentences), atol=tolerance)
    assert 1e-5 < np.abs(found - logits).mean() < 0.05


@pytest.mark.parametrize("engine", [Engine.onnx, Engine.int8])
def test_results_are_exactly_the_same_with_any_neighbours_and_cores(backbone, engine, monkeypatch):
    parts = parts_on(backbone)
    one = opened(parts, engine)
    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    three, sentences = opened(parts, engine), TEXTS[0].sentences
    assert (three.read(TEXTS)[0] == np.concatenate([one.read([text])[0] for text in TEXTS])).all()
    assert (three.cosines(sentences)[5] == one.cosines(sentences[5:6])).all()


def test_a_model_without_a_graph_stays_on_torch_unless_the_user_insists(tmp_path):
    parts = parts_on(tiny.backbone(tmp_path, "albert"))
    assert isinstance(opened(parts, Engine.auto), TorchBackend)
    with pytest.raises(rrl_cli.UsageError, match="cannot run the backbone"):
        opened(parts, Engine.int8)


def test_a_changed_backbone_folder_gets_new_graphs(tmp_path):
    parts = parts_on(folder := tiny.backbone(tmp_path / "a"))
    before = opened(parts, Engine.onnx).read(TEXTS)[0]
    (folder / "config.json").write_text((folder / "config.json").read_text().replace("1e-12", "0.5"))
    after = opened(parts, Engine.onnx).read(TEXTS)[0]
    assert np.abs(after - before).max() > 1e-3
    np.testing.assert_allclose(after, opened(parts, Engine.torch).read(TEXTS)[0], atol=1e-4)


def test_a_damaged_cache_is_rebuilt_and_one_that_cannot_be_made_is_explained(rrl, tiny_model, tmp_path, monkeypatch):
    monkeypatch.setenv("RRL_CACHE", str(cache := tmp_path / "cache"))
    command = "label", "-", "-m", tiny_model, "--device", "cpu"
    rows = rrl(*command, stdin=CASE).rows
    (data,) = cache.rglob("encoder.data")
    data.write_bytes(b"cut")
    assert rrl(*command, stdin=CASE).rows == rows and len(rows) == 3
    shutil.rmtree(cache)
    cache.touch()
    refused = rrl(*command, stdin=CASE)
    assert refused.code == 2 and "RRL_CACHE" in refused.err
    assert len(rrl(*command, "--engine", "torch", stdin=CASE).rows) == 3


def test_a_warm_run_imports_no_torch_and_opens_no_socket(rrl, tiny_model):
    command = ["label", "-", "-m", str(tiny_model), "--device", "cpu"]
    expected = rrl(*command, stdin=CASE).out
    program = (
        "import atexit, os, sys\n"
        "sys.addaudithook(lambda event, _: event in ('socket.connect', 'socket.getaddrinfo') and os._exit(7))\n"
        "atexit.register(lambda: 'torch' in sys.modules and os._exit(8))\n"
        "from rrl_cli.cli.app import main; main()"
    )
    result = subprocess.run([sys.executable, "-c", program, *command], input=CASE, capture_output=True)
    assert (result.returncode, result.stdout.decode()) == (0, expected)


def test_the_gpus_way_of_grouping_and_overlapping_keeps_each_documents_labels(tiny_model):
    alone, grouped = (rrl_cli.load(tiny_model, device="cpu", engine="torch")._predictor for _ in range(2))
    grouped.networks.backend.on_gpu, grouped.networks.backend.group_characters = True, 400
    texts = [Text([]), *(Text(document["sentences"]) for document in tiny.documents(20)), Text([])]
    expected, found = ([[one.label for one in made] for made in way.predict(texts)] for way in (alone, grouped))
    assert found == expected and [*map(len, found)] == [len(text.sentences) for text in texts]


def test_results_before_a_failing_source_still_come_in_order():
    found = []
    with ThreadPoolExecutor(2) as pool, pytest.raises(ZeroDivisionError):
        found.extend(in_order(pool, str, (6 // n for n in (1, 2, 3, 0)), ahead=2))
    assert found == ["6", "3", "2"]
