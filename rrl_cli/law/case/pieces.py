"""A case's parties from any caption. The first page is cut into runs of names, and a model picks one for each side."""

from __future__ import annotations

import re
from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from rrl_cli.law.case.cover import opening
from rrl_cli.law.case.lines import has_verb
from rrl_cli.law.case.names import UNFINISHED, cleaned, is_no_party, without_line_above
from rrl_cli.law.case.patterns import compiled
from rrl_cli.law.linear import Weights, chance
from rrl_cli.law.sentences import AnySentence

SIDES = "first party", "second party"
SURE = 0.8  # the least probability of each
REACH, MOST_PIECES, MOST_WORDS = 2000, 50, 14  # characters, pieces, and words in one
APART, MOST_JOINTS = 10, 3  # pieces from one party to the other, and joints that are tried
TOP = 50  # units
MARKS = (
    r"(?P<versus><VERSUS>|(?<= )(?-i:V)\.?(?= (?-i:[A-Z]{2}))|(?<=\S )(?-i:V)(?= ))"
    r"|(?P<role><ROLES>|\b(?:informant|prosecution)\b)"
    r"|(?P<between>\bb ?e ?t ?w ?e ?e ?n\b)|(?P<both>\b(?:and|against)\b)"
    r"|(?P<court>\b(?:court|tribunal)\b(?: of (?:\w+ )?appeals?)?(?: (?:of|for) <REALM>)?"
    r"|\b(?:circuit|district of <STATE>)\b)"
    r"|(?P<day><DAY>)|(?P<label>\b(?:nos?|case|docket|opinion|judge?ment|order|decision|before|coram|filed|citation|cite"
    r"|syllabus|present|decided|argued|dated?|members|promulgated|appeal|civil|criminal|action|matter|division)\b)"
)
TOKEN = re.compile(r"[^\W_][\w.'’/-]*|\n|[^\w\s]")
JOINING = frozenset("of for the de la le del van von der da du bin al & y".split())  # noqa: SIM905
SUFFIX = re.compile(r"(?i)(?:inc|ltd|limited|l\.?l\.?[cp]|l\.?p|plc|co|corp|n\.a|p\.[ac]|s\.a|jr|sr|iii?)\.?")
NO_START = {"of", "for", "others", "another", "ors", "anr", "see", "cf."}
LONG = re.compile(r"\w{4}")


class NameRun(NamedTuple):
    """A run of names. `joints` counts the "v" before it, and each "and" that follows a word such as "Appellant"."""

    name: str
    joints: int
    features: set[str]


class _Unit(NamedTuple):
    """A run of names, whose `kind` is "name", or one other token or mark."""

    kind: str
    text: str


def name_from_pieces(sentences: Sequence[AnySentence], models: Mapping[str, Weights]) -> str:
    """The likeliest pair of parties as "A v B", or "" if the model is not sure of both."""
    pieces = pieces_in(sentences)
    odds = [[chance(models[side], piece.features) for piece in pieces] for side in SIDES]
    firsts, seconds = ([at for at, one in enumerate(side) if one >= SURE] for side in odds)
    pairs = [(a, b) for a in firsts for b in seconds if b <= a + APART and pieces[b].joints == pieces[a].joints + 1]
    pairs = [(a, b) for a, b in pairs if pieces[a].name.lower() not in pieces[b].name.lower()]
    pairs = [pair for pair in pairs if not any(is_no_party(pieces[at].name) for at in pair)]
    if not pairs:
        return ""
    first, second = max(pairs, key=lambda pair: odds[0][pair[0]] * odds[1][pair[1]])
    return f"{without_line_above(pieces[first].name, pieces[second].name)} v {pieces[second].name}"


def pieces_in(sentences: Sequence[AnySentence]) -> list[NameRun]:
    units = list(_units(opening(sentences, REACH)))
    places = [at for at, unit in enumerate(units) if unit.kind == "name"][:MOST_PIECES]
    marks = {kind: [at for at, u in enumerate(units) if u.kind == kind] for kind in ("versus", "role", "between")}
    body = " ".join(sentence.text for sentence in sentences[:120])[: 4 * REACH].lower()
    solid = [at for at, unit in enumerate(units) if unit.kind != "stop"]
    joints = [at for at, unit in enumerate(units) if unit.kind == "versus" or _joins(units, at)]
    marks["joint"] = joints
    pieces = []
    for number, at in enumerate(places):
        if not any(-APART < number - bisect(places, joint) < APART // 2 for joint in joints[:MOST_JOINTS]):
            continue
        name = cleaned(units[at].text)
        words = name.lower().split()
        if (
            not words
            or len(words) > MOST_WORDS
            or words[0] in NO_START
            or UNFINISHED.search(name)
            or _in_prose(units, at)
            or _is_cited(units, at)
        ):
            continue
        features = {f"word {word.strip('.,')}" for word in words}
        features |= {f"words {min(len(words), 6)}", f"upper {name.isupper()}", f"number {number.bit_length()}"}
        features.add(f"recurs {max(map(body.count, filter(LONG.match, words)), default=0).bit_length()}")
        features |= {f"{step} {_sign(units, at + step)}" for step in (-2, -1, 1, 2)}
        here = bisect(solid, at) - 1
        near = [_sign(units, solid[here + s]) if 0 <= here + s < len(solid) else "" for s in (-2, -1, 1, 2)]
        features |= {f"near {step} {sign}" for step, sign in enumerate(near)} | {f"amid {near[1]} {near[2]}"}
        for kind, found in marks.items():
            passed = bisect(found, at)
            since = number - bisect(places, found[passed - 1]) if passed else -1
            until = bisect(places, found[passed]) - number - 1 if passed < len(found) else -1
            features |= {
                f"{kind} {min(passed, 3)} since {min(since, 5)}",
                f"{kind} {min(passed, 3)} until {min(until, 5)}",
            }
        features.add(" ".join(f"{kind} {min(bisect(found, at), 2)}" for kind, found in marks.items()))
        pieces.append(NameRun(name, bisect(joints, at), features))
    return pieces


def _joins(units: list[_Unit], at: int) -> bool:
    """Whether an "and" parts two sides: it comes after a party's role, or stands alone on its line."""
    if units[at].kind != "both":
        return False
    before = [unit.kind for unit in units[max(0, at - 9) : at] if unit.kind != "stop"]
    after = [unit.kind for unit in units[at + 1 : at + 4] if unit.kind != "stop"]
    alone = _sign(units, at - 1) == _sign(units, at + 1) == "\n"
    return (alone or before[-1:] == ["role"]) and after[:1] != ["role"]


def _in_prose(units: list[_Unit], at: int) -> bool:
    """Whether running text leads up to the name, so that it is one of the story or of another case."""
    line = takewhile(lambda unit: unit.text != "\n", reversed(units[max(0, at - 12) : at]))
    return has_verb(" ".join(unit.text for unit in line))


def _is_cited(units: list[_Unit], at: int) -> bool:
    """Whether a report follows the name. At the very top, that is the judgment's own."""
    signs = [_sign(units, at + step) for step in (1, 2, 3)]
    return at > TOP and signs in ([",", "<number>", "<name>"], ["[", "<number>", "]"], ["(", "<number>", ")"])


def _sign(units: list[_Unit], at: int) -> str:
    if not 0 <= at < len(units):
        return ""
    return units[at].text.lower() if units[at].kind in ("stop", "word", "label") else f"<{units[at].kind}>"


def _units(text: str) -> Iterator[_Unit]:
    start = 0
    for mark in compiled(MARKS).finditer(text):
        yield from _runs(text[start : mark.start()])
        yield _Unit(str(mark.lastgroup), mark[0])
        start = mark.end()
    yield from _runs(text[start:])


def _runs(text: str) -> Iterator[_Unit]:
    """The text's tokens, with capitalised ones joined. So are "of", a company's ending and a word in brackets."""
    tokens, at = list(TOKEN.finditer(text)), 0
    texts = [token[0] for token in tokens] + ["", ""]
    while at < len(tokens):
        last = reach = at
        if not _is_name(texts[at]):
            word = texts[at]
            yield _Unit("word" if word.isalpha() else "number" if word[0].isalnum() else "stop", word)
            at += 1
            continue
        while (reach := reach + 1) < len(tokens):
            word = texts[reach]
            if word == "(" and _is_name(texts[reach + 1]) and texts[reach + 2] == ")":
                reach += 2
            elif _is_name(word) and word.lower() not in JOINING:
                last = reach
            elif word.lower() not in JOINING and not (word == "," and SUFFIX.fullmatch(texts[reach + 1])):
                break
        yield _Unit("name", text[tokens[at].start() : tokens[last].end()])
        at = last + 1


def _is_name(word: str) -> bool:
    return word[:1].isupper() and sum(map(str.isdigit, word)) < 3
