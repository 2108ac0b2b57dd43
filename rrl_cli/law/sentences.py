"""The sentences that the rules in this package read."""

from __future__ import annotations

from rrl_cli.core.records import Sentence
from rrl_cli.core.rows import SplitSentence

AnySentence = Sentence | SplitSentence
"""Fresh from the splitter, or read back from a file."""
