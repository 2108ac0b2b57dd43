"""The options of the commands that run, train or calibrate a model."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Literal

import typer

from rrl_cli.core.errors import UsageError
from rrl_cli.core.settings import LIGHT, CalibrationSettings, Context, Device, EngineName, Order, Pretrained, Weighting

CALIBRATION = CalibrationSettings()
CALIBRATING, NETWORK, LEARNING, RUNNING = "Calibration", "Network", "Learning", "Running"

MODEL_HELP = "A shipped model (see `rrl models`) or a model folder."
ModelOption = Annotated[str, typer.Option("--model", "-m", metavar="MODEL", help=MODEL_HELP)]
OptionalModel = Annotated[
    str | None,
    typer.Option(
        "--model", "-m", metavar="MODEL", help=f"{MODEL_HELP} Default: abstract for abstracts, else judgment."
    ),
]
Fast = Annotated[
    bool,
    typer.Option("--fast", help="Use judgment-fast and abstract-fast, which are far quicker and download nothing."),
]
DeviceOption = Annotated[
    Device,
    typer.Option("--device", help="Where the model runs. auto uses any GPU, but not for a light model's labels."),
]
EngineOption = Annotated[
    EngineName,
    typer.Option(
        "--engine",
        help="What runs the model. On a CPU, auto is onnx, or int8 for a model that was calibrated in it.",
    ),
]
RerankOption = Annotated[
    bool | None,
    typer.Option(
        "--rerank/--no-rerank",
        help="Check hard sentences against the model's label space. Default: on if calibration found that it helps.",
    ),
]
TrustOption = Annotated[
    bool,
    typer.Option(
        "--trust-remote-code", help="Let a backbone run the Python code that comes with it.", rich_help_panel=RUNNING
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Write one JSON value instead of tables.")]

Corpora = Annotated[
    list[Path], typer.Argument(metavar="CORPUS...", show_default=False, help="Labelled corpora: files or folders.")
]
ConfirmedOnly = Annotated[
    bool,
    typer.Option(
        "--confirmed-only", help="Use only labels that a person confirmed. Other sentences are read as context."
    ),
]
MapOption = Annotated[
    list[str] | None,
    typer.Option(
        "--map", metavar="OLD=NEW", help="Rename a corpus's label. A,B=NEW merges two, and OLD= drops one. Repeatable."
    ),
]
VectorsOption = Annotated[
    Path | None,
    typer.Option(
        "--vectors",
        metavar="FOLDER",
        help="Keep sentence vectors here, so that later runs can reuse them.",
        rich_help_panel=RUNNING,
    ),
]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace a model that is already there.")]
Seed = Annotated[
    int,
    typer.Option(
        "--seed",
        min=0,
        max=2**31,
        help="Seed for random choices. On one CPU, the same seed gives the same result.",
        rich_help_panel=RUNNING,
    ),
]

EmbedderOption = Annotated[
    str | None,
    typer.Option(
        "--embedder",
        metavar="ID",
        help="What to build the label space on: light, a light model, or a sentence embedder. "
        "Default: the model's own, or light.",
        rich_help_panel=CALIBRATING,
    ),
]
WeightingOption = Annotated[
    Weighting,
    typer.Option(
        "--weighting",
        help="How much the label space's training weighs labels that the classifier confuses.",
        rich_help_panel=CALIBRATING,
    ),
]
SpaceSteps = Annotated[
    int | None,
    typer.Option(
        "--space-steps",
        min=0,
        help="Train the label space for at most this many steps; 0 skips it. "
        "`rrl train` makes one only with this, with --embedder, or if the --from model reranks.",
        rich_help_panel=CALIBRATING,
    ),
]
TargetAccuracy = Annotated[
    float,
    typer.Option(
        "--target-accuracy",
        min=0.5,
        max=1,
        help="Flag enough sentences for review that this share of the rest is right.",
        rich_help_panel=CALIBRATING,
    ),
]
Balance = Annotated[
    float | None,
    typer.Option(
        "--balance",
        min=0,
        max=1,
        help="How strongly to favour rare labels in near-ties. Default: the model's own setting, or 0.",
        rich_help_panel=CALIBRATING,
    ),
]

Backbone = Annotated[
    str | None,
    typer.Option(
        "--backbone",
        metavar="ID",
        help="The encoder: light, which a CPU trains in minutes, or a Hugging Face id, ID@REVISION or folder. "
        "Default: MiniLM, where another option asks for a new network.",
        rich_help_panel=NETWORK,
    ),
]
WordVectors = Annotated[
    str | None,
    typer.Option(
        "--word-vectors",
        metavar="ID",
        help="The pretrained model whose word vectors a light encoder starts from. Default: MiniLM.",
        rich_help_panel=NETWORK,
    ),
]
ContextOption = Annotated[
    Context | None,
    typer.Option(
        "--context", help="Which other sentences the model reads with each sentence.", rich_help_panel=NETWORK
    ),
]
KOption = Annotated[
    str | None,
    typer.Option(
        "-k",
        "--k",
        metavar="K",
        help="How many context sentences a window holds, or the letter N for all. Default: 6.",
        rich_help_panel=NETWORK,
    ),
]
OrderOption = Annotated[
    Order | None,
    typer.Option("--order", help="The order of the sentences in a window. Default: document.", rich_help_panel=NETWORK),
]
Rank = Annotated[
    int | None,
    typer.Option(
        "--rank", min=1, help="The rank of the LoRA adapter. Default: 32 on MiniLM, else 8.", rich_help_panel=NETWORK
    ),
]
Epochs = Annotated[
    int | None,
    typer.Option(
        "--epochs",
        min=1,
        help="Passes over the training corpus. Default: 4. A light model takes 8 if it is new or gets new labels, "
        "and 6 for a few corrections.",
        rich_help_panel=LEARNING,
    ),
]
LearningRate = Annotated[
    float | None,
    typer.Option(
        "--learning-rate",
        min=0,
        help="The encoder's learning rate. Default: 1e-3 on MiniLM, 5e-4 on other transformers, 3e-4 with --from; "
        "for light, 2e-3, or 7e-4 where its start has your labels.",
        rich_help_panel=LEARNING,
    ),
]
StepTokens = Annotated[
    int | None,
    typer.Option(
        "--step-tokens",
        min=1,
        help="How many tokens each training step takes. Default: 1,024, or 6,000 for light.",
        rich_help_panel=LEARNING,
    ),
]


def pretrained(name: str | None) -> Pretrained | None:
    return None if name is None else named(name)


def named(name: str) -> Pretrained:
    identifier, _, revision = name.partition("@")
    return Pretrained(name) if name != LIGHT.id and Path(name).exists() else Pretrained(identifier, revision)


def window_size(k: str | None) -> int | Literal["N"] | None:
    if k is None:
        return None
    if k.upper() == "N":
        return "N"
    if not k.isdecimal():
        raise UsageError(f"-k is {k}; give a number from 0 up, or N.")
    return int(k)
