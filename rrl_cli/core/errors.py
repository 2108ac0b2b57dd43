"""Errors that the user can put right. Any other exception is a bug in rrl."""

import errno
import warnings


class RrlError(Exception):
    """The base of rrl's errors. The message gives the offending value and what to do next."""


class UsageError(RrlError):
    """An option is wrong, or two options do not go together."""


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
    """Issues an `RrlWarning`, which the command line prints as one line."""
    warnings.warn(message, RrlWarning, stacklevel=2)


def first_line(error: BaseException) -> str:
    """The first line of an exception's message, or its type if it has none. Libraries' messages can be long."""
    return str(error).strip().partition("\n")[0] or type(error).__name__


def reason(error: OSError) -> str:
    """The system's description of an error, with "it is closed" in place of "bad file descriptor"."""
    return "it is closed" if error.errno == errno.EBADF else error.strerror or str(error)
