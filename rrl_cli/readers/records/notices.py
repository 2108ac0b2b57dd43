"""The copyright notices that publishers and databases attach to abstracts."""

from __future__ import annotations

import re

LONGEST = 700  # a whole open-access licence statement
SIGN = r"(?:©|Ⓒ|ⓒ|\([Cc]\))"
YEAR = r"(?:19|20)\d\d\b"
SENTENCE_START = r"(?:(?<=[.?!\n])|(?<=[.?!][)\]”\"])|(?<=[\])]))\s{0,4}"
TAIL = re.compile(
    rf"""
      (?:(?:Crown\ )?(?:Copyright|COPYRIGHT):?\ ?)?(?:©|Ⓒ|ⓒ)\ ?(?:Copyright\ )?{YEAR}
    | {SENTENCE_START}(?:
          (?:Crown\ )?(?:Copyright|COPYRIGHT):?\ ?(?:{SIGN}|{YEAR}|The\ Author|of\ .{{1,150}}\ is\ the\ property)
        | \(?© | \([Cc]\)\ ?(?:{YEAR}|The\ Author|RSNA)
        | (?:{YEAR}\ )?Published\ by\ [A-Z]
        | This\ (?:article|work)\ is\ (?:protected\ by\ copyright|published\ under|licensed\ under)
        | This\ is\ an\ [Oo]pen[ -][Aa]ccess\ article
        | All\ rights\ reserved
      )
    | \(Psyc(?:INFO|Info)\ Database\ Record | \[ABSTRACT\ FROM\ (?:AUTHOR|PUBLISHER)\] | \(ABSTRACT\ TRUNCATED
    """,
    re.VERBOSE,
)
LEAD = re.compile(
    rf"""\s*(?:Copyright\ ?)?(?:©|{SIGN}(?=\ ?{YEAR}))(?:
          .{{0,200}}?All\ rights\ reserved\.
        | .{{0,120}}?\b(?:Ltd|Inc|LLC|B\.V|GmbH|IEEE|ACM)\b\.?(?=\ ?[A-Z])
        | .{{0,120}}?[a-z)\d]{{2}}\.(?=\ ?[A-Z])
    )""",
    re.VERBOSE,
)


def without_notices(text: str) -> tuple[int, int]:
    """The span of the abstract proper."""
    lead = LEAD.match(text)
    start = lead.end() if lead else 0
    tail = TAIL.search(text, max(start + 1, len(text) - LONGEST))
    return start, tail.start() if tail else len(text)
