"""Hard against easy sentences, and RiSE with each of its parts taken away."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from rrl_cli.core.figures import percent
from rrl_cli.core.markdown import escape, table
from rrl_cli.core.settings import LIGHT, Pretrained, Weighting
from rrl_cli.corpus.named import digest_of
from rrl_cli.model import rise
from rrl_cli.model.contents import Model, Space
from rrl_cli.model.networks import hub
from rrl_cli.study.bench import COMPARED_COLUMNS, Bench, compared, compared_cells
from rrl_cli.study.findings import Findings, plot_scores
from rrl_cli.training.gold import answers_for
from rrl_cli.training.label_space import Calibrating, cosines_in, fit_space, source_of
from rrl_cli.training.scores import f1

SPACES = {
    Weighting.paper: "RiSE, the paper's confusion weights",
    Weighting.scaled: "RiSE, scaled confusion weights",
    Weighting.uniform: "no confusion weights",
}


def ablations(bench: Bench, model: Model, job: Calibrating) -> Findings:
    answers, logits = bench.answers(model), bench.logits(model)
    hard, first = rise.is_hard(logits, model.calibration.hard_below), logits.argmax(1)
    methods = {"classifier": first} | dict(_methods(bench, model, job, logits, hard))
    subsets = {name: rows for name, rows in (("hard", hard), ("easy", ~hard)) if rows.any()}
    split = {
        name: {"sentences": int(rows.sum()), **f1.scores(answers[rows], first[rows])} for name, rows in subsets.items()
    }
    everywhere = [compared(name, answers, [labels], [first]) for name, labels in methods.items()]
    on_hard = [
        compared(name, answers[hard], [labels[hard]], [first[hard]]) for name, labels in methods.items() if hard.any()
    ]
    shares = (
        (
            name,
            f"{row['sentences']:,}",
            percent(row["sentences"] / len(hard)),
            percent(row["macro_f1"]),
            percent(row["weighted_f1"]),
        )
        for name, row in split.items()
    )
    note = "Rows use the paper's rule, logit times cosine, unless they say otherwise."
    note += "" if job.train else " Add --train and --dev to train a label space for each confusion weighting."
    sections = [
        "## The classifier on hard and easy sentences",
        table(("Subset", "Sentences", "Share", "Macro-F1", "Weighted-F1"), shares),
        "## All sentences",
        escape(note),
        table(("Method", *COMPARED_COLUMNS), map(compared_cells, everywhere)),
        "## Hard sentences",
        table(("Method", *COMPARED_COLUMNS), map(compared_cells, on_hard)),
    ]
    data = {"corpus": bench.name, "model": model.tag, "subsets": split, "all": everywhere, "hard": on_hard}
    plot = partial(plot_scores, rows=on_hard, what="Weighted-F1 on hard sentences")
    return Findings("rise", f"RiSE with {model.tag} on {bench.name}", data, sections, plot)


def _methods(
    bench: Bench, model: Model, job: Calibrating, logits: np.ndarray, hard: np.ndarray
) -> Iterator[tuple[str, np.ndarray]]:
    """The model's own label space stands for its weighting, unless the study asks for another embedder."""
    own = model.space
    if not (own or job.train):
        bench.reporter.warn(f"{model.name} has no label space, so without --train there is nothing to compare.")
    embedder = job.settings.embedder or (own.embedder if own else LIGHT)
    source = source_of(embedder, None)
    adapted = isinstance(source, Pretrained) and source != LIGHT
    embedder = hub.pin(embedder) if adapted else embedder
    job = replace(job, settings=replace(job.settings, embedder=embedder))
    spaces = {}
    for weighting in SPACES:
        if own and (own.weighting, own.embedder) == (weighting, embedder):
            spaces[weighting] = bench.cosines(model)
        elif job.train:
            spaces[weighting] = _trained(
                bench, model, replace(job, settings=replace(job.settings, weighting=weighting))
            )
    for weighting, cosines in spaces.items():
        yield SPACES[weighting], rise.rerank(logits, rise.paper_scores(logits, cosines), hard)
    if adapted:  # a light network knows nothing of the labels until it is trained
        published = bench.cosines(model, Space(embedder, Weighting.uniform, {}))
        yield "no fine-tuning", rise.rerank(logits, rise.paper_scores(logits, published), hard)
    for weighting, cosines in spaces.items():
        yield f"similarity alone, {weighting} weights", cosines.argmax(1)
    weighting = own.weighting if own else Weighting.scaled
    if weighting in spaces:
        yield (
            f"rrl's rule, {weighting} weights",
            rise.rerank(logits, rise.guarded_scores(logits, spaces[weighting]), hard),
        )


def _trained(bench: Bench, model: Model, job: Calibrating) -> np.ndarray:
    about = model.description

    def compute() -> np.ndarray:
        bench.reporter.note(f"Training a label space with {job.settings.weighting} weights.")
        allowed = answers_for(job.dev, about.codes, bench.reporter).allowed[:, : len(about.labels)]
        weights = rise.confusion_weights(bench.logits(model, job.dev), allowed, job.settings.weighting)
        space = fit_space(about, source_of(job.settings.embedder, None), weights, job, bench.reporter)
        return cosines_in(space, about, bench.test, job.runtime)

    corpora = tuple(map(digest_of, (job.train, job.dev, bench.test)))
    return bench.kept(("space", model.classifier.digest, about.network, about.names, job.settings, corpora), compute)
