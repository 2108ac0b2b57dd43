"""Makes `--help` show what to type after each option, where Typer would show its Python type."""

from __future__ import annotations

from typing import Any

from typer.core import TyperArgument, TyperGroup

PLACEHOLDERS = {"bool": "", "int": "N", "float": "NUMBER", "path": "PATH", "str": "TEXT"}


class RootGroup(TyperGroup):
    """The `rrl` command itself. It prepares the help of every command under it, so that they need no class."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        name_values(self, ctx)
        return super().parse_args(ctx, args)


def name_values(command: Any, context: Any) -> None:
    """Gives a placeholder to each parameter of `command` and of its subcommands. A flag's is empty."""
    for parameter in command.get_params(context):
        if isinstance(parameter, TyperArgument):
            # Typer adds its own brackets and dots to the usage line.
            parameter.metavar = (parameter.metavar or parameter.name.upper()).strip("[].")
            parameter.display_type_rich = lambda ctx: None  # type: ignore[method-assign]
        elif parameter.metavar is None:
            parameter.metavar = _placeholder(parameter.display_type(context))
    for subcommand in getattr(command, "commands", {}).values():
        name_values(subcommand, context)


def _placeholder(shown_type: str) -> str:
    """Turns `<int range>` into `N`, and `<list[a|b]>` into `a | b`, which can wrap between the choices."""
    kind = shown_type.strip("<>").removeprefix("list[").removesuffix("]").removesuffix(" range")
    return PLACEHOLDERS.get(kind, kind.replace("|", " | "))
