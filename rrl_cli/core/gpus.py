"""Whether this machine has a GPU's driver. It asks without importing torch, which takes seconds."""

from __future__ import annotations

import ctypes
import platform
import sys
from contextlib import suppress
from pathlib import Path


def has_nvidia_driver() -> bool:
    with suppress(OSError):
        return bool(ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1"))
    return False


def has_amd_driver() -> bool:
    return Path("/dev/kfd").exists()


def has_gpu_driver() -> bool:
    if sys.platform == "darwin":
        return platform.machine() == "arm64"
    return has_nvidia_driver() or has_amd_driver()
