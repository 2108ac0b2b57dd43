"""Faults that are the user's to mend. Any other exception is a bug in rrl."""

import errno
import warnings


class RrlError(Exception):
    """Nothing could be done. The message gives the offending value and the next step."""


class UsageError(RrlError):
    """Options that are wrong, or wrong together."""


class InputError(RrlError):
    """One input cannot be read. A run over many inputs names it and goes on."""


class CorpusError(RrlError):
    """A labelled corpus is broken, or does not fit the model."""


class ModelError(RrlError):
    """A model folder or a backbone cannot be used."""


class OutputError(RrlError):
    """A result cannot be written."""


class RrlWarning(UserWarning):
    """The work goes on, but its result or its speed may not be what was expected."""


def warn(message: str) -> None:
    """The command line prints it as one line. A Python program gets an `RrlWarning`."""
    warnings.warn(message, RrlWarning, stacklevel=2)


def first_line(error: BaseException) -> str:
    """Of a library's message, which may run to many."""
    return str(error).strip().partition("\n")[0] or type(error).__name__


def reason(error: OSError) -> str:
    """The system's words, but for a closed stream, which it calls a bad file descriptor."""
    return "it is closed" if error.errno == errno.EBADF else error.strerror or str(error)
