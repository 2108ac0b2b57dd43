"""What the class and the id of an element say about whether it belongs to the site."""

from __future__ import annotations

import re
from enum import IntEnum
from functools import lru_cache

from rrl_cli.readers.layout.cues import words

WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
SURE = re.compile(
    r"(?i)(?:^|[\s_-])(?:nav|navbar|breadcrumbs?|sidebar|toolbar|footer|masthead|dropdown|sr-only|docoptions|doc_cite"
    r"|hidden_text|no-?print|cit(?:ed|ing)[_-]?(?:by|documents|content)|documentMeta|metas-container)(?:$|[\s_-])"
)
# A site uses these, and so may the heading of a section.
SHARED = words(
    """
    navigation menu cookie cookies consent banner skip share social ad ads advert adverts advertisement advertising
    promo premium newsletter subscribe modal disclaimer related covers
    """
)
LAYOUT = words(
    """
    bar block bottom box btn button buttons container content dialog form global header icon icons inner item items js
    left link links list main mobile nav outer overlay page panel popup posts primary right secondary site slot sub text
    this to tools top unit widget wrap wrapper
    """
)


class SiteName(IntEnum):
    NEITHER = 0
    IN_PART = 1  # "social-security"
    WHOLLY = 2  # "consent"
    SURELY = 3  # "cookie-consent", "sidebar"


def words_of(text: str) -> list[str]:
    return [word.lower() for word in WORD.findall(text)]


@lru_cache(maxsize=1024)
def naming(names: str) -> SiteName:
    return SiteName.SURELY if SURE.search(names) else max(map(_naming, names.split()), default=SiteName.NEITHER)


def _naming(name: str) -> SiteName:
    parts = set(words_of(name))
    if parts.isdisjoint(SHARED):
        return SiteName.NEITHER
    if not parts <= SHARED | LAYOUT:  # a word processor's styles, such as "CoverBanner", have no separators
        return SiteName.IN_PART if "-" in name or "_" in name else SiteName.NEITHER
    return SiteName.WHOLLY if len(parts) == 1 else SiteName.SURELY
