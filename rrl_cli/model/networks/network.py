"""What every architecture shares: how it takes a document, and what it gives back."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from rrl_cli.annotate import Annotated
from rrl_cli.annotate.features import features_of
from rrl_cli.core.settings import Context, NetworkSettings
from rrl_cli.model.networks import devices
from rrl_cli.model.networks.encoder import Encoder, Tokens
from rrl_cli.text.windows import Embed, select

E = TypeVar("E", bound=Encoder)
PASSAGE_TOKENS = 12_000  # longer documents train in pieces, to bound memory


@dataclass(slots=True)
class Tokenized:
    """A document. `windows` holds each sentence's context, most relevant first, or nothing in document mode."""

    tokens: Tokens
    features: np.ndarray
    windows: list[np.ndarray]

    def size(self) -> int:
        return sum(map(len, self.tokens))


@dataclass(slots=True)
class Passage:
    """The neighbouring sentences of one document that are to be labelled."""

    document: Tokenized
    targets: range

    @property
    def rows(self) -> slice:
        return slice(self.targets.start, self.targets.stop)

    @property
    def tokens(self) -> Tokens:
        return self.document.tokens[self.rows]

    def size(self) -> int:
        return sum(map(len, self.tokens))


class Network(nn.Module, Generic[E]):
    """A subclass has a `head` whose last layer is `out`, and a `forward` from passages to (sentences, labels)."""

    head: nn.Module
    most_context: int | None = None

    def __init__(self, settings: NetworkSettings, encoder: E) -> None:
        super().__init__()
        self.settings, self.encoder = settings, encoder
        self.embed: Embed | None = None

    @property
    def device(self) -> torch.device:
        return self.encoder.device

    def prepare(self, document: Annotated) -> Tokenized:
        texts, features = document.texts, features_of(document, self.settings.features)
        return Tokenized(self.encoder.tokenise(texts), features, self.windows(texts))

    def windows(self, sentences: Sequence[str]) -> list[np.ndarray]:
        window = self.settings.window
        contexts = () if window.context is Context.document else select(sentences, window, self.embed)
        return [row[: self.most_context].copy() for row in contexts]

    def targets(self, most: int) -> int:
        """How many neighbouring sentences train together, if there is room for `most`."""
        return most

    def cost(self, passage: Passage) -> int:
        """About how many tokens the encoder reads for a passage."""
        return passage.size()

    def loss(self, passages: list[Passage], allowed: Tensor) -> Tensor:
        """Summed over the sentences. `allowed` is (sentences, labels); a row of all True teaches nothing."""
        return any_of_loss(self(passages), allowed).sum()

    @torch.no_grad()
    def logits(self, documents: list[Tokenized]) -> np.ndarray:
        """(sentences, labels) for the documents' sentences in order. At least one document has a sentence."""
        passages = [Passage(document, range(len(document.tokens))) for document in documents if document.tokens]
        with devices.needing_memory("for a batch"):
            return self(passages).float().cpu().numpy()


def any_of_loss(logits: Tensor, allowed: Tensor) -> Tensor:
    return logits.logsumexp(-1) - logits.masked_fill(~allowed, -torch.inf).logsumexp(-1)
