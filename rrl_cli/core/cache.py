"""Where rrl keeps what can be deleted without losing any work."""

from __future__ import annotations

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    return Path(os.environ.get("RRL_CACHE") or user_cache_path("rrl"))
