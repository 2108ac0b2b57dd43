import re
import subprocess
import sys

import pytest
from exports.made import CASE, MARKUP, document, rows, write

from rrl_cli.pipeline.rows import encode

STYLE = re.compile(r"\x1b\[[\d;]*m")


def words(output):
    return " ".join(line.partition("┃")[2] for line in output.splitlines()).split()


def test_rows_are_shown_whole_with_roles_doubts_and_dissents_in_words(rrl, tmp_path):
    items = [*CASE, ("RPC", "I would dismiss it.", {"opinion": "dissent", "review": True, "runner_up": "RATIO"})]
    write(tmp_path / "run/case.txt.jsonl", rows(items))
    result = rrl("show", tmp_path / "run")
    assert words(result.out) == " ".join([*(text for _, text, *_ in items), "[or Ratio?]"]).split()
    assert re.search(r"Ruling ┃ The appeal is allowed\.\s+══ Dissenting opinion", result.out)
    assert "\x1b" not in result.out


def test_a_role_is_picked_from_stdin(rrl):
    result = rrl("show", "-", "--role", "rpc", stdin=encode([document(CASE)]))
    assert " ".join(words(result.out)) == "The appeal is allowed."
    assert "[9 not shown]" in result.out


def test_the_only_escapes_are_colours_and_markup_is_text(rrl, monkeypatch):
    monkeypatch.setenv("TERM", "xterm-256color")
    fields = {"section": MARKUP + "!", "paragraph_number": MARKUP + "?", "opinion": MARKUP, "review": True}
    line = document([("\x1b[2J", f"[bold]x[/bold] :smile: {MARKUP}", fields)], title=MARKUP) | {"notes": [MARKUP]}
    coloured, bare = (rrl("show", "-", option, stdin=encode([line])).out for option in ("--color", "--no-color"))
    assert coloured != bare == STYLE.sub("", coloured)
    assert not set(bare) & set("\x1b\x07\x9b\u202e")
    assert "[bold]x[/bold] :smile:" in bare


@pytest.mark.parametrize("piped", [False, True])
def test_a_document_is_shown_as_its_rows_would_be(rrl, tiny_model, tmp_path, piped):
    path = tmp_path / "case.txt"
    path.write_text("\n\n".join(text for _, text in CASE))
    source = ("-" if piped else path, "-m", tiny_model)
    labelled = rrl("label", *source, "--per", "document", stdin=path.read_bytes()).out
    result = rrl("show", *source, stdin=path.read_bytes())
    assert result.code == 0
    assert "The appeal is allowed." in result.out
    assert result.out == rrl("show", "-", stdin=labelled.encode()).out


def test_an_unreadable_document_is_named_and_the_rest_is_shown(rrl, tiny_model, tmp_path):
    (tmp_path / "good.txt").write_text("The appeal is allowed.")
    result = rrl("show", tmp_path / "good.txt", tmp_path / "missing.txt", "-m", tiny_model)
    assert result.code == 1
    assert "missing.txt: does not exist" in result.err
    assert "The appeal is allowed." in result.out
    assert rrl("show", tmp_path / "missing.txt").code == 2


@pytest.mark.parametrize("command", [["show"], ["export", "--to", "csv"]])
def test_a_closed_pipe_ends_quietly(tmp_path, command):
    path = write(tmp_path / "rows.jsonl", [document(CASE, f"{n}.txt") for n in range(300)])
    arguments = [sys.executable, "-m", "rrl_cli", *command, str(path)]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
