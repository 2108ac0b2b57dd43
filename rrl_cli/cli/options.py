"""The options of the commands that run, train or calibrate a model."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Literal

import typer

from rrl_cli.core.errors import UsageError
from rrl_cli.core.settings import CalibrationSettings, Context, Device, EngineName, Order, Pretrained, Weighting

CALIBRATION = CalibrationSettings()
CALIBRATING, NETWORK, LEARNING = "Calibration", "Network", "Learning"

MODEL_HELP = "A shipped model (see `rrl models`) or a model folder."
ModelOption = Annotated[str, typer.Option("--model", "-m", metavar="MODEL", help=MODEL_HELP)]
OptionalModel = Annotated[
    str | None,
    typer.Option(
        "--model", "-m", metavar="MODEL", help=f"{MODEL_HELP} Default: judgment or abstract, as fits the input."
    ),
]
DeviceOption = Annotated[Device, typer.Option("--device", help="auto takes a GPU if there is one.")]
EngineOption = Annotated[
    EngineName,
    typer.Option("--engine", help="auto takes onnx on a CPU. int8 and bf16 are cheaper, and change a few labels."),
]
RerankOption = Annotated[
    bool | None, typer.Option("--rerank/--no-rerank", help="Rerank hard sentences. Default: as the model's card says.")
]
TrustOption = Annotated[
    bool, typer.Option("--trust-remote-code", help="Let a backbone run the Python code that comes with it.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Write one JSON value instead of tables.")]

Corpora = Annotated[
    list[Path], typer.Argument(metavar="CORPUS...", show_default=False, help="Labelled corpora: files or folders.")
]
ConfirmedOnly = Annotated[
    bool, typer.Option("--confirmed-only", help="Use only labels that a person confirmed; the rest stay as context.")
]
VectorsOption = Annotated[
    Path | None,
    typer.Option("--vectors", metavar="FOLDER", help="Keep sentence vectors here, so that later runs can reuse them."),
]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace a model that is already there.")]
Seed = Annotated[int, typer.Option("--seed", min=0, max=2**31, help="The same seed gives the same result.")]

EmbedderOption = Annotated[
    str | None,
    typer.Option(
        "--embedder", metavar="ID", help="The label space's embedder. Default: MiniLM.", rich_help_panel=CALIBRATING
    ),
]
WeightingOption = Annotated[
    Weighting, typer.Option("--weighting", help="How confusions weigh in the label space.", rich_help_panel=CALIBRATING)
]
SpaceSteps = Annotated[
    int,
    typer.Option(
        "--space-steps", min=0, help="Most steps of label-space training; 0 skips it.", rich_help_panel=CALIBRATING
    ),
]
TargetAccuracy = Annotated[
    float,
    typer.Option(
        "--target-accuracy",
        min=0.5,
        max=1,
        help="How often unflagged sentences should be right.",
        rich_help_panel=CALIBRATING,
    ),
]
Balance = Annotated[
    float | None,
    typer.Option(
        "--balance",
        min=0,
        max=1,
        help="How far to favour rare labels. Default: as the model does, or 0.",
        rich_help_panel=CALIBRATING,
    ),
]

Backbone = Annotated[
    str | None,
    typer.Option(
        "--backbone", metavar="ID", help="A hub id, ID@REVISION or a folder. Default: MiniLM.", rich_help_panel=NETWORK
    ),
]
ContextOption = Annotated[
    Context | None, typer.Option("--context", help="What a sentence is read with.", rich_help_panel=NETWORK)
]
KOption = Annotated[
    str | None,
    typer.Option(
        "-k", "--k", metavar="K", help="Sentences in a window, or N for all. Default: 6.", rich_help_panel=NETWORK
    ),
]
OrderOption = Annotated[
    Order | None, typer.Option("--order", help="How a window is arranged. Default: document.", rich_help_panel=NETWORK)
]
Rank = Annotated[
    int | None, typer.Option("--rank", min=1, help="LoRA rank. Default: 32 on MiniLM, else 8.", rich_help_panel=NETWORK)
]
Epochs = Annotated[int | None, typer.Option("--epochs", min=1, help="Default: 4.", rich_help_panel=LEARNING)]
LearningRate = Annotated[
    float | None,
    typer.Option("--learning-rate", min=0, help="Of the adapter. Default: by backbone.", rich_help_panel=LEARNING),
]
StepTokens = Annotated[
    int | None,
    typer.Option("--step-tokens", min=1, help="Tokens to learn from a step. Default: 1,024.", rich_help_panel=LEARNING),
]


def pretrained(name: str | None) -> Pretrained | None:
    return None if name is None else named(name)


def named(name: str) -> Pretrained:
    identifier, _, revision = name.partition("@")
    return Pretrained(name) if Path(name).exists() else Pretrained(identifier, revision)


def window_size(k: str | None) -> int | Literal["N"] | None:
    if k is None:
        return None
    if k.upper() == "N":
        return "N"
    if not k.isdecimal():
        raise UsageError(f"-k is {k}; give a number from 0 up, or N.")
    return int(k)
