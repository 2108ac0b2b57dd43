from itertools import pairwise, product

import pytest
import torch

from rrl_cli.model.networks.crf import Crf


@pytest.fixture(params=[1, 4])
def case(request):
    """A random CRF, emissions, and the probability of every path by brute force."""
    torch.manual_seed(0)
    crf, emissions = Crf(3), torch.randn(request.param, 3)
    for parameter in crf.parameters():
        torch.nn.init.normal_(parameter)
    paths = list(product(range(3), repeat=len(emissions)))
    scores = [
        crf.first[path[0]]
        + crf.last[path[-1]]
        + sum(emissions[place, label] for place, label in enumerate(path))
        + sum(crf.transitions[a, b] for a, b in pairwise(path))
        for path in paths
    ]
    return crf, emissions, dict(zip(paths, torch.stack(scores).softmax(0).tolist(), strict=True))


def test_marginals_are_sums_over_paths(case):
    crf, emissions, paths = case
    expected = [[sum(p for path, p in paths.items() if path[i] == y) for y in range(3)] for i in range(len(emissions))]
    torch.testing.assert_close(crf.log_marginals(emissions).exp(), torch.tensor(expected))


def test_the_loss_covers_every_path_of_allowed_labels(case):
    crf, emissions, paths = case
    allowed = torch.tensor([[1, 0, 0], [0, 1, 1], [1, 1, 1], [0, 0, 1]], dtype=torch.bool)[: len(emissions)]
    expected = sum(p for path, p in paths.items() if all(allowed[i, y] for i, y in enumerate(path)))
    assert (-crf.loss(emissions, allowed)).exp().item() == pytest.approx(expected, rel=1e-4)
