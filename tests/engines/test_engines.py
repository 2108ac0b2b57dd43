import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import blueprints
import numpy as np
import pytest
import tiny
import torch
from blueprints import DOCUMENTS, cosines, logits, opened

import rrl_cli
from rrl_cli.core.concurrency import in_order
from rrl_cli.core.settings import EngineName
from rrl_cli.engines.onnx.graph import FUSED, Graph, whole_weights
from rrl_cli.engines.onnx.int8 import MIDDLE, ONE, Int8Graph
from rrl_cli.engines.onnx.runtime import OnnxEngine, open_session
from rrl_cli.engines.plain import TorchEngine
from rrl_cli.model.networks import devices

CASE = b"The tenant left in May. Was notice given? The appeal is dismissed."


@pytest.mark.parametrize("kind", ["bert", "roberta", "modernbert"])
def test_graphs_give_torchs_logits_and_cosines(tmp_path, kind):
    blueprint = blueprints.on(tiny.backbone(tmp_path, kind))
    reference = opened(blueprint, EngineName.torch)
    truncated = blueprints.batch(reference).truncated.tolist()
    for name, tolerance in ((EngineName.auto, 1e-4), (EngineName.int8, 0.25)):
        engine = opened(blueprint, name)
        assert isinstance(engine, OnnxEngine)
        assert blueprints.batch(engine).truncated.tolist() == truncated and any(truncated)
        np.testing.assert_allclose(logits(engine), logits(reference), atol=tolerance)
        np.testing.assert_allclose(cosines(engine), cosines(reference), atol=tolerance)
    assert 1e-5 < np.abs(logits(engine) - logits(reference)).mean() < 0.05


@pytest.mark.parametrize("name", [EngineName.onnx, EngineName.int8, EngineName.torch])
def test_results_are_exactly_the_same_with_any_neighbours_and_cores(backbone, name, monkeypatch):
    blueprint = blueprints.on(backbone)
    one = opened(blueprint, name)
    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    three = opened(blueprint, name)
    assert (logits(three) == np.concatenate([logits(one, [document]) for document in DOCUMENTS])).all()
    assert (cosines(three, [5, 40, 42])[0] == cosines(one, [5])).all()


def test_eight_bit_sums_do_not_overflow_on_the_largest_input(tmp_path):
    whole, _ = whole_weights(np.abs(np.random.default_rng(0).normal(size=(48, 64))))
    graph, largest = Graph(tmp_path / "sums.onnx"), np.full((8, 64), 255, np.uint8)
    x = graph.input("x", np.uint8, 8, 64)
    graph.save(graph.op("MatMulIntegerToFloat", x, whole.T, ONE, np.ones(48, np.float32), MIDDLE, domain=FUSED))
    assert whole.max() > 100
    assert (open_session(graph.path).run(None, {"x": largest})[0] == 127 * whole.sum(1)).all()


@pytest.mark.parametrize(("outliers", "rounded"), [("channel", True), ("spike", False)])
def test_int8_copes_with_a_large_channel_and_leaves_a_layer_with_spikes_alone(tmp_path, outliers, rounded):
    torch.manual_seed(0)
    table, layer = torch.nn.Embedding(50, 64), torch.nn.Linear(64, 32, bias=False)
    table.weight.data[slice(None) if outliers == "channel" else 7, 3] = 300 if outliers == "channel" else 20_000
    layer.weight.data[:, 3] /= 300
    layer.base_layer = None  # as a layer with an adapter has
    graph = Int8Graph(tmp_path / "one.onnx", torch.nn.Sequential(table, layer), np.arange(50))
    graph.save(graph.linear(graph.input("x", np.float32, 1, 50, 64), layer))
    found = open_session(graph.path).run(None, {"x": table.weight.detach().numpy()[None]})[0][0]
    error = np.abs(found - layer(table.weight).detach().numpy()).mean()
    assert (1e-4 < error < 0.02) if rounded else error < 1e-5


def test_bf16_is_near_fp32_and_is_refused_on_a_cpu_without_it(backbone, monkeypatch):
    blueprint = blueprints.on(backbone)
    monkeypatch.setattr(devices, "cpu_has_bf16", lambda: True)
    error = np.abs(logits(opened(blueprint, EngineName.bf16)) - logits(opened(blueprint, EngineName.torch)))
    assert 1e-5 < error.mean() < 0.05
    monkeypatch.setattr(devices, "cpu_has_bf16", lambda: False)
    with pytest.raises(rrl_cli.UsageError, match="bf16 instructions"):
        opened(blueprint, EngineName.bf16)


def test_a_model_without_a_graph_stays_on_torch_unless_the_user_insists(tmp_path):
    blueprint = blueprints.on(tiny.backbone(tmp_path, "albert"))
    assert isinstance(opened(blueprint, EngineName.auto), TorchEngine)
    with pytest.raises(rrl_cli.UsageError, match="cannot run the backbone"):
        opened(blueprint, EngineName.int8)


def test_a_warm_run_imports_neither_torch_nor_spacy_and_opens_no_socket(rrl, tiny_model):
    command = ["label", "-", "-m", str(tiny_model), "--device", "cpu"]
    expected = rrl(*command, stdin=CASE).out
    program = (
        "import atexit, os, sys\n"
        "sys.addaudithook(lambda event, _: event in ('socket.connect', 'socket.getaddrinfo') and os._exit(7))\n"
        "atexit.register(lambda: {'torch', 'spacy'} & set(sys.modules) and os._exit(8))\n"
        "from rrl_cli.cli.app import main; main()"
    )
    result = subprocess.run([sys.executable, "-c", program, *command], input=CASE, capture_output=True)
    assert (result.returncode, result.stdout.decode()) == (0, expected)


def test_results_before_a_failing_source_still_come_in_order():
    found = []
    with ThreadPoolExecutor(2) as pool, pytest.raises(ZeroDivisionError):
        found.extend(in_order(pool, str, (6 // n for n in (1, 2, 3, 0)), ahead=2))
    assert found == ["6", "3", "2"]
