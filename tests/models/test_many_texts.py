"""`label_texts`, abstracts that come as bare text, and pickling."""

import json
import pickle
import shutil
from itertools import count, islice

import pytest

import rrl_cli
from rrl_cli.engines.onnx.runtime import OnnxEngine

TEXTS = ["The tenant left in May. Was notice given?", "", "We order costs \ud800.", " \n"]
STRUCTURED = "BACKGROUND: Moss is slow.\nMETHODS: We grew 12 pots. RESULTS: It grew. © 2021 The Authors."
MARKED_UP = "<h4>Methods</h4><p>We gave 10<sup>6</sup> cells salt &amp; iron. They <i>grew</i>.</p><p>All died.</p>"


@pytest.fixture(scope="module")
def labeller(light_model):
    return rrl_cli.load(light_model)


@pytest.fixture
def for_abstracts(light_model, tmp_path):
    path = shutil.copytree(light_model, tmp_path / "model") / "model.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"kind": "abstract"}))
    return path.parent


def test_each_text_gets_what_label_text_gives_it_in_one_batch(labeller, monkeypatch):
    alone = [labeller.label_text(text, f"own/{number}") for number, text in enumerate(TEXTS, 1)]
    batches, logits = [], OnnxEngine.logits
    monkeypatch.setattr(OnnxEngine, "logits", lambda *given: batches.append(len(given[1])) or logits(*given))
    assert list(labeller.label_texts(iter(TEXTS), "own")) == alone
    assert (list(map(len, alone)), batches) == ([2, 0, 1, 0], [3])


def test_an_endless_iterable_is_read_a_batch_at_a_time(labeller):
    found = islice(labeller.label_texts(f"Rent {number} was paid." for number in count()), 2)
    assert [row.text for (row,) in found] == ["Rent 0 was paid.", "Rent 1 was paid."]


def test_a_text_that_is_no_string_is_named_after_those_before_it(labeller):
    results = labeller.label_texts(["We order costs.", float("nan")])
    assert len(next(results)) == 1
    with pytest.raises(rrl_cli.UsageError, match="Text 2"):
        next(results)
    for wrong in ("One text.", b"Bytes.", None):
        with pytest.raises(rrl_cli.UsageError):
            labeller.label_texts(wrong)


def but_for(keys, rows):
    return [{key: value for key, value in row.items() if key not in keys} for row in rows]


@pytest.mark.parametrize("stdin", [json.dumps({"abstract": STRUCTURED}), json.dumps({"text": STRUCTURED}), STRUCTURED])
def test_an_abstract_is_split_alike_however_it_comes(rrl, for_abstracts, stdin):
    rows = rrl_cli.load(for_abstracts).label_text(STRUCTURED)
    assert [(row.section, STRUCTURED[row.start : row.end]) for row in rows] == [
        ("BACKGROUND", "Moss is slow."),
        ("METHODS", "We grew 12 pots."),
        ("RESULTS", "It grew."),
    ]
    command, names = rrl("label", "-", "-m", for_abstracts, stdin=stdin.encode()).rows, ("id", "doc_id", "source")
    assert but_for(names, [row.to_dict() for row in rows]) == but_for(names, command)


def test_markup_is_converted_and_offsets_point_into_the_given_text(rrl, for_abstracts):
    rows = rrl_cli.load(for_abstracts).label_text(MARKED_UP)
    command = rrl("label", "-", "-m", for_abstracts, stdin=json.dumps({"abstract": MARKED_UP}).encode()).rows
    assert [(row.text, row.label) for row in rows] == [(row["text"], row["label"]) for row in command]
    assert [MARKED_UP[row.start : row.end] for row in rows] == [
        "We gave 10<sup>6</sup> cells salt &amp; iron.",
        "They <i>grew</i>.",
        "All died.",
    ]


def test_a_judgment_keeps_what_looks_like_an_abstracts_heading(labeller):
    assert labeller.label_text(STRUCTURED)[0].text.startswith("BACKGROUND")


def test_a_labeller_pickles_with_its_options_and_needs_no_folder(light_model, tmp_path):
    labeller = rrl_cli.load(shutil.copytree(light_model, tmp_path / "own"), probabilities=True)
    before, pickled = labeller.label_text(TEXTS[0]), pickle.dumps(labeller.label_text)
    shutil.rmtree(tmp_path / "own")
    assert pickle.loads(pickled)(TEXTS[0]) == before and before[0].probabilities
    assert pickle.loads(pickle.dumps(before)) == before
