"""Formatting of percentages, intervals and differences."""

from __future__ import annotations

from collections.abc import Sequence


def percent(fraction: float | None) -> str:
    return "–" if fraction is None else f"{100 * fraction:.1f}"


def interval(bounds: Sequence[float]) -> str:
    return f"{percent(bounds[0])} to {percent(bounds[1])}"


def gain(difference: float, bounds: Sequence[float]) -> str:
    return f"{100 * difference:+.1f} ({100 * bounds[0]:+.1f} to {100 * bounds[1]:+.1f})"


def with_interval(fraction: float, bounds: Sequence[float] | None) -> str:
    return f"{percent(fraction)} ({interval(bounds)})" if bounds else percent(fraction)
