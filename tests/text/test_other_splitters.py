import pytest
import spacy
import tiny

TEXT = b"Rent was due; it was paid under s. 4. The lease ended.\n\n  We order costs.  "


@pytest.fixture
def pipeline(tmp_path):
    nlp = spacy.blank("en")
    nlp.to_disk(tmp_path / "bare")
    nlp.add_pipe("sentencizer", config={"punct_chars": [";"]})
    nlp.to_disk(tmp_path / "semicolons")
    return tmp_path / "semicolons"


def test_a_pipeline_splits_within_each_paragraph(rrl, pipeline, light_model):
    rows = rrl("split", "-", "--splitter", pipeline, stdin=TEXT).rows
    expected = ["Rent was due;", "it was paid under s. 4. The lease ended.", "We order costs."]
    assert [row["text"] for row in rows] == [TEXT.decode()[row["start"] : row["end"]] for row in rows] == expected
    labelled = rrl("label", "-", "-m", light_model, "--splitter", pipeline, stdin=TEXT).rows
    assert [row["text"] for row in labelled] == expected
    assert rrl("split", "-", "--splitter", "sentencizer", stdin=TEXT).rows[-2]["text"] == "The lease ended."


def test_another_splitter_redoes_a_run_folder(rrl, pipeline, tmp_path):
    (case := tmp_path / "case.txt").write_bytes(TEXT)
    runs = ([], ["--splitter", pipeline], ["--splitter", pipeline])
    assert ["up to date" in rrl("split", case, "-o", tmp_path / "run", *more).err for more in runs] == [
        False,
        False,
        True,
    ]


def test_evaluate_scores_its_sentences(rrl, pipeline, light_model, tmp_path):
    documents = [d | {"sentences": [s.rpartition(" ")[0] for s in d["sentences"]]} for d in tiny.documents(8, noise=0)]
    command = "evaluate", tiny.write(tmp_path / "test.jsonl", documents), "-m", light_model, "--json"
    assert (
        rrl(*command, "--raw", "--splitter", pipeline).json["accuracy"] < 0.7 < rrl(*command, "--raw").json["accuracy"]
    )
    assert "needs --raw" in rrl(*command, "--splitter", pipeline).err


@pytest.mark.parametrize(("name", "cause"), [("bare", "finds no sentences"), ("missing", "cannot be loaded")])
def test_a_pipeline_that_cannot_split_stops_the_run_at_once(rrl, pipeline, tmp_path, name, cause):
    result = rrl("split", "-", "--splitter", tmp_path / name, "-o", tmp_path / "run", stdin=TEXT)
    assert (result.code, (tmp_path / "run").exists()) == (2, False) and cause in result.err
