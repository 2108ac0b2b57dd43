"""`rrl train`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from rrl_cli.cli import options, settings_file
from rrl_cli.cli.console import emit, stderr, warn
from rrl_cli.cli.options import CALIBRATING, CALIBRATION, LEARNING, NETWORK, RUNNING, pretrained
from rrl_cli.cli.scores import tell_calibration
from rrl_cli.cli.stages import stages
from rrl_cli.core.settings import Architecture, CalibrationSettings, Device, Runtime
from rrl_cli.training.defaults import Documents, NetworkChoices, TrainingChoices


def train(
    command: typer.Context,
    corpora: options.Corpora,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FOLDER", help="The model folder to make.")],
    dev: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="CORPUS",
            help="The corpus that picks the best epoch and calibrates. Default: a folder's dev split, or 15% of the "
            "documents.",
        ),
    ] = None,
    test: Annotated[
        list[Path] | None,
        typer.Option(metavar="CORPUS", help="Score the finished model on this. Default: a folder's test split."),
    ] = None,
    base: Annotated[
        str | None,
        typer.Option(
            "--from",
            metavar="MODEL",
            help="Start from this model. Your labels may differ. Default: the shipped one for your documents, light "
            "on a CPU and large on a GPU.",
        ),
    ] = None,
    kind: Annotated[
        Documents | None, typer.Option(help="What the model's documents are. Default: told from the corpus.")
    ] = None,
    renames: options.MapOption = None,
    confirmed_only: options.ConfirmedOnly = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Print the files, labels, splits and expected time, and stop.")
    ] = False,
    overwrite: options.Overwrite = False,
    device: options.DeviceOption = Device.auto,
    backbone: options.Backbone = None,
    word_vectors: options.WordVectors = None,
    layers: Annotated[
        int | None,
        typer.Option(
            min=1, help="Keep only this many of a transformer's layers. Default: all.", rich_help_panel=NETWORK
        ),
    ] = None,
    int8: Annotated[
        bool | None,
        typer.Option(
            "--int8/--no-int8",
            help="Calibrate the model in int8, and make that its default on a CPU. Default: as the --from model.",
            rich_help_panel=NETWORK,
        ),
    ] = None,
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
    hold: Annotated[
        float | None,
        typer.Option(
            min=0,
            max=1,
            help="Move the trained model this share of the way back to its start. Default: 0.6 for a few corrections, "
            "else 0.",
            rich_help_panel=LEARNING,
        ),
    ] = None,
    head_only: Annotated[
        bool,
        typer.Option(
            "--head-only",
            help="With --from: train only the head, which is much faster on a CPU.",
            rich_help_panel=LEARNING,
        ),
    ] = False,
    new_head: Annotated[
        bool,
        typer.Option(
            "--new-head",
            help="With --head-only: start a fresh head, which reads all of rrl's features.",
            rich_help_panel=LEARNING,
        ),
    ] = False,
    teacher: Annotated[
        str | None,
        typer.Option(
            metavar="MODEL", help="Also learn to imitate this model, which is usually larger.", rich_help_panel=LEARNING
        ),
    ] = None,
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
            help="The share of documents that are cut to an excerpt in each epoch. Default: 0.2, or 0.1 for light.",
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
    calibrate_on: Annotated[
        list[Path] | None,
        typer.Option(metavar="CORPUS", help="Calibrate on this instead of on --dev.", rich_help_panel=CALIBRATING),
    ] = None,
    unlike: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="CORPUS",
            help="Text of another kind. The model will warn when it is given such text.",
            rich_help_panel=CALIBRATING,
        ),
    ] = None,
    settings: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            callback=settings_file.set_defaults,
            is_eager=True,
            help="Read the corpora, the options and the model card's text from this TOML file.",
            rich_help_panel=RUNNING,
        ),
    ] = None,
    seed: options.Seed = 0,
    vectors: options.VectorsOption = None,
    trust_remote_code: options.TrustOption = False,
) -> None:
    """Train a model on labelled corpora, and calibrate it. The same command resumes an interrupted run."""
    from rrl_cli.cli.corpora import CorpusReader
    from rrl_cli.cli.plan import outline
    from rrl_cli.corpus.renaming import LabelMap
    from rrl_cli.model.names import check_output, open_model
    from rrl_cli.training import train as workflow
    from rrl_cli.training.plan import Training, plan

    shape = architecture, context, options.window_size(k), order, rank, row_tokens, qlora or None
    steps = epochs, learning_rate, step_tokens, batch_size
    if output.exists():
        check_output(output, overwrite)
    with stages(resumable=True) as reporter:
        reader = CorpusReader(confirmed_only, reporter)
        job = Training(
            reader.for_training(corpora, needs_labels=teacher is None),
            reader.read(dev, "dev") or reader.beside(corpora, "dev"),
            NetworkChoices(pretrained(backbone), *shape, pretrained(word_vectors), layers, int8),
            TrainingChoices(*steps, crop, seed, recut, head_only, new_head, hold),
            CalibrationSettings(pretrained(embedder), weighting, space_steps, target_accuracy, seed, balance),
            Runtime(device, trust_remote_code, vectors=vectors),
            None if base is None else open_model(base),
            None if teacher is None else open_model(teacher),
            CorpusReader(False, reporter).read(unlike, "train", needs_labels=False),
            settings_file.card_text(command, settings),
            reader.read(calibrate_on, "dev"),
            reader.read(test, "test") or reader.beside(corpora, "test"),
            kind,
            LabelMap.parse(renames or ()),
        )
        planned = plan(job)
        if not dry_run:
            stderr.print(Text.from_ansi(outline(planned)))
            made = workflow.train(planned, output, overwrite, reporter)
    if not dry_run:
        tell_calibration(made, output)
        return
    emit(outline(planned))
    for warning in planned.warnings:
        warn(warning)
