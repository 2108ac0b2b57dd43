"""Run folders whose inputs fail, change, or have names that are too alike."""

import json
import os
import unicodedata

import pytest

from rrl_cli.pipeline import spine
from rrl_cli.pipeline.machine import Machine
from rrl_cli.pipeline.receipts import name_hash
from rrl_cli.readers.judgments import plain


@pytest.fixture
def run(tmp_path):
    return tmp_path / "run"


def failures(run):
    return [(item["doc_id"], item.get("stale_rows")) for item in json.loads((run / "failures.json").read_text())]


def texts(run):
    rows = (
        json.loads(line) for path in run.rglob("*.jsonl") if path.is_file() for line in path.read_bytes().splitlines()
    )
    return {row["doc_id"]: row["text"] for row in rows}


@pytest.mark.parametrize("damage", [b"", b"broken\n", bytes(50), None], ids=["empty", "broken", "binary", "gone"])
def test_an_input_that_now_fails_keeps_its_rows_and_they_are_called_stale(
    rrl, archive, tiny_model, run, contents, damage
):
    source, command = archive / "a.jsonl", ("label", *archive.glob("*.jsonl"), "-m", tiny_model, "-o", run)
    rrl(*command)
    before, good = contents(run), source.read_bytes()
    source.unlink() if damage is None else source.write_bytes(damage)
    for _ in range(2):
        result = rrl(*command)
        assert result.code == 1 and f"kept in {run / 'a.jsonl.jsonl'}, and are stale" in result.err
        assert (run / "a.jsonl.jsonl").read_bytes() == before["a.jsonl.jsonl"]
        assert failures(run) == [("a.jsonl", "a.jsonl.jsonl")]
    for given, warned in ((run, True), (run / "a.jsonl.jsonl", True), (run / "d.jsonl.jsonl", False)):
        assert ("a.jsonl.jsonl is stale" in rrl("export", given, "--to", "csv").err) == warned
    source.write_bytes(good)
    assert "2 files already up to date" in rrl(*command).err
    assert contents(run) == before


def test_new_rows_are_not_stale(rrl, archive, run):
    for text in ('{"text": "First."}', "", '{"text": "Second."}'):
        (archive / "a.jsonl").write_text(text)
        rrl("split", archive, "-o", run)
    assert texts(run)["a.jsonl/1"] == "Second." and not list(run.rglob("*.stale"))


def test_an_input_that_now_fails_in_part_keeps_a_copy_of_its_rows(rrl, archive, run):
    rrl("split", archive, "-o", run)
    before = (run / "b/c.jsonl.jsonl").read_bytes()
    (archive / "b/c.jsonl").write_bytes((archive / "b/c.jsonl").read_bytes()[:100])
    first = rrl("split", archive, "-o", run)
    (copy,) = run.glob("b/stale-*.bak")
    assert str(copy) in first.err and failures(run) == [("b/c.jsonl", f"b/{copy.name}")]
    rrl("split", archive, "-o", run)
    assert [path.read_bytes() for path in run.rglob("*.bak")] == [before]
    assert len((run / "b/c.jsonl.jsonl").read_bytes().splitlines()) == 2


def test_an_input_that_changes_before_it_is_read_is_known_by_what_was_read(rrl, tmp_path, run, monkeypatch):
    (case := tmp_path / "case.txt").write_text("The first.")
    with monkeypatch.context() as patch:
        process = Machine.process
        patch.setattr(Machine, "process", lambda *given: case.write_text("The second.") and process(*given))
        rrl("split", case, "-o", run)
    assert texts(run) == {"case.txt": "The second."} and "up to date" in rrl("split", case, "-o", run).err
    case.write_text("The first.")
    rrl("split", case, "-o", run)
    assert texts(run) == {"case.txt": "The first."}


def test_an_input_that_changes_while_it_is_read_fails(rrl, tmp_path, run, monkeypatch):
    (case := tmp_path / "case.txt").write_text("The first.")
    monkeypatch.setattr(plain, "read", lambda source, read=plain.read: case.write_text("The second.") and read(source))
    assert "changed while it was being read" in rrl("split", case, "-o", run).err
    assert texts(run) == {}


@pytest.mark.parametrize("stage", ["segment", "rows.encode"])
def test_a_fault_in_one_document_costs_only_that_one(rrl, tmp_path, monkeypatch, stage):
    (path := tmp_path / "a.jsonl").write_text("".join(f'{{"text": "{word}."}}\n' for word in ("One", "Odd", "Two")))
    work = spine.segment if stage == "segment" else spine.rows.encode
    monkeypatch.setattr(
        f"rrl_cli.pipeline.spine.{stage}", lambda *given: 1 / 0 if "Odd" in str(given) else work(*given)
    )
    result = rrl("split", path)
    assert (result.code, [row["text"] for row in result.rows]) == (
        1,
        ["One.", "Two."],
    ) and "a fault in rrl" in result.err


ALIKE = [("Smith.txt", "smith.txt"), ("Cases/a.txt", "cases/A.TXT"), ("cafe\u0301.txt", "caf\xe9.txt")]


@pytest.mark.parametrize("together", [True, False], ids=["in one run", "in two"])
@pytest.mark.parametrize("names", ALIKE)
def test_names_that_some_systems_take_for_one_get_files_that_none_does(rrl, tmp_path, run, contents, names, together):
    folders = tmp_path / "x", tmp_path / "y"
    for folder, name in zip(folders, names, strict=True):
        (folder / name).parent.mkdir(parents=True)
        (folder / name).write_text(f"In {folder.name}.")
    for given in [folders] if together else [folders[:1], folders[1:]]:
        assert rrl("split", *given, "-o", run).code == 0
    files = [unicodedata.normalize("NFC", name).lower() for name in contents(run)]
    assert len(set(files)) == len(files) and texts(run) == dict(zip(names, ("In x.", "In y."), strict=True))
    assert "2 files already up to date" in rrl("split", *reversed(folders), "-o", run).err
    (folders[1] / names[1]).write_text("Changed.")
    rrl("split", folders[1], "-o", run)
    assert texts(run) == dict(zip(names, ("In x.", "Changed."), strict=True))


@pytest.mark.parametrize("shared", [False, True], ids=["kept apart by the system", "taken for one"])
def test_such_names_in_a_folder_of_an_earlier_release(rrl, tmp_path, run, shared):
    for folder, name in (("x", "A.txt"), ("y", "a.txt")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / name).write_text(f"In {folder}.")
    command = "split", tmp_path / "x", tmp_path / "y", "-o", run
    rrl(*command)
    (run / ".rrl-run/progress.json").unlink()
    (run / f"a.txt~{name_hash('a.txt')[:8]}.jsonl").replace(run / "a.txt.jsonl")
    if not (run / "A.txt.jsonl").samefile(run / "a.txt.jsonl") and shared:
        (run / "A.txt.jsonl").unlink()
        os.link(run / "a.txt.jsonl", run / "A.txt.jsonl")
    one_file = (run / "A.txt.jsonl").samefile(run / "a.txt.jsonl")
    assert ("2 files already up to date" in rrl(*command).err) != one_file
    assert texts(run) == {"A.txt": "In x.", "a.txt": "In y."}


@pytest.mark.parametrize("order", [1, -1])
def test_a_folder_named_like_another_inputs_rows_costs_only_one_of_them(rrl, tmp_path, run, order):
    for name in ("x/a.txt", "y/a.txt.jsonl/b.txt", "z/c.txt"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text("Words.")
    result = rrl("split", *[tmp_path / "x", tmp_path / "y"][::order], tmp_path / "z", "-o", run)
    assert (result.code, len(failures(run)), len(texts(run))) == (1, 1, 2)
