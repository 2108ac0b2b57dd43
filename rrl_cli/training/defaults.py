"""From what a user asked of `train` to its full settings. Light enough for `rrl --help` to import."""

from __future__ import annotations

from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, TypeVar

from rrl_cli.core.errors import UsageError
from rrl_cli.core.settings import (
    MINILM,
    Architecture,
    Context,
    NetworkSettings,
    Order,
    Pretrained,
    TrainingSettings,
    Window,
)

S = TypeVar("S", NetworkSettings, TrainingSettings, Window)

LARGER_BACKBONE = TrainingSettings(learning_rate=5e-4)
FINE_TUNING = TrainingSettings(learning_rate=3e-4)
HEAD_ONLY = TrainingSettings(learning_rate=5e-4, head_learning_rate=5e-4)
# The RiSE paper's settings
QLORA_NETWORK = NetworkSettings(rank=8, alpha=32, lora_dropout=0.1, qlora=True)
QLORA = TrainingSettings(5, 1e-5, 1e-5, weight_decay=0.001, warmup_epoch=True, batch_size=64)


@dataclass(frozen=True, slots=True)
class NetworkChoices:
    """The network options that the user gave. None leaves a setting at its default."""

    backbone: Pretrained | None = None
    architecture: Architecture | None = None
    context: Context | None = None
    k: int | Literal["N"] | None = None
    order: Order | None = None
    rank: int | None = None
    row_tokens: int | None = None
    qlora: bool | None = None


@dataclass(frozen=True, slots=True)
class TrainingChoices:
    epochs: int | None = None
    learning_rate: float | None = None
    step_tokens: int | None = None
    batch_size: int | None = None
    crop: float | None = None
    seed: int = 0
    recut: float | None = field(default=None, repr=False)  # a study folder finds its models by this repr
    head_only: bool = field(default=False, repr=False)


def network_settings(choices: NetworkChoices, seed: int, base: NetworkSettings | None = None) -> NetworkSettings:
    if base:
        if asked := [key.name.replace("_", "-") for key in fields(choices) if getattr(choices, key.name) is not None]:
            raise UsageError(f"--from keeps that model's network, so it does not go with --{asked[0]}.")
        return base
    context, architecture = choices.context, choices.architecture
    if context is None:
        windowed = not architecture.reads_documents if architecture else (choices.k, choices.order) != (None, None)
        context = Context.surrounding if windowed else Context.document
    architecture = architecture or (Architecture.packed if context is Context.document else Architecture.encoder)
    backbone = MINILM if choices.backbone in (None, Pretrained(MINILM.id)) else choices.backbone
    rank = choices.rank or (32 if backbone == MINILM and not choices.qlora else 8)
    start = QLORA_NETWORK if choices.qlora else NetworkSettings(alpha=2 * rank)
    window = window_settings(context, choices.k, choices.order, seed)
    return _given(
        start, backbone=backbone, architecture=architecture, window=window, rank=rank, row_tokens=choices.row_tokens
    )


def window_settings(context: Context, k: int | Literal["N"] | None, order: Order | None, seed: int) -> Window:
    window = _given(Window(context, seed=seed), order=order)
    return replace(window, k=None) if k == "N" else _given(window, k=k)


def training_settings(choices: TrainingChoices, network: NetworkSettings, fine_tuning: bool) -> TrainingSettings:
    if network.qlora:
        start = _given(QLORA, head_learning_rate=choices.learning_rate)
    elif choices.head_only:
        start = _given(HEAD_ONLY, head_learning_rate=choices.learning_rate)
    elif fine_tuning:
        start = FINE_TUNING
    else:
        start = TrainingSettings() if network.backbone == MINILM else LARGER_BACKBONE
    return _given(start, **{key.name: getattr(choices, key.name) for key in fields(choices)})


def check_head_only(choices: TrainingChoices, base: NetworkSettings | None) -> None:
    if base is None:
        raise UsageError("--head-only keeps the encoder of a trained model. Name one with --from.")
    if base.architecture is not Architecture.packed or base.qlora:
        raise UsageError("--head-only needs a model of the packed architecture, without QLoRA.")
    if choices.recut or choices.step_tokens:
        raise UsageError("--head-only works on whole sentences, so it goes with neither --recut nor --step-tokens.")


def _given(settings: S, **values: Any) -> S:
    return replace(settings, **{name: value for name, value in values.items() if value is not None})
