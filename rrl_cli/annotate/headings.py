"""The roles that a structured abstract's authors gave its sentences, by their headings."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

from rrl_cli.core.records import Sentence

# "Background" and "Introduction" are left out, since the aim is often stated under them, and so is "Discussion".
NAMING = {
    "OBJECTIVE": "objective aim purpose goal",
    "METHODS": "method methodology material design setting participant patient subject intervention approach",
    "RESULTS": "result finding",
    "CONCLUSIONS": "conclusion interpretation implication",
}
ROLE_OF = {word: role for role, words in NAMING.items() for word in words.split()}
FILLER = frozenset("and of the study main key principal research author relevance s".split())  # noqa: SIM905
WORD = re.compile("[a-z]+")


def roles_by_heading(sentences: Sequence[Sentence]) -> list[str]:
    """Each sentence's role, or "" where its heading leaves any doubt.

    A heading reaches to the next one. So it counts only if the next role named is its own or the one after, or if it
    concludes.
    """
    sections = list(dict.fromkeys(sentence.section for sentence in sentences))
    named, order, roles = [*map(_role, sections)], list(NAMING), {}
    for place, (section, role) in enumerate(zip(sections, named, strict=True)):
        if role and len(sections) > 1:
            following = next(filter(None, named[place + 1 :]), None)
            near = order[order.index(role) :][:2]
            roles[section] = role if role == order[-1] or following in near else ""
    return [roles.get(sentence.section, "") for sentence in sentences]


@lru_cache(maxsize=1024)
def _role(heading: str) -> str:
    """The one role that all its words name. "Methods and results" has none."""
    words = (word.removesuffix("s") or word for word in WORD.findall(heading.lower()))
    roles = {ROLE_OF.get(word, "") for word in words if word not in FILLER}
    return roles.pop() if len(roles) == 1 else ""
