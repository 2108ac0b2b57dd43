"""The paper's baselines in which a language model reranks the hard sentences."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, partial, reduce
from string import ascii_uppercase
from typing import TYPE_CHECKING

import numpy as np

from rrl_cli.core.errors import UsageError
from rrl_cli.core.labels import Label
from rrl_cli.core.markdown import escape, table
from rrl_cli.core.settings import Pretrained
from rrl_cli.model import rise
from rrl_cli.model.contents import Model
from rrl_cli.model.networks import hub
from rrl_cli.study.bench import COMPARED_COLUMNS, Bench, compared, compared_cells
from rrl_cli.study.findings import Findings, plot_scores
from rrl_cli.training.gold import labelled_sentences

if TYPE_CHECKING:
    from rrl_cli.model.networks.language_model import LanguageModel

METHODS = ("all choices", "selection", "pairwise", "pairwise and selection")
LONGEST = 1000  # characters of a sentence

Ask = Callable[[tuple[int, ...]], int]
"""From the labels on offer to the one that is chosen."""


def rerankers(bench: Bench, model: Model, judge: Pretrained, top: int, limit: int | None) -> Findings:
    labels = model.description.labels
    if len(labels) > len(ascii_uppercase):
        raise UsageError(f"A question offers labels by letter, so at most 26, and {model.name} has {len(labels)}.")
    judge, logits = hub.pin(judge), bench.logits(model)
    hard = np.flatnonzero(rise.is_hard(logits, model.calibration.hard_below))
    if not len(hard):
        raise UsageError(f"{model.name} finds no sentence of {bench.name} hard, so there is nothing to rerank.")
    asked = np.sort(np.random.default_rng(0).permutation(hard)[:limit])
    sentences, logits = [labelled for labelled, _ in labelled_sentences(bench.test)], logits[asked]
    verdicts = _verdicts(bench, judge, labels, [sentences[index] for index in asked], np.argsort(-logits)[:, :top])
    methods = {"classifier": logits.argmax(1)}
    if model.space:
        methods["RiSE"] = rise.paper_scores(logits, bench.cosines(model)[asked]).argmax(1)
    methods |= dict(zip(METHODS, verdicts.T, strict=True))
    answers = bench.answers(model)[asked]
    rows = [compared(name, answers, [chosen], [methods["classifier"]]) for name, chosen in methods.items()]
    method = f"{judge.id} on {len(asked):,} of the {len(hard):,} hard sentences. A selection is the top {top}."
    data = {"corpus": bench.name, "model": model.tag, "method": method, "sentences": len(asked), "methods": rows}
    sections = [escape(method), table(("Method", *COMPARED_COLUMNS), map(compared_cells, rows))]
    plot = partial(plot_scores, rows=rows, what="Weighted-F1 on hard sentences")
    return Findings("llm", f"Language-model reranking of {model.tag} on {bench.name}", data, sections, plot)


def four_ways(ask: Ask, everything: tuple[int, ...], selection: tuple[int, ...]) -> list[int]:
    """A label for each of `METHODS`. In duels, the winner of each meets the next label."""

    def duels(offered: tuple[int, ...]) -> int:
        return reduce(lambda champion, rival: ask((champion, rival)), offered)

    return [ask(everything), ask(selection), duels(everything), duels(selection)]


def question(sentence: str, offered: Sequence[Label]) -> str:
    choices = "\n".join(f"{ascii_uppercase[n]}) {label.name}: {label.description}" for n, label in enumerate(offered))
    task = "Which rhetorical role does this sentence play? Reply with its letter."
    return f"{task}\n\nSentence: {sentence[:LONGEST]}\n\n{choices}"


def _verdicts(
    bench: Bench, judge: Pretrained, labels: Sequence[Label], sentences: list[str], tops: np.ndarray
) -> np.ndarray:
    """(sentences, methods). Labels are offered in the scheme's order, which does not give the classifier's away."""

    @cache
    def language_model() -> LanguageModel:
        from rrl_cli.model.networks.language_model import LanguageModel

        return LanguageModel(judge, bench.runtime)

    def judged(sentence: str, selection: tuple[int, ...]) -> np.ndarray:
        @cache
        def ask(offered: tuple[int, ...]) -> int:
            asking = question(sentence, [labels[index] for index in offered])
            return offered[language_model().choose(asking, ascii_uppercase[: len(offered)])]

        return np.array(four_ways(ask, tuple(range(len(labels))), selection))

    verdicts = []
    for sentence, top in zip(sentences, tops.tolist(), strict=True):
        selection = tuple(sorted(top))
        verdicts.append(bench.kept(("llm", judge, labels, sentence, selection), partial(judged, sentence, selection)))
        bench.reporter.progress("Asking", len(verdicts), len(sentences))
    return np.array(verdicts)
