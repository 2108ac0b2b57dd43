"""Importing a library while hiding an optional dependency that it would otherwise load."""

from __future__ import annotations

import importlib
import sys


def import_without(library: str, companion: str) -> None:
    """Imports `library` while `companion` appears not to be installed, and then restores `companion`."""
    if library in sys.modules:
        return
    loaded = sys.modules.get(companion)
    sys.modules[companion] = None  # type: ignore[assignment]
    try:
        importlib.import_module(library)
    finally:
        del sys.modules[companion]
        if loaded:
            sys.modules[companion] = loaded
