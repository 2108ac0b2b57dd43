"""What `rrl train` says before it starts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from rrl_cli.cli.console import plain
from rrl_cli.cli.tables import table
from rrl_cli.corpus.checks import some
from rrl_cli.corpus.named import Corpus, documents_of
from rrl_cli.engines.choice import uses_gpu
from rrl_cli.training.duration import seconds_on_one_core
from rrl_cli.training.plan import Plan

KINDS = {"judgment": "judgments", "abstract": "abstracts", None: "documents of any kind"}


def outline(plan: Plan) -> str:
    job = plan.job
    named = {"train": job.train, "dev": job.dev, "calibration": job.calibrate_on, "test": job.test}
    splits = {name: corpora for name, corpora in named.items() if corpora}
    files = (
        (
            f"{name}, held out" if name == "dev" and plan.held_out else name,
            some([str(file) for file in corpus.files]),
            f"{len(corpus.documents):,}",
            f"{corpus.sentences:,}",
        )
        for name, corpora in splits.items()
        for corpus in corpora
    )
    counts = [_label_counts(corpora) for corpora in splits.values()]
    codes = dict.fromkeys([*plan.about.codes, *(label for own in counts for label in own)])
    labels = ((code, *(f"{own[code]:,}" for own in counts)) for code in codes)
    tables = (
        table("", ("Split", "Files", "Documents", "Labelled sentences"), files, words=2),
        table("", ("Label", *splits), labels),
    )
    return "\n".join([*tables, *map(plain, _course(plan))]) + "\n"


def _label_counts(corpora: Sequence[Corpus]) -> Counter[str]:
    return Counter(label for document in documents_of(corpora) for gold in document.labels for label in gold)


def _course(plan: Plan) -> Iterator[str]:
    job, about = plan.job, plan.about
    yield f"The model is for {KINDS[about.kind]}; change that with --kind."
    if job.base:
        yield f"It goes on from {job.base.tag}; choose another start with --from or --backbone."
    else:
        yield f"It is a new model on the backbone {about.network.encoder}."
    if not job.dev:
        yield "With so few documents, it learns from all, stays near its start, and keeps that model's calibration."
    time, epochs = _roughly(seconds_on_one_core(plan)), _counted(about.training.epochs, "epoch")
    if uses_gpu(job.runtime):
        yield f"Expected time for {epochs}: the progress bar will tell for this GPU. One CPU core would take {time}."
    else:
        yield f"Expected time for {epochs}: {time} on one CPU core."
    if job.runtime.vectors and job.runtime.vectors.is_dir():
        yield "It will take less if --vectors already has these documents."


def _roughly(seconds: float) -> str:
    if seconds < 55:
        return f"about {max(10, round(seconds, -1)):.0f} seconds"
    minutes = round(seconds / 60)
    return "about " + (_counted(minutes, "minute") if minutes < 90 else _counted(round(minutes / 60), "hour"))


def _counted(number: int, unit: str) -> str:
    return f"{number:,} {unit}{'' if number == 1 else 's'}"
