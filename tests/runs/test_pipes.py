"""Stdin that is a real pipe: answers while it is open, and the same rows as a file would give."""

import gzip
import json
import os
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rrl_cli.pipeline import spine
from rrl_cli.pipeline.parts import Task
from rrl_cli.readers.arrivals import Arrivals
from rrl_cli.readers.inputs import Input
from rrl_cli.readers.limits import MB, Limits

PATIENCE = 120  # seconds, after which a process that has not answered is killed


def line(number):
    return json.dumps({"id": number, "sentences": ["The tenant left in May.", "We order costs."]}).encode() + b"\n"


@contextmanager
def running(*arguments):
    command = [sys.executable, "-m", "rrl_cli", *map(str, arguments)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        (timer := threading.Timer(PATIENCE, process.kill)).start()
        try:
            yield process
        finally:
            timer.cancel()
            process.kill()


def ask(process, data, lines=1):
    process.stdin.write(data)
    process.stdin.flush()
    return [json.loads(process.stdout.readline()) for _ in range(lines)]


@contextmanager
def pipe_of(data):
    """A pipe that another thread fills and closes."""
    reading, writing = os.pipe()

    def fill():
        with suppress(BrokenPipeError), os.fdopen(writing, "wb") as stream:
            stream.write(data)

    threading.Thread(target=fill, daemon=True).start()
    with os.fdopen(reading, "rb") as stream:
        yield stream


@pytest.fixture
def piped(rrl):
    def run(data, *arguments):
        with pipe_of(data) as pipe:
            return rrl(*arguments, stdin=pipe)

    return run


@pytest.mark.parametrize("workers", [0, 1])
def test_a_record_is_answered_while_the_pipe_is_open(workers):
    with running("split", "-", "--workers", workers) as process:
        assert [row["id"] for row in ask(process, b"\n" + line(1), 2)] == ["stdin/1#0", "stdin/1#1"]
        assert ask(process, line(2) + b"\n" + line(3)[:20], 2)[0]["record_id"] == "2"
        assert ask(process, line(3)[20:], 2)[0]["record_id"] == "3"
        out, _ = process.communicate(line(4).rstrip())
        assert (process.returncode, len(out.splitlines())) == (0, 2)


def test_with_reply_every_line_gets_one_line(light_model):
    sent = [
        (b"not JSON\n", "line 1 is not valid JSON"),
        (b'{"id": 7, "text": "Was notice given? We order costs.", "court": "Tarnby"}\r\n', ""),
        (b'{"id": 8, "text": ""}\n', ""),
        (b"\n", ""),
        (b'{"body": "Rent."}\n', "line 5 has no field called text"),
        (b'{"text": "\x81"}\n', "line 6 is not valid UTF-8: it has the stray byte 0x81 at offset 10"),
        (b'{"text": "%s"}\n' % (b"rent " * 300), "record 7 has a document of over 1,000 characters"),
        (b'{"text": "%s"}\n' % (b"rent " * MB), "line 8 has a document of over 1,000 characters"),
        (b"[1]\n", "line 9 is not a JSON object"),
        (b'{"abstract": "The appeal is allowed."}\n', ""),
    ]
    with running("label", "-", "-m", light_model, "--reply", "--keep", "court", "--max-chars", 1000) as process:
        replies = [ask(process, data)[0] for data, _ in sent]
        assert (process.communicate()[0], process.returncode) == (b"", 1)
    assert [reply["doc_id"] for reply in replies] == [f"stdin/{number}" for number in range(1, 11)]
    for reply, (_, error) in zip(replies, sent, strict=True):
        assert reply["error"].startswith(error) and bool(reply["error"]) == bool(error)
    assert [len(reply["sentences"]) for reply in replies] == [0, 2, 0, 0, 0, 0, 0, 0, 0, 1]
    assert [row["label"] for row in replies[1]["sentences"]] == ["ISSUE", "RPC"]
    assert len({tuple(reply) for reply in replies}) == 1 and replies[2]["record_id"] == "8"


def test_replies_keep_their_order_within_a_batch_even_past_a_fault_in_rrl(rrl, monkeypatch):
    segment = spine.segment
    monkeypatch.setattr(spine, "segment", lambda own, name: 1 / 0 if own.record_id == "2" else segment(own, name))
    result = rrl("split", "-", "--reply", stdin=line(1) + line(2) + line(3) + b"{\n" * 12 + line(4))
    assert [reply["record_id"] for reply in result.rows] == ["1", "", "3", *[""] * 12, "4"]
    assert "ZeroDivisionError" in result.rows[1]["error"] and "line 15" in result.rows[14]["error"]


@pytest.mark.parametrize("arguments", [["a.jsonl"], ["-", "a.jsonl"], ["-", "-o", "rows.jsonl"]])
def test_reply_is_only_for_stdin_and_stdout(rrl, desk, arguments):
    result = rrl("split", *arguments, "--reply")
    assert result.code == 2 and "--reply answers stdin" in result.err


def test_a_closed_stdout_ends_the_run_cleanly_while_stdin_is_open():
    with running("split", "-") as process:
        ask(process, line(1), 2)
        process.stdout.close()
        ask(process, line(2), 0)
        assert (process.wait(), process.stderr.read()) == (0, b"")


LINES = line(1) + b'{"text": "cut\n\n' + line(2) + b'{"text": ""}\n' + line(3)
CONTENTS = {
    "lines": LINES,
    "a broken first line": b'{"text": "cut\n' + LINES,
    "a mark and CRLF": b"\xef\xbb\xbf" + LINES.replace(b"\n", b"\r\n"),
    "CR": LINES.replace(b"\n", b"\r"),
    "UTF-16": LINES.decode().encode("utf-16"),
    "Windows-1252": b'{"sentences": ["A caf\xe9."]}\n',
    "gzip": gzip.compress(LINES),
    "indented": json.dumps({"sentences": ["One.", "Two."]}, indent=1).encode(),
    "continued": b'{"id": 1,\n "sentences": ["One."]}\n',
    "array": b"[" + line(1) + b"," + line(2) + b"]",
    "page": b'{"data": [{"paperId": "a", "abstract": "One."}, {"paperId": "b", "abstract": "Two."}]}\n',
    "CourtListener": b'{"id": 3, "plain_text": "We affirm."}\n',
    "RTF": rb"{\rtf1 We affirm.}" + b"\n",
    "braces": b"{Draft} We affirm.\n\nCosts follow.",
    "RIS": b"TY  - JOUR\nAB  - Moss grew.\nER  - \n",
    "rows": b'{"id":"a#0","doc_id":"a","record_id":"","text":"One."}\n',
    "nothing": b"",
}


@pytest.mark.parametrize("name", CONTENTS)
def test_a_pipe_gives_what_a_redirected_file_gives(rrl, piped, name):
    got, expected = piped(CONTENTS[name], "split", "-"), rrl("split", "-", stdin=CONTENTS[name])
    assert (got.code, got.out) == (expected.code, expected.out)
    assert bool(got.out) == (name not in ("rows", "nothing"))
    assert [own for own in got.err.splitlines() if "stdin" in own or "-:" in own] == [
        own for own in expected.err.splitlines() if "stdin" in own or "-:" in own
    ]


def test_the_size_limit_holds_for_a_line_and_not_for_a_pipe_that_stays_open(piped):
    padded = b'{"sentences": ["One."], "more": "%s"}\n' % (b"x" * (MB // 2))
    result = piped(padded * 3 + b"x" * 2 * MB, "split", "-", "--max-file-mb", 1)
    assert (result.code, len(result.rows)) == (1, 3) and "--max-file-mb" in result.err
    assert piped(b"x" * 2 * MB, "split", "-", "--max-file-mb", 1).code == 2


def test_records_that_have_arrived_are_one_batch():
    reading, writing = os.pipe()
    os.write(writing, b"".join(map(line, range(40))))
    with os.fdopen(reading) as stdin, patch.object(sys, "stdin", stdin):
        batches = spine.read([Input(None, "stdin")], Task())
        assert [len(part.documents) for part in next(batches).parts] == [40]
        os.close(writing)
        assert [part.last for texts in batches for part in texts.parts] == [True]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.text("a \n", max_size=30), st.integers(0, 30))
def test_lines_do_not_depend_on_where_a_read_ends(text, cut):
    data = text.encode()
    with pipe_of(data[cut:]) as pipe:
        found = list(Arrivals(pipe, Limits(), data[:cut]))
    assert found == [(number, own) for number, own in enumerate(data.split(b"\n"), 1) if own.strip()]
