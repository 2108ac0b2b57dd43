"""`rrl train --head-only`: a new head on the encoder of the model that training starts from."""

from __future__ import annotations

import numpy as np

from rrl_cli.core.reporting import SILENT, Reporter
from rrl_cli.corpus.named import labelled_documents
from rrl_cli.model.contents import Description, Weights
from rrl_cli.training.classifier import Training, body_of, documents_to_learn, teacher_logits
from rrl_cli.training.gold import answers_for
from rrl_cli.training.scores import f1
from rrl_cli.training.scores.answers import allowed_labels, labelled
from rrl_cli.training.vectors import Vectors


def learn_head(job: Training, about: Description, reporter: Reporter) -> Weights:
    """The teacher, or else the start itself, guides what the labels leave open."""
    from rrl_cli.model.networks import architectures
    from rrl_cli.model.networks.lone_head import LoneHead, head_of
    from rrl_cli.training.loop.head import Reading, targets, train_head

    assert job.base and job.runtime.vectors
    start, kept = job.base.classifier, Vectors(job.base.classifier, job.runtime, job.runtime.vectors)
    documents, dev = documents_to_learn(job), labelled_documents(job.dev)
    vectors, dev_vectors = (kept.of([d.sentences for d in part], reporter) for part in (documents, dev))
    head = LoneHead.untrained(start.weights, len(about.labels), about.training.seed)
    architectures.inherit(head, about.codes, head_of(start.weights), start.description.codes)
    taught = teacher_logits(job, documents, about.codes, reporter)
    readings = []
    for document, own in zip(documents, vectors, strict=True):
        guide = taught[tuple(document.sentences)] if taught else head.logits([own])
        wanted = targets(allowed_labels(document.labels, about.codes), guide)
        if not taught and about.codes != start.description.codes:  # its guesses in another scheme teach nothing
            wanted *= labelled([document])[:, None]
        readings.append(Reading(own, wanted.astype(np.float32), body_of(document.labels)))
    answers = answers_for(job.dev, about.codes, SILENT)

    def score_dev() -> float:
        return f1.scores(answers, head.logits(dev_vectors)[labelled(dev)].argmax(1))["weighted_f1"]

    outcome = train_head(head, readings, about.training, score_dev, reporter)
    reporter.note(f"Keeping epoch {outcome.best_epoch}.")
    return start.weights | outcome.best
