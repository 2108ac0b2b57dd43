"""What an experiment found, and its three files: JSON, Markdown and a plot."""

from __future__ import annotations

import io
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rrl_cli.core.errors import warn
from rrl_cli.core.markdown import escape
from rrl_cli.pipeline.outputs import to_file

if TYPE_CHECKING:
    from matplotlib.axes import Axes

INTERVALS = "Scores are percentages. Ranges are 95% intervals from a bootstrap over documents."
NO_PLOT = "No plot was drawn, since that needs matplotlib: pip install 'rrl-cli[plots]', and run this again."


@dataclass(frozen=True, slots=True)
class Findings:
    """An experiment's results. `sections` are Markdown."""

    name: str
    title: str
    data: dict[str, Any]
    sections: Sequence[str]
    plot: Callable[[Axes], None]

    @property
    def plotted(self) -> bool:
        return find_spec("matplotlib") is not None

    @property
    def markdown(self) -> str:
        picture = [f"![]({self.name}.png)"] if self.plotted else []
        return "\n\n".join([f"# {escape(self.title)}", *self.sections, INTERVALS, *picture]) + "\n"

    def write(self, folder: Path) -> None:
        figures = json.dumps(self.data, indent=1, allow_nan=False) + "\n"
        for suffix, text in (("json", figures), ("md", self.markdown)):
            with to_file(folder / f"{self.name}.{suffix}") as output:
                output.stream.write(text.encode())
        if self.plotted:
            self._draw(folder)
        else:
            warn(NO_PLOT)

    def _draw(self, folder: Path) -> None:
        from matplotlib import rc_context
        from matplotlib.figure import Figure

        picture = io.BytesIO()
        with rc_context({"text.parse_math": False}):
            axes = Figure(figsize=(8, 4.5), layout="constrained").subplots()
            axes.set_title(self.title, fontsize="medium", wrap=True)
            self.plot(axes)
            axes.get_figure(root=True).savefig(picture, format="png", dpi=110)  # type: ignore[union-attr]
        with to_file(folder / f"{self.name}.png") as output:
            output.stream.write(picture.getvalue())


def plot_scores(axes: Axes, rows: Sequence[dict[str, Any]], what: str) -> None:
    """A point and its interval for each row's `weighted_f1`."""
    for place, row in enumerate(rows):
        axes.plot([100 * bound for bound in row["intervals"]["weighted_f1"]], [place, place], color="tab:gray")
        axes.plot(100 * row["weighted_f1"], place, "o", color="tab:blue")
    axes.set_yticks(range(len(rows)), [row["name"] for row in rows])
    axes.set_xlabel(what)
    axes.invert_yaxis()
    axes.grid(axis="x", alpha=0.3)
