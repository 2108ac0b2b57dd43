"""Which engine runs a model. It imports torch only if it must, since that takes seconds."""

from __future__ import annotations

import ctypes
import platform
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from rrl_cli.core.concurrency import cores
from rrl_cli.core.errors import UsageError
from rrl_cli.core.settings import Device, EngineName, Runtime
from rrl_cli.engines.engine import Blueprint, Engine

GPU_CHARACTERS, CHARACTERS_PER_CORE = 1_000_000, 40_000


def open_engine(blueprint: Blueprint, runtime: Runtime) -> Engine:
    if runtime.engine in (EngineName.torch, EngineName.bf16) or uses_gpu(runtime):
        return _in_torch(blueprint, runtime)
    return _in_onnx(blueprint, replace(runtime, device=Device.cpu))


def batch_characters(runtime: Runtime) -> int:
    """How much text a batch should hold to keep the device busy."""
    return GPU_CHARACTERS if uses_gpu(runtime) else CHARACTERS_PER_CORE * cores()


def uses_gpu(runtime: Runtime) -> bool:
    if runtime.device is not Device.auto:
        return runtime.device is not Device.cpu
    if runtime.engine.cpu_only or not _has_gpu_driver():
        return False
    from rrl_cli.model.networks import devices

    return devices.choose(Device.auto).type != "cpu"


def _has_gpu_driver() -> bool:
    if sys.platform == "darwin":
        return platform.machine() == "arm64"
    with suppress(OSError):
        return bool(ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1"))
    return Path("/dev/kfd").exists()  # AMD's


def _in_torch(blueprint: Blueprint, runtime: Runtime) -> Engine:
    from rrl_cli.engines import cuda
    from rrl_cli.engines.plain import TorchEngine
    from rrl_cli.model.networks import devices

    if runtime.engine is EngineName.bf16:
        if not devices.cpu_has_bf16():
            raise UsageError("--engine bf16 needs a CPU with bf16 instructions, and this has none. Leave it out.")
        return TorchEngine(blueprint, replace(runtime, device=Device.cpu), cpu_bf16=True)
    source = TorchEngine(blueprint, runtime)
    if runtime.engine is EngineName.auto and devices.has_flash(source.network.device) and not source.obstacle():
        return cuda.verified(source)
    return source


def _in_onnx(blueprint: Blueprint, runtime: Runtime) -> Engine:
    from rrl_cli.engines.onnx import cache
    from rrl_cli.engines.onnx.runtime import OnnxEngine

    int8 = runtime.engine is EngineName.int8
    with cache.entry(blueprint, int8) as folder:
        if cache.is_sound(folder):
            return OnnxEngine(folder)
        from rrl_cli.engines.onnx import building
        from rrl_cli.engines.plain import TorchEngine

        source = TorchEngine(blueprint, runtime)
        if obstacle := source.obstacle():
            if runtime.engine is EngineName.auto:
                return source
            raise UsageError(f"--engine {runtime.engine} cannot run {obstacle}. Leave the option out.")
        with cache.filling(folder):
            building.build(source, folder, int8)
        del source
        return OnnxEngine(folder)
