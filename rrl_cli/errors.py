"""Faults that are the user's to mend. Any other exception is a bug in rrl."""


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
