"""Label every sentence of court judgments and scientific abstracts with its rhetorical role."""

from rrl_cli.api import LabelledText, Labeller, load
from rrl_cli.core.errors import InputError, ModelError, RrlError, RrlWarning, UsageError
from rrl_cli.core.rows import LabelledSentence

__all__ = [
    "InputError",
    "LabelledSentence",
    "LabelledText",
    "Labeller",
    "ModelError",
    "RrlError",
    "RrlWarning",
    "UsageError",
    "load",
]
