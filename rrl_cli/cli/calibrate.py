"""`rrl calibrate`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from rrl_cli.cli import options
from rrl_cli.cli.options import CALIBRATION, pretrained
from rrl_cli.cli.scores import tell_calibration
from rrl_cli.cli.stages import stages
from rrl_cli.core.errors import UsageError
from rrl_cli.core.settings import CalibrationSettings, Device, EngineName, Runtime


def calibrate(
    corpora: options.Corpora,
    model: options.OptionalModel = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FOLDER",
            help="The model folder to write. Default: change the -m folder in place, if it is your own.",
        ),
    ] = None,
    train: Annotated[
        list[Path] | None,
        typer.Option(metavar="CORPUS", help="Also train the label space on this corpus."),
    ] = None,
    renames: options.MapOption = None,
    confirmed_only: options.ConfirmedOnly = False,
    overwrite: options.Overwrite = False,
    seed: options.Seed = 0,
    device: options.DeviceOption = Device.auto,
    engine: options.EngineOption = EngineName.auto,
    trust_remote_code: options.TrustOption = False,
    embedder: options.EmbedderOption = None,
    weighting: options.WeightingOption = CALIBRATION.weighting,
    space_steps: options.SpaceSteps = CALIBRATION.space_steps,
    target_accuracy: options.TargetAccuracy = CALIBRATION.target_accuracy,
    balance: options.Balance = None,
    vectors: options.VectorsOption = None,
) -> None:
    """Fit a model's confidence and review flag to your corpus, without training the classifier."""
    from rrl_cli.cli.corpora import CorpusReader
    from rrl_cli.corpus.renaming import LabelMap
    from rrl_cli.training import calibrate as workflow
    from rrl_cli.training.label_space import Calibrating

    if (folder := output or model) is None:
        raise UsageError("A shipped model is never changed in place. Write a copy with -o, or name your own with -m.")
    with stages() as reporter:
        reader = CorpusReader(confirmed_only, reporter)
        job = Calibrating(
            reader.read(corpora, "dev"),
            reader.read(train, "train"),
            CalibrationSettings(pretrained(embedder), weighting, space_steps, target_accuracy, seed, balance),
            Runtime(device, trust_remote_code, engine, vectors),
        )
        made = workflow.calibrate(model, job, LabelMap.parse(renames or ()), output, overwrite, reporter)
    tell_calibration(made, Path(folder))
