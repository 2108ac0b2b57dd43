import json

import pytest

ROWS = [("FAC", 0.9, "facts", 0.95), ("FAC", 0.4, "reasoning", 0.6), ("RATIO", 0.5, "reasoning", 0.9)]


def lines(keys=4):
    names = "label", "confidence", "part", "part_confidence"
    place = {"doc_id": "a", "start": 0, "end": 1, "voice": "court"}
    rows = (
        place | {"index": n, "text": f"Line{n}."} | dict(zip(names[:keys], row, strict=False))
        for n, row in enumerate(ROWS)
    )
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


@pytest.mark.parametrize(
    ("options", "keys", "kept"),
    [
        (["--part", "Reasoning"], 4, [1, 2]),
        (["--part", "facts,reasoning", "--min-confidence", 0.8], 4, [0, 2]),
        (["--part", "reasoning", "--role", "RATIO", "--min-confidence", 0.8], 4, []),
        (["--part", "facts"], 2, [0, 1]),
    ],
)
def test_exports_filter_by_part_and_rows_without_one_take_their_labels(rrl, options, keys, kept):
    out = rrl("export", "--to", "csv", *options, stdin=lines(keys)).out
    assert [n for n in range(3) if f"Line{n}." in out] == kept


def test_a_mistyped_part_is_refused_and_an_absent_one_is_named(rrl):
    wrong, absent = (rrl("export", "--to", "csv", "--part", part, stdin=lines()) for part in ("reason", "ruling"))
    assert wrong.code == 2 and "Parts: other, facts" in wrong.err
    assert absent.code == 0 and "No sentence is in the part ruling" in absent.err
