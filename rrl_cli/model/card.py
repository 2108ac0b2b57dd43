"""A model's card, in Markdown."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from rrl_cli.core.figures import percent, with_interval
from rrl_cli.core.labels import kind_of_scheme
from rrl_cli.core.markdown import escape, table
from rrl_cli.core.settings import NetworkSettings, Pretrained
from rrl_cli.model.contents import CROSS_VALIDATED, Model
from rrl_cli.model.decision import FEWEST_DOCUMENTS

CORPUS_COLUMNS = ("Corpus", "Used for", "Documents", "Sentences", "Labelled by", "Licence")
SCORE_COLUMNS: tuple[str, ...] = (
    "Corpus",
    "Method",
    "Sentences",
    "Accuracy",
    "Macro-F1",
    "Weighted-F1",
    "Calibration error",
)
SCORE_COLUMNS += ("Flagged", "Right if unflagged")
NEVER_FOR = "Deciding anything unread. Labels are predictions, and confidence holds only on text like the corpora."


def card(model: Model) -> str:
    return "\n\n".join(_sections(model)) + "\n"


def _sections(model: Model) -> Iterator[str]:
    about = model.description
    yield f"# {escape(model.name)}"
    yield escape(about.purpose) or "A model for rrl, which labels each sentence of a document with its rhetorical role."
    yield table(("Setting", "Value"), facts(model))
    yield "## Labels"
    yield table(("Label", "Meaning"), ((label.code, label.description) for label in about.labels))
    yield "## Corpora"
    yield table(CORPUS_COLUMNS, corpus_rows(model))
    yield "## Scores"
    yield table(SCORE_COLUMNS, score_rows(model))
    if any(score.intervals for score in about.scores):
        yield "Scores are percentages. Brackets hold a 95% interval from resampling documents."
    if any(score.any_of for score in about.scores):
        yield "An any-of corpus accepts any of several labels for a sentence, which is kinder than published scoring."
    yield "## What it is not for"
    yield "\n".join(f"- {escape(line)}" for line in limits(model))


def limits(model: Model) -> tuple[str, ...]:
    return *model.description.not_for, NEVER_FOR


def corpus_rows(model: Model) -> Iterator[tuple[str, ...]]:
    """A row per corpus, whatever the number of its uses."""
    purposes = defaultdict(list)
    for corpus in model.description.corpora:
        purposes[replace(corpus, use="")].append(corpus.use)
    for corpus, uses in purposes.items():
        sizes = f"{corpus.documents:,}", f"{corpus.sentences:,}"
        yield corpus.name, ", ".join(uses), *sizes, corpus.credit or "not stated", corpus.licence or "not stated"


def score_rows(model: Model) -> Iterator[tuple[str, ...]]:
    for score in model.description.scores:
        measures = {"accuracy": score.accuracy, "macro_f1": score.macro_f1, "weighted_f1": score.weighted_f1}
        percents = (with_interval(value, score.intervals.get(name)) for name, value in measures.items())
        claims = _enough_documents(model) or score.method != CROSS_VALIDATED
        flags = percent(score.flagged), percent(score.unflagged_accuracy if claims else None)
        corpus = f"{score.corpus} (any-of)" if score.any_of else score.corpus
        yield corpus, score.method, f"{score.sentences:,}", *percents, f"{score.ece:.3f}", *flags


def facts(model: Model) -> Iterator[tuple[str, str]]:
    about, calibration = model.description, model.calibration
    network, reranking = about.network, calibration.reranking
    if about.kind != kind_of_scheme(about.codes):
        yield "For", f"{about.kind}s"
    yield (
        "Backbone",
        f"light, with word vectors from {_pinned(network.backbone)}" if network.light else _backbone(network),
    )
    adapter = "" if network.light else f", {'QLoRA' if network.qlora else 'LoRA'} of rank {network.rank}"
    yield "Network", f"{network.architecture}{adapter}"
    if network.features:
        yield "Features", ", ".join(network.features)
    yield "Context", str(network.window)
    if about.parent:
        yield "Fine-tuned from", about.parent + (", the head alone" if about.training.head_only else "")
    if about.teacher:
        yield "Taught by", about.teacher
    space = model.space
    yield "Label space", f"{_pinned(space.embedder)}, {space.weighting} confusion weights" if space else "none"
    yield "Reranks by default", "yes" if calibration.rerank else "no"
    yield "Hard", f"logit variance under {calibration.hard_below:.3f}"
    below = reranking.review_below if reranking and calibration.rerank else calibration.review_below
    aim = f"which aims to have {calibration.target_accuracy:.0%} of the rest right"
    yield (
        "Review",
        f"confidence under {below:.3f}, {aim}{'' if _enough_documents(model) else ', but rests on too few documents'}",
    )
    if calibration.balance:
        yield "Balance towards rare labels", f"{calibration.balance:g}"
    yield "Warns of unfamiliar documents", "yes" if model.vocabulary else "no"
    if about.licence:
        yield "Licence", about.licence


def _enough_documents(model: Model) -> bool:
    return sum(use.documents for use in model.description.corpora if use.use == "calibration") >= FEWEST_DOCUMENTS


def _backbone(network: NetworkSettings) -> str:
    layers = f", its first {network.layers} layers" if network.layers else ""
    return _pinned(network.backbone) + layers + (", in int8 on a CPU" if network.int8 else "")


def _pinned(pretrained: Pretrained) -> str:
    return f"{pretrained.id} at {pretrained.revision[:7]}" if pretrained.revision else pretrained.id
