"""What publishers and databases attach to an abstract, or put in its place."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rrl_cli.core.records import Span

PLACEHOLDER = re.compile(
    r"""\W*+(?:(?:publisher|abstract|summary)\W++)?(?:
          (?:there\ is\ |this\ \w+\ (?:has|contains)\ )?no\ (?:english\ )?(?:abstract|summary)s?
            (?:\ (?:is\ |was\ )?(?:available|provided|found|present|required|supplied|given|received|text))?
        | (?:(?:an?\ |the\ )?(?:english\ )?(?:abstract|summary)\ (?:is\ |was\ )?)?(?:currently\ )?
            (?:not\ (?:yet\ )?|un)(?:available|provided|applicable|required|supplied|received|submitted|included)
        | (?:(?:english\ )?abstract\ )?(?:is\ )?available\ (?:only\ )?(?:from|at|on)\ (?:the\ )?publisher(?:'s\ \w+)?
        | this\ \w+\ does\ not\ (?:have|contain|include)\ an\ abstract | without\ (?:an\ )?abstract
        | abstract(?:\ (?:missing|withdrawn|withheld))? | n/?a | n\.a | nan | null | none | undefined
        | international\ audience | peer[ -]reviewed | (?:figure|image|formula):\ see\ text
        | (?:full\ text\ and\ )?graphical\ abstract | click\ to\ increase\ image\ size.{0,40}
        | sin\ resumen | sem\ resumo | pas\ de\ résumé | (?:kein|ohne)\ abstract | (?:keine|ohne)\ zusammenfassung
    )?(?:\ (?:for|in|with|at|from)\ (?:this|the)\ (?:\w+\ )?(?:article|item|record|content|paper|document|chapter|time
        |entry|publication|publisher|source|letter|reference)(?:,?\ so\ a\ preview.{0,200})?)?\W*+""",
    re.IGNORECASE | re.VERBOSE,
)
LONGEST_PLACEHOLDER = 300

CUES = (
    *("©", "ⓒ", "(c)", "copyright", "published by", "rights reserved", "database record", "abstract from"),
    *("abstract truncated", "access article", "licensed under", "published under", "(author", "(source"),
)
SIGN = r"(?:©|Ⓒ|ⓒ|\([Cc]\))"
YEAR = r"(?:19|20)\d\d\b"
COPYRIGHT = r"(?:Crown\ )?(?:Copyright|COPYRIGHT):?\ ?"
# A database's own words, wherever they stand, and then what is a notice only if the rest of its sentence agrees.
OPENING = re.compile(
    rf"""
    (?P<sure>
          [(\[]?(?:APA\ )?Psyc[A-Za-z]+\ Database\ Record | \(ABSTRACT\ TRUNCATED
        | (?:\(English\)\ )?\[ABSTRACT\ FROM\ [A-Z]+\]
        | \(Author(?:'s)?\ [Aa]bstract\) | \(Source:\ (?:journal|publisher|author)
        | Copyright\ of\ .{{1,200}}?\ is\ the\ property\ of
        | Copyright\ ?{SIGN}\ ?{YEAR}(?!\ [a-z]{{3}})
    ) | (?P<licence>
          This\ (?:article|work|paper)\ is\ protected\ by\ copyright
        | This\ (?:article|work|paper)\ is\ (?:published|licensed)\ under\ [^.]{{0,60}}?(?:Commons|CC|[Ll]icen[cs]e)
        | This\ is\ an\ [Oo]pen[ -][Aa]ccess\ article\ (?:under|distributed|published|licensed)
    ) | (?P<sign>\(?(?:{COPYRIGHT})?{SIGN})
    | {COPYRIGHT}(?={YEAR}|The\ Author) | (?:{YEAR}\ )?Published\ by\ (?=[A-Z]) | All\ rights\ reserved
    """,
    re.VERBOSE,
)
DATED = re.compile(rf"\ ?(?:Copyright\ )?{YEAR}[,.]?(?:\s*$|\s*[^\sa-z]|\s(?:by|the)\b)|\ ?The\ Author")
HOLDER = re.compile(
    r"All rights reserved|\b(?:Ltd|Limited|Inc|LLC|B\.V|GmbH|AG|IEEE|ACM|RSNA|Press|Publish(?:ing|ers?)|Publications"
    r"|Society|Association|Academy|Elsevier|Springer|Wiley|Sons|Francis(?: Group)?|Wilkins"
    r"|(?:Author|(?<=the )author)s?(?:\(s\))?)(?!\w)\.?"
)
LEGAL = re.compile(
    r"copyright|licen[cs]|permission|\brights\b|abridged|warranty|redistribut|re-?use\b|creativecommons|is cited"
    r"|original (?:published version|work)|individual use|public domain|government work|published by|on behalf of",
    re.IGNORECASE,
)
# What a journal prints after the notice and is still the abstract: a registry or a number in one, or the funding.
STUDY_NOTE = re.compile(
    r"(?i:\b(?:(?:pre-?|trial |study )?regist(?:ration|ry|ered (?:at|on|under|with))|clinical ?trials?|prospero"
    r"|eudract|trial (?:no|number|reg)|fund(?:ing|ed by)|level of evidence|evidence level)\b|osf\.io)"
    r"|\b(?:NCT|ISRCTN|CRD|ACTRN|ChiCTR|UMIN|DRKS|CTRI|IRCT|NTR|PACTR|KCT|jRCT|TCTR|RBR|INPLASY)[-/: A-Za-z]{0,5}\d"
)
# The only words in lower case that the name of a holder, or the formula around it, is made of.
FORMULAIC = set(
    """
    al all an and article as author authors behalf by c co company da de del der des di die do du e eines employer en
    et exclusive for from für group im imprint in inc its la les licence license licensee limited ltd of on or otherwise
    no part plc pp published reserved rights s the their to trading und under unless van vol von with y
    """.split()  # noqa: SIM905
)
LOWER_CASE = re.compile(r"(?<![^\s(])[a-zà-ÿ]+(?![\w/@:]|[.-]\w)")
SENTENCE_END = re.compile(r"[.?!][)\]”\"]?\s+(?=[^a-z])|\n\s*\n|[)\]]\s*\n|(?:reserved\)|(?<=[A-Z]{4}\]))\s+|\Z")
AFTER_SENTENCE = re.compile(r"(?:[.?!\n\]]|[.?!][)”\"]|\))\s{0,4}\Z")
LEAD = re.compile(
    rf"""\s*(?:Copyright\ ?)?(?:©|{SIGN}(?=\ ?{YEAR}))(?:
          .{{0,200}}?All\ rights\ reserved\.
        | .{{0,120}}?\b(?:Ltd|Inc|LLC|B\.V|GmbH|IEEE|ACM)\b\.?(?=\ ?[A-Z])
        | .{{0,120}}?[a-z)\d]{{2}}\.(?=\ ?[A-Z])
        | .{{0,120}}(?!\w)
    )""",
    re.VERBOSE,
)
LABEL = re.compile(
    r"""\s*(?:
          (?:Abstract|ABSTRACT|Publisher|UNLABELLED|UNASSIGNED)(?:\s*[:—–]|\ ?[.-](?=\s)|[ \t]*(?=[\r\n]))
        | ABSTRACT(?=\s+[^a-z][^A-Z]|\s+[A-Z]+:|[A-Z][a-z]) | (?P<bare>Abstract)(?=\s*(?P<next>[A-Z][\w-]*)|\s+[\d“"(])
        | In\ lieu\ of\ an\ abstract,[^:]{0,80}: | \[(?:Figure|Image|Formula):\ see\ text\]\.?
    )""",
    re.VERBOSE,
)
# Names that open with the word.
ABSTRACT_THINGS = re.compile(
    r"\s+(?:Meaning Rep|Syntax|Expressionis|Interpretation\b(?!:)|State Machine|Data Type|Algebra|Argumentation|Art\b"
    r"|Dialectical|Wikipedia|Window Toolkit|Machine(?! Learning)|Reasoning|Factory|Wiener|Elementary Class)"
)
OPENERS = ("The", "This", "For", "Background", "Objective", "Purpose")
LONGEST = 1500  # a whole open-access licence statement
MOST_LABELS = 3
MOST_OPENINGS = 50


def is_placeholder(text: str) -> bool:
    text = text.strip()
    return len(text) < LONGEST_PLACEHOLDER and bool(PLACEHOLDER.fullmatch(" ".join(text.split())))


def find_notices(text: str, title: str = "") -> list[Span]:
    """The spans of an abstract's labels and notices, in order. `title` helps tell "Abstract" from a first word."""
    spans, start = [], 0
    for _ in range(MOST_LABELS):
        end = _label_end(text, start, title) or _lead_end(text, start)
        if not end:
            break
        spans.append((start, start := end))
    lower = text.lower()
    return spans + list(_later_notices(text, start)) if any(cue in lower for cue in CUES) else spans


def _label_end(text: str, start: int, title: str) -> int:
    label = LABEL.match(text, start)
    if label is None or (label["bare"] and ABSTRACT_THINGS.match(text, label.end())):
        return 0
    phrase = f"abstract {label['next']} ".lower()
    is_name = (
        label["next"]
        and len(label["next"]) > 2
        and label["next"] not in OPENERS
        and phrase in f"{title} {text[label.end() :]}".lower()
    )
    return 0 if is_name else label.end()


def _lead_end(text: str, start: int) -> int:
    """Where a copyright notice at `start` ends, or 0 if there is none.

    With no stop after it, it ends at its holder's name, or else before the word that opens the prose.
    """
    lead = LEAD.match(text, start)
    if lead is None:
        return 0
    prose = next(_prose_words(text, start, lead.end()), None)
    if prose is None or (
        lead[0].endswith("reserved.") and not re.search(r"\. .*[a-z]{4}\. ", text[prose : lead.end()])
    ):
        return lead.end()
    holders = [holder.end() for holder in HOLDER.finditer(text, start, prose)]
    capitals = [start + word.start() for word in re.finditer(r"(?<=[\s.])[A-Z]", text[start:prose])]
    return lead.end() if LEGAL.search(text, prose, lead.end()) else (holders or capitals or [0])[-1]


def _later_notices(text: str, position: int) -> Iterator[Span]:
    for _ in range(MOST_OPENINGS):
        if (opening := OPENING.search(text, position)) is None:
            return
        start, position = opening.span()
        end = _sentence_end(text, position)
        if _opens_notice(opening, text, end):
            while end < len(text) and end - start < LONGEST:
                following = _sentence_end(text, end)
                if not _continues(text, end, following):
                    break
                end = following
            if opening["sure"] or _is_sentence_start(text, start) or not text[end:].strip():
                position = _before_study_note(text, position, end)
                yield start, position


def _before_study_note(text: str, start: int, end: int) -> int:
    """Where a notice ends: at `end`, or else before the sentence or the words with which the abstract goes on."""
    if (note := STUDY_NOTE.search(text, start, end)) is None:
        return end
    stops = (stop.end() for stop in SENTENCE_END.finditer(text, start, note.start() + 1) if stop[0])
    return max(stops, default=note.start())


def _opens_notice(opening: re.Match[str], text: str, end: int) -> bool:
    start, after = opening.span()
    if opening["sure"]:
        return True
    is_prose = any(True for _ in _prose_words(text, after, end))
    has_holder = bool(HOLDER.search(text, after, end))
    dated = bool(opening["sign"] and DATED.match(text[after : after + 30]))
    if opening[0].lower().endswith("(c)") and "(b)" in text[max(0, start - LONGEST) : start].lower():
        return has_holder and dated  # or else it is the third item of a list
    if not _is_sentence_start(text, start):
        # A product's name has a capital, and the sign follows it closely or in brackets.
        before = text[max(0, start - 40) : start]
        is_product = re.search(r"[A-Z][\w.]* ?\Z", before) and not has_holder
        return dated and not (is_prose or is_product or "(" in (before[-1:], opening[0][:2].rstrip("©")))
    if opening[0].lower() == "(c)":
        return dated or (has_holder and not is_prose)
    is_legal = (opening["sign"] or has_holder) and LEGAL.search(text, after, end)
    return bool(opening["licence"] or dated or is_legal or not is_prose)


def _continues(text: str, start: int, end: int) -> bool:
    """Whether a sentence is still part of the notice before it: names, a journal reference or legal terms."""
    prose = sum(1 for _ in _prose_words(text, start, end))
    is_heading = re.match(r"[^.:]{3,40}:\s", text[start : start + 43])
    return bool(LEGAL.search(text, start, end)) or (4 * prose < len(text[start:end].split()) and not is_heading)


def _prose_words(text: str, start: int, end: int) -> Iterator[int]:
    return (word.start() for word in LOWER_CASE.finditer(text, start, end) if word[0] not in FORMULAIC)


def _sentence_end(text: str, position: int) -> int:
    return SENTENCE_END.search(text, position, position + LONGEST).end()  # type: ignore[union-attr]


def _is_sentence_start(text: str, position: int) -> bool:
    return position == 0 or bool(AFTER_SENTENCE.search(text, max(0, position - 6), position))
