"""The two ways of labelling that rrl is timed against, as whole commands: text files in, JSONL out.

python benchmarks/baselines.py window FOLDER --backbone ID   # the papers' way
python benchmarks/baselines.py peer FOLDER [--sort]          # OpenNyAI's way

They use rrl's splitter, so that all sides label the same sentences. Their heads are untrained, which costs the same.
"""

from __future__ import annotations

import argparse
import json
import os
from collections.abc import Iterator
from pathlib import Path

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer, logging

from rrl_cli.readers import read_documents
from rrl_cli.text.segment import segment

LABELS, BATCH, K = 13, 32, 6
PEER_WIDTH = 768
DEVICE = "cuda" if torch.cuda.is_available() else "mps" if torch.mps.is_available() else "cpu"


class Backbone:
    def __init__(self, name: str) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.model = AutoModel.from_pretrained(name, dtype=torch.float32).to(DEVICE).eval()
        self.width = self.model.config.hidden_size

    def batches(self, texts: list[str], sort: bool) -> Iterator[tuple[list[int], Tensor]]:
        """Yields the sentences' positions and token vectors.

        Unsorted, each document is one batch, padded to its longest.
        """
        ids = self.tokenizer(texts, truncation=True, max_length=512)["input_ids"]
        order = sorted(range(len(ids)), key=lambda place: len(ids[place]))
        width = None if sort else max(map(len, ids))
        for first in range(0, len(order), BATCH):  # in parts even so, since one batch takes many gigabytes
            places = order[first : first + BATCH]
            padding = "longest" if sort else "max_length"
            batch = self.tokenizer.pad(
                {"input_ids": [ids[place] for place in places]}, padding, width, return_tensors="pt"
            )
            yield places, self.model(**batch.to(DEVICE)).last_hidden_state


def window(backbone: Backbone, documents: list[list[str]]) -> list[int]:
    """The papers' method: reads each sentence with the three on either side, in batches sorted across documents."""
    head, separator = nn.Linear(backbone.width, LABELS).to(DEVICE), f" {backbone.tokenizer.sep_token} "
    texts = [separator.join(own[max(0, n - K // 2) : n + K // 2 + 1]) for own in documents for n in range(len(own))]
    labels = torch.zeros(len(texts), dtype=torch.long, device=DEVICE)
    for places, hidden in backbone.batches(texts, sort=True):
        labels[places] = head(hidden[:, 0]).argmax(1)
    return labels.tolist()


def peer(backbone: Backbone, documents: list[list[str]], sort: bool) -> list[int]:
    """BERT on each sentence, and then a BiLSTM. OpenNyAI's word-level BiLSTM and its CRF would only add time."""
    lstm = nn.LSTM(backbone.width, PEER_WIDTH, bidirectional=True).to(DEVICE)
    head, labels = nn.Linear(2 * PEER_WIDTH, LABELS).to(DEVICE), []
    for sentences in documents:
        vectors = torch.zeros(len(sentences), backbone.width, device=DEVICE)
        for places, hidden in backbone.batches(sentences, sort):
            vectors[places] = hidden[:, 0].float()
        labels += head(lstm(vectors)[0]).argmax(1).tolist()
    return labels


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("way", choices=["window", "peer"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--backbone", default="google-bert/bert-base-uncased")
    parser.add_argument("--sort", action="store_true", help="sort the peer's batches by length, as OpenNyAI does not")
    options = parser.parse_args()
    logging.set_verbosity_error()
    os.environ["USE_HUB_KERNELS"] = "0"  # the same kernels as rrl has
    torch.backends.cuda.enable_cudnn_sdp(False)
    backbone = Backbone(options.backbone)
    documents = [[sentence.text for sentence in segment(document)] for document in read_documents([options.folder])]
    with torch.inference_mode(), torch.autocast(DEVICE, torch.bfloat16, enabled=DEVICE == "cuda"):
        labels = window(backbone, documents) if options.way == "window" else peer(backbone, documents, options.sort)
    for text, label in zip((text for sentences in documents for text in sentences), labels, strict=True):
        print(json.dumps({"text": text, "label": label}))


if __name__ == "__main__":
    main()
