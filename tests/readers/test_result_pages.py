"""RefWorks, and the pages of results of Europe PMC, Semantic Scholar and arXiv."""

import io
import json

import pytest

from rrl_cli.core.errors import InputError
from rrl_cli.readers.formats import detect
from rrl_cli.readers.source import ReadOptions, Source


def read(name, content, **options):
    source = Source(io.BytesIO(content.encode() if isinstance(content, str) else content), name, ReadOptions(**options))
    return list(detect(source).reader()(source))


TEXT = "Moss grew. It was slow."
EUROPE = [
    {
        **{"id": "7", "source": "MED", "pmid": "7", "doi": "10.1/moss", "title": "Moss", "pubYear": "2020"},
        **{"authorString": "Varga E, de Wit J.", "journalInfo": {"volume": "4", "journal": {"title": "Bryology"}}},
        "authorList": {
            "author": [{"firstName": "Eva", "lastName": "Varga"}, {"firstName": "Jan", "lastName": "de Wit"}]
        },
        "abstractText": TEXT,
    },
    {"id": "PPR8", "source": "PPR", "title": "Ferns", "authorString": "Voss I.", "pubYear": "2021"},
]
SCHOLAR = [
    {
        **{"paperId": "a7", "externalIds": {"DOI": "10.1/moss"}, "title": "Moss", "venue": "Bryology", "year": 2020},
        **{"authors": [{"name": "Eva Varga"}, {"name": "Jan de Wit"}], "journal": {"volume": "4"}, "abstract": TEXT},
    },
    {"paperId": "a8", "title": "Ferns", "abstract": None},
]


def as_xml(name, value):
    if isinstance(value, list):
        return "".join(as_xml(name, item) for item in value)
    inner = "".join(as_xml(*pair) for pair in value.items()) if isinstance(value, dict) else value
    return f"<{name}>{inner}</{name}>"


def europe_page(results):
    return {"hitCount": 2, "request": {"queryString": "moss"}, "resultList": {"result": results}}


def feed(entries):
    spaces = 'xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom"'
    return f'<?xml version="1.0"?>\n<feed {spaces}><title>Query</title>{entries}</feed>'


PAGES = {
    "europe.json": json.dumps(europe_page(EUROPE)),
    "europe.jsonl": "\n".join(json.dumps(europe_page([result])) for result in EUROPE),
    "europe.xml": as_xml("responseWrapper", europe_page(EUROPE)),
    "scholar.json": json.dumps({"total": 2, "offset": 0, "data": SCHOLAR}, indent=1),
    "pages.json": json.dumps([{"token": "x", "data": [paper]} for paper in SCHOLAR]),
    "batch.json": json.dumps(SCHOLAR),
    "citations.json": json.dumps({"offset": 0, "data": [{"citingPaper": paper} for paper in SCHOLAR]}),
    "arxiv.xml": feed(
        "<entry><id>http://arxiv.org/abs/2001.1v1</id><updated>2023-01-01</updated><published>2020-01-02</published>"
        "<title>Moss</title><summary>  Moss\ngrew. It was\nslow.\n</summary><author><name>Eva Varga</name>"
        "<arxiv:affiliation>Bog Institute</arxiv:affiliation></author><author><name>Jan de Wit</name></author>"
        "<arxiv:doi>10.1/moss</arxiv:doi><arxiv:journal_ref>Bryology (2021) 4</arxiv:journal_ref></entry>"
        "<entry><title>Ferns</title></entry>"
    ),
    "refworks.txt": (
        "Refworks Export Tagged Format\r\n\r\nRT Journal Article\r\nSR Print(0)\r\nA1 Varga,Eva\r\nA1 de Wit,Jan\r\n"
        f"T1 Moss\r\nJF Bryology\r\nYR 2020\r\nVO 4\r\nAB {TEXT}\r\nNO A note.\r\nDO 10.1/moss\r\n"
        "RT Book, Whole\r\nT1 Ferns\r\n"
    ),
}


@pytest.mark.parametrize("name", PAGES)
def test_every_page_gives_the_same_records(name):
    moss, ferns = read(name, PAGES[name], keep=("volume",))
    assert (moss.text, moss.kind, moss.title, ferns.text, ferns.title) == (TEXT, "abstract", "Moss", "", "Ferns")
    assert moss.reference[:4] == ("Varga, Eva; de Wit, Jan", "2020", "Bryology", "10.1/moss")
    assert (moss.meta["volume"], ferns.reference.journal) == ("" if "arxiv" in name else "4", "")
    assert moss.record_id


def test_a_wrapped_line_of_refworks_is_no_field():
    [document] = read("a.txt", "RT Journal Article\nAB We gave\nRT to 12 men, and\nCT scans followed.\nYR 2020\n")
    assert document.text.split() == "We gave RT to 12 men, and CT scans followed.".split()  # noqa: SIM905


def test_an_error_from_arxiv_is_no_abstract():
    [error] = read("a.xml", feed("<entry><id>http://arxiv.org/api/errors#id</id><summary>bad id</summary></entry>"))
    assert isinstance(error, InputError) and "bad id" in str(error)
