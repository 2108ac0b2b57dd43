import json

import numpy as np
import pytest
import tiny

from rrl_cli.training.scores.overlap import MISSED, deciders, located

STORY = [("The tenant left in May.", "FAC"), ("Was notice given?", "ISSUE"), ("The appeal is allowed.", "RPC")]


@pytest.mark.parametrize(
    ("found", "labels", "expected"),
    [
        ([(0, 14)], [5], [0, 0]),
        ([(0, 4), (4, 7), (7, 9), (9, 14)], [0, 1, 1, 2], [1, 3]),
        ([(0, 4), (4, 7), (7, 14)], [0, 1, 2], [0, 2]),
        ([(0, 13)], [0], [0, MISSED]),
    ],
)
def test_a_gold_sentence_takes_the_label_of_most_of_its_characters(found, labels, expected):
    assert deciders("abcdefghi    z", [(0, 9), (9, 14)], found, np.array(labels)).tolist() == expected


def task(text, regions):
    spans = ((text.index(part), text.index(part) + len(part), label) for part, label in regions)
    result = [{"value": {"start": start, "end": end, "labels": [label]}} for start, end, label in spans]
    return {"data": {"text": text}, "annotations": [{"result": result}]}


def test_raw_scores_equal_the_gold_ones_where_the_splitter_agrees(rrl, tiny_model, tmp_path):
    plain = [d | {"sentences": [line.rpartition(" ")[0] for line in d["sentences"]]} for d in tiny.documents(9, 5)]
    plain[2]["labels"][1] = []
    path = tiny.write(tmp_path / "test.jsonl", plain)
    gold, raw = (rrl("evaluate", path, "-m", tiny_model, "--json", *option).json for option in ([], ["--raw"]))
    assert raw == gold | {"raw": True}


def test_raw_scores_are_those_of_the_rows_that_label_gives(rrl, tiny_model, tmp_path):
    text = "\n\n".join(sentence for sentence, _ in STORY)
    regions = [(text[: text.index("The appeal")], "FAC"), ("The appeal", "RPC"), ("is", "ISSUE"), ("allowed.", "ISSUE")]
    (tmp_path / "tasks.json").write_text(json.dumps([task(text, regions)]))
    assert [row["label"] for row in rrl("label", "-", "-m", tiny_model, stdin=text.encode()).rows] == [
        label for _, label in STORY
    ]
    report = rrl("evaluate", tmp_path / "tasks.json", "-m", tiny_model, "--raw", "--json").json
    assert report["confusion"] == {"labels": ["FAC", "ISSUE", "RPC"], "matrix": [[1, 0, 0], [0, 0, 2], [0, 0, 1]]}


def test_a_gold_sentence_that_the_splitter_drops_counts_as_wrong(rrl, tiny_model, tmp_path):
    text = "\n\nPage 1 of 2\n\f".join(["The tenant left in May.", "The appeal is allowed.\n\nPage 2 of 2\n"])
    (tmp_path / "tasks.json").write_text(json.dumps([task(text, [("Page 1 of 2", "FAC"), STORY[2]])]))
    report = rrl("evaluate", tmp_path / "tasks.json", "-m", tiny_model, "--raw", "--json").json
    assert (report["accuracy"], report["confusion"]["labels"][-1]) == (0.5, "(no sentence)")
    assert "from raw text" in rrl("evaluate", tmp_path / "tasks.json", "-m", tiny_model, "--raw").out


def test_sentences_are_found_in_a_text_that_the_splitter_tidied():
    text = "1.  The ten-\nant left\n\nPage 2\n\nin May. Costs.\n2.  Costs."
    spans = located(["The tenant left in May.", "Not there", "Costs.", "Costs."], text)
    assert [text[start:end] for start, end in spans] == [
        "The ten-\nant left\n\nPage 2\n\nin May.",
        "",
        "Costs.",
        "Costs.",
    ]
    assert spans[2][1] < spans[3][0]


def test_raw_scores_read_a_corpus_s_own_text(rrl, tiny_model, tmp_path):
    text = "\n\nPage 1 of 2\n\f".join(["The tenant left in May.", "The appeal is allowed.\n\nPage 2 of 2\n"])
    own = {"text": text, "sentences": [STORY[0][0], "Page 1 of 2", STORY[2][0]], "labels": ["FAC", "FAC", "RPC"]}
    report = rrl("evaluate", tiny.write(tmp_path / "a.jsonl", [own]), "-m", tiny_model, "--raw", "--json").json
    assert report["confusion"] == {
        "labels": ["FAC", "RPC", "(no sentence)"],
        "matrix": [[1, 0, 1], [0, 1, 0], [0, 0, 0]],
    }
