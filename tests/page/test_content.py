"""What the page is told of its documents. These need no browser."""

import json
import re

import pytest
from exports.made import CASE, document
from exports.made_records import records
from page.cases import ROOF, appended, of_first_release, roof

from rrl_cli.exports.page import repeats
from rrl_cli.pipeline.rows import encode


@pytest.fixture
def told(rrl):
    def told(lines, kind="documents"):
        page = rrl("export", "--to", "html", stdin=encode(lines)).out
        return [item for text in re.findall(f'data-kind="{kind}">(.*?)</script>', page) for item in json.loads(text)]

    return told


@pytest.mark.parametrize(
    ("notes", "opinions"),
    [
        ({"1 a": 1, "2 b": None, "3 c": 7}, [0, 0, 0]),  # between two of one opinion
        ({"1 a": 1, "2 b": None, "3 c": 9}, [0, None, 1]),
        ({"1 a": None, "2 b": None, "1 c": None}, [0, 0, 1]),  # the numbers start once for each opinion
        ({"1 a": None, "2 b": None}, [None, None]),
        ({"1 a": 9, "1 b": None}, [1, None]),  # a mark that was found outweighs the numbers
    ],
)
def test_a_footnote_without_its_mark_gets_an_opinion_only_if_that_follows(told, notes, opinions):
    (case,) = told([roof(notes=notes)])
    assert [note["opinion"] for note in case["notes"]] == opinions


def test_a_mark_keeps_its_place_within_a_sentence(told):
    line = document([("FAC", "It fell."), ("FAC", "The 🏠\n  roof fell in."), ("FAC", "Last.")])
    offsets = [line["text"].index(" fell in"), line["text"].index("Last")]
    (case,) = told([line | {"notes": ["1 Slate.", "[2] Twice.", "Set aside (stamps): x"], "note_offsets": offsets}])
    assert [(note["label"], note["position"], note["cut"]) for note in case["notes"]] == [("1", 1, 11), ("2", 1, 20)]


def test_offsets_of_the_wrong_type_are_named(rrl):
    result = rrl("export", "--to", "html", stdin=encode([roof(note_offsets=["1"])]))
    assert result.code == 2 and "`note_offsets`" in result.err


def test_an_outcome_that_only_a_dissent_states_is_unknown(told):
    assert told([roof(outcome="dismissed", outcome_sentences=[len(ROOF) - 1])])[0]["outcome"]["result"] == "unknown"


def test_a_source_names_what_is_known_and_else_the_file(told):
    old = of_first_release(records({})[0])
    old["sentences"] = [row | {"record_id": "123"} for row in old["sentences"]]
    lines = [roof(citation="", docket="21-7"), document(CASE[1:], "scan.txt"), old]
    assert [entry["source"] for entry in told(lines)] == [
        "Tarn v Mill, No. 21-7 (Court of Appeal, 2021-03-05)",
        "scan.txt",
        "Shade and the growth of moss on walls. ID: 123",
    ]


def test_judgments_fold_only_if_their_text_is_much_the_same(told):
    cited = {"citation": "[2021] TBCA 4"}
    lines = [
        document(CASE) | cited,
        document(CASE[1:], "copy.pdf") | cited,
        document([(label, f"Yet {text}") for label, text in CASE], "dissent.json") | cited,
        document(CASE, "twin.txt") | {"citation": "[2021] TBCA 5"},
        *[document(CASE[-1:], name) for name in "ab"],
        *[document(CASE[2:], name) for name in "cd"],
    ]
    assert told(lines, "repeats") == [[1, 0, ""], [7, 6, ""]]


def test_judgments_that_share_a_citation_are_not_all_compared(told, monkeypatch):
    compared, compare = [], repeats.much_the_same
    monkeypatch.setattr(repeats, "much_the_same", lambda *pair: compared.append(1) or compare(*pair))
    cases = [[*CASE[:6], *((label, f"{n} {text}") for label, text in CASE[6:])] for n in range(200)]
    lines = [document(items, str(n)) | {"citation": "[2021] TBCA 4"} for n, items in enumerate([*cases, cases[20][1:]])]
    assert told(lines, "repeats") == [[200, 20, ""]]
    assert len(compared) <= repeats.NEIGHBOURS * len(lines)


QUOTED, APART = {"voice": "quotation"}, {"opinion": "dissent", "author": "Rao"}


@pytest.mark.parametrize(
    ("paragraphs", "names"),
    [
        (["ANNEX II – THE LEASE", "1. Rent.", "2. Roof.", "3. Walls."], ["Annex II"] * 4),
        (["Appendix A: Plans", "A plan.", "Schedule No.1", "1. Mill."], ["Appendix A"] * 2 + ["Schedule No.1"] * 2),
        ([("1. Mill.", {"section": "Annexure"})], ["Annexure"]),
        (["APPENDIX", "1. Mill.", ("I dissent.", APART)], ["Appendix", "Appendix", ""]),
        (["Schedule 2", "It lists the firms.", "3. Mill is not among them."], None),
        (["Schedule 2", "It lists the firms.", "The appeal is allowed."], None),
        ([("SCHEDULE 2", QUOTED), "That is all."], None),
        (["Appendix A shows the roof.", "Schedule 2 applies"], None),
    ],
)
def test_an_appendix_is_told_from_a_heading_that_only_names_one(told, paragraphs, names):
    (case,) = told([appended("1. It fell.", "2. It was let.", *paragraphs)])
    assert case["columns"].get("appendix") == (names and ["", "", *names])
