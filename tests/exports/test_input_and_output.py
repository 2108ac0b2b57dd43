import gzip
import io
import json
import subprocess
import sys

import pytest
from exports.made import CASE, MARKUP, document, rows, write

from rrl_cli.core.errors import InputError
from rrl_cli.exports.export import export as run_export
from rrl_cli.exports.formats import Export
from rrl_cli.exports.names import To
from rrl_cli.exports.selection import Selection
from rrl_cli.pipeline.rows import encode

FORMATS = [str(name) for name in To]


def test_files_gzip_run_folders_and_stdin_give_the_same(rrl, export, tmp_path):
    first, second = rows(CASE, doc_id="a.txt"), rows(CASE, doc_id="b/c.txt")
    write(tmp_path / "run/a.txt.jsonl", first)
    write(tmp_path / "run/b/c.txt.jsonl", second)
    write(tmp_path / "run/.rrl/done.jsonl", [{"bookkeeping": True}])
    (tmp_path / "all.jsonl.gz").write_bytes(gzip.compress(encode(first + second)))
    expected = export(first + second, "passages").rows
    assert {passage["doc_id"] for passage in expected} == {"a.txt", "b/c.txt"}
    assert rrl("export", tmp_path / "run", "--to", "passages").rows == expected
    assert rrl("export", tmp_path / "all.jsonl.gz", "--to", "passages").rows == expected
    assert export([document(CASE, "a.txt"), document([]), document(CASE, "b/c.txt")], "passages").rows == expected


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"id": "case.txt#2", "doc_id": "ca', "cut off"),
        (b"The appeal is allowed.", "not JSON"),
        (b"{", "jq -c"),
        (b"[1, 2]", "not a JSON object"),
        (b'{"id": "1", "sentences": ["A."], "labels": ["FAC"]}', "its keys: id, sentences, labels"),
        (b'{"doc_id": "a", "index": 0, "start": 0, "end": 2, "text": "A."}', "rrl split"),
        (json.dumps(rows(CASE)[2] | {"index": "2"}).encode(), "`index`"),
        (json.dumps(rows(CASE)[2] | {"confidence": float("nan")}).encode(), "`confidence`"),
        (json.dumps(document(CASE) | {"text": "short"}).encode(), "beyond the document's text"),
    ],
)
def test_a_bad_line_is_named_and_nothing_is_written(rrl, tmp_path, line, cause):
    path = tmp_path / "rows.jsonl"
    path.write_bytes(encode(rows(CASE)[:2]) + line)
    result = rrl("export", path, "--to", "csv", "-o", tmp_path / "out.csv")
    assert result.code == 2
    assert f"{path}, line 3 " in result.err
    assert cause in result.err
    assert list(tmp_path.iterdir()) == [path]


def test_a_gzip_file_that_is_cut_off_is_named(rrl, tmp_path):
    path = tmp_path / "rows.jsonl.gz"
    path.write_bytes(gzip.compress(encode(rows(CASE)))[:-20])
    result = rrl("export", path, "--to", "brief")
    assert result.code == 2
    assert "rows.jsonl.gz, line " in result.err


@pytest.mark.parametrize("to", FORMATS)
def test_empty_input_is_an_error_and_stdout_stays_empty(export, to):
    result = export([], to)
    assert (result.code, result.out) == (2, "")


def test_a_whole_number_is_a_confidence(export):
    assert export([rows(CASE)[0] | {"confidence": 1}], "passages").rows[0]["confidence"] == 1


def test_output_never_replaces_the_rows_or_the_labelled_document(rrl, tmp_path):
    source = tmp_path / "scopus.csv"
    source.write_text("precious")
    path = write(tmp_path / "run/rows.jsonl", rows(CASE, doc_id=str(source)))
    before = path.read_bytes()
    (tmp_path / "link.jsonl").symlink_to(path)
    for output in (path, tmp_path / "link.jsonl", source, tmp_path / "run/passages.jsonl", tmp_path):
        assert rrl("export", tmp_path / "run", "--to", "passages", "-o", output).code == 2
    assert (path.read_bytes(), source.read_text()) == (before, "precious")
    assert list(path.parent.iterdir()) == [path]


def test_output_is_gzipped_if_its_name_says_so(export, tmp_path):
    export(rows(CASE), "passages", "-o", tmp_path / "out.jsonl.gz")
    assert gzip.decompress((tmp_path / "out.jsonl.gz").read_bytes()).decode() == export(rows(CASE), "passages").out


def test_an_option_of_another_format_is_refused(export):
    result = export(rows(CASE), "csv", "--shape", "beir")
    assert result.code == 2
    assert "--to passages" in result.err


def test_a_document_that_comes_twice_is_not_merged_and_is_told(export):
    result = export(rows(CASE[:2]) * 2, "label-studio")
    assert len(json.loads(result.out)) == 2
    assert "case.txt comes more than once" in result.err


@pytest.mark.parametrize("to", FORMATS)
def test_no_control_character_gets_through(rrl, to):
    items = [(MARKUP, MARKUP + "\ud83d in 42 U.S.C. § 1983", {"section": MARKUP, "paragraph_number": MARKUP})]
    line = json.dumps(document(items, doc_id=MARKUP, title=MARKUP))
    result = rrl("export", "--to", to, stdin=line.encode())
    assert result.code == 0
    assert "red" in result.out
    assert not set(result.out) & set("\x1b\x07\x9b\u202e")


@pytest.mark.parametrize("to", [to for to in To if not Export(to).lists_documents])
def test_documents_are_written_before_the_input_ends(tmp_path, to):
    """A judgment's brief or page must wait for those that may cite it, so those are given an abstract."""
    items = [("RESULTS", CASE[-1][1])] if to in (To.BRIEF, To.HTML) else CASE
    path = write(tmp_path / "rows.jsonl", [document(items), {"foreign": 1}])
    stream = io.BytesIO()
    with pytest.raises(InputError, match="line 2"):
        run_export([path], Export(to), Selection(), stream)
    assert b"The appeal is allowed." in stream.getvalue()


def test_neither_export_nor_showing_rows_imports_torch(tmp_path):
    path = write(tmp_path / "rows.jsonl", rows(CASE))
    commands = [["export", str(path), "--to", to] for to in FORMATS] + [["show", str(path)]]
    code = (
        "import sys; from rrl_cli.cli.app import app\n"
        f"for command in {commands!r}: app(command, standalone_mode=False)\n"
        "sys.exit(', '.join({'torch', 'spacy', 'transformers', 'numpy'} & sys.modules.keys()) or 0)"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
