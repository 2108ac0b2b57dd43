"""An operative part in limbs, from the words that open it to its last limb."""

from __future__ import annotations

from collections.abc import Sequence

from rrl_cli.law.outcome.cues import Form, forms
from rrl_cli.law.passage import Passage

LONGEST = 120


def in_fixed_form(speech: Sequence[Passage]) -> tuple[str, Sequence[Passage]] | None:
    """The result and the whole operative part, for a court that ends every judgment in the same form."""
    for at in reversed(range(len(speech))):
        text = speech[at].text
        if "REASONS" in text or "hose grounds" in text or "hese reasons" in text:
            for form in forms():
                if form.opens.search(text.lower()):
                    return _read(form, speech[at : at + LONGEST])
    return None


def _read(form: Form, rest: Sequence[Passage]) -> tuple[str, Sequence[Passage]]:
    end = next((at for at, limb in enumerate(rest) if at and form.closes.match(limb.text.lower())), len(rest))
    text = " ".join(limb.text for limb in rest[:end]).lower()
    won, lost = form.allowed.search(text), form.dismissed.search(text)
    if form.answers.search(text) or not (won or lost):
        return "other", rest[:end]
    return "mixed" if won and lost else "allowed" if won else "dismissed", rest[:end]
