"""Fits the small models in rrl_cli/law/learnt, or scores them by cross-validation over courts.

    python scripts/learn_law.py COURTS CLONE [--score]

COURTS is a corpus folder whose lines also have `text`, `court`, `path`, `outcome` and `date`. CLONE is a clone of
worldwidelaw/legal-sources, in which the file at `path` has the judgment's `title`.

Nothing is fitted on the test split, or on a judgment of the held-out half of benchmarks/outcomes.csv.
"""

from __future__ import annotations

import argparse
import csv
import gzip
import json
import re
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from rrl_cli.core.records import Sentence
from rrl_cli.law.case import case_of
from rrl_cli.law.case.cover import Cover
from rrl_cli.law.case.dates import dates_in, with_order
from rrl_cli.law.case.pieces import SIDES, pieces_in
from rrl_cli.law.case.style import court_and_style
from rrl_cli.law.linear import FOLDER, Weights
from rrl_cli.law.outcome import by_rule, outcome_of
from rrl_cli.law.outcome.bench import undisputed
from rrl_cli.law.outcome.model import result_features, ruling_features, ruling_in
from rrl_cli.law.speakers import attributed
from rrl_cli.readers.layout.plain_text import lay_out
from rrl_cli.text.segment import segment

FOLDS = 5
COURTS = 3  # that must have a feature, so that no model learns one court's names
VERSUS = re.compile(r"(?i) -?(?:vs?|versus)\.?-? ")
BEFORE_NAME = re.compile(r"^.*?[\d)] [-–—] (?=.* [Vv][Ss]?\.? )|^CFI \S+ (?:\(1\) )?")
SHORT = {"R": "King Queen Regina Republic R", "S": "S State", "USA": "USA United"}
NOT_TELLING = frozenset("the and ors anr others another ltd limited inc llc case for pty".split())  # noqa: SIM905


class Judgment(NamedTuple):
    court: str
    held_out: bool
    sentences: list[Sentence]
    ruling: frozenset[str]
    outcome: str
    date: str
    title: str


class Example(NamedTuple):
    court: str
    features: Mapping[str, float]
    answer: Any


def judgments(folder: Path, clone: Path) -> Iterator[Judgment]:
    with (Path(__file__).parents[1] / "benchmarks/outcomes.csv").open(encoding="utf-8", newline="") as listing:
        held_out = {line["path"] for line in csv.DictReader(listing) if line["half"] == "held-out"}
    for split in ("train", "dev", "test"):
        for case in map(json.loads, gzip.decompress((folder / f"{split}.jsonl.gz").read_bytes()).splitlines()):
            source = subprocess.run(
                ["git", "-C", clone, "show", f"HEAD:{case['path']}"], capture_output=True, check=True
            )
            document = lay_out(case["text"])
            yield Judgment(
                case["court"],
                split == "test" or case["path"] in held_out,
                attributed(document, segment(document)),
                frozenset(
                    text for text, label in zip(case["sentences"], case["labels"], strict=True) if label == "RPC"
                ),
                case["outcome"],
                case.get("date") or "",
                json.loads(source.stdout).get("title") or "",
            )


def fitted(examples: Sequence[Example], strength: float, least: float = 0.01) -> dict[Any, Weights]:
    """Logistic regression: the weights of each answer, or of `True` alone. Those smaller than `least` are dropped."""
    seen: defaultdict[str, set[str]] = defaultdict(set)
    for example in examples:
        seen[example.court].update(example.features)
    spread = Counter(feature for features in seen.values() for feature in features)
    columns = DictVectorizer().fit([{feature: 1 for feature, courts in spread.items() if courts >= COURTS}])
    model = LogisticRegression(C=strength, tol=2e-5, max_iter=300)
    model.fit(columns.transform(e.features for e in examples), [example.answer for example in examples])
    return {
        answer: {"": round(bias, 3)}
        | {name: round(w, 3) for name, w in zip(columns.feature_names_, row, strict=True) if abs(w) >= least}
        for answer, bias, row in zip(
            model.classes_.tolist()[-len(model.coef_) :], model.intercept_.tolist(), model.coef_.tolist(), strict=True
        )
    }


def _has(features: Iterable[str]) -> dict[str, float]:
    return dict.fromkeys(features, 1)


def folds_of(cases: Sequence[Judgment]) -> dict[str, int]:
    return {court: number % FOLDS for number, court in enumerate(sorted({case.court for case in cases}))}


def outcome_models(cases: Sequence[Judgment], folds: Mapping[str, int]) -> list[dict[str, Weights]]:
    """The models without each fold's courts, and then those with all.

    The result is learnt from rulings as they are found in a court that the finder has not seen.
    """
    opinions = [(case, undisputed(case.sentences)) for case in cases]
    rulings = [
        Example(case.court, _has(features), _is_among(opinion[at].text, case.ruling))
        for case, opinion in opinions
        for at, features in ruling_features(opinion)
    ]
    finders = [fitted(part, 0.3, least=0.03)[True] for part in _without_each(rulings, folds)]
    results = []
    for case, opinion in opinions:
        ruled = by_rule(case.sentences)
        ruling = ruling_in(opinion, ruled, finders[folds[case.court]])
        results.append(Example(case.court, result_features(opinion, ruling, ruled), case.outcome))
    parts = zip(finders, _without_each(results, folds), strict=True)
    return [{"ruling": finder, **fitted(part, 0.5, least=0.01)} for finder, part in parts]


def _is_among(text: str, ruling: frozenset[str]) -> bool:
    """The corpus keeps its own sentences, which today's splitter may cut a little differently."""
    return text in ruling or (len(text) > 30 and any(text[-30:] == other[-30:] for other in ruling))


def case_models(cases: Sequence[Judgment], folds: Mapping[str, int]) -> list[dict[str, Weights]]:
    examples: defaultdict[str, list[Example]] = defaultdict(list)
    for case in cases:
        _, style = court_and_style(Cover.of(case.sentences), "", "")
        for day, features in dates_in(case.sentences, with_order(style, case.sentences)).items():
            examples["date"].append(Example(case.court, _has(features), day == case.date))
        if len(sides := _titled_sides(case)) == 2:
            for piece in pieces_in(case.sentences):
                for side, party in zip(SIDES, sides, strict=True):
                    examples[side].append(Example(case.court, _has(piece.features), _is_party(piece.name, party)))
    models = {name: [fitted(part, 0.5)[True] for part in _without_each(e, folds)] for name, e in examples.items()}
    return [dict(zip(models, fold, strict=True)) for fold in zip(*models.values(), strict=True)]


def _without_each(examples: list[Example], folds: Mapping[str, int]) -> Iterator[list[Example]]:
    return ([example for example in examples if folds[example.court] != fold] for fold in range(FOLDS + 1))


def _titled_sides(case: Judgment) -> list[str]:
    return VERSUS.split(BEFORE_NAME.sub("", case.title), 1)


def _telling(name: str) -> list[str]:
    return [word for word in re.findall(r"[^\W\d_]+", name.lower()) if word not in NOT_TELLING]


def _is_party(name: str, party: str) -> bool:
    """Whether a name has one of the first words that a title has for the party. A title often has only a surname."""
    if (short := party.split("(")[0].strip(" .")) in SHORT:
        return not set(_telling(SHORT[short])).isdisjoint(_telling(name))
    titled = _telling(re.split(r"[(\[:;]| - ", party.lstrip("[(0123456789)] "))[0])[:5]
    return not set([word for word in titled if len(word) > 2] or titled).isdisjoint(_telling(name))


def score(cases: Sequence[Judgment], folds: Mapping[str, int], models: Mapping[str, list[dict[str, Weights]]]) -> None:
    """Prints how each field fares when its court is left out. Only a title of the form "A v B" can score a name."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for case in cases:
        outcome = outcome_of(case.sentences, models["outcome"][folds[case.court]]).outcome
        counts["outcome"][_mark(outcome != "unknown", outcome == case.outcome)] += 1
        counts["outcome"]["swapped"] += {outcome, case.outcome} == {"allowed", "dismissed"}
        found = case_of(case.sentences, models=models["case"][folds[case.court]])
        counts["date" if case.date else "no date"][_mark(bool(found.date), found.date == case.date)] += 1
        if len(sides := _titled_sides(case)) == 2:
            named = VERSUS.split(found.case_name, 1)
            counts["name"][_mark(bool(found.case_name), len(named) == 2 and all(map(_is_party, named, sides)))] += 1
    for field, count in counts.items():
        print(f"{field}: {', '.join(f'{number} {mark}' for mark, number in sorted(count.items()))}")


def _mark(given: bool, right: bool) -> str:
    return "empty" if not given else "right" if right else "wrong"


def save(name: str, models: dict[str, Weights]) -> None:
    (FOLDER / f"{name}.json").write_text(json.dumps(models, ensure_ascii=False, separators=(",", ":")) + "\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("courts", type=Path)
    parser.add_argument("clone", type=Path)
    parser.add_argument("--score", action="store_true", help="cross-validate, and leave the shipped models alone")
    options = parser.parse_args()
    cases = list(judgments(options.courts, options.clone))
    folds, taught = folds_of(cases), [case for case in cases if not case.held_out]
    models = {"outcome": outcome_models(taught, folds), "case": case_models(taught, folds)}
    if options.score:
        score(cases, folds, models)
    else:
        for name, by_fold in models.items():
            save(name, by_fold[-1])


if __name__ == "__main__":
    main()
