"""The lines with which a judge's opinion opens. The grammar is here, and each court's words are in `law/courts`."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from rrl_cli.readers.layout.judges import cue, judges_at, named_in, pooled, surname, wordings

LONGEST = 600
NUMBER = re.compile(r"(?:\[ ?\d{1,4} ?\]|\{?¶ ?\d{1,4}\}?|\{\d{1,4}\}|\d{1,4}\.?(?= )|\d{1,4}\.) ?")
# How most paragraphs start, and no byline but an announcement.
ORDINARY = re.compile(
    rf"(?:{NUMBER.pattern}|\(\w{{1,4}}\) )?(?:[a-km-z“\"‘]"
    r"|(?:The|Th[ie]se?|That|There|I[ntf]?|On|A[nst]?|We|For|He|She|But) "
    r"(?!chief|lord|court ?[:—–])[a-z]|[A-Z][a-z]+, (?!de |van )[a-z]+ )"
)
PER = re.compile(
    r"(?i:(?P<title>(?:oral |cav )?(?:j ?u ?d ?g ?e? ?m ?e ?n ?t|order|opinion)) ?:?-? ?)?"
    r"[(\[]? ?(?i:(?P<per>per)\b ?:? ?)?"
)
STANCE = r"(?:(?:partly|partially|specially|respectfully) )?(?:dissenting|concurring)"
QUALIFIERS = (
    r"(?:,? (?:in|part|parts|and|but|the|judgment|result|reasons|only|from|denial|grant|of|certiorari|rehearing|en|banc"
    r"|partly|specially|separately|as|to|with|opinion|court|order|stay|application|petition|for|writ|mandamus|review"
    r"|concurring|dissenting|dubitante|[IVX]+)\b)"
)
LINKS = (
    r"(?:with|whom|and|joins?|joined|by|concurs?|concurred|agrees?|as|to|the|of|in|part|except|for|all|but|also|de|van"
    r"|parts|footnotes?|through|only)"
)
BRACKETS = re.compile(r"[ ,.:]{0,3}[(\[]([^()\[\]]{3,500})[)\]]")
OWN_STANCE = re.compile(
    rf"(?i)^{STANCE}.*|^(?:(?:special|partial|dissent|concurrence|and) ?){{1,5}}$|(?<=,) {STANCE}{QUALIFIERS}*$"
)
PHRASE = re.compile(
    rf"\.?[,:]?[ —–-]{{0,3}}(?i:(?P<stance>{STANCE}{QUALIFIERS}{{0,16}})(?<! with)"
    r"|(?P<memorandum>(?:dissents|concurs)\b[^.:]{0,200}(?:following (?:memorandum|opinion)|as follows))"
    rf"|(?P<joined>(?:with whom|joined by|in which)(?:,? (?!{STANCE})(?:(?-i:[A-Z&\d][\w.'’–-]*+)|{LINKS}\b)){{1,70}}))"
)
# Whatever else stands between the first name and the stance, if it is only names and the words that link them.
LOOSE = re.compile(rf"\.?(?:,? (?:[A-Z&\d][\w.'’–-]*+|{LINKS}\b)){{1,70}}, ({STANCE}{QUALIFIERS}{{0,16}})[.:]")
# Word shows these in capitals, however they were typed.
TYPED_FOR_CAPITALS = re.compile(r"(?i)(?:l(?:ord|ady)(?: justice)? [\w'’-]++(?:, | and )?){1,7} ?(?=:|\(with whom)")
CONTENTS = re.compile(r"(?i)(?:table of )?contents\b|index$")
AFTER_TITLE = re.compile(
    r"(?i)[.:)]{0,2}(?:,? (?:delivered|approved|joined|respecting)\b.{0,200}| ?\[\d\]|(?<=\)) .*| table of contents.*)?"
)
SIGNER = re.compile(r" (?:by|BY) |(?<=By the Court), ")
PARAGRAPH_RANGE = re.compile(r"\[\d+\](?: ?(?:to|[–-]) ?\[|$)")
STOP = re.compile(r"(?:\.? ?[)\]])?(?P<stop>\.?(?: ?(?::[ —–-]{0,3}|[—–]|--?)|(?<=\.)))?\*? ?")


class Byline(NamedTuple):
    """A line that may open an opinion. `opinion` is empty if it does not say which kind. `joined` are those who agree.

    A `signed` line could be nothing but the start of an opinion. A `bare` name could also be in a list of the bench, a
    signature or a heading, and a `title` in a table of contents. An `announcement` is a reporter's, above the opinion,
    and so is a `summary` ("OKE, J., delivered the opinion of the Court"), which the opinion's own byline may follow.
    """

    form: Literal["signed", "bare", "title", "summary", "unsigned", "announcement"]
    opinion: str = ""
    authors: tuple[str, ...] = ()
    joined: tuple[str, ...] = ()
    runs_in: bool = False  # the opinion's first words follow on the same line
    ambiguous: bool = False  # an announcement that could also be a sentence about another case


def opinion_opened_by(text: str) -> str | None:
    """The kind of opinion that the paragraph opens: "" for one whose kind is not told, None if it opens none."""
    found = byline(text)
    return None if found is None else found.opinion


def byline(text: str) -> Byline | None:
    if ORDINARY.match(text) and "delivered" not in text and "made the following" not in text:
        return None
    return _byline(text[:LONGEST])


@lru_cache(maxsize=1 << 11)  # the layout and the rules for who speaks ask about the same paragraphs
def _byline(text: str) -> Byline | None:
    text = text.replace(" ,", ",").replace(" :", ":").replace("}.", ").")
    if number := NUMBER.match(text):
        text = text[number.end() :]
    if (typed := TYPED_FOR_CAPITALS.match(text)) and judges_at(text)[1] < len(typed[0].rstrip()):
        text = typed[0].upper() + text[typed.end() :]
    if not (text[:1].isupper() or text[:1] in ("(", "[")):
        return None
    return announcement(text) or _unsigned(text) or _signed(text) or _title(text)


def announcement(text: str) -> Byline | None:
    """Parses a reporter's line such as "The judgment of A and B JJ. was delivered by", with or without a name."""
    if "delivered" not in text and "FOLLOWING" not in text and "made the following" not in text:
        return None
    for pattern in wordings("announcements"):
        if found := pattern.match(text):
            if signer := found.groupdict().get("author"):
                return Byline("announcement", authors=named_in(signer))
            rest = re.sub(r"^[\s:.—–\d\[\]-]+", "", text[found.end() :])
            author = _signed(rest) or _unsigned(rest)
            names, end = judges_at(rest)
            if rest and not author and (not names or rest[end:].lstrip(" .,")[:1].islower()):
                return None
            bench = found["bench"] or ""
            joined = () if bench.lower().endswith("court") else named_in(bench)
            if bench and not joined and not re.fullmatch(r"(?i)(?:the|this) (?:court|majority)", bench):
                return None
            opinion = "majority" if found.groupdict().get("decides") else ""
            author = author or Byline("bare", authors=names, runs_in=bool(rest))
            ambiguous = bool(rest) and not re.search(r"[—–:]|--|\.-", rest[:120])
            return Byline("announcement", author.opinion or opinion, author.authors, joined, author.runs_in, ambiguous)
    return None


def _unsigned(text: str) -> Byline | None:
    if not (found := cue("unsigned", re.IGNORECASE).match(text)):
        return None
    if by := SIGNER.match(text, found.end()):
        signed = _signed(text[by.end() :])
        return signed and signed._replace(form="signed", opinion="majority")
    rest = text[found.end() :]
    if brackets := BRACKETS.match(rest):
        rest = rest[brackets.end() :]
    stop = STOP.match(rest)
    assert stop
    runs_in = stop.end() < len(rest)
    if (runs_in and not (stop["stop"] and _starts_sentence(rest[stop.end()]))) or (
        found[0].lower() == "the court" and stop["stop"] in (None, ".")
    ):
        return None
    return Byline("unsigned", "majority", named_in(brackets[1])[:1] if brackets else (), runs_in=runs_in)


def _signed(text: str) -> Byline | None:
    lead = PER.match(text)
    assert lead
    if text.startswith(("(", "[")) and not lead["per"]:  # a signature or a citation
        return None
    authors, end = judges_at(text, lead.end())
    if not authors:
        return None
    capitals = surname(authors[0])[-3:].upper() in text[lead.end() : end]
    spelt_out = text[:end].endswith(("Judge", "Justice")) and "," in text[:end]
    opinion, joined, after = _asides(text, end)
    if opinion == "majority" and (court := _for_the_court().match(text, end)) and "(" not in court[0]:
        return Byline("summary" if text[end - 1] == "J" else "signed", opinion, authors)
    if not opinion and (loose := LOOSE.fullmatch(text, end)):
        return Byline("signed", kind_of(loose[1]), authors, named_in(text[end:]))
    stop = STOP.match(text, after)
    assert stop
    rest = text[stop.end() :]
    firm = stop["stop"] not in (None, ".") or cue("salutations").match(rest) is not None
    if PARAGRAPH_RANGE.match(rest):
        return None
    if not rest or CONTENTS.match(rest):
        signed = firm or bool(rest) or bool(lead["title"]) or (bool(stop["stop"]) and (spelt_out or bool(opinion)))
        return Byline("signed" if signed else "bare", opinion, authors, joined)
    stopped = bool(stop["stop"]) or text[after - 1] in ".)]" or bool(NUMBER.match(rest))
    if lead["per"] and not (lead["title"] or NUMBER.match(rest)):  # a headnote's summary of the opinion
        return None
    if _starts_sentence(rest[0]) and (firm or (stopped and (capitals or spelt_out or bool(opinion and stop["stop"])))):
        return Byline("signed", opinion, authors, joined, runs_in=True)
    return None


def _starts_sentence(character: str) -> bool:
    return character.isupper() or character.isdigit() or character in "[{¶"


@cache
def _for_the_court() -> re.Pattern[str]:
    return re.compile(rf"(?i)\.?,? (?:after [a-z ,]{{5,60}}, )?(?!majority|unanimous)(?:{pooled('for_the_court')})")


def _asides(text: str, end: int) -> tuple[str, tuple[str, ...], int]:
    """Parses what follows an author's name. Returns the kind of opinion, the judges who join, and where it ends."""
    opinion = ""
    joined: tuple[str, ...] = ()
    while True:
        if brackets := BRACKETS.match(text, end):
            words = brackets[1].strip()
            if own := OWN_STANCE.search(words):
                opinion = kind_of(own[0])
            elif cue("for_the_minority", re.IGNORECASE).search(words):
                opinion = "dissent"
            elif cue("for_the_court", re.IGNORECASE).match(words):
                opinion = "majority"
            elif not cue("asides", re.IGNORECASE).search(words):
                break
            if own or ("dissent" not in words.lower() and not words.lower().startswith(("who ", "agreeing"))):
                joined += named_in(words)
            end = brackets.end()
        elif phrase := PHRASE.match(text, end):
            opinion = kind_of(phrase["stance"] or phrase["memorandum"] or "") or opinion
            joined += named_in(phrase["joined"] or "")
            end = phrase.end()
        elif court := _for_the_court().match(text, end):
            return "majority", joined, court.end()
        else:
            break
    return opinion, joined, end


def _title(text: str) -> Byline | None:
    if not (title := cue("headings", re.IGNORECASE).match(text)):
        return None
    opinion, rest = kind_of(title[0]), text[title.end() :].strip()
    if not rest.strip(".:"):
        return Byline("title", opinion) if opinion or title[0].lower().endswith(" of") else None
    authors, end = judges_at(rest, titled=bool(opinion) and title[0].isupper())
    own, joined, end = _asides(rest, end) if authors else ("", (), 0)
    if authors and AFTER_TITLE.fullmatch(rest[end:]):
        return Byline("signed" if rest[end:] in (":", ")") else "title", opinion or own, authors, joined)
    # However the names after it are written, such a title can be nothing else.
    return (
        Byline("title", opinion, authors)
        if opinion and title[0].endswith(" OF") and rest[:5].isupper() and not rest[-1].isdigit()
        else None
    )


def kind_of(stance: str) -> str:
    """The kind of opinion that words such as "concurring" mean, or "". A dissent in part counts as a dissent."""
    stance = stance.lower()
    if "dissent" in stance or "minority" in stance:
        return "dissent"
    return "concurrence" if "concur" in stance else "majority" if "majority" in stance else ""
