"""`rrl study` and its experiments."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rrl_cli.cli import options
from rrl_cli.cli.console import emit, say
from rrl_cli.cli.options import CALIBRATION, NETWORK, pretrained
from rrl_cli.cli.stages import stages
from rrl_cli.core.errors import UsageError
from rrl_cli.core.settings import Architecture, CalibrationSettings, Context, Device, Order, Runtime
from rrl_cli.training.defaults import NetworkChoices, TrainingChoices

if TYPE_CHECKING:
    from rrl_cli.corpus.named import Corpus
    from rrl_cli.study.bench import Bench
    from rrl_cli.study.findings import Findings

study = typer.Typer(
    no_args_is_help=True,
    help="Run the papers' experiments. Each writes JSON, Markdown and a plot, and resumes where it stopped.",
)

Test = Annotated[list[Path], typer.Argument(metavar="TEST...", show_default=False, help="The corpus to score on.")]
Folder = Annotated[
    Path, typer.Option("--output", "-o", metavar="FOLDER", help="The folder for results, models and caches.")
]
Dev = Annotated[list[Path] | None, typer.Option("--dev", metavar="CORPUS", help="The dev corpus.")]
ARCHITECTURES = Architecture.encoder, Architecture.packed, Architecture.hsln, Architecture.hsln_crf


@study.command()
def sweep(
    test: Test,
    output: Folder,
    train: Annotated[list[Path], typer.Option(metavar="CORPUS", help="The corpus to train on.")],
    dev: Dev = None,
    seeds: Annotated[int, typer.Option(min=1, help="How many seeds to train each variant with.")] = 1,
    architecture: Annotated[
        list[Architecture] | None,
        typer.Option(help="An architecture to try. Repeatable. Default: all.", rich_help_panel=NETWORK),
    ] = None,
    context: Annotated[
        list[Context] | None,
        typer.Option(help="A context to try with the encoder. Repeatable. Default: all.", rich_help_panel=NETWORK),
    ] = None,
    hsln_context: Annotated[
        list[Context] | None,
        typer.Option(
            help="A context to try with the modified HSLN. Repeatable. Default: surrounding.", rich_help_panel=NETWORK
        ),
    ] = None,
    k: Annotated[
        list[str] | None,
        typer.Option(
            "-k",
            "--k",
            metavar="K",
            help="A window size to try, or N for all. Repeatable. Default: 6.",
            rich_help_panel=NETWORK,
        ),
    ] = None,
    order: Annotated[
        list[Order] | None,
        typer.Option(
            help="An order to try with bm25 and sbert. Repeatable. Default: document.", rich_help_panel=NETWORK
        ),
    ] = None,
    backbone: options.Backbone = None,
    word_vectors: options.WordVectors = None,
    rank: options.Rank = None,
    epochs: options.Epochs = None,
    learning_rate: options.LearningRate = None,
    step_tokens: options.StepTokens = None,
    device: options.DeviceOption = Device.auto,
    trust_remote_code: options.TrustOption = False,
) -> None:
    """Train and score a model for each context, window size, order, architecture and seed."""
    from rrl_cli.study import sweep as experiment
    from rrl_cli.training.plan import Training

    if not architecture and context:  # naming contexts narrows the sweep to them
        architecture = [Architecture.encoder, *([Architecture.packed] if Context.document in context else [])]
        architecture += [Architecture.hsln] if hsln_context else []
    sizes = [options.window_size(size) for size in k or ["6"]]
    contexts = context or list(Context), hsln_context or [Context.surrounding]
    grid = experiment.Grid(architecture or ARCHITECTURES, *contexts, sizes, order or [Order.document], range(seeds))
    network = NetworkChoices(pretrained(backbone), rank=rank, word_vectors=pretrained(word_vectors))
    runtime = Runtime(device, trust_remote_code)
    job = Training(
        _read(train), _read(dev), network, TrainingChoices(epochs, learning_rate, step_tokens), CALIBRATION, runtime
    )
    _run(test, output, runtime, lambda bench: experiment.sweep(bench, job, grid))


@study.command()
def oracle(
    test: Test,
    output: Folder,
    model: options.ModelOption = "judgment",
    device: options.DeviceOption = Device.auto,
    trust_remote_code: options.TrustOption = False,
) -> None:
    """Score as if the right label were always picked from the classifier's top k."""
    from rrl_cli.model.names import open_model
    from rrl_cli.study.oracle import oracle as experiment

    _run(test, output, Runtime(device, trust_remote_code), lambda bench: experiment(bench, open_model(model)))


@study.command()
def rise(
    test: Test,
    output: Folder,
    model: options.ModelOption = "judgment",
    train: Annotated[
        list[Path] | None, typer.Option(metavar="CORPUS", help="With --dev, also train a label space per weighting.")
    ] = None,
    dev: Dev = None,
    embedder: options.EmbedderOption = None,
    space_steps: options.SpaceSteps = CALIBRATION.space_steps,
    seed: options.Seed = 0,
    device: options.DeviceOption = Device.auto,
    trust_remote_code: options.TrustOption = False,
) -> None:
    """Compare hard and easy sentences, and score RiSE with each of its parts left out."""
    from rrl_cli.model.names import open_model
    from rrl_cli.study.ablations import ablations
    from rrl_cli.training.label_space import Calibrating

    if bool(train) != bool(dev):
        raise UsageError(
            "--train and --dev go together: a label space learns from one, with confusions from the other."
        )
    runtime = Runtime(device, trust_remote_code)
    settings = CalibrationSettings(pretrained(embedder), space_steps=space_steps, seed=seed)
    job = Calibrating(_read(dev), _read(train), settings, runtime)
    _run(test, output, runtime, lambda bench: ablations(bench, open_model(model), job))


@study.command()
def threshold(
    test: Test,
    output: Folder,
    model: options.ModelOption = "judgment",
    device: options.DeviceOption = Device.auto,
    trust_remote_code: options.TrustOption = False,
) -> None:
    """Score RiSE as the hardness threshold grows to take in every sentence."""
    from rrl_cli.model.names import open_model
    from rrl_cli.study.threshold import threshold as experiment

    _run(test, output, Runtime(device, trust_remote_code), lambda bench: experiment(bench, open_model(model)))


@study.command()
def hardness(
    test: Test,
    output: Folder,
    model: Annotated[
        list[str], typer.Option("--model", "-m", metavar="MODEL", help="A model to compare. Give two or more.")
    ],
    ratings: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The corpus's column of human ratings, from 1 (easy) to 4.")
    ] = None,
    device: options.DeviceOption = Device.auto,
    trust_remote_code: options.TrustOption = False,
) -> None:
    """Count the models that find each sentence hard, and compare that with people's ratings."""
    from rrl_cli.model.names import open_model
    from rrl_cli.study.hardness import hardness as experiment

    models = [open_model(name) for name in model]
    _run(test, output, Runtime(device, trust_remote_code), lambda bench: experiment(bench, models, ratings))


@study.command()
def llm(
    test: Test,
    output: Folder,
    language_model: Annotated[
        str, typer.Option("--llm", metavar="ID", help="An instruction model, which runs here: a hub id or a folder.")
    ],
    model: options.ModelOption = "judgment",
    top: Annotated[
        int, typer.Option(min=2, help="Offer the language model this many of the classifier's top labels.")
    ] = 3,
    limit: Annotated[int | None, typer.Option(min=1, help="Ask about only this many hard sentences.")] = None,
    device: options.DeviceOption = Device.auto,
    trust_remote_code: options.TrustOption = False,
) -> None:
    """Rerank hard sentences with a language model, in the paper's four ways."""
    from rrl_cli.model.names import open_model
    from rrl_cli.study.rerankers import rerankers

    judge, runtime = options.named(language_model), Runtime(device, trust_remote_code)
    _run(test, output, runtime, lambda bench: rerankers(bench, open_model(model), judge, top, limit))


def _read(paths: list[Path] | None) -> list[Corpus]:
    from rrl_cli.corpus.named import Corpus

    return [Corpus.read(path) for path in paths or ()]


def _run(test: list[Path], folder: Path, runtime: Runtime, experiment: Callable[[Bench], Findings]) -> None:
    from rrl_cli.study.bench import Bench

    with stages(resumable=True) as reporter:
        findings = experiment(Bench(_read(test), folder, runtime, reporter))
        findings.write(folder)
    emit(findings.markdown)
    others = ", .md and .png" if findings.plotted else " and .md"
    say(f"Wrote {folder / findings.name}.json{others}.")
