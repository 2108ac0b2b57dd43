"""Which engine runs a model. It imports torch only if it must, since that takes seconds."""

from __future__ import annotations

from dataclasses import replace

from rrl_cli.core.concurrency import cores
from rrl_cli.core.errors import UsageError
from rrl_cli.core.gpus import has_gpu_driver
from rrl_cli.core.settings import Architecture, Device, EngineName, NetworkSettings, Runtime
from rrl_cli.engines.engine import Blueprint, Engine
from rrl_cli.engines.light_space import WithLightSpace

GPU_CHARACTERS, CHARACTERS_PER_CORE = 1_000_000, 40_000


def open_engine(blueprint: Blueprint, runtime: Runtime) -> Engine:
    if space := blueprint.light_space:
        return WithLightSpace(open_engine(replace(blueprint, light_space=None), runtime), open_engine(space, runtime))
    if runtime.engine in (EngineName.torch, EngineName.bf16) or uses_gpu(runtime):
        return _in_torch(blueprint, runtime)
    return _in_onnx(blueprint, replace(runtime, device=Device.cpu))


def batch_characters(runtime: Runtime) -> int:
    """How much text a batch should hold to keep the device busy."""
    return GPU_CHARACTERS if uses_gpu(runtime) else CHARACTERS_PER_CORE * cores()


def uses_gpu(runtime: Runtime) -> bool:
    if runtime.device is not Device.auto:
        return runtime.device is not Device.cpu
    if runtime.engine.cpu_only or not has_gpu_driver():
        return False
    from rrl_cli.model.networks import devices

    return devices.choose(Device.auto).type != "cpu"


def uses_int8(network: NetworkSettings, runtime: Runtime) -> bool:
    by_default = network.int8 and runtime.engine is EngineName.auto and not uses_gpu(runtime)
    return by_default or runtime.engine is EngineName.int8


def _in_torch(blueprint: Blueprint, runtime: Runtime) -> Engine:
    from rrl_cli.engines.plain import TorchEngine
    from rrl_cli.model.networks import devices

    if runtime.engine is EngineName.bf16:
        if not devices.cpu_has_bf16():
            raise UsageError("--engine bf16 needs a CPU with bf16 instructions, and this has none. Leave it out.")
        return TorchEngine(blueprint, replace(runtime, device=Device.cpu), cpu_bf16=True)
    source = TorchEngine(blueprint, runtime)
    if runtime.engine is not EngineName.auto:
        return source
    from rrl_cli.engines import checking

    if source.network.device.type == "mps":
        return checking.checked_against_cpu(source, runtime, lambda cpu: _in_onnx(blueprint, cpu))
    if devices.has_flash(source.network.device) and not source.obstacle():
        return checking.unpadded(source)
    return source


def _in_onnx(blueprint: Blueprint, runtime: Runtime) -> Engine:
    from rrl_cli.engines.onnx import cache
    from rrl_cli.engines.onnx.runtime import OnnxEngine

    network, source = blueprint.network, None
    int8 = uses_int8(network, runtime)
    with cache.entry(blueprint, int8) as folder:
        if cache.is_sound(folder):
            return OnnxEngine(folder)
        from rrl_cli.engines.onnx import building

        if blueprint.embedder or not network.light or network.architecture is not Architecture.packed:
            from rrl_cli.engines.plain import TorchEngine

            source = TorchEngine(blueprint, runtime)
            if obstacle := source.obstacle():
                if runtime.engine is EngineName.auto:
                    return source
                raise UsageError(f"--engine {runtime.engine} cannot run {obstacle}. Leave the option out.")
        with cache.filling(folder):
            building.build(blueprint, source, folder, int8)
        del source
        return OnnxEngine(folder)
