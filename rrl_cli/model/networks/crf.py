"""A linear-chain conditional random field over one document's sentences."""

from __future__ import annotations

import torch
from torch import Tensor, nn


class Crf(nn.Module):
    """Emissions are (sentences, labels). Sums run in float64, as a path's score grows with the document."""

    def __init__(self, labels: int) -> None:
        super().__init__()
        self.transitions = nn.Parameter(torch.zeros(labels, labels))  # from, to
        self.first = nn.Parameter(torch.zeros(labels))
        self.last = nn.Parameter(torch.zeros(labels))

    def loss(self, emissions: Tensor, allowed: Tensor) -> Tensor:
        """Negative log probability of all the paths that keep to allowed labels."""
        right = emissions.masked_fill(~allowed, -1e4)
        return (self._log_partition(emissions) - self._log_partition(right)).float().to(emissions.device)

    def log_marginals(self, emissions: Tensor) -> Tensor:
        scores, transitions, first, last = _doubles(emissions, self.transitions, self.first, self.last)
        forward = _arriving(scores, transitions, first)
        backward = _arriving(scores.flip(0), transitions.T, last).flip(0)
        return (forward + scores + backward).log_softmax(-1).float().to(emissions.device)

    def _log_partition(self, emissions: Tensor) -> Tensor:
        scores, transitions, first, last = _doubles(emissions, self.transitions, self.first, self.last)
        return (_arriving(scores, transitions, first)[-1] + scores[-1] + last).logsumexp(0)


def _doubles(*tensors: Tensor) -> list[Tensor]:
    return [tensor.cpu().double() for tensor in tensors]


def _arriving(scores: Tensor, transitions: Tensor, first: Tensor) -> Tensor:
    """For each sentence and label, the log sum over all paths that reach it, before its own score."""
    sums = [first]
    for score in scores[:-1]:
        sums.append(((sums[-1] + score)[:, None] + transitions).logsumexp(0))
    return torch.stack(sums)
