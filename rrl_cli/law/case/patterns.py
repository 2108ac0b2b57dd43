"""The patterns of the courts' files, and the words in capitals that stand for longer ones in them."""

from __future__ import annotations

import re
from functools import cache

from rrl_cli.law.courts import styles

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}+\.?"
DAY = r"[0-9]{1,2}(?: ?(?:st|nd|rd|th))?"
DATE = (
    rf"(?<![0-9])(?:{DAY}\s?(?:day\s)?(?:of\s)?{MONTH}\s?,?\s?[0-9]{{4}}|\b{MONTH}\s{DAY}\s?,?\s?[0-9]{{4}}"
    r"|[0-9]{1,2}[./-][0-9]{1,2}[./-][0-9]{4}|[0-9]{4}-[0-9]{2}-[0-9]{2})(?![0-9])"
)
WEEKDAY = r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day,?\s)?(?:the\s)?"
NUMBER = (
    r"((?-i:(?:(?!OF )[A-Z][A-Z.]{0,5} ){0,2})(?=[^\s,;]{0,20}[0-9])[A-Z0-9](?:[\w/:.()‑–-]{0,30}[\w)])?"
    r"(?: of [0-9]{4}| (?-i:[A-Z]{1,2})$)?)"
)


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """It ignores case, and ^ and $ match at the edges of a line."""
    words = {word: f"(?:{it})" for style in styles("case").values() for word, it in style.get("words", {}).items()}
    words |= {"DATE": f"{WEEKDAY}(?P<date>{DATE})", "NUMBER": NUMBER}
    return re.compile(re.sub("|".join(words), lambda word: words[word[0]], pattern), re.IGNORECASE | re.MULTILINE)
