"""The commands of docs/screening.md, run as they are written."""

import re
import shlex
from pathlib import Path

import openpyxl

from rrl_cli.model.names import open_model
from rrl_cli.readers import read_documents

PAGE = Path(__file__).parents[2] / "docs/screening.md"
EXPORTS = {
    "embase.ris": (
        "TY  - JOUR\nT1  - Shade and moss on walls\nA1  - Varga, E.\nY1  - 2021//\nJF  - Wall Science\nER  - \n\n"
        "TY  - JOUR\nT1  - Ferns in gutters\nA1  - Oke, P.\nY1  - 2019//\nDO  - 10.5555/FERN\n"
        "N2  - Ferns block gutters. We cleared 12.\nER  - \n"
    ),
    "pubmed.nbib": (
        "PMID- 11\nDP  - 2021 Mar\nTI  - Shade and Moss on Walls.\nAB  - Moss is slow. We gave it 10 μg of iron.\n"
        "FAU - Varga, Eva\nJT  - Wall science\n\n"
        "PMID- 12\nDP  - 2020\nTI  - A letter on lichen.\nFAU - Li, Wen\nJT  - Wall science\n"
    ),
    "scopus.csv": (
        "Authors,Title,Year,Source title,DOI,Abstract\n"
        "Oke P.,Ferns in the gutter,2018,Roof Letters,https://doi.org/10.5555/fern,Ferns block gutters.\n"
    ),
}


def test_the_recipe_gives_the_sheet_and_the_counts_that_it_shows(rrl, tiny_model, tmp_path, monkeypatch):
    monkeypatch.setattr("rrl_cli.pipeline.models.open_model", lambda name: open_model(str(tiny_model)))
    monkeypatch.chdir(tmp_path)
    Path("exports").mkdir()
    for name, content in EXPORTS.items():
        Path("exports", name).write_text(content, encoding="utf-8")
    blocks = re.findall(r"^```\n(.*?)^```$", PAGE.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)
    commands = [line for block in blocks for line in block.splitlines() if line.startswith("rrl ")]
    results = [rrl(*shlex.split(command, comments=True)[1:]) for command in commands]
    assert {result.code for result in results} == {0} and not any("Warning" in own.err for own in results[1:])
    (counts,) = (block for block in blocks if block.startswith("Records identified"))
    assert counts in [result.err for result in results]

    header, *lines = openpyxl.load_workbook("screening.xlsx").active.values
    rows = [dict(zip(header, line, strict=True)) for line in lines]
    assert [(row["doc_id"], row["year"], row["pmid"], row["duplicate_of"]) for row in rows] == [
        ("embase.ris/1", "2021", None, None),
        ("embase.ris/2", "2019", None, None),
        ("pubmed.nbib/1", "2021", "11", "embase.ris/1"),
        ("pubmed.nbib/2", "2020", "12", None),
        ("scopus.csv/1", "2018", None, "embase.ris/2"),
    ]
    assert rows[3]["note"] == "No abstract" and any("We gave it 10 μg of iron." in (cell or "") for cell in lines[2])
    assert openpyxl.load_workbook("unique.xlsx").active.max_row == 4
    assert [own.title for own in read_documents(["screening.ris"])] == ["Ferns in gutters", "Shade and Moss on Walls."]
