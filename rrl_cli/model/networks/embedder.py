"""A sentence-transformers model, for `sbert` windows and under the label space."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import torch
from sentence_transformers import SentenceTransformer
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import PreTrainedModel

from rrl_cli.core.settings import Pretrained, Runtime
from rrl_cli.model.networks import checkpoints, devices, hub
from rrl_cli.model.networks.transformer import most_positions
from rrl_cli.model.numbering import with_standard_number
from rrl_cli.model.tokens import Tokeniser, bare
from rrl_cli.model.word_cache import tidy

MAX_TOKENS = 128
CHARACTERS_PER_TOKEN = 5
LONG_SENTENCE = " ".join(["The Court, in Rao v. État (1998), held otherwise."] * 40)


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
            longest = min(self.model.max_seq_length or MAX_TOKENS, MAX_TOKENS)
            if isinstance(transformer := getattr(self.model[0], "auto_model", None), PreTrainedModel):
                checkpoints.check_loaded(transformer, self.model.tokenizer, runtime.trust_remote_code)
                longest = most_positions(transformer, longest)
        self.batches = devices.Batches(self.device)
        self.most_tokens = self.model.max_seq_length = longest
        tokenizer = self.model.tokenizer
        tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
        self.model.eval()

    @cached_property
    def tokeniser(self) -> Tokeniser | None:
        """The embedder's tokeniser, or None unless a sentence's vector is simply the mean of its tokens' vectors."""
        tokenizer, steps = bare(self.model.tokenizer), [type(module).__name__ for module in self.model][1:]
        mean = steps in (["Pooling"], ["Pooling", "Normalize"]) and self.model[1].pooling_mode == "mean"
        if not (mean and isinstance(tokenizer, Tokenizer)):
            return None
        found = tokenizer.encode(LONG_SENTENCE)
        own = [place for place, sequence in enumerate(found.sequence_ids) if sequence is not None]
        opening, closing = found.ids[: own[0]], found.ids[own[-1] + 1 :]
        tokeniser = Tokeniser(tokenizer, opening, closing, self.most_tokens - len(opening) - len(closing))
        wanted = self.model.preprocess([LONG_SENTENCE])["input_ids"].tolist()
        return tokeniser if tokeniser([LONG_SENTENCE])[0].lists() == wanted else None

    def vectors(self, sentences: Sequence[str]) -> Tensor:
        """Unit vectors, (sentences, width). Unlike `SentenceTransformer.encode`, this keeps gradients."""
        texts = [tidy(with_standard_number(sentence)) for sentence in sentences]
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
