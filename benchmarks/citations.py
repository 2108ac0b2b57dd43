"""How far rrl's American citations agree with eyecite's, and what each costs.

    pip install eyecite
    python benchmarks/citations.py CORPUS [CORPUS ...]

CORPUS is a gzipped corpus of US opinions in rrl's JSONL form. Two citations agree if they overlap in their sentence.
"""

from __future__ import annotations

import argparse
import gzip
import json
import logging
import time
from collections import Counter

from eyecite import get_citations
from eyecite.models import FullCaseCitation, FullLawCitation

from rrl_cli.law.citations import located

KINDS = {FullCaseCitation: "eyecite's full case citations", FullLawCitation: "eyecite's statutes"}


def overlaps(span: tuple[int, int], others: list[tuple[int, int]]) -> bool:
    return any(start < span[1] and span[0] < end for start, end in others)


def compare(documents: list[list[str]]) -> None:
    total: Counter[str] = Counter()
    shared: Counter[str] = Counter()
    start = time.process_time()
    ours = [cited for sentences in documents for cited in located(sentences)]
    middle = time.process_time()
    theirs = [get_citations(sentence) for sentences in documents for sentence in sentences]
    end = time.process_time()
    for own, other in zip(ours, theirs, strict=True):
        for citation in other:
            if kind := KINDS.get(type(citation)):
                total[kind] += 1
                shared[kind] += overlaps(citation.span(), [cited[:2] for cited in own])
        for cited in own:
            if "§" not in cited.name:
                total["rrl's citations but statutes"] += 1
                shared["rrl's citations but statutes"] += overlaps(cited[:2], [citation.span() for citation in other])
    print(f"{len(documents)} opinions, {len(ours):,} sentences")
    for kind, count in sorted(total.items()):
        print(f"{kind}: the other finds {shared[kind]:,} of {count:,} ({shared[kind] / count:.1%})")
    for name, seconds in (("rrl", middle - start), ("eyecite", end - middle)):
        print(f"{name}: {1e6 * seconds / len(ours):.0f} µs of CPU a sentence")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", nargs="+")
    logging.disable(logging.WARNING)
    documents: list[list[str]] = []
    for path in parser.parse_args().corpora:
        with gzip.open(path) as lines:
            documents += (json.loads(line)["sentences"] for line in lines)
    compare(documents)


if __name__ == "__main__":
    main()
