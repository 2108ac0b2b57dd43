"""Rows and passages load without a schema, with one type per column."""

import pytest
from exports.made import CASE, rows, write
from manual.pages import ROOT, blocks

pytestmark = pytest.mark.consumers

RECORDS = rows(CASE, doc_id="a.txt") + rows(
    [("FAC", "A 🏠 fell: 410 U.S. 113.", {"paragraph_number": "7", "page": 2})], doc_id="b.pdf"
)


@pytest.fixture(params=["rows", "passages"])
def loaded(request, export, tmp_path):
    records = RECORDS if request.param == "rows" else export(RECORDS, "passages").rows
    return write(tmp_path / "data.jsonl", records), records


def test_duckdb(loaded):
    import duckdb

    path, records = loaded
    table = duckdb.connect().read_json(str(path))
    assert {str(kind) for kind in table.types} - {"VARCHAR[]"} == {"VARCHAR", "BIGINT", "DOUBLE", "BOOLEAN"}
    assert [dict(zip(table.columns, values, strict=True)) for values in table.fetchall()] == records


def test_the_manuals_recipes_keep_citations_that_come_late(tmp_path, monkeypatch):
    """The first citation is past the 100 rows of Polars, the 20,480 of DuckDB and the 10 MB of `datasets`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", tmp_path / "cache")
    assert write(tmp_path / "rows.jsonl", RECORDS[:1] * 30_000 + RECORDS[-1:]).stat().st_size > 10 << 20
    (recipe,) = [block for block in blocks(ROOT / "docs/export.md") if "import polars" in block.text]
    exec(recipe.text, made := {})
    found = (
        made["in_duckdb"].select("citations").fetchall()[-1][0],
        made["in_pandas"]["citations"].iloc[-1],
        made["in_polars"]["citations"][-1].to_list(),
        made["in_datasets"][-1]["citations"],
    )
    assert found == (["410 U.S. 113"],) * 4


def test_pandas(loaded):
    import pandas

    path, records = loaded
    assert pandas.read_json(path, lines=True, dtype=False, precise_float=True).to_dict("records") == records


def test_datasets(loaded, tmp_path):
    import datasets

    path, records = loaded
    table = datasets.Dataset.from_json(str(path), cache_dir=str(tmp_path / "cache"))
    kinds = {getattr(feature, "feature", feature).dtype for feature in table.features.values()}  # a list's items
    assert kinds == {"string", "int64", "float64", "bool"}
    assert table.to_list() == records
