"""What a sentence says that its writer does with a case: overrules, disapproves, distinguishes or follows it.

The sentence is read with "@" in place of each case, and without its quotations and brackets. What another court did,
what a party urges, and what is denied or supposed count for nothing.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

TREATMENTS = ("overruled", "disapproved", "distinguished", "followed")
"""From the gravest, which is the one to report where a judgment does several."""

ADVERBS = (
    r"(?:,? (?:\w+ly|therefore|thus|also|now|hereby|again|too|then|however|here|today|further|likewise|first|next"
    r"|instead|nevertheless|nonetheless|of course|quite|both|all|with respect|in (?:my|our) (?:view|judgment)),?)*"
)
WRITER = r"(?:[Ww]e|I|[Tt]h(?:is|e) (?:[Cc]ourt|Tribunal|Panel|Board|Authority)(?= (?:\w+ly )?\w+s\b))"
WE = rf"\b{WRITER}{ADVERBS}(?: (?:must|shall|will|do|propose to|(?P<would>would)))?{ADVERBS}"
THING = (
    r"(?:decisions?|cases?|judge?ments?|opinions?|holdings?|reasoning|rationale|ratio(?: decidendi)?|approach|analysis"
    r"|tests?|principles?|rules?|rulings?|orders?|standards?|framework|factors|guidance|guidelines|dict(?:a|um)|observations?"
    r"|statements?|views?|conclusions?|authority|precedents?|law|words|language|definition|formulation|reasons|logic"
    r"|facts|circumstances|situation|summary|interpretation|criteria|doctrine|remarks|comments|portions?|part|what"
    r"|[Cc]ourt|L?JA?)"
)
WORD = (
    r"(?!(?:not|no|that|but|because|than|to|and|as|when|if|it|them|light|view of|despite|unlike|rather|before|after"
    r"|dissent\w*|minority|below|overrul\w+|reject\w+|distinguish\w+|instead|preference)\b)[^\s@,;:]+ "
)
CASES = r"(?:[Tt]he |both )?(?P<cases>@(?:(?:,? and|[,;]) (?:in )?@)*)"
READING = r"(?:interpretation|analysis|views?|summary|reading|application|description|treatment|criticism) of @"
IN = r"(?:(?:such )?as(?: in)?|in|of|from|by):?"
PART_OF = rf"(?:{WORD}){{0,5}}?{THING} (?:to the contrary )?(?:{WORD}){{0,12}}?{IN} "  # "the test laid down in"
OBJECT = rf"(?![^@]*{READING})(?:{PART_OF})?{CASES}(?!(?:['’]s)? (?:dissent|minority))"
OPENING = (
    r"(?:^[^A-Za-z@]*|[;:.] |, (?:and|but|so) |\b(?:[Ww]e|I|[Tt]h(?:e|is) Court)(?: \w+ly| therefore| thus| also)? "
    r"(?:hold|conclude|find|consider|think|note|acknowledge|am satisfied)s?(?: that)? "
    r"|\b(?:to|for) (?:me|us) that |\bBecause )"
    r"(?:(?:But|And|Yet) |(?:[A-Z]\w+|however|(?:In|For|With|On) (?:[a-z]+ ){1,2}[a-z]+), )?"
    r"(?:[Ii]n (?:my|our) (?:view|opinion|judgment),? )?"
)
ASIDE = r"(?:,[^,@]{5,70},| (?:[^,@]{0,30} )?(?:relied (?:up)?on|cited)(?: by [^,@]{2,50}?)?|,)?"
SUBJECT = rf"{OPENING}{OBJECT}(?:(?:['’]s)? (?:case|decision)| and its progeny)?{ASIDE}{ADVERBS}"
IS = rf" (?:is|are){ADVERBS}"
TO_BE = rf" (?:is|are|(?:can|must|should|may){ADVERBS} be|(?:is|are) to be){ADVERBS}"
HERE = r"(?:[Tt]h(?:is|e (?:present|instant|current)) (?:case|matter|appeal|facts)|(?:facts|case) (?:here|at bar))"
PAST = r"\w+ed|held|found|said|took|ha[sd]|have|was|were|would|could"
NOW = rf"(?! (?:\w+ly |also |then )?(?:{PAST}|is(?! satisfied| of ))\b)"
SO_FAR = rf"(?:[Tt]o the extent|[Ii]nsofar as|Because)(?: that)? {OBJECT}[^@]*?,"
THEY = r"(?:it|they|th(?:at|ose) (?:decision|case)s?)"
THEM = r"(?:it|them|th(?:at|ose) (?:decision|case)s?)\b"
REPORTING = r"\b(?:argue[sd]?|submit(?:s|ted)?|contend(?:s|ed)?|says?|said|held|found|concluded|according to)\b"

STATEMENTS = {
    "overruled": (
        rf"{WE} overrule {OBJECT}",
        rf"{SUBJECT}(?! may| can){TO_BE}(?:, and (?:now |hereby )?(?:is|are),)? overruled(?! (?:by|in @|on other))",
        rf"{SO_FAR} (?:{THEY}{IS} overruled(?! by)|we{ADVERBS} overrule {THEM})",
    ),
    "disapproved": (
        rf"{WE} (?:disapprove(?: of)?|disagree with|departs? from|(?:declines?|refuses?) to follow|not follow)"
        rf" {OBJECT}",
        rf"{SUBJECT}(?:{IS} disapproved(?! by| in @)| (?:was|were|is){ADVERBS} wrongly decided"
        r"| should (?:not|no longer) be followed)",
        rf"{SO_FAR} (?:{THEY}{IS} disapproved(?! by)|we{ADVERBS} (?:disapprove(?: of)?|decline to follow) {THEM})",
    ),
    "distinguished": (
        rf"{WE} distinguish {OBJECT}",
        rf"{WE} finds? {OBJECT}(?: to be)?{ADVERBS} (?:distinguishable|inapposite)",
        rf"{SUBJECT}{TO_BE} (?:distinguishable|distinguished|inapposite)(?! (?:by|in @|from @))",
        rf"{OPENING}(?:{WORD}){{0,4}}?{HERE}{ADVERBS}{TO_BE} distinguish(?:able|ed) from "
        rf"(?:th(?:at|ose) (?:in|of) )?{OBJECT}",
        rf"{OPENING}(?:{WORD}){{0,5}}?[Rr]eliance (?:placed )?(?:by [^@,]{{2,40}}? )?(?:up)?on {OBJECT}"
        rf"(?: for [^@]{{5,120}}?| here)?,?(?:{IS}| to be) (?:misplaced|inapposite)",
        rf"{SUBJECT} [^@]{{10,150}} and{IS} distinguishable",
    ),
    "followed": (
        rf"{WE} (?:follow|adopt|apply|applie(?=s)|endorse|approve|reaffirm)s? (?:and \w+ )?{OBJECT}",
        rf"{WE} (?:agrees? with(?: and \w+)?|adheres? to) {OBJECT}",
        rf"\b(?:[Ww]e are|I am|I have been|[Tt]h(?:is|e) (?:[Cc]ourt|Tribunal) is){ADVERBS} (?:(?:bound|guided) by"
        rf"|(?:bound|obliged|constrained|required)(?: by stare decisis)? to (?:follow|apply)) {OBJECT}",
        rf"(?:{OPENING}|, )(?:[Aa]pplying|[Ff]ollowing|[Aa]dopting|[Gg]uided by|[Cc]onsistent with|[Ii]n line with) "
        rf"{OBJECT}(?:[^@,;]{{0,80}})?,? {WRITER}{NOW}\b",
        rf"{OPENING}Applying {OBJECT}(?:['’]s \w+| \w+)? (?:here(?:in)?|to (?:the facts of )?{HERE}),(?!.*{REPORTING})",
        rf"{OPENING}(?:Applying|Following) (?=[^@]*(?:approach|reasoning|test|principle|guidance)){OBJECT},"
        rf"(?!.*{REPORTING}|(?: \S+){{0,7}} \w+ed\b|.* would\b)",
        rf"^[^@]*{CASES}[^@]* which (?:I|we){ADVERBS} (?:adopt|follow)\W*\d*$",
        rf"{SUBJECT} (?:controls|governs|(?:is|are){ADVERBS} (?:controlling|binding (?:up)?on (?:us|me|this [Cc]ourt))"
        r"|squarely applies)(?=[.,;]| here| th(?:is|e) (?:case|appeal|outcome|result)| our| and|$)",
    ),
}
CUE = re.compile(
    r"(?i)overrule|disa[pg]|depart|follow|wrongly|distinguish|inapposite|misplaced|adopt|appl(?:y|ies)|endorse|approve"
    r"|reaffirm|agree|adhere|bound|guided|consistent|in line|control|govern|binding"
)
NOT_ASSERTED = re.compile(
    r"(?i)\b(?:argu|submi|contend|conten[ts]i|urg|assert|suggest|invit|insist|maintain|claim(?:s|ed)\b|according to"
    r"|ask|request|sa(?:id|ys?)\b|stat(?:ed|es|ing)\b|held\b|observ(?:ed|ing)|not(?:ed|ing)\b|wrote|explain|reasoned"
    r"|concluded|ruled|opined|if\b|whether|unless|assum|suppos|nor\b|neither|when\b|were\b|should we)"
)
DISOWNED = re.compile(rf"[?]|^[^@,]{{0,20}} differently|^,[^@,]{{0,40}}{REPORTING}[^@,]{{0,30}}[,.]")
SET_APART = re.compile(r"“[^“”]*(?:”|$)|^[^“”]*”|\"[^\"]*(?:\"|$)|‘(?:[^‘’]|’(?=\w))*(?:’|$)|\([^()]*\)|\[[^\[\]]*\]")
THAT_CASE = re.compile(
    r"\b[Tt]h(?:at|e said|is(?= (?:authority|decision))) (?:case|decision|judge?ment|authority)\b"
    r"(?=(?:, \w+,)? (?:is|can|was|must|should) )|(?<=distinguish )that (?:case|decision)"
)
DOUBT_BEFORE = re.compile(r"(?i)\b(?:overrul|disapprov|overturn|abrogat)\w+(?!\w)(?![^;]*\bby\b| in )[^;(]*$")
DOUBT_AFTER = re.compile(r"[^;]{0,40}?(?:\b(?:is|are|was|were|be|been)(?: \w+)?|,) (?:overruled|disapproved|wrongly)")
DOUBT_REACH = 60  # characters
LONGEST = 1500  # characters. A longer text is not one sentence.


class Treated(NamedTuple):
    """`tentative` is one judge's "I would overrule". `personal` is said with "I" or "we"."""

    case: int
    treatment: str
    personal: bool
    tentative: bool


def treatments(text: str, mentions: Sequence[tuple[int, int, int]], previous: int | None = None) -> Iterator[Treated]:
    """`mentions` has the start, end and number of each case, in order. `previous` is what "that case" would mean."""
    if len(text) > LONGEST or not CUE.search(text):
        return
    masked, cases = _masked(text, mentions, previous)
    if not cases:
        return
    for treatment, pattern in _patterns():
        for match in pattern.finditer(masked):
            if not (NOT_ASSERTED.search(masked, 0, match.start("cases")) or DISOWNED.search(masked[match.end() :])):
                first = masked.count("@", 0, match.start("cases"))
                personal = bool(re.search(r"\b(?:[Ww]e|I)\b", match[0]))
                for case in cases[first : first + match["cases"].count("@")]:
                    yield Treated(case, treatment, personal, bool(match.groupdict().get("would")))


@cache
def _patterns() -> list[tuple[str, re.Pattern[str]]]:
    return [(treatment, re.compile(pattern)) for treatment, own in STATEMENTS.items() for pattern in own]


def is_doubted(text: str, start: int, end: int) -> bool:
    """Whether the words around a mention speak of the case's being overruled, whoever says so and however surely."""
    return bool(DOUBT_BEFORE.search(text, max(0, start - DOUBT_REACH), start) or DOUBT_AFTER.match(text, end))


def _may_be_a_party(text: str, start: int, end: int) -> bool:
    """As in "We agree with Oke", where the name is bare."""
    agreed = text.endswith(("agree with ", "agrees with "), 0, start)
    return agreed and not re.search(r"\d| vs?\b", text[start:end])


def _masked(text: str, mentions: Sequence[tuple[int, int, int]], previous: int | None) -> tuple[str, list[int]]:
    """The text with "@" for each case, and the cases that these stand for. Until then each is a private character."""
    base, text = 0xF0000, re.sub("[@\U000f0000-\U0010ffff]", " ", text)
    mentions = [own for own in mentions if not _may_be_a_party(text, *own[:2])]
    for number, (start, end, _) in reversed(list(enumerate(mentions))):
        text = f"{text[:start]}{chr(base + number)}{text[end:]}"
    cases = [case for *_, case in mentions]
    if previous is not None and not mentions:
        text, cases = THAT_CASE.sub(chr(base), text), [previous]
    text = re.sub(r"[_*]", "", SET_APART.sub("", SET_APART.sub("", text)))
    kept = [cases[ord(character) - base] for character in text if ord(character) >= base]
    text = re.sub("[\U000f0000-\U0010ffff]" + r"(?:,? ?supra\b|\d{1,3}\b| at [\d–-]+)*", "@", text)
    return re.sub(r" (?=[,.;:]|['’]s\b)", "", " ".join(text.split())), kept
