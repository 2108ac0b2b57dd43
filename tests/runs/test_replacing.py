"""What happens to a file that is in the way, and to an input's rows when inputs come and go."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from rrl_cli.pipeline.workers import Worker

pytestmark = pytest.mark.usefixtures("desk")


def month(name, *files):
    Path(name).mkdir(exist_ok=True)
    for file in files or ["a.jsonl"]:
        Path(name, file).write_text("".join(f'{{"sentences": ["In {name}, {file} {n}."]}}\n' for n in (1, 2)))
    return name


def texts():
    lines = (line for path in Path("run").rglob("*.jsonl") for line in path.read_bytes().splitlines())
    return {row["doc_id"]: row["text"] for row in map(json.loads, lines) if row["doc_id"].endswith("/1")}


def copies():
    return [path.read_bytes() for path in Path().rglob("*.bak")]


def correct(path):
    Path(path).write_bytes(edited := Path(path).read_bytes().replace(b'"FAC"', b'"RPC"', 1))
    return edited


def as_released(run):
    """Takes out what earlier releases did not record."""
    Path(run, ".rrl-run/progress.json").unlink()
    for path in Path(run).glob(".rrl-run/receipts/*.json"):
        path.write_text(
            json.dumps({k: v for k, v in json.loads(path.read_text()).items() if k != "rows"} | {"keys": 2})
        )


@pytest.mark.parametrize("away", [shutil.rmtree, lambda name: Path(name).rename("old")], ids=["deleted", "moved"])
def test_a_newcomer_never_takes_the_rows_of_an_input_that_is_gone(rrl, away):
    rrl("label", month("jan"), "-o", "run/")
    away("jan")
    assert rrl("label", month("feb"), "-o", "run/").code == 0
    assert texts() == {"a.jsonl/1": "In jan, a.jsonl 1.", "feb/a.jsonl/1": "In feb, a.jsonl 1."}


def test_an_input_that_moved_is_the_same_input(rrl):
    rrl("label", month("jan"), month("feb"), "-o", "run/")
    Path("jan").rename("old")
    assert "2 files already up to date" in rrl("label", "old", "feb", "-o", "run/").err
    rrl("label", month("old"), "-o", "run/")
    assert texts() == {"jan/a.jsonl/1": "In old, a.jsonl 1.", "feb/a.jsonl/1": "In feb, a.jsonl 1."}


@pytest.mark.parametrize("per", ["sentence", "document"])
def test_a_new_download_under_an_old_name_keeps_the_earlier_rows_and_an_addition_does_not(rrl, per):
    command = "label", month("in"), "--per", per, "-o", "run/"
    rrl(*command)
    with Path("in/a.jsonl").open("a") as lines:
        lines.write('{"sentences": ["One more."]}\n')
    assert "Warning" not in rrl(*command).err and copies() == []
    before = Path("run/a.jsonl.jsonl").read_bytes()
    Path(month("next"), "a.jsonl").replace("in/a.jsonl")
    assert "a different file of that name" in rrl(*command).err and copies() == [before]


def test_split_is_refused_a_labelled_folder_but_label_may_follow_split(rrl, contents):
    assert [rrl(command, month("in"), "-o", "run/").code for command in ("split", "label")] == [0, 0]
    before, result = contents(Path("run")), rrl("split", "in", "-o", "run/")
    assert (result.code, contents(Path("run")), copies()) == (2, before, []) and "holds labelled rows" in result.err


@pytest.mark.parametrize("output", ["rows.jsonl", "rows.jsonl.gz", "run/"])
def test_ordinary_reruns_are_quiet(rrl, output):
    for options in ([], [], ["-m", "other"], ["--per", "document"]):
        said = rrl("label", month("in"), "-o", output, *options).err
        said += rrl("export", output, "--to", "csv", "-o", "out.csv").err
        assert "Warning" not in said and "Error" not in said
    assert copies() == []


@pytest.mark.parametrize("options", [["-m", "other"], ["--per", "document"]])
@pytest.mark.parametrize(("output", "file"), [("rows.jsonl", "rows.jsonl"), ("run/", "run/a.jsonl.jsonl")])
def test_edited_rows_are_copied_and_the_copy_is_named(rrl, output, file, options):
    rrl("label", month("in"), "-o", output)
    edited, result = correct(file), rrl("label", "in", "-o", output, *options)
    assert (result.code, copies()) == (0, [edited]) and f"kept as {next(Path().rglob('*.bak'))}" in result.err


def test_an_edited_export_is_copied(rrl):
    rrl("label", month("in"), "-o", "rows.jsonl")
    rrl(*(command := ("export", "rows.jsonl", "--to", "csv", "-o", "out.csv")))
    Path("out.csv").write_bytes(edited := Path("out.csv").read_bytes().replace(b"FAC", b"RPC"))
    assert (rrl(*command).code, copies()) == (0, [edited])


def test_a_file_with_no_record_is_replaced_and_copied_only_if_it_differs(rrl, monkeypatch):
    Path("rows.jsonl").write_bytes(piped := rrl("label", month("in")).out.encode())
    monkeypatch.setenv("RRL_CACHE", "in/a.jsonl")  # where nothing can be recorded
    assert (rrl("label", "in", "-o", "rows.jsonl").code, copies()) == (0, [])
    assert (rrl("label", "in", "-o", "rows.jsonl", "-m", "other").code, copies()) == (0, [piped])


def test_a_released_run_folder_is_up_to_date_and_its_rows_are_copied_before_they_change(rrl):
    rrl("label", month("in"), "-o", "run/")
    as_released("run")
    assert rrl("export", "run", "--to", "csv").err == ""
    edited = correct("run/a.jsonl.jsonl")
    assert "1 file already up to date" in rrl("label", "in", "-o", "run/").err
    assert (rrl("label", "in", "-o", "run/", "-m", "other").code, copies()) == (0, [edited])


def test_a_file_of_labels_is_copied_before_it_loses_its_labels_or_an_inputs_rows(rrl):
    rrl("label", month("in", "a.jsonl", "b.jsonl"), "-o", "rows.jsonl")
    whole = Path("rows.jsonl").read_bytes()
    Path("in/b.jsonl").write_text("")
    for model in ("one", "two"):
        assert (rrl("label", "in", "-o", "rows.jsonl", "-m", model).code, copies()) == (1, [whole])
    assert "lacks some or all of in/b.jsonl" in rrl("export", "rows.jsonl", "--to", "table").err
    assert "held labelled rows" in rrl("split", "in", "-o", "rows.jsonl").err and len(copies()) == 2


def test_a_source_is_refused_from_wherever_it_is_named(rrl, monkeypatch):
    Path("in").mkdir()
    Path("in/a.csv").write_text(source := "title,abstract\nMoss,It grew.\n")
    with monkeypatch.context() as inside:
        inside.chdir("in")
        rrl("label", "a.csv", "-o", "../rows.jsonl")
    result = rrl("export", "rows.jsonl", "--to", "table", "-o", "in/a.csv")
    assert (result.code, Path("in/a.csv").read_text()) == (2, source) and "rrl did not write" in result.err


@pytest.mark.parametrize("released", [False, True])
def test_an_export_names_what_failed(rrl, released):
    month("in", "a.jsonl", "b.jsonl")
    Path("in/b.jsonl").write_text('{"sentences": ["Kept."]}\nbroken')
    Path("in/c.jsonl").touch()
    rrl("label", "in", "-o", "run/")
    as_released("run") if released else rrl("label", month("more", "d.jsonl"), "-o", "run/")
    for given in (["run"], Path("run").glob("*.jsonl")):
        said = rrl("export", *given, "--to", "csv").err
        assert "no rows for in/c.jsonl; it lacks some records of b.jsonl" in said
    Path("in/c.jsonl").unlink()
    rrl("label", month("in", "b.jsonl"), "-o", "run/")
    assert rrl("export", "run", "--to", "csv").err == ""


def test_an_export_of_a_killed_run_names_what_it_lacks(rrl, killed):
    command = "label", month("in", "a.jsonl", "b.jsonl"), "-o", "run/"
    assert killed(5, *command)
    assert "has not finished; it has no rows for in/b.jsonl" in rrl("export", "run", "--to", "table").err
    rrl(*command)
    assert rrl("export", "run", "--to", "table").err == ""


@pytest.mark.parametrize("nth", range(1, 7))
def test_a_rerun_that_is_killed_anywhere_ends_as_an_unbroken_one(rrl, killed, contents, nth):
    rrl("label", month("in"), "-o", "run/")
    rrl("label", "in", "-m", "other", "-o", "unbroken/")
    assert killed(nth, "label", "in", "-m", "other", "-o", "run/")
    rrl("label", "in", "-m", "other", "-o", "run/")
    assert contents(Path("run")) == contents(Path("unbroken"))


@pytest.mark.parametrize(("output", "file"), [("rows.jsonl", "rows.jsonl"), ("run/", "run/a.jsonl.jsonl")])
def test_a_finished_file_is_kept_when_the_old_one_is_open_on_windows(rrl, monkeypatch, output, file):
    def replace(path, target, rename=Path.replace):
        if target.name == Path(file).name:
            raise PermissionError(13, "Access is denied")
        return rename(path, target)

    rrl("label", month("in"), "-o", output)
    before = Path(file).read_bytes()
    monkeypatch.setattr(Path, "replace", replace)
    result = rrl("label", "in", "-m", "other", "-o", output)
    (kept,) = Path().rglob("*.new")
    assert (result.code, Path(file).read_bytes()) == (2, before) and kept.name in result.err
    assert kept.read_text() == rrl("label", "in", "-m", "other").out


def test_on_windows_a_worker_is_in_a_group_that_ctrl_c_does_not_reach(monkeypatch):
    started = []
    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 512, raising=False)
    monkeypatch.setattr(subprocess, "Popen", lambda command, **options: started.append(options["creationflags"]))
    Worker()
    assert started == [512]
