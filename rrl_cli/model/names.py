"""What `-m` means: a shipped model's name, or a folder."""

from __future__ import annotations

import os
from pathlib import Path

from rrl_cli.core.errors import ModelError, OutputError
from rrl_cli.model import folder
from rrl_cli.model.contents import Model

NAMES = ("judgment", "judgment-fast", "abstract", "abstract-fast")
PACKAGE = Path(__file__).resolve().parent.parent
SHIPPED = PACKAGE / "shipped" if (PACKAGE / "shipped").is_dir() else PACKAGE.parent / "models"  # a wheel, or a checkout


def locate(name: str | Path) -> Path:
    """The folder of a model. A shipped name wins over a folder of that name; write `./NAME` for the folder."""
    if name in NAMES:
        return SHIPPED / name
    if folder.holds_model(Path(name)):
        return Path(name)
    what = "is not a model folder" if os.path.exists(name) else "is neither a shipped model nor a folder"  # noqa: PTH110
    raise ModelError(f"{name} {what}. Give a folder that `rrl train` made, or one of: {', '.join(NAMES)}.")


def open_model(name: str | Path) -> Model:
    return folder.read(locate(name))


def check_output(path: Path, overwrite: bool) -> None:
    if path.resolve().parent == SHIPPED and folder.holds_model(path):
        raise OutputError(f"{path.name} is a shipped model, which is never changed in place. Write a copy with -o.")
    folder.check_free(path, overwrite)
