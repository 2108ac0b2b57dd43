import gzip
import io

import pytest

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Document
from rrl_cli.readers import Limits, ReadOptions, read_documents
from rrl_cli.readers.inputs import Input
from rrl_cli.readers.loading import load
from rrl_cli.readers.source import MB, Source

SMALL = ReadOptions(limits=Limits(characters=30_000))
ARTICLE = "<PubmedArticle><MedlineCitation><Article><Abstract><AbstractText>{}</AbstractText></Abstract></Article>"
ARTICLE += "</MedlineCitation></PubmedArticle>"
PUBMED = "<PubmedArticleSet>{}</PubmedArticleSet>"
LINE = "Moss grew on the wall that faced the river.\n"


@pytest.mark.parametrize(
    ("name", "frame", "unit"),
    [
        ("a.ris", "TY  - JOUR\nAB  - {}\nER  - \n", LINE),
        ("a.ris", "TY  - JOUR\nAB  - {}\nER  - \n", "a\n"),
        ("a.nbib", "PMID- 1\nAB  - {}", LINE),
        ("a.bib", "@article{a,\nabstract = {{}}}", LINE),
        ("a.json", '[{"abstract": "Moss grew.", "counts": [{}0]}]', "0,"),
        ("a.csv", 'id,abstract\n1,"{}"', LINE),
        ("a.xml", PUBMED.format(ARTICLE), LINE),
        ("a.xml", PUBMED.format(ARTICLE), "<i/>"),
    ],
)
def test_an_endless_record_is_refused_long_before_its_end(name, frame, unit):
    source = Source(io.BytesIO(frame.replace("{}", unit * (4 * MB // len(unit))).encode()), name, SMALL)
    with pytest.raises(InputError, match="--max-chars"):
        list(load(source, Input(None, name)))
    assert source.stream.tell() < 2 * MB


@pytest.mark.parametrize(
    ("name", "frame", "record"),
    [
        ("a.ris", "{}", f"TY  - JOUR\nAB  - Moss grew.\nN1  - {'x' * 20_000}\nER  - \n"),
        ("a.tsv", "abstract\tnote\n{}", f"Moss grew.\t{'x' * 20_000}\n"),
        ("a.json", '[{}{"abstract": "End."}]', f'{{"abstract": "Moss grew.", "note": "{"x" * 20_000}"}},\n'),
        ("a.xml", PUBMED, ARTICLE.format("Moss grew.") + f"<!--{'x' * 20_000}-->"),
    ],
    ids=lambda value: value[:6],
)
def test_the_limit_on_a_record_is_none_on_their_sum(name, frame, record):
    source = Source(io.BytesIO(frame.replace("{}", record * 100).encode()), name, SMALL)
    records = list(load(source, Input(None, name)))
    assert sum(isinstance(record, Document) and record.text == "Moss grew." for record in records) == 100


def test_a_gzipped_file_that_unpacks_too_far_is_refused_before_its_first_record(tmp_path):
    (tmp_path / "a.ris.gz").write_bytes(gzip.compress(b"TY  - JOUR\nAB  - Moss grew.\nER  - \n" * 40_000))
    with pytest.raises(InputError, match="--max-unpacked-mb"):
        next(read_documents([tmp_path], ReadOptions(limits=Limits(unpacked_mb=1))))


def test_the_articles_before_damage_are_kept():
    content = PUBMED.format(ARTICLE.format("Moss grew.") + "<PubmedArticle></Wrong>")
    records = load(Source(io.BytesIO(content.encode()), "a.xml"), Input(None, "a.xml"))
    assert next(records).text == "Moss grew."
    with pytest.raises(InputError, match="damaged XML"):
        next(records)


@pytest.mark.parametrize("damage", [lambda data: data[:-3000], lambda data: data[:-3000] + b"\xff" * 3000])
def test_the_records_before_damage_to_a_large_gzipped_file_are_kept(tmp_path, damage):
    content = "".join(f"TY  - JOUR\nAB  - Moss grew {number**3} mm.\nER  - \n" for number in range(12_000))
    (tmp_path / "a.ris.gz").write_bytes(damage(gzip.compress(content.encode())))
    assert next(read_documents([tmp_path], ReadOptions(limits=Limits(unpacked_mb=1)))).text == "Moss grew 0 mm."
