"""The two hierarchical networks, which encode each sentence alone and then read the sentences' vectors."""

from __future__ import annotations

from itertools import accumulate

import torch
from torch import Tensor, nn

from rrl_cli.core.batching import fill
from rrl_cli.core.settings import Context, NetworkSettings
from rrl_cli.model.networks.crf import Crf
from rrl_cli.model.networks.encoder import RowEncoder
from rrl_cli.model.networks.network import Network, Passage
from rrl_cli.model.networks.recurrent import read_in_order
from rrl_cli.model.packing import Row
from rrl_cli.text.windows import arrange

WIDTH = 256
# Neighbours train together, so that their windows share encoded sentences. Scattered windows need more to share any.
TARGETS, SCATTERED_TARGETS = 16, 96
NEIGHBOURS = Context.none, Context.before, Context.after, Context.surrounding
HELD_VECTORS = 20_000
# Pooled vectors start nearly alike. From weights of the usual size, the first steps saturate the LSTM over words to
# learn how common each label is, and it then takes epochs to tell sentences apart.
START_GAIN = 8


class HslnHead(nn.Module):
    def __init__(self, width: int, labels: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.dropout = nn.Dropout(0.2)
        self.words = nn.LSTM(width, WIDTH // 2, batch_first=True, bidirectional=True)
        self.attention = nn.Sequential(nn.Linear(WIDTH, WIDTH // 2), nn.Tanh(), nn.Linear(WIDTH // 2, 1, bias=False))
        self.sentences = nn.LSTM(WIDTH, WIDTH // 2, batch_first=True, bidirectional=True)
        self.out = nn.Linear(WIDTH, labels)
        for name in ("sentences.weight_ih_l0", "sentences.weight_ih_l0_reverse", "out.weight"):
            self.get_parameter(name).data *= START_GAIN

    def pool(self, hidden: Tensor, rows: list[Row]) -> Tensor:
        """A BiLSTM over each row's tokens, then attention pooling: (rows, tokens, width) to (rows, WIDTH)."""
        lengths = [len(row.ids) for row in rows]
        padding = torch.arange(hidden.shape[1], device=hidden.device) >= hidden.new_tensor(lengths)[:, None]
        read = read_in_order(self.words, self.dropout(self.norm(hidden[~padding])), lengths)
        read = read.new_zeros(*padding.shape, WIDTH).index_put((~padding,), read)  # pad_sequence is slow backward
        weights = self.attention(read).masked_fill(padding[..., None], -torch.inf).softmax(1)
        return (weights * read).sum(1)

    def forward(self, vectors: Tensor, counts: list[int]) -> Tensor:
        """Context enrichment and the output layer, over stretches of `counts` sentences."""
        return self.out(self.dropout(read_in_order(self.sentences, self.dropout(vectors), counts)))


class Hierarchical(Network[RowEncoder]):
    head: HslnHead

    def __init__(self, settings: NetworkSettings, labels: int, encoder: RowEncoder) -> None:
        super().__init__(settings, encoder)
        self.head = HslnHead(encoder.token_width, labels)

    def vectors(self, sentences: list[list[int]]) -> Tensor:
        return self.encoder([self.encoder.packer.row([tokens]) for tokens in sentences], self.head.pool)


class WindowHsln(Hierarchical):
    """The context paper's modified HSLN: it reads a window, has no CRF, and is judged on the target alone."""

    def targets(self, most: int) -> int:
        window = self.settings.window
        return TARGETS if window.k and window.context in NEIGHBOURS else max(TARGETS, min(most, SCATTERED_TARGETS))

    def cost(self, passage: Passage) -> int:
        return sum(len(passage.document.tokens[index]) for index in _needed(passage))

    def forward(self, passages: list[Passage]) -> Tensor:
        needed = [_needed(passage) for passage in passages]
        sentences = [p.document.tokens[index] for p, indices in zip(passages, needed, strict=True) for index in indices]
        vectors = self.vectors(sentences).split([len(indices) for indices in needed])
        return torch.cat([self._classify(*parts) for parts in zip(passages, needed, vectors, strict=True)])

    def _classify(self, passage: Passage, needed: list[int], vectors: Tensor) -> Tensor:
        place = {index: position for position, index in enumerate(needed)}
        order, contexts = self.settings.window.order, passage.document.windows
        windows = ((target, arrange(target, contexts[target].tolist(), order)) for target in passage.targets)
        logits = []
        for part in fill(windows, lambda pair: len(pair[1]), HELD_VECTORS):
            counts = [len(window) for _, window in part]
            read = self.head(vectors[[place[index] for _, window in part for index in window]], counts)
            starts = accumulate(counts[:-1], initial=0)
            targets = [start + window.index(target) for start, (target, window) in zip(starts, part, strict=True)]
            logits.append(read[targets])
        return torch.cat(logits)


class CrfHsln(Hierarchical):
    """BERT-HSLN: it reads the whole document, and its logits are the CRF's log marginals, centred on zero."""

    def __init__(self, settings: NetworkSettings, labels: int, encoder: RowEncoder) -> None:
        super().__init__(settings, labels, encoder)
        self.crf = Crf(labels)

    def forward(self, passages: list[Passage]) -> Tensor:
        marginals = torch.cat([self.crf.log_marginals(emissions) for emissions in self._emissions(passages)])
        return marginals - marginals.mean(-1, keepdim=True)

    def loss(self, passages: list[Passage], allowed: Tensor) -> Tensor:
        gold = allowed.split([len(passage.targets) for passage in passages])
        return torch.stack([self.crf.loss(*pair) for pair in zip(self._emissions(passages), gold, strict=True)]).sum()

    def _emissions(self, passages: list[Passage]) -> tuple[Tensor, ...]:
        counts = [len(passage.targets) for passage in passages]
        vectors = self.vectors([tokens for passage in passages for tokens in passage.tokens])
        return self.head(vectors, counts).split(counts)


def _needed(passage: Passage) -> list[int]:
    indices = set(passage.targets)
    for target in passage.targets:
        indices.update(passage.document.windows[target].tolist())
    return sorted(indices)
