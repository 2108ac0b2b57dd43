"""Whether roles help BM25 to find precedents: no filter, against filtering and weighting by role.

rrl label CORPUS -o rows.jsonl
python benchmarks/search.py rows.jsonl --dev DEV [--test TEST]

A query is a line with `text` and `relevant`, the ids of the cases to find. Every setting is scored on DEV. TEST gets
only the best filter and the best weighting by MAP on DEV, no filter, and the filter RATIO,RPC, for each unit of search.
A passage is as in `rrl export --to passages`, and a case ranks as its best passage does.
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from paired import lead
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer

from rrl_cli.core.figures import percent
from rrl_cli.core.markdown import table
from rrl_cli.exports import passages
from rrl_cli.exports.reading import open_rows, read_rows, row_files

K1, B = 1.5, 0.75  # rank-bm25's
UNITS = ("case", "passage")
ROLES = (
    "RATIO,RPC",
    "FAC",
    "FAC,RLC,ISSUE",
    "FAC,RLC,ISSUE,ARG_PETITIONER,ARG_RESPONDENT",
    "ISSUE,ANALYSIS,RATIO",
    "ANALYSIS,STA,PRE_RELIED,PRE_NOT_RELIED,RATIO",
)
WEIGHT = 2

Case = tuple[str, list[tuple[str, str]]]  # an id, and the label and text of each passage


@dataclass(frozen=True)
class Setting:
    """A filter keeps only these roles. A weighting counts their words twice in a case, or doubles a passage's score."""

    unit: str
    method: str = "no filter"
    roles: str = ""


class Collection:
    """The count of each word in each passage. rank-bm25 would take hours over so many, with such long queries."""

    def __init__(self, cases: Iterable[Case]) -> None:
        self.ids: list[str] = []
        owners, labels = [], []

        def texts() -> Iterator[str]:
            for name, parts in cases:
                self.ids.append(name)
                for label, text in parts:
                    owners.append(len(self.ids) - 1)
                    labels.append(label)
                    yield text

        self.words = CountVectorizer(token_pattern=r"\w+", dtype=np.float32)
        self.counts = self.words.fit_transform(texts())
        self.owners, self.labels = np.array(owners), np.array(labels)

    def scores(self, setting: Setting, queries: list[str]) -> np.ndarray:
        """A row for each case, and a column for each query."""
        chosen = np.isin(self.labels, setting.roles.split(","))
        weights = np.where(chosen, WEIGHT, 1) if setting.method == "weight" else np.ones(len(chosen))
        kept = np.flatnonzero(chosen) if setting.method == "filter" else np.arange(len(chosen))
        asked = self.words.transform(queries)
        if setting.unit == "case":
            joining = sparse.csr_matrix((weights[kept], (self.owners[kept], kept)), (len(self.ids), len(chosen)))
            return bm25(joining @ self.counts, asked)
        best = np.zeros((len(self.ids), len(queries)))
        np.maximum.at(best, self.owners[kept], weights[kept, None] * bm25(self.counts[kept], asked))
        return best


def labelled(rows: list[Path]) -> Iterator[Case]:
    for document in read_rows(row_files(rows)):
        runs = passages.runs(document.in_order(), passages.MAX_WORDS)
        yield document.rows[0].record_id, [(run[0].label, " ".join(row.text for row in run)) for run in runs]


def records(path: Path) -> list[dict[str, Any]]:
    with open_rows(path) as lines:
        return [json.loads(line) for line in lines]


def bm25(counts: sparse.csr_matrix, asked: sparse.csr_matrix) -> np.ndarray:
    """The scores of rank-bm25's `BM25Plus(delta=0)`, which is BM25 with an IDF that stays positive."""
    lengths = np.asarray(counts.sum(1)).ravel()
    rarity = np.log((len(lengths) + 1) / np.maximum(counts.getnnz(0), 1))
    damping = np.repeat(K1 * (1 - B + B * lengths / lengths.mean()), np.diff(counts.indptr))
    weights = rarity[counts.indices] * counts.data * (K1 + 1) / (counts.data + damping)
    return sparse.csr_matrix((weights, counts.indices, counts.indptr), counts.shape) @ asked.T.toarray()


def measure(collection: Collection, setting: Setting, queries: list[dict[str, Any]]) -> np.ndarray:
    """Two rows: each query's average precision over the whole ranking, and its precision at ten."""
    found = []
    for query, scores in zip(queries, collection.scores(setting, [q["text"] for q in queries]).T, strict=True):
        order = np.lexsort((collection.ids, -scores))
        ranks = 1 + np.flatnonzero(np.isin(collection.ids, query["relevant"])[order] & (scores[order] > 0))
        found.append(((np.arange(1, len(ranks) + 1) / ranks).sum() / len(query["relevant"]), (ranks <= 10).sum() / 10))
    return np.array(found).T


def report(collection: Collection, settings: list[Setting], path: Path) -> dict[Setting, float]:
    """Prints a table, in which each setting is compared with no filter on the same unit. Returns each one's MAP."""
    queries = records(path)
    results = {setting: measure(collection, setting, queries) for setting in settings}
    rows = []
    for setting, ours in results.items():
        plain = Setting(setting.unit) if setting.roles else Setting("case")
        leads = [lead(a, b) if setting != plain else "" for a, b in zip(ours, results[plain], strict=True)]
        rows.append([setting.unit, setting.method, setting.roles, *map(percent, ours.mean(1)), *leads])
    print(f"\n{path.name}: {len(queries)} queries, {len(collection.ids):,} cases\n")
    print(table(("Unit", "Method", "Roles", "MAP", "P@10", "Gain in MAP", "Gain in P@10"), rows))
    return {setting: ours[0].mean() for setting, ours in results.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("rows", type=Path, nargs="+", help="what `rrl label` made of the corpus")
    parser.add_argument("--dev", type=Path, required=True)
    parser.add_argument("--test", type=Path)
    options = parser.parse_args()

    collection = Collection(labelled(options.rows))
    families = []
    for unit in UNITS:
        families.append([Setting(unit)])
        families += [[Setting(unit, method, roles) for roles in ROLES] for method in ("filter", "weight")]
    on_dev = report(collection, [setting for family in families for setting in family], options.dev)
    if options.test:
        best = {max(family, key=on_dev.__getitem__) for family in families}
        report(
            collection, [s for s in on_dev if s in best or (s.method, s.roles) == ("filter", ROLES[0])], options.test
        )


if __name__ == "__main__":
    main()
