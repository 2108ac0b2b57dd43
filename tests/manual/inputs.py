"""Makes the files that the manual's commands read, by their names. All are invented."""

import gzip
import json
import random
import re
import shutil
from pathlib import Path

from exports.made import CASE, document, rows, write
from judgments.builders import lines, pdf_file
from manual.pages import ROOT

from rrl_cli.core.labels import ABSTRACT, JUDGMENT
from rrl_cli.pipeline.parquet import to_parquet
from rrl_cli.pipeline.rows import encode

SAMPLES = ROOT / "samples"
SAMPLE = SAMPLES / "india-cheque-appeal.txt"
EXPORTS = {
    "embase.ris": (
        "TY  - JOUR\nT1  - Shade and moss on walls\nA1  - Varga, E.\nY1  - 2021//\nJF  - Wall Science\n"
        "VL  - 4\nSP  - 10\nER  - \n\n"
        "TY  - JOUR\nT1  - Ferns in gutters\nA1  - Oke, P.\nY1  - 2019//\nDO  - 10.5555/FERN\n"
        "N2  - Ferns block gutters. We cleared 12.\nER  - \n"
    ),
    "pubmed.nbib": (
        "PMID- 11\nDP  - 2021 Mar\nTI  - Shade and Moss on Walls.\nAB  - Moss is slow. We gave it 10 μg of iron.\n"
        "FAU - Varga, Eva\nJT  - Wall science\nVI  - 4\nPG  - 10-9\n\n"
        "PMID- 12\nDP  - 2020\nTI  - A letter on lichen.\nFAU - Li, Wen\nJT  - Wall science\n"
    ),
    "scopus.csv": (
        "Authors,Title,Year,Source title,DOI,Abstract\n"
        "Oke P.,Ferns in Gutters,2018,Roof Letters,https://doi.org/10.5555/fern,Ferns block gutters.\n"
    ),
}
TARNBY = """\
[2024] TBSC 7

Vaz v Orlo Mills Ltd

OKE JST:

1. The appellant rented a bakery from the respondent, and its roof fell in during a storm in the spring of that year.

2. The lease does not oblige the landlord to repair the roof. The appeal is repelled.
"""
DUPLICATES = {
    "records_pre_merged.csv": "ID,title,year,doi\n1,Moss,2021,10.5555/a\n2,MOSS.,2021,10.5555/A\n3,Ferns,2019,\n",
    "merged_record_ids.csv": "merged_ids\n1;2\n",
}


def text(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(content.encode()) if path.suffix == ".gz" else content.encode())


def folder(path, files):
    for name, content in files.items():
        text(path / name, content)


def json_lines(path, records):
    text(path, "".join(json.dumps(record) + "\n" for record in records))


def documents(name, count=8):
    """Each has a sentence for every label, and the fields that the benchmarks read."""
    scheme = ABSTRACT if re.search("abstr|biorc|rct|notices", name) else JUDGMENT
    chance = random.Random(name)
    for number in range(count):
        sentences = [f"The {label.name} is at {chance.randrange(1, 500)} U.S. {number + 1}." for label in scheme]
        labelled = {"id": f"d{number}", "sentences": sentences, "labels": [label.code for label in scheme]}
        yield labelled | {"summary": sentences[-2]}


def corpus(path):
    json_lines(path, documents(path.as_posix()))


def own_scheme(path):
    """Splits in PubMed RCT's format."""
    labels = "background", "population", "intervention", "outcome"
    for split, first in (("train", 0), ("dev", 20), ("test", 40)):
        abstracts = (
            f"###{number}\n" + "".join(f"{label}\tThe {label} of trial {number} is given.\n" for label in labels)
            for number in range(first, first + 8)
        )
        text(path / f"{split}_clean.txt", "\n".join(abstracts))


def queries(path):
    json_lines(path, ({"text": f"the facts at {number + 1}", "relevant": [f"d{number}"]} for number in range(4)))


def cases(path):
    """Sentences for `rrl label` and the search benchmark, and a `body` for --text-field."""
    fields = {"body": "The tenant left. The appeal is allowed.", "citation": "[2024] TBSC 7", "court": "Tarnby"}
    json_lines(path, (record | fields | {"year": 2024} for record in documents("cases")))


def judgments(path):
    shutil.copytree(SAMPLES, path, ignore=shutil.ignore_patterns("*.ris"))


def pdf(path):
    path.write_bytes(pdf_file(lines(700, *(f"{n}. {sentence[:50]}." for n, (_, sentence) in enumerate(CASE[1:], 1)))))


def sentence_ends(path, label_studio):
    spans, content = [{"end": 16}, {"end": 39}], "The tenant left. The appeal is allowed."
    tasks = [{"data": {"text": content}, "annotations": [{"result": [{"value": span} for span in spans]}]}]
    text(
        Path(str(path).replace("*", "gold")),
        json.dumps(tasks if label_studio else {1: {"text": content, "annotations": spans}}),
    )


def parquet(path):
    with to_parquet(path, True, list) as output:
        output.stream.write(encode(rows(CASE)))


# What an earlier command would have written. A page whose steps follow from each other does not get these.
OUTPUTS = {
    r"rows\.jsonl": lambda path: write(path, rows(CASE)),
    r"rows\.parquet": parquet,
    r"all\.jsonl": lambda path: write(path, [document(CASE)]),
    r"run": lambda path: write(path / "case.txt.jsonl", [document(CASE)]),
}
# What the reader brings. The first pattern that matches a whole name makes it.
INPUTS = {
    r"samples(/.*)?": lambda path: shutil.copytree(SAMPLES, "samples"),
    r"cases|judgments|archive|to-learn|to-test": judgments,
    r"piboso|nicta_piboso": own_scheme,
    r"exports": lambda path: folder(path, EXPORTS),
    r"pubmed\.nbib": lambda path: text(path, EXPORTS[path.name]),
    r"case\.pdf": pdf,
    r"case\.txt": lambda path: shutil.copy(SAMPLE, path),
    r"ruling\.eml": lambda path: text(path, f"Subject: Judgment\n\n{TARNBY}"),
    r"tarnby\.txt": lambda path: text(path, TARNBY),
    r"cases\.jsonl|aila2019/corpus\.jsonl\.gz": cases,
    r"aila2019/(dev|test)\.jsonl\.gz": queries,
    r"legaleval/dev\.json": lambda path: sentence_ends(path, label_studio=True),
    r"sbd_\w+/data_set/\*\.json": lambda path: sentence_ends(path, label_studio=False),
    r"data/\w+": lambda path: folder(path, DUPLICATES),
    r".*models/[\w-]+\.toml": lambda path: text(path, (ROOT / "models" / path.name).read_text(encoding="utf-8")),
    r"(corrected|held-out|.+/[\w-]+)\.jsonl(\.gz)?": corpus,
}
ANY_CORPUS = {r"[\w-]+\.jsonl(\.gz)?": corpus}


def provide(name, standalone):
    """Makes the file or folder `name` if it is missing and known. A `standalone` example gets all that it names."""
    path = Path(re.sub(r":\d+$", "", name))
    makers = OUTPUTS | INPUTS | ANY_CORPUS if standalone else INPUTS
    make = next((make for pattern, make in makers.items() if re.fullmatch(pattern, path.as_posix())), None)
    if make and not path.is_absolute() and not path.exists():
        make(path)
