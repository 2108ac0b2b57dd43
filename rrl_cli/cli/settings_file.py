"""`rrl train --settings`: a TOML file of the command's options, and of what the model's card should say."""

from __future__ import annotations

import tomllib
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from rrl_cli.core.errors import UsageError

if TYPE_CHECKING:
    from rrl_cli.model.contents import CardText

CARD = "card"


def set_defaults(context: typer.Context, path: Path | None) -> Path | None:
    """Makes a settings file's values the options' defaults, so they are checked alike and typed options win."""
    if path is None:
        return None
    parameters = {name.lstrip("-"): p for p in context.command.params if not p.is_eager for name in p.opts}
    context.default_map, values = {}, _read(path)
    context.meta[CARD] = values.pop(CARD, {})
    for key, value in values.items():
        if key not in parameters:
            raise UsageError(f"{path}: `{key}` is no option of `rrl train`. Keys are its long options, and `corpora`.")
        parameter, words = parameters[key], [str(item) for item in (value if isinstance(value, list) else [value])]
        several = parameter.multiple or parameter.nargs == -1
        if not several and len(words) != 1:
            raise UsageError(f"{path}: `{key}` takes one value.")
        context.default_map[str(parameter.name)] = words if several else words[0]
    return path


def card_text(context: typer.Context, path: Path | None) -> CardText:
    """The `[card]` table that `set_defaults` read from the file at `path`, validated."""
    from pydantic import TypeAdapter, ValidationError

    from rrl_cli.model.contents import CardText

    try:
        return TypeAdapter(CardText).validate_python(context.meta.get(CARD, {}))
    except ValidationError as error:
        first = error.errors()[0]
        raise UsageError(f"{path}: {'.'.join(map(str, (CARD, *first['loc'])))}: {first['msg']}.") from error


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise UsageError(f"Cannot read {path} as TOML in UTF-8: {getattr(error, 'strerror', None) or error}") from error
