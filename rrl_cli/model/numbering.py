"""Paragraph numbers in the one style that models read.

Courts also write "[12]", "{12}" and "¶ 12". In the corpora, a bracket mostly belongs to a headnote, so a model
that reads these as they are takes whole judgments for a preamble.
"""

from __future__ import annotations

import re

MARKED = re.compile(r"\s*(?:[\[{] ?(?:¶ ?)?([0-9]{1,3}) ?[\]}]|¶\s?([0-9]{1,3})\.?)(?:\s+(?=\S)|(?=[A-Z]))")


def with_standard_number(sentence: str) -> str:
    """With any paragraph number that opens it written as "12."."""
    found = MARKED.match(sentence)
    return f"{found[1] or found[2]}. {sentence[found.end() :]}" if found else sentence
