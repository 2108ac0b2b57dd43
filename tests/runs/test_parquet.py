"""`-o rows.parquet` holds what JSON Lines would, and is rrl's own file in every way that those are."""

import json
from pathlib import Path

import pyarrow.parquet as pq
import pytest

CITING = {"text": "The tenant relied on Oke v. Tarnby, 410 U.S. 113 (1973). The appeal is dismissed.", "court": "Elm"}
RECORDS = [{"abstract": "", "title": "Empty"}, {"abstract": "Moss 🌱 grew.", "year": 2020}, CITING]
FORMS = {"sentences": ["--keep", "court"], "documents": ["--keep", "court", "--per", "document", "--keep-empty"]}


@pytest.fixture
def records(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("rrl_cli.pipeline.parquet.GROUP_BYTES", 100)  # so that the first row groups cite nothing
    Path("in").mkdir()
    Path("in/a.jsonl").write_text("".join(json.dumps(record) + "\n" for record in RECORDS))
    return "in"


@pytest.fixture(params=FORMS)
def written(request, rrl, records, light_model):
    """The rows that are in both rows.parquet and rows.jsonl."""
    command = "label", records, "-m", light_model, "--probabilities", *FORMS[request.param]
    assert [rrl(*command, "-o", name).code for name in ("rows.parquet", "rows.jsonl")] == [0, 0]
    return [json.loads(line) for line in Path("rows.jsonl").read_bytes().splitlines()]


def test_it_holds_the_same_keys_and_values(written):
    assert json.dumps(pq.read_table("rows.parquet").to_pylist()) == json.dumps(written)
    assert pq.ParquetFile("rows.parquet").num_row_groups == 3


@pytest.mark.consumers
def test_polars_duckdb_and_datasets_read_it_whole(written, tmp_path):
    import datasets
    import duckdb
    import polars

    assert polars.read_parquet("rows.parquet").to_dicts() == written
    table = duckdb.connect().read_parquet("rows.parquet")
    assert [dict(zip(table.columns, values, strict=True)) for values in table.fetchall()] == written
    assert datasets.Dataset.from_parquet("rows.parquet", cache_dir=str(tmp_path / "cache")).to_list() == written


@pytest.mark.consumers
def test_rows_that_polars_has_filtered_can_be_exported(rrl, written):
    import polars

    polars.read_parquet("rows.parquet").filter(polars.col("meta_court") == "Elm").write_parquet("some.parquet")
    assert {own["doc_id"] for own in rrl("export", "some.parquet", "--to", "passages").rows} == {"a.jsonl/3"}


@pytest.mark.parametrize("command", [["export", "--to", "passages"], ["export", "--to", "csv"], ["show"]])
def test_export_and_show_read_it_back(rrl, written, command):
    result = rrl(*command, "rows.parquet")
    assert (result.code, result.out) == (0, rrl(*command, "rows.jsonl").out) and "410 U.S. 113" in result.out


@pytest.mark.parametrize("command", [["split"], ["split", *FORMS["documents"]], ["windows"]])
def test_commands_without_a_model_write_it_too(rrl, records, command):
    assert rrl(*command, records, "-o", "rows.parquet").code == 0
    assert pq.read_table("rows.parquet").to_pylist() == rrl(*command, records).rows


def test_it_is_no_input_and_replaces_only_rrls_own(rrl, desk, records):
    assert rrl("label", records, "-o", "in/rows.parquet").code == 0
    again = rrl("label", records, "-o", "in/rows.parquet")
    assert again.code == 0 and "1 file that rrl wrote" in again.err and not list(Path("in").glob("*.bak"))
    assert "holds rows that rrl wrote" in rrl("split", "in/rows.parquet").err
    assert "held labelled rows" in rrl("split", records, "-o", "in/rows.parquet").err
    pq.write_table(pq.read_table("in/rows.parquet", columns=["text"]), "theirs.parquet")
    assert "rrl did not write" in rrl("split", records, "-o", "theirs.parquet").err


def test_a_run_that_reads_nothing_leaves_no_file(rrl, desk):
    Path("empty.txt").touch()
    assert rrl("split", "empty.txt", "-o", "rows.parquet").code == 2
    assert [path.name for path in desk.iterdir()] == ["empty.txt"]


def test_export_says_what_is_wrong_with_one(rrl, desk, records):
    Path("in/empty.txt").touch()
    rrl("label", records, "-o", "rows.parquet")
    data = Path("rows.parquet").read_bytes()
    assert "is incomplete" in rrl("export", "rows.parquet", "--to", "csv").err
    assert "give the file itself" in rrl("export", "--to", "csv", stdin=data).err
    Path("cut.parquet").write_bytes(data[:-20])
    assert "damaged or cut off" in rrl("export", "cut.parquet", "--to", "csv").err
    rrl("split", records, "-o", "split.parquet")
    assert "row 1 has no label" in rrl("export", "split.parquet", "--to", "csv").err
