"""What every architecture shares: how it takes a document, and what it gives back."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from rrl_cli.core.settings import Context, NetworkSettings, Runtime
from rrl_cli.model.networks.encoder import Encoder
from rrl_cli.model.tokens import ranges
from rrl_cli.text.windows import Embed, select

PASSAGE_TOKENS = 12_000  # longer documents train in pieces, to bound memory


@dataclass(slots=True)
class Tokenized:
    """A document. `windows` holds each sentence's context, most relevant first, or nothing in document mode."""

    tokens: list[list[int]]
    truncated: list[bool]
    windows: list[np.ndarray]

    def size(self) -> int:
        return sum(map(len, self.tokens))


@dataclass(slots=True)
class Passage:
    """The neighbouring sentences of one document that are to be labelled."""

    document: Tokenized
    targets: range

    @property
    def tokens(self) -> list[list[int]]:
        return self.document.tokens[self.targets.start : self.targets.stop]

    def size(self) -> int:
        return sum(map(len, self.tokens))


class Network(nn.Module):
    """A subclass has a `head` whose last layer is `out`, and a `forward` from passages to (sentences, labels)."""

    head: nn.Module
    most_context: int | None = None

    def __init__(self, settings: NetworkSettings, runtime: Runtime) -> None:
        super().__init__()
        self.settings = settings
        self.encoder = Encoder(settings, runtime)
        self.embed: Embed | None = None
        if settings.window.context is Context.sbert:
            from rrl_cli.model.networks.embedder import Embedder

            self.embed = Embedder(settings.window.embedder, runtime).encode

    @property
    def device(self) -> torch.device:
        return self.encoder.device

    def prepare(self, sentences: Sequence[str]) -> Tokenized:
        tokens, truncated = self.encoder.packer.tokeniser(sentences)
        return Tokenized(tokens.lists(), truncated.tolist(), self.windows(sentences))

    def windows(self, sentences: Sequence[str]) -> list[np.ndarray]:
        window = self.settings.window
        contexts = () if window.context is Context.document else select(sentences, window, self.embed)
        return [row[: self.most_context].copy() for row in contexts]

    def pieces(self, document: Tokenized, most_tokens: int) -> list[Passage]:
        """The units that training shuffles."""
        count = len(document.tokens)
        size = -(-count // -(-document.size() // most_tokens))
        return [Passage(document, range(count)[first : first + size]) for first in range(0, count, size)]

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
        return self(passages).float().cpu().numpy()


def any_of_loss(logits: Tensor, allowed: Tensor) -> Tensor:
    return logits.logsumexp(-1) - logits.masked_fill(~allowed, -torch.inf).logsumexp(-1)


def read_in_order(lstm: nn.LSTM, vectors: Tensor, counts: list[int]) -> Tensor:
    """Run an LSTM over consecutive stretches of `vectors`, each on its own."""
    if len(counts) == 1:
        return lstm(vectors)[0]
    # Packed by hand, since `pack_sequence` first pads every stretch to the longest.
    lengths = np.array(counts)
    steps = ranges(0, lengths)
    order = torch.from_numpy(np.lexsort((np.repeat(-lengths, lengths), steps))).to(vectors.device)
    packed = nn.utils.rnn.PackedSequence(vectors[order], torch.from_numpy(np.bincount(steps)))
    return lstm(packed)[0].data[order.argsort()]
