"""Handling of standard streams that are closed, or that stop accepting output."""

from __future__ import annotations

import os
import sys
from typing import Any

from rrl_cli.core.atomic import discard_output

STANDARD = ("stdin", "r", os.O_WRONLY), ("stdout", "w", os.O_RDONLY), ("stderr", "w", os.O_WRONLY)


def fill_closed() -> None:
    """Opens the null device in place of each closed standard stream, so that no later file takes its descriptor.

    Stdin is opened for writing and stdout for reading, so that using them is an error and no rows vanish unnoticed.
    """
    for name, mode, flags in STANDARD:
        if getattr(sys, name) is None:
            descriptor = os.open(os.devnull, flags)
            os.set_inheritable(descriptor, True)
            setattr(sys, name, os.fdopen(descriptor, mode, errors="backslashreplace"))


class LossyStderr:
    """Stderr that drops a message it cannot write, since a broken stderr must not stop the rows."""

    def write(self, text: str) -> None:
        try:
            self._stream.write(text)
            self._stream.flush()
        except OSError:
            discard_output(self._stream)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    @property
    def _stream(self) -> Any:
        """The real stderr. While Rich draws a bar, `sys.stderr` is a proxy that writes back to the console."""
        return getattr(sys.stderr, "rich_proxied_file", sys.stderr)
