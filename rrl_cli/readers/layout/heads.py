"""How running heads and page numbers read, in any format."""

from __future__ import annotations

import re

LONGEST = 160
NUMBER = re.compile(r"(?<!\d)\d{1,4}(?!\d)")
BARE_NUMBER = re.compile(r"[-–—\[(:/ ]{0,3}(\d{1,4})(?: ?/ ?\d{1,4}| of \d{1,4})?[-–—\]):/ ]{0,3}")
PAGE_LABEL = re.compile(r"(?i)\bpage(?: no\.?)?:? ?(\d{1,4})(?: of \d{1,4})?\b|\b(\d{1,4}) ?\| ?p ?a ?g ?e\b")
SLIP_TITLE = re.compile(r"\d{1,3} [^a-z]{2,90}(?: v\. [^a-z]{2,90})?|\(Slip Opinion\) .*")
OPINION_HEAD = re.compile(
    r"Syllabus|Per Curiam|(?:Opinion|Statement) of (?:the Court|[^a-z]+)|Appendix .{0,20}to (?:the )?opinion of .{2,30}"
    r"|[A-Z][\w ,.]{2,60} JJ?\., (?:dissenting|concurring)[a-z ]{0,50}"
)
CERTAIN = re.compile(
    r"(?i:page(?: no\.?)? ?\d{1,4}(?: of \d{1,4})?|\d{1,4} ?\| ?p ?a ?g ?e)|[-–—] ?\d{1,3} ?[-–—]"
    r"|(?:\(Slip Opinion\) )?Cite as: \d+ U\. ?S\. [_\d]+ \(\d{4}\)(?: \d+)?|Page \d+ U\. ?S\. \d+"
    r"|(?:Appellate |USCA\d* )?Case:? #?\d+[:-].* (?:Document|Doc|Dkt).* Page:? \d.*(?<![a-z]\.)"
    r"|Indian Kanoon - https?://\S+(?: \d+)?|::: (?:Up|Down)loaded on .*|https?://\S+/judis/?(?: .{0,20})?"
    r"|(?i:https?://judis\.nic\.in)\b.{0,60}"
)


def is_certain(line: str) -> bool:
    """Whether a line, its whitespace collapsed, can be nothing but furniture."""
    return len(line) <= LONGEST and CERTAIN.fullmatch(line) is not None


def signatures(line: str, page: int) -> set[str]:
    """Keys that the same running head has on every page: its text, and its text with a number counted from `page`."""
    if len(line) > LONGEST:
        return set()
    stepped = (f"{line[: n.start()]}<{int(n[0]) - page}>{line[n.end() :]}" for n in NUMBER.finditer(line))
    return {text.replace(" ", "") for text in (line, *stepped)}
