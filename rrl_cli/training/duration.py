"""About how long a training will take, from the paces that were measured on one core of an AMD EPYC."""

from __future__ import annotations

from collections.abc import Sequence

from rrl_cli.core.settings import MINILM, Context, NetworkSettings
from rrl_cli.corpus.named import Corpus, documents_of
from rrl_cli.training.plan import Plan

START_SECONDS = 8
LIGHT_PACE, MINILM_PACE, BASE_PACE = 200_000, 2500, 350  # characters learnt in a second
READING = 3  # a network reads this many times as fast as it learns
INT8_READING = 9  # and this many, where a transformer of BERT-base's size is set to run in int8
WIDEST_WINDOW = 16  # sentences; about as many as fit in a row


def seconds_on_one_core(plan: Plan) -> float:
    """A backbone that rrl does not know is taken to be of BERT-base's size."""
    job, network, settings = plan.job, plan.about.network, plan.about.training
    train, dev, others = _characters(job.train), _characters(job.dev), _characters([*job.calibrate_on, *job.test])
    if settings.head_only:
        once = _characters(list({corpus.name: corpus for corpus in job.train}.values()))
        learning = (once + dev) / _reading(network) + settings.epochs * train / LIGHT_PACE
    else:
        learning = (settings.epochs * (train + dev / READING) + 3 * dev / READING) / _pace(network)
    teaching = train / _reading(job.teacher.description.network) if job.teacher else 0
    space = settings.epochs * train / LIGHT_PACE if job.wants_space and job.dev else 0
    return START_SECONDS + learning + teaching + space + others / _reading(network)


def _reading(network: NetworkSettings) -> float:
    pace = _pace(network)
    return pace * (INT8_READING if network.int8 and pace == BASE_PACE else READING)


def _pace(network: NetworkSettings) -> float:
    alone = LIGHT_PACE if network.light else MINILM_PACE if network.backbone.id == MINILM.id else BASE_PACE
    window = network.window
    if window.context in (Context.document, Context.none):
        return alone
    return alone / (1 + (WIDEST_WINDOW if window.k is None else min(window.k, WIDEST_WINDOW)))


def _characters(corpora: Sequence[Corpus]) -> int:
    return sum(len(sentence) for document in documents_of(corpora) for sentence in document.sentences)
