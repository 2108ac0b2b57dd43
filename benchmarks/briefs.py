"""Briefs against reference summaries, beside the lead, the tail and LexRank at the same length.

rrl label JUDGMENTS -o rows.jsonl
python benchmarks/briefs.py JUDGMENTS rows.jsonl [--max-words 700]

A line of JUDGMENTS has `id`, `sentences` and `summary`. Scores are F1 from rouge-score, with stemming. They are taken
twice: for the brief's quoted sentences, against as many words of each baseline, and for the whole Markdown, whose
places, headings and notes count against it, against `--max-words` words.
"""

from __future__ import annotations

import argparse
import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean

import numpy as np
from paired import lead
from rouge_score.rouge_scorer import RougeScorer
from sklearn.feature_extraction.text import TfidfVectorizer

from rrl_cli.core.figures import percent
from rrl_cli.core.markdown import table
from rrl_cli.exports.brief import markdown
from rrl_cli.exports.brief.compose import compose
from rrl_cli.exports.reading import open_rows, read_rows, row_files
from rrl_cli.exports.rows import DocumentRows

DAMPING = 0.85
ROUGE = RougeScorer(["rouge1", "rouge2"], use_stemmer=True)


def lexrank(sentences: Sequence[str]) -> list[int]:
    """Continuous LexRank (Erkan and Radev 2004): PageRank over the cosines of TF-IDF vectors. The best comes first."""
    vectors = TfidfVectorizer().fit_transform(sentences)
    cosines = (vectors @ vectors.T).toarray()
    np.fill_diagonal(cosines, 1)
    steps = cosines / cosines.sum(1, keepdims=True)
    ranks = np.linalg.solve(np.eye(len(steps)) - DAMPING * steps.T, np.ones(len(steps)))
    return np.argsort(-ranks, kind="stable").tolist()


def extract(sentences: Sequence[str], order: Iterable[int], words: int) -> str:
    """Takes sentences in `order` until they have exactly `words` words, cutting the last one if need be."""
    taken = {}
    for number in order:
        taken[number] = sentences[number].split()[:words]
        words -= len(taken[number])
    return " ".join(word for number in sorted(taken) for word in taken[number])


def summaries(document: DocumentRows, sentences: Sequence[str], max_words: int) -> dict[tuple[str, str], str]:
    parts = [part for part in compose(document, max_words).parts if not part.heading.startswith("Cited")]
    quoted = " ".join(line.text for part in parts for line in part.lines)
    briefs = {"quoted": (quoted, len(quoted.split())), "whole": (markdown.brief(document, max_words), max_words)}
    orders = {"lead": range(len(sentences)), "tail": range(len(sentences))[::-1], "LexRank": lexrank(sentences)}
    texts = {}
    for view, (text, words) in briefs.items():
        texts[view, "brief"] = text
        texts |= {(view, name): extract(sentences, order, words) for name, order in orders.items()}
    return texts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("judgments", type=Path)
    parser.add_argument("rows", type=Path, nargs="+", help="what `rrl label` made of them")
    parser.add_argument("--max-words", type=int, default=700)
    options = parser.parse_args()

    documents = {document.rows[0].record_id: document for document in read_rows(row_files(options.rows))}
    with open_rows(options.judgments) as lines:
        judgments = [json.loads(line) for line in lines]
    scores: dict[tuple[str, str], dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for judgment in judgments:
        for key, text in summaries(documents[judgment["id"]], judgment["sentences"], options.max_words).items():
            scores[key]["words"].append(len(text.split()))
            for measure, score in ROUGE.score(judgment["summary"], text).items():
                scores[key][measure].append(score.fmeasure)

    def cells(view: str, name: str) -> list[str]:
        found = scores[view, name]
        behind = "" if name == "brief" else lead(scores[view, "brief"]["rouge2"], found["rouge2"])
        means = percent(fmean(found["rouge1"])), percent(fmean(found["rouge2"]))
        return [view, name, f"{fmean(found['words']):.0f}", *means, behind]

    print(f"{len(judgments)} judgments\n")
    columns = "Scored", "System", "Words", "ROUGE-1", "ROUGE-2", "The brief's lead in ROUGE-2"
    print(table(columns, [cells(*key) for key in scores]))


if __name__ == "__main__":
    main()
