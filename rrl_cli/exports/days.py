"""The dates in a table that Excel has saved, which writes them in its user's local form."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime

ORDERS = "%d %m", "%m %d"
NAMED_MONTHS = "%d %b", "%d %B", "%b %d", "%B %d"
ISO = re.compile(r"(\d{4}(?:-\d\d){0,2})(?:[ T]00:00(?::00)?)?")
BETWEEN = re.compile(r"[/.,\s-]+")


def orders_in(cells: Iterable[str]) -> Sequence[str]:
    """The order of day and month, if some date such as 31/05/2024 shows it and none shows the other. Else both."""
    fits = ([order for order in ORDERS if any(_days(cell, [order], "Yy"))] for cell in cells)
    shown = {own[0] for own in fits if len(own) == 1}
    return [*shown] if len(shown) == 1 else ORDERS


def day_meant(cell: str, found: str, orders: Sequence[str]) -> str:
    """The cell as an ISO date, or "" if that is not sure. It is the date that was `found` if it can be."""
    if iso := ISO.fullmatch(cell):
        with suppress(ValueError):
            date.fromisoformat(f"{iso[1]}-01-01"[:10])
            return iso[1]
    forms = [*orders, *NAMED_MONTHS]
    if any(day[2:] == found[2:] for day in _days(cell, forms, "y")):
        return found
    days = set(_days(cell, forms, "Y"))
    return found if found in days else days.pop() if len(days) == 1 else ""


def _days(cell: str, forms: Sequence[str], years: str) -> Iterator[str]:
    for form in (f"{form} %{year}" for form in forms for year in years):
        with suppress(ValueError):
            yield datetime.strptime(BETWEEN.sub(" ", cell), form).date().isoformat()
