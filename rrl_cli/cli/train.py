"""`rrl train`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from rrl_cli.cli import options, settings_file
from rrl_cli.cli.options import CALIBRATION, LEARNING, NETWORK, pretrained
from rrl_cli.cli.scores import tell_calibration
from rrl_cli.cli.stages import stages
from rrl_cli.core.settings import Architecture, CalibrationSettings, Device, Runtime
from rrl_cli.training.defaults import NetworkChoices, TrainingChoices


def train(
    command: typer.Context,
    corpora: options.Corpora,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FOLDER", help="The model folder to make.")],
    dev: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="CORPUS", help="The corpus that picks the best epoch and calibrates. Default: 15% of the documents."
        ),
    ] = None,
    base: Annotated[
        str | None,
        typer.Option("--from", metavar="MODEL", help="Start from this model's weights. Your labels may differ."),
    ] = None,
    head_only: Annotated[
        bool, typer.Option("--head-only", help="With --from: train only the head, which is much faster on a CPU.")
    ] = False,
    vectors: options.VectorsOption = None,
    calibrate_on: Annotated[
        list[Path] | None, typer.Option(metavar="CORPUS", help="Calibrate on this instead of on --dev.")
    ] = None,
    test: Annotated[
        list[Path] | None, typer.Option(metavar="CORPUS", help="Score the finished model on this, for its card.")
    ] = None,
    teacher: Annotated[
        str | None, typer.Option(metavar="MODEL", help="Also learn to imitate this model, which is usually larger.")
    ] = None,
    unlike: Annotated[
        list[Path] | None,
        typer.Option(metavar="CORPUS", help="Text of another kind. The model will warn when it is given such text."),
    ] = None,
    settings: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            callback=settings_file.set_defaults,
            is_eager=True,
            help="Read the corpora, the options and the model card's text from this TOML file.",
        ),
    ] = None,
    confirmed_only: options.ConfirmedOnly = False,
    overwrite: options.Overwrite = False,
    seed: options.Seed = 0,
    device: options.DeviceOption = Device.auto,
    trust_remote_code: options.TrustOption = False,
    backbone: options.Backbone = None,
    architecture: Annotated[
        Architecture | None,
        typer.Option(
            help="How the network reads its context. Default: packed for whole documents, encoder for windows.",
            rich_help_panel=NETWORK,
        ),
    ] = None,
    context: options.ContextOption = None,
    k: options.KOption = None,
    order: options.OrderOption = None,
    rank: options.Rank = None,
    row_tokens: Annotated[
        int | None,
        typer.Option(min=16, help="Tokens that the backbone reads at once. Default: 512.", rich_help_panel=NETWORK),
    ] = None,
    qlora: Annotated[
        bool,
        typer.Option(
            "--qlora",
            help="Load the backbone in four bits, and use the RiSE paper's settings. Needs the qlora extra.",
            rich_help_panel=NETWORK,
        ),
    ] = False,
    epochs: options.Epochs = None,
    learning_rate: options.LearningRate = None,
    step_tokens: options.StepTokens = None,
    batch_size: Annotated[
        int | None, typer.Option(min=1, help="Sentences in a step, instead of --step-tokens.", rich_help_panel=LEARNING)
    ] = None,
    crop: Annotated[
        float | None,
        typer.Option(
            min=0,
            max=1,
            help="The share of documents that are cut to an excerpt in each epoch. Default: 0.2.",
            rich_help_panel=LEARNING,
        ),
    ] = None,
    recut: Annotated[
        float | None,
        typer.Option(
            min=0,
            max=1,
            help="The share of documents in which some sentences are split or joined. Default: 0.",
            rich_help_panel=LEARNING,
        ),
    ] = None,
    embedder: options.EmbedderOption = None,
    weighting: options.WeightingOption = CALIBRATION.weighting,
    space_steps: options.SpaceSteps = CALIBRATION.space_steps,
    target_accuracy: options.TargetAccuracy = CALIBRATION.target_accuracy,
    balance: options.Balance = None,
) -> None:
    """Train a model on labelled corpora, and calibrate it. The same command resumes an interrupted run."""
    from rrl_cli.corpus.named import Corpus
    from rrl_cli.model.names import open_model
    from rrl_cli.training import train as workflow
    from rrl_cli.training.classifier import Training

    size = options.window_size(k)
    with stages(resumable=True) as reporter:
        job = Training(
            [Corpus.read(path, confirmed_only, needs_labels=teacher is None) for path in corpora],
            [Corpus.read(path, confirmed_only) for path in dev or ()],
            NetworkChoices(pretrained(backbone), architecture, context, size, order, rank, row_tokens, qlora or None),
            TrainingChoices(epochs, learning_rate, step_tokens, batch_size, crop, seed, recut, head_only),
            CalibrationSettings(pretrained(embedder), weighting, space_steps, target_accuracy, seed, balance),
            Runtime(device, trust_remote_code, vectors=vectors),
            None if base is None else open_model(base),
            None if teacher is None else open_model(teacher),
            [Corpus.read(path, needs_labels=False) for path in unlike or ()],
            settings_file.card_text(command, settings),
            [Corpus.read(path, confirmed_only) for path in calibrate_on or ()],
            [Corpus.read(path, confirmed_only) for path in test or ()],
        )
        made = workflow.train(job, output, overwrite, reporter)
    tell_calibration(made, output)
