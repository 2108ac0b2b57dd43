"""Cards that are not there, as torch would describe them."""

import warnings

import pytest
import torch

from rrl_cli.core.settings import Device
from rrl_cli.model.networks import devices

CUDA_13 = ["sm_75", "sm_80", "sm_86", "sm_90", "sm_100", "sm_120", "compute_120"]
CASE = b"The tenant left in May. Was notice given? The appeal is dismissed."


@pytest.fixture
def card(monkeypatch):
    def forget():
        devices._best.cache_clear()
        devices._cuda_fault.cache_clear()

    def insert(capability, built=CUDA_13):
        monkeypatch.setattr("rrl_cli.engines.choice.has_gpu_driver", lambda: True)
        monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
        monkeypatch.setattr(torch.cuda, "get_device_capability", lambda *_: capability)
        monkeypatch.setattr(torch.cuda, "get_device_name", lambda *_: "Card")
        monkeypatch.setattr(torch.cuda, "get_arch_list", lambda: built)
        monkeypatch.setattr(torch.backends.cuda, "is_flash_attention_available", lambda: True)
        forget()

    yield insert
    forget()


@pytest.mark.parametrize(("capability", "flash"), [((7, 5), False), ((8, 9), True), ((9, 0), True), ((13, 0), True)])
def test_a_card_that_torch_has_kernels_for_is_used_and_from_ampere_on_is_unpadded(card, capability, flash):
    card(capability)
    device = devices.choose(Device.auto)
    assert (device.type, devices.has_flash(device)) == ("cuda", flash)


def test_an_amd_card_and_mps_take_the_padded_path(card, monkeypatch):
    card((9, 4), ["gfx90a", "gfx942"])
    monkeypatch.setattr(torch.version, "hip", "7.0")
    assert devices.choose(Device.auto).type == "cuda"
    assert not any(devices.has_flash(torch.device(kind)) for kind in ("cuda", "mps"))


@pytest.mark.parametrize("capability", [(6, 1), (7, 0), (11, 0)])
def test_any_other_card_leaves_the_cpu_with_one_line_of_warning(rrl, tiny_model, card, capability):
    expected = rrl("label", "-", "-m", tiny_model, "--device", "cpu", stdin=CASE).rows
    card(capability)
    result = rrl("label", "-", "-m", tiny_model, stdin=CASE)
    warning, summary = result.err.splitlines()
    assert result.rows == expected and summary.startswith("Labelled 3")
    assert warning.startswith("Warning: Using the CPU") and "no kernels for the Card" in warning
    refused = rrl("label", "-", "-m", tiny_model, "--device", "cuda", stdin=CASE)
    assert refused.code == 2 and "no kernels for the Card" in refused.err


def test_so_does_a_driver_that_is_too_old(rrl, tiny_model, card, monkeypatch):
    card((9, 0))
    monkeypatch.setattr(torch.cuda, "is_available", lambda: warnings.warn("Too old. See\nthe site.", stacklevel=1))
    result = rrl("label", "-", "-m", tiny_model, stdin=CASE)
    assert len(result.rows) == 3 and "cannot start the GPU (Too old)" in result.err and "site" not in result.err


def test_running_out_of_memory_on_mps_halves_the_batch_and_other_errors_pass():
    def work(batch):
        if len(batch) > 1:
            raise RuntimeError("MPS backend out of memory (MPS allocated: 9.01 GB)")

    batches = devices.Batches(torch.device("mps"))
    assert [batch for batch, _ in batches.run([5, 5, 5], work)] == [[0], [1], [2]]
    with pytest.raises(RuntimeError, match="negative"):
        list(batches.run([5], lambda batch: torch.zeros(-1)))


def test_a_torch_without_cuda_beside_a_driver_is_named(rrl, tiny_model, card, monkeypatch):
    card((9, 0))
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.backends.cuda, "is_built", lambda: False)
    monkeypatch.setattr(devices, "has_nvidia_driver", lambda: True)
    result = rrl("label", "-", "-m", tiny_model, stdin=CASE)
    assert len(result.rows) == 3 and result.err.count("built without CUDA") == 1


def test_a_light_model_says_why_it_leaves_the_gpu_alone(rrl, light_model, monkeypatch):
    monkeypatch.setattr("rrl_cli.pipeline.models.has_gpu_driver", lambda: True)
    said = [rrl("label", "-", "-m", light_model, *more, stdin=CASE).err for more in ([], ["--device", "cpu"])]
    assert [err.count("Not using the GPU") for err in said] == [1, 0]


def test_a_network_that_does_not_fit_on_the_card_is_an_error(rrl, light_model, monkeypatch):
    def refuse(*_):
        raise torch.OutOfMemoryError

    monkeypatch.setattr(torch.nn.Module, "to", refuse)
    result = rrl("label", "-", "-m", light_model, "--engine", "torch", stdin=CASE)
    assert result.code == 2 and "out of memory for the model" in result.err
