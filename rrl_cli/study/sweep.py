"""The context sweep: a model for each strategy, window size, order and seed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from statistics import stdev
from typing import Literal

from rrl_cli.core.errors import UsageError
from rrl_cli.core.figures import percent
from rrl_cli.core.markdown import escape, table
from rrl_cli.core.settings import Architecture, Context, NetworkSettings, Order
from rrl_cli.corpus.named import digest_of
from rrl_cli.model import folder
from rrl_cli.model.contents import Model
from rrl_cli.study.bench import COMPARED_COLUMNS, Bench, Row, compared, compared_cells, fingerprint
from rrl_cli.study.findings import Findings, plot_scores
from rrl_cli.training.defaults import NetworkChoices, network_settings
from rrl_cli.training.plan import Training, plan
from rrl_cli.training.train import train

RANKED = Context.bm25, Context.sbert
TITLES = {
    Architecture.encoder: "encoder: {}",
    Architecture.hsln: "modified HSLN: {}",
    Architecture.hsln_crf: "BERT-HSLN with a CRF",
    Architecture.packed: "document mode",
}


@dataclass(frozen=True, slots=True)
class Grid:
    """`orders` vary only where a window is ranked. The modified HSLN has a list of contexts of its own."""

    architectures: Sequence[Architecture]
    contexts: Sequence[Context]
    hsln_contexts: Sequence[Context]
    sizes: Sequence[int | Literal["N"] | None]
    orders: Sequence[Order]
    seeds: Sequence[int]

    def variants(self, base: NetworkChoices) -> Iterator[NetworkChoices]:
        for architecture in self.architectures:
            if architecture.reads_documents:
                yield replace(base, architecture=architecture)
                continue
            for context in self.hsln_contexts if architecture is Architecture.hsln else self.contexts:
                if context is Context.document:
                    continue
                sizes = [None] if context is Context.none else self.sizes
                for k, order in product(sizes, self.orders if context in RANKED else [Order.document]):
                    yield replace(base, architecture=architecture, context=context, k=k, order=order)


def sweep(bench: Bench, job: Training, grid: Grid) -> Findings:
    """Models stay in the study's folder, so a rerun trains only those that are missing. None has a label space."""
    variants = {_title(network_settings(choices, 0)): choices for choices in grid.variants(job.network)}
    if not variants:
        raise UsageError("Those architectures and contexts leave nothing to train.")
    runs = {}
    for number, (title, choices) in enumerate(variants.items(), 1):
        bench.reporter.note(f"Variant {number} of {len(variants)}: {title}.")
        jobs = (replace(job, network=choices, training=replace(job.training, seed=seed)) for seed in grid.seeds)
        runs[title] = [_model(bench, one) for one in jobs]
    first = next(iter(runs.values()))[0]
    answers = bench.answers(first)
    predicted = {title: [bench.logits(model).argmax(1) for model in models] for title, models in runs.items()}
    baseline = next(iter(predicted))
    rows = [
        compared(title, answers, predicted[title], predicted[baseline]) | {"models": [model.name for model in models]}
        for title, models in runs.items()
    ]
    about = first.description
    adapter = "" if about.network.light else f", LoRA of rank {about.network.rank}"
    method = (
        f"{about.network.encoder}{adapter}, no reranking. "
        f"Epochs: {about.training.epochs}. Seeds averaged: {len(grid.seeds)}. Gains are over “{baseline}”."
    )
    columns = ("Variant", *COMPARED_COLUMNS, "Standard deviation of weighted-F1")
    sections = [escape(method), table(columns, ((*compared_cells(row), _spread(row)) for row in rows))]
    data = {"corpus": bench.name, "method": method, "seeds": list(grid.seeds), "variants": rows}
    return Findings(
        "sweep", f"Context on {bench.name}", data, sections, lambda axes: plot_scores(axes, rows, "Weighted-F1")
    )


def _title(network: NetworkSettings) -> str:
    return TITLES[network.architecture].format(network.window)


def _model(bench: Bench, job: Training) -> Model:
    network = network_settings(job.network, job.training.seed)
    key = fingerprint((network, job.training, digest_of(job.train), digest_of(job.dev)))
    path = bench.folder / "models" / f"{network.architecture}-{network.window.context}-{key}"
    if folder.holds_model(path):
        return folder.read(path)
    planned = plan(replace(job, calibration=replace(job.calibration, space_steps=0)))
    return train(planned, path, False, bench.reporter).model


def _spread(row: Row) -> str:
    return percent(stdev(run["weighted_f1"] for run in row["runs"]) if len(row["runs"]) > 1 else None)
