"""The CUDA engine. Without a GPU it runs on the CPU, with a plain kernel behind torch's variable-length attention."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields
from itertools import pairwise
from unittest.mock import MagicMock

import blueprints
import numpy as np
import pytest
import tiny
import torch
from blueprints import cosines, logits

import rrl_cli
from rrl_cli.core.settings import Device, EngineName, Runtime
from rrl_cli.engines import checking, cuda
from rrl_cli.engines.plain import TorchEngine
from rrl_cli.model.decision import Calibration, Decisions, Reranking, decide
from rrl_cli.model.networks import devices, recurrent, unpadded

DEVICE = Device.cuda if devices.has_flash(devices.choose(Device.auto)) else Device.cpu


def flash(
    query, key, value, edges, key_edges, longest, longest_key, *_, window_size_left=-1, window_size_right=-1, **rest
):
    """What `aten::_flash_attention_forward` computes, and what it demands of its arguments."""
    assert query.dtype == key.dtype == value.dtype == torch.bfloat16 and edges.dtype == torch.int32
    assert all(x.stride(-1) == 1 for x in (query, key, value)) and edges[-1] == len(query)
    assert edges.diff().max() <= longest == longest_key and edges.equal(key_edges)
    seen = []
    for start, end in pairwise(edges.tolist()):
        ahead = torch.arange(end - start) - torch.arange(end - start)[:, None]
        near = None if window_size_left < 0 else (ahead >= -window_size_left) & (ahead <= window_size_right)
        own = (x[start:end].transpose(0, 1).float() for x in (query, key, value))
        seen.append(torch.nn.functional.scaled_dot_product_attention(*own, near).transpose(0, 1))
    return torch.cat(seen).bfloat16(), torch.zeros(query.shape[1], len(query)), *torch.zeros(3, 1)


@pytest.fixture
def kernel():
    library = torch.library.Library("aten", "IMPL")  # patching the operator instead would break Inductor
    library.impl("_flash_attention_forward", flash, "CPU")
    yield
    library._destroy()


@pytest.fixture
def source(backbone):
    return TorchEngine(blueprints.on(backbone), Runtime(DEVICE))


@pytest.mark.parametrize("kind", ["bert", "roberta", "modernbert"])
def test_it_gives_the_padded_paths_logits_and_cosines(kernel, tmp_path, kind):
    source = TorchEngine(blueprints.on(tiny.backbone(tmp_path, kind)), Runtime(DEVICE))
    engine = checking.unpadded(source)
    assert isinstance(engine, cuda.CudaEngine) and blueprints.batch(engine).texts is None
    np.testing.assert_allclose(logits(engine), logits(source), atol=0.1)
    np.testing.assert_allclose(cosines(engine), cosines(source), atol=0.01)


def test_local_attention_reaches_exactly_as_far_as_the_models(kernel, tmp_path):
    folder = tiny.backbone(tmp_path, "modernbert")
    model = TorchEngine(blueprints.on(folder), Runtime(DEVICE)).network.encoder.transformer
    model.layers[0].attn.Wo.weight.data *= 0  # the global layer, which would carry every token everywhere
    model.layers[1].attn.Wo.weight.data *= 1000
    ids, places = (torch.arange(first, first + 30, dtype=torch.int32, device=model.device) for first in (5, 0))
    edges, encode = torch.tensor([0, 30], dtype=torch.int32, device=model.device), unpadded.encoder(model)
    with torch.no_grad():
        first, second = (
            encode(unpadded.Stream(x, places, edges, 30)) for x in (ids, torch.where(places == 12, 70, ids))
        )
    assert (first != second).any(1).nonzero().flatten().tolist() == list(range(12 - 8, 12 + 8 + 1))


def test_calls_halve_until_they_fit_in_memory(kernel, source, monkeypatch):
    engine, attend, room, refused = cuda.CudaEngine(source), unpadded.Stream.attend, [520], []
    expected = logits(engine)

    def allocate(stream, *given):
        if len(stream.ids) > room[0]:
            refused.append(len(stream.ids))
            raise torch.OutOfMemoryError
        return attend(stream, *given)

    monkeypatch.setattr(unpadded.Stream, "attend", allocate)
    np.testing.assert_allclose(logits(engine), expected, atol=0.02)
    first = len(refused)
    logits(engine)
    assert 0 < first == len(refused)
    room[0] = 1
    with pytest.raises(rrl_cli.ModelError, match="out of memory"):
        logits(engine)


def test_two_threads_get_their_own_results(kernel, source):
    engine, batches = cuda.CudaEngine(source), [[document] for document in blueprints.DOCUMENTS] * 3
    with ThreadPoolExecutor(2) as pool:
        together = list(pool.map(lambda documents: logits(engine, documents), batches))
    assert all((found == logits(engine, batch)).all() for found, batch in zip(together, batches, strict=True))


@pytest.mark.parametrize("fault", ["raises", "is wrong"])
def test_a_kernel_that_fails_leaves_the_padded_path_with_a_warning(source, monkeypatch, fault):
    def attend(stream, query, *_):
        return 1 / 0 if fault == "raises" else 1000 * query

    monkeypatch.setattr(unpadded.Stream, "attend", attend)
    with pytest.warns(rrl_cli.RrlWarning, match="division by zero" if fault == "raises" else "results differ"):
        assert checking.unpadded(source) is source


def test_only_a_long_job_is_compiled_and_one_graph_serves_every_length(kernel, source, monkeypatch):
    graphs, compile = [], torch.compile
    monkeypatch.setattr(torch, "compile", lambda f: compile(f, backend=lambda graph, _: graphs.append(graph) or graph))
    engine = cuda.CudaEngine(source)
    engine.expect(1000)
    expected = logits(engine)
    assert not graphs
    engine.expect(10**12)
    assert (logits(engine) == expected).all()
    logits(engine, blueprints.DOCUMENTS[1:])
    assert len(graphs) == 1


def test_a_run_goes_on_if_compiling_fails(kernel, source, monkeypatch):
    monkeypatch.setattr(torch, "compile", lambda function: 1 / 0)
    engine = cuda.CudaEngine(source)
    expected = logits(engine)
    engine.expect(10**12)
    with pytest.warns(rrl_cli.RrlWarning, match="goes on without it") as said:
        assert (logits(engine) == expected).all() and (logits(engine) == expected).all()
    assert len(said) == 1


@pytest.mark.parametrize("reranked", [True, False])
def test_decisions_on_the_device_are_numpys(reranked):
    chance = np.random.default_rng(0)
    evidence = (chance.normal(size=(2, 500, 4)) * [[[3]], [[0.3]]]).astype(np.float32)
    calibration = Calibration(6.0, 1.3, 0.7, 0.9, Reranking(0.8, 1.1, 0.6), True, 0.3, (0.1, 0.9, 0.4, 0.0))
    host, device = (
        decide(both[0], both[1] if reranked else None, calibration, list("aabc"), library)
        for both, library in ((evidence, np), (torch.tensor(evidence, device=DEVICE.value), torch))
    )
    assert host.reranked.any() == reranked and 0 < host.hard.mean() < 1
    for key in fields(Decisions):
        assert getattr(device, key.name).tolist() == pytest.approx(getattr(host, key.name).tolist(), abs=1.1e-4)


def test_a_whole_run_gives_the_cpus_labels(kernel, rrl, corpus, tiny_model, monkeypatch):
    command = "label", corpus, "-m", tiny_model, "--workers", 2
    expected, opened, verified = rrl(*command, "--device", "cpu").rows, [], checking.unpadded
    monkeypatch.setattr("rrl_cli.engines.choice.uses_gpu", lambda runtime: True)
    monkeypatch.setattr("rrl_cli.engines.choice.GPU_CHARACTERS", 2000)
    monkeypatch.setattr(devices, "has_flash", lambda device: True)
    monkeypatch.setattr(checking, "unpadded", lambda source: opened.append(verified(source)) or opened[-1])
    rows = rrl(*command).rows
    assert [type(engine) for engine in opened] == [cuda.CudaEngine] and any(row["hard"] for row in rows)
    assert [(row["id"], row["label"]) for row in rows] == [(row["id"], row["label"]) for row in expected]
    assert [row["confidence"] for row in rows] == pytest.approx([row["confidence"] for row in expected], abs=0.02)


def test_a_light_network_gives_the_cpus_logits():
    blueprint = blueprints.light()
    engine = checking.unpadded(TorchEngine(blueprint, Runtime(DEVICE)))
    assert isinstance(engine, cuda.CudaEngine)
    np.testing.assert_allclose(logits(engine), logits(blueprints.opened(blueprint, EngineName.onnx)), atol=0.02)


@pytest.mark.parametrize("kind", ["light", "bert", "modernbert"])
def test_no_tensor_is_left_on_the_host(tmp_path, monkeypatch, kind):
    """The meta device has no values, but refuses to mix with the CPU's tensors, as a GPU does."""
    source = TorchEngine(
        blueprints.light() if kind == "light" else blueprints.on(tiny.backbone(tmp_path, kind)), Runtime()
    )
    modules = [source.network, *([source.space.transformer] if source.has_space else [])]
    assert not source.has_space or source.space.label_vectors.any()  # which are computed before the move
    source.encoder.device = meta = torch.device("meta")
    for module in modules:
        module.to(meta)
    monkeypatch.setattr(torch, "get_device_module", lambda device: MagicMock())
    monkeypatch.setattr(recurrent, "_by_length", recurrent._packed)
    engine = cuda.CudaEngine(source)
    batch = blueprints.batch(engine, [blueprints.PHRASES[:4], ["Was"]])
    with engine.session():
        found = engine.logits(batch)
        near = engine.cosines(batch, np.arange(5)) if engine.has_space else None
        calibration = Calibration(6.0, 1.3, 0.7, 0.9, Reranking(0.8, 1.1, 0.6), True, 0.3, (0.1, 0.9, 0.4))
        made = decide(found, near, calibration, list("aab"), torch)
    assert {(getattr(made, key.name).device, getattr(made, key.name).shape) for key in fields(made)} == {(meta, (5,))}


def test_the_head_too_halves_its_calls_until_they_fit():
    source = TorchEngine(blueprints.light(), Runtime(DEVICE))
    engine, room = cuda.CudaEngine(source), [41]
    expected = logits(engine)

    def allocate(module, given):
        if len(given[0]) > room[0]:
            raise torch.OutOfMemoryError

    source.network.head.register_forward_pre_hook(allocate)
    np.testing.assert_allclose(logits(engine), expected, atol=1e-3)
    room[0] = 5
    with pytest.raises(rrl_cli.ModelError, match="even for one document"):
        logits(engine)


def test_running_out_of_memory_while_compiling_halves_the_call_and_tries_again(kernel, source, monkeypatch):
    sizes = []

    def compile(function):
        def call(x, *rest):
            sizes.append(len(x))
            if len(x) > 520:
                raise RuntimeError("backend='inductor' raised: CUDA out of memory")
            return function(x, *rest)

        return call

    monkeypatch.setattr(torch, "compile", compile)
    engine = cuda.CudaEngine(source)
    expected = logits(engine)
    engine.expect(10**12)
    np.testing.assert_allclose(logits(engine), expected, atol=0.02)
    assert sizes[0] > 520 >= sizes[-1]


def test_a_likeness_that_half_the_attention_window_would_give_is_refused():
    right = torch.tensor([[1.0, 0.0]])
    cuda.check_alike(torch.tensor([[0.9999, 0.014]]), right)
    with pytest.raises(ArithmeticError):
        cuda.check_alike(torch.tensor([[0.993, 0.118]]), right)


def test_a_device_that_disagrees_with_the_cpu_is_left_or_refused():
    source, cpu = TorchEngine(blueprints.light(), Runtime(Device.cpu)), object()
    assert checking.checked_against_cpu(source, Runtime(), lambda runtime: cpu) is source
    source.network.head.out.weight.data.neg_()
    with pytest.warns(rrl_cli.RrlWarning, match="Using the CPU"):
        assert checking.checked_against_cpu(source, Runtime(), lambda runtime: cpu) is cpu
    with pytest.raises(rrl_cli.ModelError, match="--device mps"):
        checking.checked_against_cpu(source, Runtime(Device.mps), lambda runtime: cpu)
