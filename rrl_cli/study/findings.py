"""What an experiment found, and its three files: JSON, Markdown and a plot."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rrl_cli.core.atomic import atomic_file, write_text
from rrl_cli.core.markdown import escape

if TYPE_CHECKING:
    from matplotlib.axes import Axes

INTERVALS = "Scores are percentages. Ranges are 95% intervals from a bootstrap over documents."


@dataclass(frozen=True, slots=True)
class Findings:
    """`sections` are Markdown."""

    name: str
    title: str
    data: dict[str, Any]
    sections: Sequence[str]
    plot: Callable[[Axes], None]

    @property
    def markdown(self) -> str:
        return "\n\n".join([f"# {escape(self.title)}", *self.sections, INTERVALS, f"![]({self.name}.png)"]) + "\n"

    def write(self, folder: Path) -> None:
        from matplotlib import rc_context
        from matplotlib.figure import Figure

        write_text(folder / f"{self.name}.json", json.dumps(self.data, indent=1, allow_nan=False) + "\n")
        write_text(folder / f"{self.name}.md", self.markdown)
        with rc_context({"text.parse_math": False}), atomic_file(folder / f"{self.name}.png") as stream:
            axes = Figure(figsize=(8, 4.5), layout="constrained").subplots()
            axes.set_title(self.title, fontsize="medium", wrap=True)
            self.plot(axes)
            axes.get_figure(root=True).savefig(stream, format="png", dpi=110)  # type: ignore[union-attr]


def plot_scores(axes: Axes, rows: Sequence[dict[str, Any]], what: str) -> None:
    """A point and its interval for each row's `weighted_f1`."""
    for place, row in enumerate(rows):
        axes.plot([100 * bound for bound in row["intervals"]["weighted_f1"]], [place, place], color="tab:gray")
        axes.plot(100 * row["weighted_f1"], place, "o", color="tab:blue")
    axes.set_yticks(range(len(rows)), [row["name"] for row in rows])
    axes.set_xlabel(what)
    axes.invert_yaxis()
    axes.grid(axis="x", alpha=0.3)
