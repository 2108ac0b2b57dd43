"""The word vectors that a light encoder starts from, taken from a pretrained model."""

from __future__ import annotations

from typing import Any

import torch
from transformers import AutoModel

from rrl_cli.core.settings import Pretrained, Runtime
from rrl_cli.model.networks import checkpoints, hub


@torch.no_grad()
def lend_word_vectors(table: Any, words: list[str], source: Pretrained, runtime: Runtime) -> None:
    """Gives each word the mean input vector of its pieces, along the directions in which the words differ most."""
    with hub.opening(source) as folder:
        model, tokenizer = checkpoints.load(AutoModel, folder, runtime.trust_remote_code, dtype=torch.float32)
    pieces = tokenizer([f" {word}" for word in words], add_special_tokens=False).input_ids
    ids = torch.tensor([piece for own in pieces for piece in own])
    offsets = torch.tensor([0, *map(len, pieces[:-1])]).cumsum(0)
    vectors = torch.nn.functional.embedding_bag(ids, model.get_input_embeddings().weight, offsets)
    vectors = torch.nn.functional.normalize(vectors - vectors.mean(0))
    vectors = vectors @ torch.linalg.eigh(vectors.T @ vectors).eigenvectors[:, -table.embedding_dim :]
    table.weight[:, : vectors.shape[1]] = vectors / vectors.std()
