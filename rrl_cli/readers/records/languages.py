"""Finds the translation that some databases run on after an English abstract, or put before it."""

from __future__ import annotations

import re
from itertools import groupby

from rrl_cli.core.records import Span

ENGLISH = frozenset(
    """
    the of and to with were that this these for from by are is be been has have had not we our which their it its or
    than between among after more
    """.split()  # noqa: SIM905
)
# The commonest words of Spanish, Portuguese, French, Italian, German, Dutch, the Nordic languages, Polish, Czech,
# Croatian, Hungarian, Turkish and Indonesian, without those that English abstracts also use.
OTHER = frozenset(
    """
    de la el los las del en y que con por para una un se es fue fueron su sus más como entre este esta estos sobre
    da das dos em na nas nos não foi foram uma um com ao os são pelo pela
    le les des du et une est sont dans pour avec sur qui au aux ont été cette ces nous chez pas ce
    il di della delle dei degli che sono nel nella alla gli è stato stati
    der die und mit von zu den dem ist sind wurde wurden eine einer ein für auf bei nicht im sich werden wir
    het een van zijn voor werd niet ook och att som är av på för og af til er med
    w z się że jest oraz nie przez pro jsou je u su za od az és hogy egy ve bir bu ile için olarak
    yang dan dengan untuk ini pada dari
    """.split()  # noqa: SIM905
)
OTHER_SCRIPT = re.compile(r"[\u0400-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]|(?<=[\u0386-\u03ce])[\u03ac-\u03ce]")
WORD = re.compile(r"[^\W\d_]+")
SENTENCE = re.compile(r".+?(?:[.?!][)\]]?\s+(?=[^a-z])|[。！？]\s*|\n\s*\n|\n(?=[^a-z])|\Z)", re.DOTALL)
FEWEST = 3
LONGEST = 50_000  # more than any abstract in two languages


def is_foreign(text: str) -> bool:
    english, other = _counts(text := text[:LONGEST])
    is_varied = len(OTHER.intersection(_words(text))) >= FEWEST or _has_other_script(text)  # unlike a list of names
    return is_varied and other >= FEWEST and other > 2 * english


def find_translations(text: str, start: int, end: int) -> list[Span]:
    """Runs of sentences in another language, if there is English too. A quotation or a lone sentence is none."""
    body = text[start:end]
    if len(body) > LONGEST or (len(OTHER.intersection(body.split())) < FEWEST and not _has_other_script(body)):
        return []
    sentences = [(match.span(), _leaning(match[0])) for match in SENTENCE.finditer(text, start, end)]
    telling = [(index, leaning) for index, (_, leaning) in enumerate(sentences) if leaning]
    runs = [(leaning, [index for index, _ in run]) for leaning, run in groupby(telling, lambda pair: pair[1])]
    spans = []
    for place, (leaning, run) in enumerate(runs if len(runs) > 1 else []):
        first, last = 0 if place == 0 else run[0], len(sentences) - 1 if place == len(runs) - 1 else run[-1]
        span = sentences[first][0][0], sentences[last][0][1]
        piece = text[span[0] : span[1]]
        is_apart = text[span[0] - 1 : span[0]] in ("", "\n") and (span[1] == end or piece.endswith("\n"))
        is_edge = place in (0, len(runs) - 1)
        if (
            leaning < 0
            and is_foreign(piece)
            and (is_apart or len(run) > (1 if is_edge else FEWEST))
            and not _is_quoted(text, span)
        ):
            spans.append(span)
    return spans


def _has_other_script(text: str) -> bool:
    return not text.isascii() and bool(OTHER_SCRIPT.search(text))


def _words(text: str) -> list[str]:
    return [word.lower() for word in WORD.findall(text.replace("et al", "")) if not word.isupper()]


def _counts(text: str) -> tuple[int, int]:
    words = _words(text)
    script = 0 if text.isascii() else len(OTHER_SCRIPT.findall(text)) // 4
    return sum(map(ENGLISH.__contains__, words)), sum(map(OTHER.__contains__, words)) + script


def _leaning(sentence: str) -> int:
    """1 for English, -1 for another language, and 0 where the words do not tell."""
    english, other = _counts(sentence)
    return (
        -1 if other > 2 * english else 1 if english or (len(sentence.split()) > 1 and _looks_english(sentence)) else 0
    )


def _looks_english(sentence: str) -> bool:
    return sentence.isascii() and bool(re.search(r"[a-z](?:ed|ly|ing)\b|\b(?:was|fell|rose|grew)\b", sentence))


def _is_quoted(text: str, span: Span) -> bool:
    before = text[: span[0]]
    return text[span[0]] in '"“«' or before.count("“") > before.count("”") or before.rstrip().endswith(":")
