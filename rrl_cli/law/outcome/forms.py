"""The result at a court that ends every judgment in one form of words, such as Strasbourg and Luxembourg."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from rrl_cli.law.courts import styles
from rrl_cli.law.outcome.cues import either
from rrl_cli.law.sentences import AnySentence

MOST_LIMBS = 150
MOST_TRIES = 20
FIRST_PERSON = re.compile(r"\b(?:I|[Ww]e) (?:would|allow|dismiss|agree|consider|think|have|am|are)\b")


class Form(NamedTuple):
    """A court's `[outcome.form]`, compiled.

    `opens` and `closes` match the edges of the operative part, and `shows` confirms that it is this court's. The other
    patterns give the result.
    """

    opens: re.Pattern[str]
    shows: re.Pattern[str]
    closes: re.Pattern[str]
    answers: re.Pattern[str]
    allowed: re.Pattern[str]
    dismissed: re.Pattern[str]


@cache
def _forms() -> list[Form]:
    tables = [court["form"] for court in styles("outcome").values() if "form" in court]
    return [Form(*(re.compile(either(table.get(key, ()))) for key in Form._fields)) for table in tables]


def in_fixed_form(court: Sequence[AnySentence]) -> tuple[str, Sequence[AnySentence]] | None:
    """The result and the sentences of the operative part, if the judgment has one in a known form."""
    cued = {at for cue in _cues() for at, sentence in enumerate(court) if cue in sentence.text}
    for at in sorted(cued, reverse=True)[:MOST_TRIES]:
        if court[at].voice == "quotation" or court[at].text.startswith(tuple("“‘\"'")):
            continue
        for form in _forms():
            if form.opens.search(court[at].text.lower()) and (found := _read(form, court[at : at + MOST_LIMBS])):
                return found
    return None


@cache
def _cues() -> list[str]:
    """Strings that the opening of an operative part must contain. They filter sentences before any pattern runs."""
    return [cue for court in styles("outcome").values() for cue in court.get("form", {}).get("cues", ())]


def _read(form: Form, rest: Sequence[AnySentence]) -> tuple[str, Sequence[AnySentence]] | None:
    """The result and sentences of the operative part that starts `rest`, or None if it is quoted or another court's."""
    texts = [sentence.text.lower() for sentence in rest]
    end = next((at for at, text in enumerate(texts) if at and form.closes.match(text)), len(rest))
    if not any(map(form.shows.search, texts)) or any(FIRST_PERSON.search(limb.text) for limb in rest[:end]):
        return None
    text = " ".join(texts[:end])
    won, lost = form.allowed.search(text), form.dismissed.search(text)
    if form.answers.search(text) or not (won or lost):
        return "other", rest[:end]
    return "mixed" if won and lost else "allowed" if won else "dismissed", rest[:end]
