"""Rows of the first release, which had no speakers and no citations."""

import pytest
from exports.made import CASE, document
from exports.made_records import ABSTRACT

OPINIONS = [
    *CASE[1:-1],
    ("PRE_RELIED", "We follow Oke v. Tarnby, 410 U.S. 113 (1973)."),
    ("RPC", "We reverse."),
    ("NONE", "JUSTICE ELM, dissenting."),
    ("RPC", "I would affirm."),
]


def old_rows(items):
    lacking = ("voice", "author", "citations")
    return [{key: row[key] for key in row if key not in lacking} for row in document(items)["sentences"]]


@pytest.mark.parametrize("per_document", [False, True])
def test_they_gain_speakers_citations_and_an_outcome(export, table, per_document):
    given = old_rows(OPINIONS)
    given = [{"doc_id": "case.txt", "sentences": given}] if per_document else given
    (dissent,) = export(given, "passages", "--voice", "court", "--opinion", "dissent", "--role", "RPC").rows
    assert (dissent["text"], dissent["author"]) == ("I would affirm.", "Elm")
    assert export(given, "csv").out.count(",410 U.S. 113,") == 1
    assert table(given)[0][0]["outcome"] == "allowed"


def test_an_abstract_gains_none(export):
    assert {passage["voice"] for passage in export(old_rows(ABSTRACT), "passages").rows} == {""}


def test_rows_that_have_the_keys_are_left_as_they_are(export):
    passages = export(document(OPINIONS)["sentences"], "passages").rows
    assert {(passage["opinion"], passage["author"]) for passage in passages} == {("", "")}


def test_rows_without_speakers_are_not_trusted_to_mark_the_dissent(table):
    reasons = [
        f"[{number}] The tenant fell on the stairs, and the lamp had been out for a week." for number in range(1, 9)
    ]
    rows = [
        "Held (Pike J. dissenting): The appeal should be dismissed.",
        "The judgment of Orr and Quill JJ. was delivered by",
        *reasons,
        "[9] I would dismiss the appeal.",
        "The following are the reasons delivered by",
        "[10] Pike J. (dissenting) — The landlord knew of the lamp, and he did nothing about it.",
        "[11] I would allow the appeal.",
    ]
    (row,), _ = table(old_rows([("ANALYSIS", text, {"opinion": "dissent"}) for text in rows]))
    assert (row["outcome"], row["outcome_text"]) == ("dismissed", "[9] I would dismiss the appeal.")
