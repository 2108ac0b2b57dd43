"""Writing Markdown, with text escaped so that it is not taken for markup."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from rrl_cli.core.escaping import one_line

# Only what would act as markup where it stands, so that "[2019] UKSC 5" and "p<0.05" can be copied as they are.
MARKUP = re.compile(r"[\\`*~]|(?<![^\W_])_|_(?![^\W_])|\](?=\()|#(?=#*$)")
OPENS_TAG = re.compile(r"<(?=[A-Za-z/!?]|[^\s<>]*>)")
OPENS_ENTITY = re.compile(r"&(?=#?\w+;)")


def escape(text: str) -> str:
    text = MARKUP.sub(r"\\\g<0>", one_line(text))
    return OPENS_TAG.sub("&lt;", OPENS_ENTITY.sub("&amp;", text))


def table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def line(cells: Sequence[str]) -> str:
        return "| " + " | ".join(escape(cell).replace("|", r"\|") for cell in cells) + " |"

    return "\n".join([line(columns), "|---" * len(columns) + "|", *map(line, rows)])
