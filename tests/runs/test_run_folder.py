import hashlib
import json
import os

import pytest


@pytest.fixture
def run(tmp_path):
    return tmp_path / "run"


def stamps(folder):
    """A file that was written again is another file, whatever the clock says."""
    return {path.name: (path.stat().st_ino, path.stat().st_mtime_ns) for path in folder.rglob("*.jsonl")}


def redone(before, folder):
    return sorted(name for name, stamp in stamps(folder).items() if before.get(name) != stamp)


def test_each_input_gets_a_file_and_nothing_else_looks_like_one(rrl, archive, run):
    assert rrl("split", archive, "-o", run).code == 0
    files = sorted(run.glob("**/*.jsonl"))
    assert [path.relative_to(run).as_posix() for path in files] == ["a.jsonl.jsonl", "b/c.jsonl.jsonl", "d.jsonl.jsonl"]
    assert "".join(path.read_text("utf-8") for path in files) == rrl("split", archive).out


def test_a_rerun_does_only_what_is_new_changed_or_missing(rrl, archive, run):
    rrl("split", archive, "-o", run)
    before = stamps(run)
    os.utime(archive / "b/c.jsonl", (0, 0))
    (archive / "a.jsonl").write_text('{"sentences": ["Changed."]}')
    (archive / "new.jsonl").write_text('{"sentences": ["New."]}')
    (run / "d.jsonl.jsonl").unlink()
    assert rrl("split", archive, "-o", run).code == 0
    assert redone(before, run) == ["a.jsonl.jsonl", "d.jsonl.jsonl", "new.jsonl.jsonl"]


@pytest.mark.parametrize("change", [("--per", "document"), ("--keep", "id")])
def test_other_settings_redo_everything(rrl, archive, run, change):
    rrl("split", archive, "-o", run)
    before = stamps(run)
    rrl("split", archive, "-o", run, *change)
    assert len(redone(before, run)) == 3


def test_failures_are_listed_until_they_are_mended(rrl, archive, run):
    rrl("split", archive, "-o", run)
    (archive / "a.jsonl").write_text("")
    (archive / "d.jsonl").write_text('{"sentences": ["Kept."]}\nbroken')
    for _ in range(2):
        assert rrl("split", archive, "-o", run).code == 1
        failures = json.loads((run / "failures.json").read_text())
        assert [(item["doc_id"], item["error"][:8]) for item in failures] == [
            ("a.jsonl", "is empty"),
            ("d.jsonl", "line 2 i"),
        ]
        assert sorted(stamps(run)) == ["a.jsonl.jsonl", "c.jsonl.jsonl", "d.jsonl.jsonl"]
    (archive / "a.jsonl").unlink()
    (archive / "d.jsonl").write_text('{"sentences": ["Kept."]}')
    assert rrl("split", archive, "-o", run).code == 0
    assert json.loads((run / "failures.json").read_text()) == []


def test_an_input_that_breaks_off_leaves_no_file(rrl, archive, run):
    record = "<PubmedArticle><MedlineCitation><Article><Abstract><AbstractText>Fine.</AbstractText></Abstract>"
    (archive / "e.xml").write_text(f"<PubmedArticleSet>{record}</Article></MedlineCitation></PubmedArticle>{record}")
    assert rrl("split", archive, "-o", run).code == 1
    assert "e.xml.jsonl" not in stamps(run)


@pytest.mark.parametrize("inside", ["out", "."])
def test_a_run_folder_among_the_inputs_is_not_read_back(rrl, archive, contents, inside):
    rrl("split", archive, "-o", archive / inside)
    before = contents(archive)
    assert rrl("split", archive, "-o", archive / inside).code == 0
    assert contents(archive) == before


def test_a_file_that_rrl_did_not_write_is_left_alone(rrl, archive, run):
    run.mkdir()
    (run / "a.jsonl.jsonl").write_text("mine")
    result = rrl("split", archive, "-o", run)
    assert (result.code, (run / "a.jsonl.jsonl").read_text()) == (1, "mine")


def test_a_later_file_of_the_same_name_does_not_displace_an_earlier_one(rrl, archive, run, tmp_path):
    rrl("split", archive, "-o", run)
    before = stamps(run)
    (tmp_path / "more").mkdir()
    (tmp_path / "more/a.jsonl").write_text('{"sentences": ["Another."]}')
    rrl("split", tmp_path / "more", "-o", run)
    assert json.loads((run / "more/a.jsonl.jsonl").read_text())["doc_id"] == "more/a.jsonl/1"
    assert (run / "a.jsonl.jsonl").stat().st_mtime_ns == before["a.jsonl.jsonl"][1]
    assert "4 files already up to date" in rrl("split", archive, tmp_path / "more", "-o", run).err


def test_stdin_is_refused(rrl, run):
    assert rrl("split", "-", "-o", run, stdin=b"Words.").code == 2


def test_a_folder_in_format_1_opens(rrl, archive, run):
    """Written out in full, so that a change to the format shows here."""
    receipt = {
        "name": "a.jsonl",
        "place": "../archive/a.jsonl",
        "sha256": hashlib.sha256((archive / "a.jsonl").read_bytes()).hexdigest(),
        "settings": {"per": "sentence", "text_field": None, "id_field": None, "keep": [], "command": "split"},
        "models": {"judgment": ""},
        "whole": True,
    }
    (run / ".rrl-run/receipts").mkdir(parents=True)
    (run / ".rrl-run/run.json").write_text('{"format": 1}')
    (run / f".rrl-run/receipts/{hashlib.sha256(b'a.jsonl').hexdigest()[:32]}.json").write_text(json.dumps(receipt))
    (run / "a.jsonl.jsonl").write_text("{}\n")
    assert "1 file already up to date" in rrl("split", archive, "-o", run).err


def test_a_folder_in_a_later_format_is_refused(rrl, archive, run):
    (run / ".rrl-run").mkdir(parents=True)
    (run / ".rrl-run/run.json").write_text('{"format": 2}')
    result = rrl("split", archive, "-o", run)
    assert (result.code, stamps(run)) == (2, {})
    assert "newer rrl" in result.err
