"""Every command and Python example in the manual, run as it is written."""

import json
import re
from pathlib import Path

import docx
import openpyxl
import pytest
from manual import unrunnable
from manual.pages import DATA, PAGES, ROOT, SHELLS, Block, blocks
from manual.shell import Shell, commands_of

from rrl_cli.readers import read_documents

JOBS = ROOT / "docs/jobs"
NEEDS_DEV_EXTRA = re.compile(r"import duckdb|benchmarks/(briefs|citations)\.py")


def examples(page):
    """A job's steps are one example. Elsewhere each block is one, with the `diff` before it and the output after it."""
    found = []
    for block in blocks(page):
        if block.language in DATA and not block.role:
            continue
        if found and (page.parent == JOBS or block.role or found[-1][-1].language == "diff"):
            found[-1].append(block)
        else:
            found.append([block])
    return found


def case(example):
    marks = [pytest.mark.consumers] if any(NEEDS_DEV_EXTRA.search(block.text) for block in example) else []
    return pytest.param(example, id=example[0].place, marks=marks)


EXAMPLES = [example for page in PAGES for example in examples(page)]


def follow(example, rrl, checked="output"):
    """Runs the blocks in turn, and compares those whose role is `checked` with what was printed."""
    shell = Shell(rrl, standalone=example[0].page.parent != JOBS)
    for block in example:
        assert block.role in ("", "output", "shipped-output"), f"{block.place}: unknown role {block.role}"
        if not block.role:
            shell.run(block)
        elif block.role == checked and shell.printed is not None:
            compare(block, shell.printed)
    shell.skip_if_incomplete()


def compare(block, printed):
    """A block of JSON shows some keys of some rows."""
    if block.language != "json":
        assert printed.endswith(block.text), f"{block.place} should show:\n{printed}"
        return
    rows = {row["id"]: row for row in (json.loads(line) for line in printed.splitlines() if line.startswith("{"))}
    for shown in map(json.loads, block.text.splitlines()):
        assert shown == pytest.approx({key: rows[shown["id"]][key] for key in shown}, abs=0.005), block.place


def briefs_were_written():
    headings = [own.text for own in docx.Document("briefs.docx").paragraphs if own.style.name.lower() == "heading 1"]
    assert len(headings) == 2 and "Kesarvan" in headings[0]
    assert sheet("cases.xlsx")[0]["outcome"] == "allowed"
    assert "Kesarvan" in Path("cases.html").read_text(encoding="utf-8")


def the_search_was_screened():
    rows = sheet("screening.xlsx")
    assert [(row["doc_id"], row["year"], row["pmid"], row["decision"]) for row in rows] == [
        ("embase.ris/2", "2019", None, None),
        ("pubmed.nbib/1", "2021", "11", None),
        ("pubmed.nbib/2", "2020", "12", None),
    ]
    assert (rows[1]["abstract"], rows[2]["note"]) == ("Moss is slow. We gave it 10 μg of iron.", "No abstract")
    assert [own.title for own in read_documents(["screening.ris"])] == ["Ferns in gutters", "Shade and Moss on Walls."]


def passages_were_written():
    flat, shaped = records("passages.jsonl"), records("langchain.jsonl")
    assert [passage["text"] for passage in flat] == [record["page_content"] for record in shaped]
    assert "dissent" in {passage["opinion"] for passage in flat}
    assert any(own["case_name"] and own["year"] for own in flat) and any(own["authors"] for own in flat)


def the_new_model_was_used():
    (line,) = records("run/india-cheque-appeal.txt.jsonl")
    assert line["sentences"][0]["model"].startswith("my-court@")


def the_own_labels_were_used():
    assert {row["label"] for row in records("labelled.jsonl")} <= {
        "background",
        "population",
        "intervention",
        "outcome",
    }
    assert "setting" in Path("merged/README.md").read_text(encoding="utf-8")
    assert Path("errors.csv").read_text(encoding="utf-8-sig").startswith("doc_id,index,gold,predicted")


def sheet(name):
    header, *lines = openpyxl.load_workbook(name).active.values
    return [dict(zip(header, line, strict=True)) for line in lines]


def records(name):
    return [json.loads(line) for line in Path(name).read_bytes().splitlines()]


PROMISES = {
    "brief-cases.md": briefs_were_written,
    "screen-a-search.md": the_search_was_screened,
    "feed-retrieval.md": passages_were_written,
    "train-on-your-court.md": the_new_model_was_used,
    "train-on-your-labels.md": the_own_labels_were_used,
}


@pytest.mark.parametrize("example", [case(own) for own in EXAMPLES])
def test_an_example_works(example, rrl, stand_ins):
    follow(example, rrl)
    if example[0].page.parent == JOBS:
        PROMISES[example[0].page.name]()


@pytest.mark.shipped
@pytest.mark.parametrize("example", [case(own) for own in EXAMPLES if any(b.role == "shipped-output" for b in own)])
def test_the_shipped_models_print_what_the_manual_shows(example, rrl, workplace):
    last = max(place for place, block in enumerate(example) if block.role == "shipped-output")
    follow(example[: last + 1], rrl, "shipped-output")


@pytest.mark.parametrize(
    "line",
    [
        "rrl split case.txt --no-such-option",
        "rrl split nowhere.txt",
        "rrl split case.txt | sort",
        "curl example.org",
        "python benchmarks/speed.py corpus.jsonl --no-such-option",
        "rrl label archive/ --ray head-node:6379 --no-such-option",
        'pip install ".[no-such-extra]"',
        "pip install rrl-cli",
        "pytest --no-such-option",
    ],
)
def test_a_wrong_or_unlisted_command_fails(line, rrl, workplace):
    with pytest.raises((Exception, SystemExit), match=r"no.such|nowhere|neither runnable|not on PyPI|^2$|CI"):
        Shell(rrl, standalone=True).run(Block(PAGES[0], 1, "", "", line))


def test_each_entry_for_an_unrunnable_command_is_still_needed():
    shell_blocks = [block for page in PAGES for block in blocks(page) if block.language in SHELLS]
    used = {unrunnable.entry_for(words) for block in shell_blocks for words in commands_of(block)}
    assert [entry[0] for entry in unrunnable.UNRUNNABLE if entry not in used] == []
