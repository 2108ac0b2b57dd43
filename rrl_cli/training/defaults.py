"""From what a user asked of `train` to its full settings. Light enough for `rrl --help` to import."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from enum import Enum, StrEnum, auto
from typing import Any, Literal, TypeVar

from rrl_cli.core.errors import UsageError
from rrl_cli.core.settings import (
    LIGHT,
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
HEAD_ONLY = TrainingSettings(learning_rate=5e-4, head_learning_rate=5e-4, batch_size=256, splice=0.1)
NEW_HEAD = replace(HEAD_ONLY, head_learning_rate=1e-3, weight_decay=0.2, stretch=96)
LIGHT_NETWORK = NetworkSettings(light=True, sentence_tokens=80, head_layers=2)
LIGHT_TRAINING = TrainingSettings(8, 2e-3, 2e-3, weight_decay=0.2, step_tokens=6000, crop=0.1, splice=0.05, stretch=96)
LIGHT_TUNING = replace(LIGHT_TRAINING, epochs=4, learning_rate=7e-4, head_learning_rate=7e-4)
LIGHT_CORRECTING = replace(LIGHT_TUNING, epochs=6, hold=0.6)
CHANGEABLE = "layers", "int8"  # what may differ from the model that training starts from
# The RiSE paper's settings
QLORA_NETWORK = NetworkSettings(rank=8, alpha=32, lora_dropout=0.1, qlora=True)
QLORA = TrainingSettings(5, 1e-5, 1e-5, weight_decay=0.001, warmup_epoch=True, batch_size=64)


class Documents(StrEnum):
    """What `--kind` takes. With `any`, each input's format says what it is."""

    judgment = "judgment"
    abstract = "abstract"
    any = "any"


class Start(Enum):
    """How a corpus stands to the model that training starts from."""

    NONE = auto()
    NEW_LABELS = auto()
    SAME_LABELS = auto()
    FEW_CORRECTIONS = auto()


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
    word_vectors: Pretrained | None = None
    layers: int | None = None
    int8: bool | None = None

    @property
    def names_one(self) -> bool:
        """Whether they ask for a network of their own, which no shipped model could be the start of."""
        return replace(self, int8=None) != NetworkChoices()


@dataclass(frozen=True, slots=True)
class TrainingChoices:
    epochs: int | None = None
    learning_rate: float | None = None
    step_tokens: int | None = None
    batch_size: int | None = None
    crop: float | None = None
    seed: int = 0
    recut: float | None = None
    head_only: bool = False
    new_head: bool = False
    hold: float | None = None


def network_settings(choices: NetworkChoices, seed: int, features: tuple[str, ...] = ()) -> NetworkSettings:
    """The settings of a new network. Only a packed head reads `features`."""
    context, architecture = choices.context, choices.architecture
    if context is None:
        windowed = not architecture.reads_documents if architecture else (choices.k, choices.order) != (None, None)
        context = Context.surrounding if windowed else Context.document
    architecture = architecture or (Architecture.packed if context is Context.document else Architecture.encoder)
    light = choices.backbone == LIGHT
    named = choices.word_vectors if light else choices.backbone
    backbone = MINILM if named in (None, Pretrained(MINILM.id)) else named
    if light:
        _refuse(choices, ("rank", "qlora", "layers"), "--backbone light has no transformer")
        start = LIGHT_NETWORK
    else:
        _refuse(choices, ("word_vectors",), "A transformer has its own words")
        rank = choices.rank or (32 if backbone == MINILM and not choices.qlora else 8)
        start = replace(QLORA_NETWORK if choices.qlora else NetworkSettings(alpha=2 * rank), rank=rank)
    return _given(
        start,
        backbone=backbone,
        architecture=architecture,
        window=window_settings(context, choices.k, choices.order, seed),
        features=features if architecture is Architecture.packed else None,
        **{name: getattr(choices, name) for name in ("row_tokens", *CHANGEABLE)},
    )


def inherited_settings(
    choices: NetworkChoices, base: NetworkSettings, new_head: tuple[str, ...] | None
) -> NetworkSettings:
    """The settings of a network that starts from another. `new_head` has a new head's features, or is None."""
    _refuse(
        choices,
        [key.name for key in fields(choices) if key.name not in CHANGEABLE],
        "--from keeps that model's network",
    )
    if base.light:
        _refuse(choices, ("layers",), "A light model has no transformer")
    if base.layers and (choices.layers or 0) > base.layers:
        raise UsageError(f"--layers {choices.layers}: the model that training starts from has only {base.layers}.")
    if new_head is not None:
        base = replace(base, features=new_head, head_layers=LIGHT_NETWORK.head_layers)
    return _given(base, **{name: getattr(choices, name) for name in CHANGEABLE})


def window_settings(context: Context, k: int | Literal["N"] | None, order: Order | None, seed: int) -> Window:
    window = _given(Window(context, seed=seed), order=order)
    return replace(window, k=None) if k == "N" else _given(window, k=k)


def training_settings(choices: TrainingChoices, network: NetworkSettings, start: Start) -> TrainingSettings:
    if choices.hold and (start not in (Start.SAME_LABELS, Start.FEW_CORRECTIONS) or choices.new_head):
        raise UsageError("--hold keeps a model near its start, so it needs one that has your labels, and its head.")
    if network.qlora:
        usual = _given(QLORA, head_learning_rate=choices.learning_rate)
    elif choices.head_only:
        usual = _given(NEW_HEAD if choices.new_head else HEAD_ONLY, head_learning_rate=choices.learning_rate)
    elif network.light:
        tuning = {Start.SAME_LABELS: LIGHT_TUNING, Start.FEW_CORRECTIONS: LIGHT_CORRECTING}
        usual = _given(tuning.get(start, LIGHT_TRAINING), head_learning_rate=choices.learning_rate)
    elif start is Start.NONE:
        usual = TrainingSettings() if network.backbone == MINILM else LARGER_BACKBONE
    else:
        usual = replace(FINE_TUNING, hold=LIGHT_CORRECTING.hold) if start is Start.FEW_CORRECTIONS else FINE_TUNING
    return _given(usual, **{key.name: getattr(choices, key.name) for key in fields(choices) if key.name != "new_head"})


def check_head_only(choices: TrainingChoices, base: NetworkSettings | None) -> None:
    if not choices.head_only:
        if choices.new_head:
            raise UsageError("--new-head needs --head-only.")
        return
    if base is None:
        raise UsageError("--head-only keeps the encoder of a trained model. Name one with --from.")
    if base.architecture is not Architecture.packed or base.qlora:
        raise UsageError("--head-only needs a model of the packed architecture, without QLoRA.")
    if choices.recut or choices.step_tokens:
        raise UsageError("--head-only works on whole sentences, so it goes with neither --recut nor --step-tokens.")


def _refuse(choices: NetworkChoices, names: Iterable[str], reason: str) -> None:
    if asked := [name.replace("_", "-") for name in names if getattr(choices, name) is not None]:
        raise UsageError(f"{reason}, so it does not go with --{asked[0]}.")


def _given(settings: S, **values: Any) -> S:
    return replace(settings, **{name: value for name, value in values.items() if value is not None})
