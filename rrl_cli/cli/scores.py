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

LEAST_UNFLAGGED = 0.25
MEASURES = {"accuracy": "Accuracy", "macro_f1": "Macro-F1", "weighted_f1": "Weighted-F1"}


def evaluation_tables(report: Report) -> Iterator[str]:
    from rrl_cli.cli.tables import table

    headline = [(name, percent(report[key]), interval(report["intervals"][key])) for key, name in MEASURES.items()]
    parts = "Accuracy of parts", percent(report["part_accuracy"]), ""
    title = f"{report['model']} on {report['sentences']:,} sentences in {report['documents']:,} documents"
    title += ", from raw text" if report["raw"] else ""
    title += ", reranked" if report["rerank"] else ", not reranked"
    yield table(
        title, ("", "Score", "95% interval"), [*headline, parts, ("Calibration error", f"{report['ece']:.3f}", "")]
    )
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


def comparison_tables(compared: Report) -> Iterator[str]:
    from rrl_cli.cli.tables import table

    first, second = reports = compared["models"]
    title = f"{first['sentences']:,} sentences in {first['documents']:,} documents"
    rows = (
        (
            name,
            *(percent(report[key]) for report in reports),
            gain(compared["difference"][key], compared["difference_intervals"][key]),
        )
        for key, name in MEASURES.items()
    )
    more = (
        ("Flagged for review", *(percent(1 - report["unflagged"]["coverage"]) for report in reports), ""),
        ("Right if unflagged", *(percent(report["unflagged"]["accuracy"]) for report in reports), ""),
        ("Sentences that only it gets right", *(f"{count:,}" for count in compared["right_only_in"]), ""),
    )
    yield table(title, ("", first["model"], second["model"], "Difference (95% interval)"), [*rows, *more])
    low, high = compared["difference_intervals"]["weighted_f1"]
    better = "second" if low > 0 else "first" if high < 0 else ""
    yield f"By weighted-F1, {f'the {better} model is better' if better else 'this corpus cannot tell them apart'}.\n"
    labels = (
        (name, *(percent(report["per_label"].get(name, {}).get("f1")) for report in reports))
        for name in first["per_label"] | second["per_label"]
    )
    yield table("F1 per label", ("Label", first["model"], second["model"]), labels)


def tell_calibration(made: Calibrated, folder: Path) -> None:
    report = made.report
    if not report:
        start = made.model.description.parent.partition("@")[0]
        say(f"Wrote {made.model.tag} to {folder}. So few documents cannot show how good it is.")
        say(f"Compare it with {start} on others, by giving both to `rrl evaluate` with -m.")
        return
    say(
        f"Cross-validated on {report['sentences']:,} sentences: macro-F1 {percent(report['macro_f1'])}, "
        f"weighted-F1 {percent(report['weighted_f1'])}, calibration error {report['ece']:.3f}."
    )
    _tell_of_flag(report)
    if made.model.space or not made.model.description.network.light:
        say(_on_reranking(made))
    say(f"Wrote {made.model.tag} to {folder}. Score it on other documents with `rrl evaluate`.")


def _tell_of_flag(report: Report) -> None:
    from rrl_cli.model.decision import FEWEST_DOCUMENTS
    from rrl_cli.training.calibrate import FEW_SENTENCES

    now, target = report["unflagged"], f"{report['target_accuracy']:.0%}"
    before = f" Before, {_flagged(report['before'], 'were')}." if "before" in report else ""
    if report["documents"] < FEWEST_DOCUMENTS or report["sentences"] < FEW_SENTENCES:
        warn(
            f"{1 - now['coverage']:.1%} are flagged for review. It takes {FEWEST_DOCUMENTS} documents and "
            f"{FEW_SENTENCES} sentences to say how often the rest will be right in others, and there are "
            f"{report['documents']} and {report['sentences']:,}."
        )
    elif now["coverage"] < LEAST_UNFLAGGED or now["accuracy"] < report["target_accuracy"]:
        warn(
            f"Calibration missed its aim, which is to leave a useful share unflagged and {target} right: "
            f"{_flagged(now, 'are')}.{before} Train the model on such text, or lower --target-accuracy."
        )
    else:
        say(f"{_flagged(now, 'are')}.{before}")


def _flagged(unflagged: Report, verb: str) -> str:
    rest = f", and {unflagged['accuracy']:.1%} of the rest {verb} right" if unflagged["coverage"] else ""
    return f"{1 - unflagged['coverage']:.1%} {verb} flagged for review{rest}"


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
