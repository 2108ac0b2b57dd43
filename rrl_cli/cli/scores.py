"""Scores as `evaluate`, `calibrate` and `train` show them."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from rrl_cli.cli.console import say, warn
from rrl_cli.core.figures import gain, interval, percent

if TYPE_CHECKING:
    from rrl_cli.training.calibrate import Calibrated
    from rrl_cli.training.scores.report import Report

MEASURES = {"accuracy": "Accuracy", "macro_f1": "Macro-F1", "weighted_f1": "Weighted-F1"}


def evaluation_tables(report: Report) -> Iterator[str]:
    from rrl_cli.cli.tables import table

    headline = [(name, percent(report[key]), interval(report["intervals"][key])) for key, name in MEASURES.items()]
    title = f"{report['model']} on {report['sentences']:,} sentences in {report['documents']:,} documents"
    title += ", from raw text" if report["raw"] else ""
    title += ", reranked" if report["rerank"] else ", not reranked"
    yield table(title, ("", "Score", "95% interval"), [*headline, ("Calibration error", f"{report['ece']:.3f}", "")])
    if report["any_of"]:
        yield "This corpus accepts any of several labels for a sentence, which is kinder than published scoring.\n"
    if strange := report["unfamiliar_documents"]:
        yield f"Documents that are unlike those the model was trained on: {strange:,}.\n"
    labels = (
        (name, percent(row["precision"]), percent(row["recall"]), percent(row["f1"]), f"{row['support']:,}")
        for name, row in report["per_label"].items()
    )
    yield table("Per label", ("Label", "Precision", "Recall", "F1", "Sentences"), labels)
    names, matrix = report["confusion"]["labels"], report["confusion"]["matrix"]
    rows = (
        (f"{n:>2} {name}", *(str(count or "·") for count in row))
        for n, (name, row) in enumerate(zip(names, matrix, strict=True), 1)
    )
    columns = ("", *(str(n + 1) for n in range(len(names))))
    yield table("Confusion: a row per gold label, a column per prediction", columns, rows)
    columns = ("", "Sentences", "Changed", "Macro-F1", "Weighted-F1")
    subsets = (
        (
            name,
            f"{part['sentences']:,}",
            f"{part['changed']:,}",
            _change(part, "macro_f1"),
            _change(part, "weighted_f1"),
        )
        for name, part in report["reranking"].items()
    )
    yield table("Hard and easy sentences, before → after reranking", columns, subsets)
    levels = [(f"confidence ≥ {row['min_confidence']:.2f}", row) for row in report["coverage"]]
    levels.append((f"not flagged (target {report['target_accuracy']:.0%})", report["unflagged"]))
    kept = ((name, percent(row["coverage"]), percent(row["accuracy"])) for name, row in levels)
    yield table("Accuracy against coverage", ("Kept", "Coverage", "Accuracy"), kept)


def tell_calibration(made: Calibrated, folder: Path) -> None:
    report, unflagged = made.report, made.report["unflagged"]
    say(
        f"Cross-validated on {report['sentences']:,} sentences: macro-F1 {percent(report['macro_f1'])}, "
        f"weighted-F1 {percent(report['weighted_f1'])}, calibration error {report['ece']:.3f}."
    )
    if unflagged["coverage"]:
        flagged = 1 - unflagged["coverage"]
        say(f"{flagged:.1%} are flagged for review, and {unflagged['accuracy']:.1%} of the rest are right.")
    else:
        warn(f"No sentences are right {report['target_accuracy']:.0%} of the time, so all will be flagged for review.")
    say(_on_reranking(made))
    say(f"Wrote {made.model.tag} to {folder}. Score it on other documents with `rrl evaluate`.")


def _on_reranking(made: Calibrated) -> str:
    if made.model.space is None:
        return "The model has no label space, so nothing is reranked. `rrl calibrate --train CORPUS` fits one."
    whole = made.report["reranking"]["all"]
    bounds = whole["gain_intervals"]["weighted_f1"]
    change = f"weighted-F1 {gain(whole['after']['weighted_f1'] - whole['before']['weighted_f1'], bounds)}"
    if made.report["rerank"]:
        return f"Reranking helps this model, so it is on: {change}."
    return f"Reranking does not clearly help this model, so it is off unless you add --rerank: {change}."


def _change(part: Report, measure: str) -> str:
    return f"{percent(part['before'][measure])} → {percent(part['after'][measure])}"
