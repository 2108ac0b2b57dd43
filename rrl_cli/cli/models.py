"""`rrl models`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rrl_cli.cli import options
from rrl_cli.cli.console import emit
from rrl_cli.core.escaping import to_json

if TYPE_CHECKING:
    from rrl_cli.model.contents import Model


def models(
    name: Annotated[str | None, typer.Argument(metavar="[MODEL]", help=options.MODEL_HELP)] = None,
    as_json: options.JsonOption = False,
) -> None:
    """List the shipped models, or describe one model."""
    from rrl_cli.cli.tables import table
    from rrl_cli.model.names import NAMES, open_model

    if name is not None:
        model = open_model(name)
        emit(to_json(_record(name, model)) + "\n" if as_json else "\n".join(_description(model)))
        return
    shipped = {name: open_model(name) for name in NAMES}
    if as_json:
        emit(to_json([_record(name, model) for name, model in shipped.items()]) + "\n")
    else:
        rows = (
            (name, m.tag, m.description.network.encoder, str(len(m.description.labels))) for name, m in shipped.items()
        )
        emit(table("", ("Name", "Model", "Backbone", "Labels"), rows, words=3))


def _record(name: str, model: Model) -> dict[str, Any]:
    return {"name": name, "model": model.tag, **asdict(model.description), "calibration": asdict(model.calibration)}


def _description(model: Model) -> Iterator[str]:
    from rrl_cli.cli.tables import table
    from rrl_cli.model import card

    yield table(model.tag, ("", ""), card.facts(model), words=2)
    yield table("Labels", ("", ""), ((label.code, label.description) for label in model.description.labels), words=2)
    yield table("Corpora", card.CORPUS_COLUMNS, card.corpus_rows(model), words=len(card.CORPUS_COLUMNS))
    yield table("Scores", card.SCORE_COLUMNS, card.score_rows(model), words=2)
    yield table("What it is not for", ("",), ((line,) for line in card.limits(model)))
