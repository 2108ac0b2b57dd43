"""A GPU's kernels are checked at start-up, on a little invented text, against a path that is known to be right."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import torch

from rrl_cli.core.errors import ModelError, first_line, warn
from rrl_cli.core.settings import Device, Runtime
from rrl_cli.engines.cuda import CudaEngine, check_alike
from rrl_cli.engines.engine import Engine
from rrl_cli.engines.plain import TorchEngine
from rrl_cli.engines.probe import probe


def unpadded(source: TorchEngine) -> Engine:
    """The CUDA engine if it gives the padded path's results on this card, and otherwise `source`, with a warning."""
    try:
        _compare(engine := CudaEngine(source), source)
    except Exception as error:  # a kernel that is missing or refuses the card raises whatever its library likes
        warn(f"The GPU's fast path does not work here ({first_line(error)}), so it runs the slower padded one.")
        return source
    return engine


def checked_against_cpu(source: TorchEngine, runtime: Runtime, on_cpu: Callable[[Runtime], Engine]) -> Engine:
    """`source` if it gives the CPU's results. Otherwise the CPU's engine, unless the user asked for this device."""
    cpu = replace(runtime, device=Device.cpu)
    reference = TorchEngine(source.blueprint, cpu)
    try:
        _compare(source, reference)
    except Exception as error:
        fault = f"the GPU does not run this model rightly ({first_line(error)})"
        if runtime.device is not Device.auto:
            raise ModelError(f"--device {runtime.device}: {fault}. Use --device cpu.") from error
        warn(f"Using the CPU, since {fault}.")
        return on_cpu(cpu)
    return source


def _compare(engine: Engine, reference: Engine) -> None:
    for ours, theirs in zip(_results(engine), _results(reference), strict=True):
        check_alike(torch.from_numpy(ours), torch.from_numpy(theirs))


def _results(engine: Engine) -> list[np.ndarray]:
    batch = engine.batcher(probe())
    with engine.session():
        cosines = [engine.cosines(batch, np.arange(len(batch)))] if engine.has_space else []
        return [engine.to_host(array) for array in (engine.logits(batch), *cosines)]
