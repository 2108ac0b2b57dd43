"""A sentence-transformers model, for `sbert` windows and under the label space."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import torch
from sentence_transformers import SentenceTransformer
from torch import Tensor, nn

from rrl_cli.nn import devices, hub
from rrl_cli.nn.tokens import tidy
from rrl_cli.settings import Pretrained, Runtime

MAX_TOKENS = 128
CHARACTERS_PER_TOKEN = 5


class Embedder:
    def __init__(self, pretrained: Pretrained, runtime: Runtime) -> None:
        self.device = devices.choose(runtime.device)
        with hub.opening(pretrained) as folder:
            self.model = SentenceTransformer(
                folder,
                device=str(self.device),
                trust_remote_code=runtime.trust_remote_code,
                model_kwargs={"dtype": torch.float32},
            )
        self.batches = devices.Batches(self.device)
        self.most_tokens = self.model.max_seq_length = min(self.model.max_seq_length or MAX_TOKENS, MAX_TOKENS)
        tokenizer = self.model.tokenizer
        tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
        self.model.eval()

    def vectors(self, sentences: Sequence[str]) -> Tensor:
        """Unit vectors, (sentences, width). Unlike `SentenceTransformer.encode`, this keeps gradients."""
        texts = tidy(sentences)
        lengths = [min(len(text) // CHARACTERS_PER_TOKEN + 2, MAX_TOKENS) for text in texts]
        done = self.batches.run(lengths, lambda batch: self._batch([texts[index] for index in batch]))
        batches, vectors = zip(*done, strict=True)
        return nn.functional.normalize(torch.cat(vectors).float())[np.argsort(np.concatenate(batches)).tolist()]

    @torch.no_grad()
    def encode(self, sentences: Sequence[str]) -> np.ndarray:
        return self.vectors(sentences).cpu().numpy()

    def _batch(self, texts: list[str]) -> Tensor:
        features = self.model.preprocess(texts)
        features = {key: value.to(self.device) if torch.is_tensor(value) else value for key, value in features.items()}
        with devices.fast_kernels(self.device):
            return self.model(features)["sentence_embedding"]
