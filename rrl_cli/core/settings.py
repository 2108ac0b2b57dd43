"""What a model is made of, and how it is trained. A model folder records all of it."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from rrl_cli.core.errors import UsageError


class Device(StrEnum):
    auto = "auto"
    cpu = "cpu"
    cuda = "cuda"
    mps = "mps"


class EngineName(StrEnum):
    auto = "auto"
    torch = "torch"
    onnx = "onnx"
    int8 = "int8"
    bf16 = "bf16"

    @property
    def cpu_only(self) -> bool:
        return self in (EngineName.onnx, EngineName.int8, EngineName.bf16)


class Context(StrEnum):
    none = "none"
    before = "before"
    after = "after"
    surrounding = "surrounding"
    random = "random"
    bm25 = "bm25"
    sbert = "sbert"
    document = "document"


class Order(StrEnum):
    document = "document"
    relevance = "relevance"


class Architecture(StrEnum):
    packed = "packed"
    encoder = "encoder"
    hsln = "hsln"
    hsln_crf = "hsln-crf"

    @property
    def reads_documents(self) -> bool:
        return self in (Architecture.packed, Architecture.hsln_crf)


class Weighting(StrEnum):
    scaled = "scaled"
    paper = "paper"
    uniform = "uniform"


@dataclass(frozen=True, slots=True)
class Pretrained:
    """A hub id with the commit that it is pinned to, or a folder."""

    id: str
    revision: str = ""


MINILM = Pretrained("sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41")
LIGHT = Pretrained("light")  # what names the light encoder where an option takes a pretrained model


@dataclass(frozen=True, slots=True)
class Window:
    """Which sentences are read with a target sentence. A `k` of None is the paper's k = N: as many as there are."""

    context: Context = Context.document
    k: int | None = 6
    order: Order = Order.document
    seed: int = 0
    embedder: Pretrained = MINILM

    def __post_init__(self) -> None:
        if self.k is not None and self.k < 0:
            raise UsageError(f"-k is {self.k}; give a number from 0 up, or N.")
        if self.context is Context.surrounding and self.k is not None and self.k % 2:
            raise UsageError(f"--context surrounding takes k/2 sentences from each side, so -k {self.k} must be even.")

    def __str__(self) -> str:
        if self.context in (Context.none, Context.document):
            return str(self.context)
        order = ", by relevance" if self.order is Order.relevance else ""
        return f"{self.context}, k = {'N' if self.k is None else self.k}{order}"


@dataclass(frozen=True, slots=True)
class NetworkSettings:
    """The defaults are those of a folder that does not name the setting.

    With `light`, the encoder is rrl's own, and `backbone` only lent it the word vectors that training started from.
    `layers` keeps that many of a transformer's layers. With `int8`, the network runs in eight bits on a CPU by default.
    `features` names what a packed head reads of each sentence beside its vector, and `head_layers` counts its BiLSTMs.
    """

    backbone: Pretrained = MINILM
    architecture: Architecture = Architecture.packed
    window: Window = Window()
    rank: int = 32
    alpha: int = 64
    lora_dropout: float = 0.0
    row_tokens: int = 512
    sentence_tokens: int = 254
    qlora: bool = False
    light: bool = False
    layers: int | None = None
    int8: bool = False
    features: tuple[str, ...] = ()
    head_layers: int = 1

    @property
    def encoder(self) -> str:
        return LIGHT.id if self.light else self.backbone.id

    def __post_init__(self) -> None:
        if self.architecture.reads_documents != (self.window.context is Context.document):
            raise UsageError(
                f"--architecture {self.architecture} does not go with --context {self.window.context}: "
                "packed and hsln-crf read the whole document, and encoder and hsln read a window."
            )


@dataclass(frozen=True, slots=True)
class TrainingSettings:
    """How a model is trained. A step takes `batch_size` sentences if set, else `step_tokens` tokens without context.

    `crop`, `recut` and `splice` are the shares of documents that are varied in each way. `stretch` is the most
    sentences of one document that are read together. `hold` is the share of the way back to its start that the
    trained model is moved.
    """

    epochs: int = 4
    learning_rate: float = 1e-3
    head_learning_rate: float = 1e-3
    weight_decay: float = 0.01
    warmup_epoch: bool = False
    step_tokens: int = 1024
    batch_size: int | None = None
    crop: float = 0.2
    recut: float = 0.0
    seed: int = 0
    head_only: bool = False
    splice: float = 0.0
    stretch: int | None = None
    hold: float = field(default=0.0, repr=False)  # no step depends on it, so it is not in a checkpoint's name


@dataclass(frozen=True, slots=True)
class CalibrationSettings:
    """How a model is calibrated.

    A label space trains for at most `space_steps` steps. An `embedder` or `balance` of None keeps the model's own.
    `embedder` is a sentence-transformers model, `LIGHT`, or the name or folder of a light model to start from.
    """

    embedder: Pretrained | None = None
    weighting: Weighting = Weighting.scaled
    space_steps: int | None = None
    target_accuracy: float = 0.9
    seed: int = 0
    balance: float | None = None


@dataclass(frozen=True, slots=True)
class Runtime:
    """Choices that belong to the user's machine, and that no model folder can make for them.

    `vectors` is a folder in which training and scoring keep sentence vectors.
    """

    device: Device = Device.auto
    trust_remote_code: bool = False
    engine: EngineName = EngineName.torch
    vectors: Path | None = None

    def __post_init__(self) -> None:
        if self.engine.cpu_only and self.device not in (Device.auto, Device.cpu):
            raise UsageError(f"--engine {self.engine} runs on a CPU, so it does not go with --device {self.device}.")
