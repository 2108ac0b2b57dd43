"""The choice between torch and ONNX Runtime. It imports torch only if it must, since that takes seconds."""

from __future__ import annotations

import ctypes
import platform
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from rrl_cli.errors import UsageError
from rrl_cli.nn.backend import Backend, Parts
from rrl_cli.settings import Device, Engine, Runtime


def open_backend(parts: Parts, runtime: Runtime) -> Backend:
    if runtime.engine is not Engine.torch and not uses_gpu(runtime):
        return _on_cpu(parts, replace(runtime, device=Device.cpu))
    from rrl_cli.nn.torch_backend import TorchBackend

    return TorchBackend(parts, runtime)


def uses_gpu(runtime: Runtime) -> bool:
    if runtime.device is not Device.auto:
        return runtime.device is not Device.cpu
    if runtime.engine.cpu_only or not _has_gpu_driver():
        return False
    from rrl_cli.nn import devices

    return devices.choose(Device.auto).type != "cpu"


def _has_gpu_driver() -> bool:
    if sys.platform == "darwin":
        return platform.machine() == "arm64"
    with suppress(OSError):
        return bool(ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1"))
    return Path("/dev/kfd").exists()  # AMD's


def _on_cpu(parts: Parts, runtime: Runtime) -> Backend:
    from rrl_cli.nn.cpu import cache
    from rrl_cli.nn.cpu.backend import DamagedGraphs, OnnxBackend

    int8 = runtime.engine is Engine.int8
    with cache.entry(parts, int8) as folder:
        with suppress(DamagedGraphs):
            return OnnxBackend(folder)
        from rrl_cli.nn.cpu import building
        from rrl_cli.nn.torch_backend import TorchBackend

        source = TorchBackend(parts, runtime)
        if obstacle := building.obstacle(source):
            if runtime.engine is Engine.auto:
                return source
            raise UsageError(f"--engine {runtime.engine} cannot run {obstacle}. Leave the option out.")
        with cache.filling(folder) as partial:
            building.build(source, partial, int8)
        del source
        return OnnxBackend(folder)
