"""A labelled corpus through a model's networks."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from rrl_cli.core.errors import CorpusError
from rrl_cli.core.reporting import Reporter
from rrl_cli.corpus.named import Corpus, documents_of, labelled_documents
from rrl_cli.corpus.renaming import respelt
from rrl_cli.model.contents import CorpusUse, Score
from rrl_cli.training.scores import f1
from rrl_cli.training.scores.answers import Answers, labelled
from rrl_cli.training.scores.report import Report
from rrl_cli.training.survey import Networks, annotated


def answers_for(corpora: Sequence[Corpus], codes: Sequence[str], reporter: Reporter) -> Answers:
    if not any(corpus.sentences for corpus in corpora):
        raise CorpusError(f"No labelled sentence is left in {', '.join(corpus.name for corpus in corpora)}.")
    answers = Answers.of(documents_of(respelt(corpora, codes)), codes)
    unknown = ", ".join(answers.names[len(codes) :])
    known = answers.allowed[:, : len(codes)].any(1)
    if not known.any():
        raise CorpusError(
            f"The model has none of the corpus's labels ({unknown}). Its own are {', '.join(codes)}. "
            "Rename yours with --map, choose another with -m, or teach it yours with `rrl train --from`."
        )
    if not known.all():
        reporter.warn(f"{(~known).sum():,} sentences count as wrong, as the model lacks their labels: {unknown}.")
    return answers


def examine(networks: Networks, corpora: Sequence[Corpus], reporter: Reporter) -> np.ndarray:
    """The logits of the labelled sentences."""
    documents = labelled_documents(corpora)
    evidence = networks.survey(annotated(documents, networks.about), "Classifying", reporter)
    return evidence.logits[labelled(documents)]


def labelled_sentences(corpora: Sequence[Corpus]) -> list[tuple[str, tuple[str, ...]]]:
    documents = documents_of(corpora)
    return [pair for document in documents for pair in zip(document.sentences, document.labels, strict=True) if pair[1]]


def uses(corpora: Sequence[Corpus], use: str, known: Sequence[CorpusUse] = ()) -> tuple[CorpusUse, ...]:
    """Records for a model folder. A corpus that it already lists keeps its credit and licence."""
    credits = {record.name: (record.credit, record.licence) for record in known}
    records = (CorpusUse(c.name, use, len(c.documents), c.sentences, *credits.get(c.name, ())) for c in corpora)
    return tuple(dict.fromkeys(records))


def score_of(corpora: Sequence[Corpus], method: str, report: Report) -> Score:
    accuracy, macro_f1, weighted_f1, ece = (round(report[key], 4) for key in (*f1.MEASURES, "ece"))
    unflagged = report["unflagged"]
    return Score(
        ", ".join(corpus.name for corpus in corpora),
        method,
        report["sentences"],
        report["any_of"],
        accuracy,
        macro_f1,
        weighted_f1,
        ece,
        flagged=round(1 - unflagged["coverage"], 4),
        unflagged_accuracy=None if unflagged["accuracy"] is None else round(unflagged["accuracy"], 4),
        intervals={key: (round(low, 4), round(high, 4)) for key, (low, high) in report["intervals"].items()},
    )
