import gzip
import io
import pickle
import random
import zipfile

import pytest

from rrl_cli.core.errors import InputError
from rrl_cli.pipeline import spine
from rrl_cli.pipeline.parts import Task
from rrl_cli.readers import Limits, ReadOptions, read_documents
from rrl_cli.readers.inputs import Input, find_inputs
from rrl_cli.readers.loading import load
from rrl_cli.readers.source import Source


def zipped(name, content):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return data.getvalue()


def read(tmp_path, name, content, **limits):
    (tmp_path / name).write_bytes(content)
    return list(read_documents([tmp_path / name], ReadOptions(limits=Limits(**limits))))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["", "é", "café", "“A”", "§ 5 — £2", "a\xadb", "Red \x1b[31m.\r\n\x0c"])
def test_short_texts_decode_rightly(text, encoding):
    assert Source(io.BytesIO(text.encode(encoding)), "a.txt").text() == text


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"", "is empty"),
        ("a.txt", b"\xef\xbb\xbf \r\n", "is empty"),
        ("a.txt", b"\0" * 100, "binary"),
        ("a.txt", random.Random(0).randbytes(4000), "binary"),
        ("a.txt", "Plain words.".encode("utf-16-le"), "UTF-16"),
        ("a.txt", b"\x89PNG\r\n\x1a\n", "OCR"),
        ("a.txt.gz", gzip.compress(b"Plain words. " * 99)[:-9], "cut off"),
        ("a.pdf", b"<!DOCTYPE html><html><body>Not found</body></html>", "HTML web page, not a PDF"),
        ("a.ris", b"<html><body>Sign in</body></html>", "HTML web page"),
        ("a.docx", b"Access denied", "plain text, not a DOCX"),
        ("a.docx", zipped("word/document.xml", "x")[:40], "cut off"),
        ("a.xlsx", zipped("xl/workbook.xml", "x"), "damaged Excel workbook"),
        ("a.doc", b"\xd0\xcf\x11\xe0\xa1", "save it as .docx"),
        ("a.doc", b"\xd0\xcf\x11\xe0\xa1", "old binary Word file.*soffice --headless --convert-to docx"),
        ("a.7z", b"7z\xbc\xaf\x27\x1c", "unpack it"),
        ("a.xml", b"<PubmedArticleSet>\n<a>caf\xc3\xa9\x92s</a></PubmedArticleSet>", "not valid UTF-8.*line 2"),
        ("a.zip", zipped("a.png", "x"), "no file of a kind.*a.png"),
        ("a.xml", b"<?xml version='1.0'?><!-- hi --><rss/>", "root <rss>"),
        ("a.jsonl", b'{"id": "a#0", "doc_id": "a", "record_id": "", "text": "x"}', "rrl export"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_named_as_what_it_is(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        read(tmp_path, name, content)


@pytest.mark.parametrize(
    "text",
    ["[2020] XYZ 1\nIt fails.", "<b>Held</b>: it fails.", "On the text, context and purpose\ntext, as we said, rules."],
)
def test_prose_is_not_mistaken_for_another_format(tmp_path, text):
    assert [document.text for document in read(tmp_path, "a.txt", text.encode())] == [text]


@pytest.mark.parametrize(
    ("name", "content", "limit", "option"),
    [
        ("a.txt", b"word " * 300_000, {"file_mb": 1}, "--max-file-mb"),
        ("a.txt.gz", gzip.compress(b"word " * 300_000), {"unpacked_mb": 1}, "--max-unpacked-mb"),
        ("a.xlsx", zipped("xl/workbook.xml", "word " * 300_000), {"unpacked_mb": 1}, "--max-unpacked-mb"),
        ("a.txt", b"word " * 30, {"characters": 100}, "--max-chars"),
        ("a.txt.gz", gzip.compress(b"word " * 300_000), {"characters": 100}, "--max-chars"),
        ("a.csv", b"text\n" + b"word " * 30, {"characters": 100}, "--max-chars"),
        ("a.csv.gz", gzip.compress(b"text\n" + b"word " * 300_000), {"characters": 100}, "--max-chars"),
        ("a.xml", b"<PubmedArticleSet>" + b"<a>" * 300, {}, "--max-depth"),
        ("a.jsonl", b'{"text": "x", "a": ' + b"[" * 300 + b"]" * 300 + b"}", {}, "--max-depth"),
        ("a.json", b"[" * 100_000, {}, "--max-depth"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_limit_names_the_option_that_raises_it(tmp_path, name, content, limit, option):
    with pytest.raises(InputError, match=option):
        read(tmp_path, name, content, **limit)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.doc", rb"{\rtf1\ansi\pard It fails.\par}"),
        ("a.doc", b'<html xmlns:w="urn:schemas-microsoft-com:office:word"><body><p>It fails.</p></body></html>'),
        ("a.doc", b"<p>It fails.</p>"),
        ("a.xml", b"<body><p>It fails.</p></body>"),
        ("a.rtf", "{\\rtf1 It fails.}".encode("utf-16")),
        ("a.rtf", b"It fails."),
        ("a.txt", b"%T Moss\n%X It fails.\n"),
        ("a.json", b'{"xml_scan": "<opinion><p>It fails.</p></opinion>"}'),
        ("a.txt", b'{"casebody": {"opinions": [{"text": "It fails."}]}}'),
    ],
)
def test_content_decides_the_format(tmp_path, name, content):
    assert [document.text.strip() for document in read(tmp_path, name, content)] == ["It fails."]


def test_a_word_in_an_inverted_abstract_is_not_taken_for_a_field(tmp_path):
    content = b'{"id": "W1", "abstract_inverted_index": {"We": [0], "parse": [1], "html": [2]}}'
    assert [document.text for document in read(tmp_path, "a.json", content)] == ["We parse html"]


def test_a_record_with_no_abstract_is_identified_and_is_no_error_if_it_is_kept():
    content = b'{"title": "Moss \\ud800", "journal": "Bryology \\ud800", "abstract": ""}'
    (blank,) = load(Source(io.BytesIO(content), "a.jsonl", ReadOptions(keep_empty=True)), Input(None, "a.jsonl"))
    document = blank.document
    assert (document.doc_id, document.title) == ("a.jsonl/1", "Moss \ufffd")
    assert document.reference.journal == "Bryology \ufffd"


def test_an_entity_that_points_at_a_file_is_not_fetched(tmp_path):
    (tmp_path / "other").write_text("ELSEWHERE")
    content = (
        f'<!DOCTYPE PubmedArticleSet [<!ENTITY e SYSTEM "{(tmp_path / "other").as_uri()}">]><PubmedArticleSet>'
        "<PubmedArticle><MedlineCitation><Article><Abstract><AbstractText>Moss &e; grew.</AbstractText></Abstract>"
        "</Article></MedlineCitation></PubmedArticle></PubmedArticleSet>"
    )
    [document] = read(tmp_path, "a.xml", content.encode())
    assert "ELSEWHERE" not in document.text
    assert document.text.endswith("grew.")


def test_the_step_from_a_file_to_its_sentences_can_cross_processes(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"sentences": ["One.", "Two."]}\n{"text": ""}\nbroken\n')
    arguments = pickle.loads(pickle.dumps((find_inputs([tmp_path]).inputs, Task())))
    (texts,) = pickle.loads(pickle.dumps(list(spine.read(*arguments))))
    parts = [(len(part.documents), part.blanks, [f.fatal for f in part.failures], part.last) for part in texts.parts]
    assert parts == [(1, 1, [False], False), (0, 0, [], True)]
