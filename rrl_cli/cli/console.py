"""Messages and progress on stderr. Stdout holds data only."""

from __future__ import annotations

from contextlib import suppress
from typing import IO, cast

from rich.console import Console

from rrl_cli.cli.streams import LossyStderr
from rrl_cli.core.escaping import visible

stderr = Console(file=cast(IO[str], LossyStderr()), markup=False, highlight=False, emoji=False, soft_wrap=True)


def plain(text: str) -> str:
    """`text` with control characters written as escapes, so that they cannot act on the terminal."""
    return visible(text).replace("\r", r"\r")


def say(message: str) -> None:
    stderr.print(plain(message))


def warn(message: str) -> None:
    stderr.print(plain(f"Warning: {message}"), style="yellow")


def complain(message: str) -> None:
    stderr.print(plain(f"Error: {message}"), style="red")


def emit(data: str) -> None:
    """Write to stdout. A closed pipe is no error."""
    from rrl_cli.pipeline.outputs import to_stdout

    with suppress(BrokenPipeError), to_stdout() as output:
        output.stream.write(data.encode(errors="backslashreplace"))
        output.stream.flush()
