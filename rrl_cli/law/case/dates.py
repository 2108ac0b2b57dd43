"""The day on which a judgment was given. Unless it is labelled so, a model picks it from those at the start and end."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

from rrl_cli.core.records import SEPARATE
from rrl_cli.law.case.cover import Cover, opening
from rrl_cli.law.case.lines import has_verb
from rrl_cli.law.case.patterns import compiled
from rrl_cli.law.case.style import Style, court_cited
from rrl_cli.law.linear import Weights, chance
from rrl_cli.law.sentences import AnySentence

MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
SURE, LEAD = 0.7, 0.2  # the least probability of the date, and its least lead over any other
START, END, SIGNATURE = 4000, 2000, 600  # characters
YEAR = re.compile(r"(?:1[6-9]|20)\d\d|\d[/.]\d\d\b")
BESIDE = 48  # characters of a date on either side of its year
ANY_DAY = (
    r"<DAY>|\b\d{4}: ?(?:(?:<MONTH> )?<ORDINAL>[ ,;&-]{1,3})*(?P<last>(?:<MONTH> )?<ORDINAL>(?: <MONTH>)?)(?!\w)"
    r"|\b\d{4}/\d\d/\d\d\b|\b\d\d?-<MONTH>-\d{4}|\b(?:<ORDINAL> (?:day of )?<MONTH>),? A\.? ?D\.?,? \d{4}"
    r"|(?:(?<=filed )|(?<=date: )|^(?=.{6,8}$))\d\d?[/.]\d\d?[/.]\d\d(?![\d/])"
)
IN_FIGURES = re.compile(r"\b(\d\d?)([./-])(\d\d?)\2(?:19|20)\d\d\b")
LABELLED = re.compile(r"(?i)(?:[a-z] ?:|\b(?:dated(?: this)?|released|delivers on(?: the)?|issues on))\s?\Z")
OF_ANOTHER = re.compile(
    r"(?i)\b(?:rehearing|petition|complaint|brief|motion|amended|corrected|appeal(?! heard)|was|were)\b[^\n\d.]{0,20}\Z"
)
NO_JUDGMENTS = re.compile(
    r"(?i)\b(?:updated?|approved by|revis\w+|correct\w+|hearing(?: dates?)?|heard(?! and)|argued(?! and))\b"
    r"[^\n\d]{0,16}\Z|\b(?:nos?\.|later than|on or before|until) ?\Z"
)
FORMULA = re.compile(r"\b(?:filed|appeals|this)\b|(?i:this (?:judgment|decision) (?:is|was))")
SIGNS = re.compile(r"(?i)\b(?:deliver|done|hand|pronounc|render|given|sign|ordered|dated (?:at|this)|witness)")
TOKEN = re.compile(r"[a-z]+|\d+|[\n:()\[\]]")


def date_of(sentences: Sequence[AnySentence], cover: Cover, style: Style, citation: str, weights: Weights) -> str:
    """The judgment's date in ISO form, or "". A date more than a year from the neutral citation's is left out."""
    style = with_order(style, sentences)
    day = next(_labelled(sentences, cover, style), None)
    if day is None:
        odds = [(chance(weights, features), day) for day, features in dates_in(sentences, style).items()]
        (best, likeliest), (second, _), *_ = sorted([*odds, (0, ""), (0, "")], reverse=True)
        day = likeliest if best >= max(SURE, second + LEAD) else ""
    year = re.search(r"\d{4}", citation) if court_cited(citation) else None
    return "" if day and year and abs(int(day[:4]) - int(year[0])) > 1 else day


def with_order(style: Style, sentences: Sequence[AnySentence]) -> Style:
    """The style, with the order of day and month that the judgment's own dates show, if the court's is unknown."""
    figures = () if style.order else IN_FIGURES.findall(" ".join(sentence.text for sentence in sentences))
    shown = {"day first" if int(one) > 12 else "month first" for one, _, two in figures if max(int(one), int(two)) > 12}
    return style._replace(order=shown.pop()) if len(shown) == 1 else style


def _labelled(sentences: Sequence[AnySentence], cover: Cover, style: Style) -> Iterator[str]:
    """The dates in a court's own form of words. An unreadable one yields "", so that no weaker one is used instead."""
    for pattern in style.date:
        for match in cover.own(pattern):
            if not OF_ANOTHER.search(cover.text, max(0, match.start() - 60), match.start()):
                yield _iso(match, style.order)
    ending = " ".join(sentence.text for sentence in sentences[-12:])[-SIGNATURE:]
    for pattern in style.signed:
        yield from (_iso(match, style.order) for match in reversed(list(pattern.finditer(ending))))


def dates_in(sentences: Sequence[AnySentence], style: Style) -> dict[str, set[str]]:
    """Each date that may be the judgment's, with the features of all its places. An unreadable one is ""."""
    own = [sentence for sentence in sentences if sentence.opinion not in SEPARATE]
    start, ending = opening(sentences, START), "\n".join(sentence.text for sentence in own[-30:])[-END:]
    found: defaultdict[str, set[str]] = defaultdict(set)
    possible = set()
    for zone, text in (("start", start), ("end", ending)):
        for number, match in enumerate(_days(text)):
            edge = match.start() if zone == "start" else len(text) - match.end()
            lead = text[max(0, match.start() - 70) : match.start()]
            before, after = _tokens(lead)[::-1], _tokens(text[match.end() : match.end() + 30])
            day = _iso(match, style.order)
            if _may_be_its_own(lead, zone):
                possible.add(day)
            found[day] |= {
                *(f"{zone} {(edge // 100).bit_length()}", f"{zone} number {min(number, 4)}"),
                *(f"before {word}" for word in before[:8]),
                *(f"just before {' '.join(before[:n])}" for n in (1, 2)),
                *(f"{zone} before {word}" for word in [word for word in before if word.isalpha()][:2]),
                *(f"after {' '.join(after[:n])}" for n in (1, 2)),
                f"{zone} in prose {has_verb(lead)}",
                f"{zone} labelled {bool(LABELLED.search(lead))}",
                f"{zone} opens a line {lead.endswith(chr(10))}",
            }
    for number, day in enumerate(sorted(filter(None, found), reverse=True)):
        found[day].add(f"latest {min(number, 3)}")
    for number, day in enumerate(sorted(possible, reverse=True)):
        found[day] |= {f"possible {min(number, 2)} of {min(len(possible), 3)}"}
    return {day: found[day] for day in sorted(possible)}


def _may_be_its_own(lead: str, zone: str) -> bool:
    """Not after the label of another day, nor in the story. `lead` is the text before the date."""
    line = lead.rpartition("\n")[2]
    formal = (zone == "end" and SIGNS.search(line)) or (LABELLED.search(line) and not line.endswith("dated "))
    told = has_verb(FORMULA.sub("", line)) and not formal
    return not (told or NO_JUDGMENTS.search(lead))


def _days(text: str) -> Iterator[re.Match[str]]:
    """The pattern is slow, so it is tried only around what may be a year."""
    reached = tried = 0
    for year in YEAR.finditer(text):
        for match in compiled(ANY_DAY).finditer(text, max(reached, tried, year.start() - BESIDE), year.end() + BESIDE):
            if match.start() < year.end() <= match.end():
                reached = match.end()
                yield match
        tried = year.end() - 10


def _tokens(text: str) -> list[str]:
    return ["0" if token.isdigit() else token[:7] for token in TOKEN.findall(text.lower())]


def _iso(match: re.Match[str], order: str) -> str:
    parts = match.groupdict()
    text = parts.get("date") or match[0]
    if "day" in parts:
        text = f"{parts['year']}-{parts['month']}-{parts['day']}"
    elif parts.get("last"):  # "2025: May 29; December 11" gives the hearing and then the judgment
        months = re.findall(r"[A-Za-z]{3,}", text)
        text = f"{''.join(months[-1:])} {''.join(filter(str.isdigit, parts['last']))} {text[:4]}"
    numbers = [int(number) for number in re.findall(r"\d+", text)]
    words = re.findall(r"[a-z]{3,}", text.lower())
    named = [number for word in words for number, name in enumerate(MONTHS, 1) if name.startswith(word)]
    if named and len(numbers) == 2:
        readings = {(max(numbers), named[0], min(numbers))}
    elif len(numbers) != 3:
        return ""
    elif numbers[0] > 31:
        readings = {(numbers[0], numbers[1], numbers[2])}
    else:
        first, second, year = numbers
        year += 0 if year > 99 else 2000 if year < 50 else 1900
        both = {"day first": (year, second, first), "month first": (year, first, second)}
        readings = {both[order]} if order else {reading for reading in both.values() if reading[1] <= 12}
    try:
        return date(*readings.pop()).isoformat() if len(readings) == 1 and 1600 < min(readings)[0] < 2100 else ""
    except ValueError:
        return ""
