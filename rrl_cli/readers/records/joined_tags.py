"""Exports in several formats, joined into one file. A reader would run the others' records into its own."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rrl_cli.core.errors import InputError
from rrl_cli.readers.source import Source

OPENERS = {
    "MEDLINE": r"PMID- *\d+\s*$",
    "RIS": r"TY {1,2}- \S",
    "Web of Science": r"FN (?:Clarivate|Thomson|ISI) |PT [BJPS]\s*$",
    "EndNote": r"%0 [A-Z]",
    "RefWorks": r"RT (?:Journal|Book|Conference|Dissertation|Generic|Report)\b[A-Za-z ,/]{0,20}\s*$",
    "BibTeX": r"@[A-Za-z]+\{[^\s,]*,",
    "XML": r"<\?xml ",
    "CSV": r"""(?=[^,\t]{1,60}(?:[,\t](?! )[^,\t]{1,80}){2})(?:.{0,999}?[,\t])?[}"]*(?i:title)"?[,\t\r\n]""",
}
OPENER = re.compile("|".join(f"({pattern})" for pattern in OPENERS.values()))
ENDED = "RIS", "Web of Science"  # their records end in ER, and a note within one may quote any format
END = re.compile(r"ER(?:\s{1,2}[-–].*)?\s*$")


class OwnLines:
    """A source's lines, blank where they are in another format than `own`. Each such stretch adds to `errors`."""

    def __init__(self, source: Source, own: str) -> None:
        self._source, self._own = source, own
        self.errors: list[InputError] = []

    def __iter__(self) -> Iterator[str]:
        current, within = self._own, False
        for number, line in enumerate(self._source.lines(), 1):
            if within:
                within = not END.match(line)
            elif opener := OPENER.match(line):
                previous, current = current, list(OPENERS)[(opener.lastindex or 1) - 1]
                within = current == self._own and current in ENDED
                if current not in (self._own, previous):
                    problem = f"has {current} records from line {number} among its {self._own} ones"
                    self.errors.append(InputError(f"{problem}; to have them read, save them as a file of their own"))
            yield line if current == self._own else "\n"
