"""Which kind of document a corpus holds, and so which shipped model suits it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from statistics import median
from typing import get_args

from rrl_cli.core.gpus import has_gpu_driver
from rrl_cli.core.labels import SCHEMES, kind_of_scheme
from rrl_cli.core.records import Kind
from rrl_cli.core.reporting import Reporter
from rrl_cli.core.settings import Device
from rrl_cli.corpus.named import Corpus, documents_of, labels_of
from rrl_cli.model.names import open_model

SAMPLE = 100  # documents
LONGEST_ABSTRACT = 25  # sentences


def kind_of(corpora: Sequence[Corpus]) -> Kind | None:
    """The kind whose shipped model alone finds most of the documents familiar.

    A shipped model's whole set of labels settles it first, and some of them settle it where the words do not.
    """
    if kind := kind_of_scheme([label.upper() for label in labels_of(corpora)]):
        return kind
    documents = [document.sentences for document in documents_of(corpora) if document.sentences]
    sample = documents[:: 1 + len(documents) // SAMPLE]
    models = {kind: open_model(f"{kind}-fast") for kind in get_args(Kind)}
    votes = Counter(tuple(k for k, model in models.items() if not model.finds_unfamiliar(own)) for own in sample)
    return next((kind for kind in models if 2 * votes[kind,] > len(sample)), None) or _scheme_of(corpora)


def nearest_kind(corpora: Sequence[Corpus], kind: Kind | None) -> Kind:
    """For documents of neither kind, the one that they are more like in length."""
    lengths = [len(document.sentences) for document in documents_of(corpora)]
    return kind or ("abstract" if median(lengths) <= LONGEST_ABSTRACT else "judgment")


def model_to_score(corpora: Sequence[Corpus], reporter: Reporter) -> str:
    """The shipped model that has the corpora's labels, or else the one for their documents."""
    name = _scheme_of(corpora) or nearest_kind(corpora, kind_of(corpora))
    reporter.note(f"Using the model `{name}`; choose another with -m.")
    return name


def trains_large(device: Device) -> bool:
    """Whether the device is a GPU that trains a transformer in minutes. A Mac's is not taken for one unasked."""
    if device is not Device.auto:
        return device is not Device.cpu
    if not has_gpu_driver():
        return False
    from rrl_cli.model.networks import devices

    return devices.choose(device).type == "cuda"


def _scheme_of(corpora: Sequence[Corpus]) -> Kind | None:
    used = {label.upper() for label in labels_of(corpora)}
    return next((kind for kind, codes in SCHEMES.items() if used and used <= codes), None)
