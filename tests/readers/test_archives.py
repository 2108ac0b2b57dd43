import gzip
import io
import zipfile

import pytest

RIS = "TY  - JOUR\nTI  - Moss\nAB  - Moss grew.\nER  - \nTY  - JOUR\nTI  - Fern\nAB  - Ferns spread.\nER  - \n"
WORD = (
    '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>'
    "<w:p><w:r><w:t>The lease stands.</w:t></w:r></w:p></w:body></w:document>"
)


def zipped(*members, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in members:
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture
def split(rrl, tmp_path):
    def run(content, *options):
        (tmp_path / "a.zip").write_bytes(content)
        result = rrl("split", tmp_path / "a.zip", *options)
        return result.code, {row["doc_id"]: row["text"] for row in result.rows}, " ".join(result.err.split())

    return run


def test_members_of_any_format_are_read_in_order_of_name(split):
    content = zipped(
        ("word/b.txt", "It fails."),
        ("search/", ""),
        ("search/a.ris.gz", gzip.compress(RIS.encode())),
        ("lease.docx", zipped(("word/document.xml", WORD))),
    )
    code, texts, _ = split(content)
    assert code == 0
    assert list(texts.items()) == [
        ("a.zip/lease.docx", "The lease stands."),
        ("a.zip/search/a.ris.gz/1", "Moss grew."),
        ("a.zip/search/a.ris.gz/2", "Ferns spread."),
        ("a.zip/word/b.txt", "It fails."),
    ]


def test_resource_forks_are_ignored_and_other_kinds_are_named(split):
    hidden = [(name, b"\0\5\26\7") for name in ("__MACOSX/._a.txt", "._a.txt", ".DS_Store", "~$a.docx")]
    code, texts, messages = split(zipped(("./a.txt", "It fails."), ("seal.png", b"\x89PNG"), *hidden))
    assert (code, texts) == (0, {"a.zip/a.txt": "It fails."})
    assert "skipped: seal.png" in messages
    assert "DS_Store" not in messages


def test_names_become_distinct_relative_ids_and_nothing_is_unpacked(split, tmp_path):
    content = zipped(("../a.txt", "One."), ("/a.txt", "Two."), ("in\\b.txt", "Three."), ("cafXX.txt", "Four."))
    _, texts, _ = split(content.replace(b"cafXX", "café".encode()))  # as macOS writes it, with no flag for UTF-8
    assert texts == {
        "a.zip/a.txt": "One.",
        "a.zip/a.txt (2)": "Two.",
        "a.zip/café.txt": "Four.",
        "a.zip/in/b.txt": "Three.",
    }
    assert [path.name for path in tmp_path.iterdir()] == ["a.zip"]


def with_first_member_changed(offset, value):
    """`offset` is within the member's entry in the zip's directory."""
    data = bytearray(zipped(("a.txt", "It is lost."), ("b.txt", "It stands.")))
    data[data.index(b"PK\1\2") + offset] = value
    return bytes(data)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped(("a.txt", b"%PDF-1.4 cut"), ("b.txt", "It stands.")), "damaged or cut-off PDF"),
        (zipped(("a.txt", zipped(("c.txt", "Inner."))), ("b.txt", "It stands.")), "zip within a zip"),
        (with_first_member_changed(8, 1), "encrypted"),
        (with_first_member_changed(10, 9), "method other than deflate"),
        (with_first_member_changed(16, 0), "damaged within the zip"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_member_fails_alone(split, content, cause):
    code, texts, messages = split(content)
    assert (code, texts) == (1, {"a.zip/b.txt": "It stands."})
    assert "a.zip: a.txt: is " in messages
    assert cause in messages


def test_what_members_unpack_to_counts_together(split):
    member = gzip.compress(RIS.encode() * 7000)
    code, texts, messages = split(zipped(("a.ris.gz", member), ("b.ris.gz", member)), "--max-unpacked-mb", 1)
    assert (code, texts) == (2, {})
    assert "--max-unpacked-mb" in messages


def test_an_empty_zip_says_so(split):
    assert "no file of a kind that rrl reads" in split(zipped())[2]
