"""Importing a library without an optional companion that it would pick up."""

from __future__ import annotations

import importlib
import sys


def import_without(library: str, companion: str) -> None:
    """The companion looks uninstalled meanwhile, even if it is loaded, and is as it was afterwards."""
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
