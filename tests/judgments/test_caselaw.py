import json

import pytest
from judgments.builders import documents, read

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Case
from rrl_cli.readers.judgments import caselaw

BODY = {
    "head_matter": "Ada Oke v. Tarn Ferries.\nA ferryman is liable for a rotten gangway.",
    "opinions": [
        {
            "type": "majority",
            "author": "MUIR, C. J.",
            "text": "MUIR, C. J.\nThe gangway gave way under\nthe plaintiff.\nAffirmed.\n. It was of pine.\n2 . Old.",
        },
        {"type": "concurring-in-part-and-dissenting-in-part", "author": "Rao, J.,", "text": "I would halve the award."},
    ],
}
XML = """<?xml version='1.0' encoding='utf-8'?><casebody><parties>Ada Oke v. Tarn Ferries.</parties>
<headnotes>A ferryman is liable for a rotten gangway.</headnotes><opinion type="majority"><author>MUIR, C. J.</author>
<p>The gangway gave way under the plaintiff.</p><p>Affirmed.</p><footnote><p>It was of pine.</p></footnote></opinion>
<opinion type="dissent"><p>I would halve the award.</p></opinion></casebody>"""
HTML = """<section class="casebody"><section class="head-matter"><h4 class="parties">Ada Oke v. Tarn Ferries.</h4>
<p>A ferryman is liable for a rotten gangway.</p></section><article class="opinion" data-type="majority">
<p class="author">MUIR, C. J.</p><p>The gangway gave way under the plaintiff.</p><p>Affirmed.</p>
<aside class="footnote"><p>It was of pine.</p></aside></article>
<article class="opinion" data-type="dissent"><p>I would halve the award.</p></article></section>"""


def record(body=BODY, **fields):
    return {
        "id": 7,
        "name": "Ada Oke, Appellee, v. Tarn Ferries, Appellant",
        "name_abbreviation": "Oke v. Tarn Ferries",
        "decision_date": "1911-04-03",
        "docket_number": "No. 412.",
        "citations": [{"type": "parallel", "cite": "9 P. 1"}, {"type": "official", "cite": "12 Or. 301"}],
        "court": {"name": "Oregon Supreme Court"},
        "casebody": body,
    } | fields


@pytest.mark.parametrize("body", [BODY, *({"status": "ok", "data": data} for data in (BODY, XML, HTML))])
def test_each_shape_gives_the_case_and_who_speaks(body):
    document, sentences = read(caselaw, json.dumps(record(body), indent=1))
    assert document.case == Case("Oke v. Tarn Ferries", "Oregon Supreme Court", "1911-04-03", "12 Or. 301", "412")
    assert (document.record_id, document.notes[0]) == ("7", "It was of pine.")
    assert [(s.voice, s.opinion, s.text) for s in sentences] == [
        ("editorial", "", "Ada Oke v. Tarn Ferries."),
        ("editorial", "", "A ferryman is liable for a rotten gangway."),
        ("court", "majority", "MUIR, C. J."),
        ("court", "majority", "The gangway gave way under the plaintiff."),
        ("court", "majority", "Affirmed."),
        ("court", "dissent", "I would halve the award."),
    ]
    assert sentences[3].author == "Muir"


def test_a_speck_before_a_paragraph_makes_no_footnote_of_the_ruling():
    text = "The gangway gave way.\n. The company knew of it.\nJudgment affirmed."
    document, sentences = read(caselaw, json.dumps(record({"opinions": [{"type": "majority", "text": text}]})))
    assert (document.notes, sentences[-1].text) == ([], "Judgment affirmed.")


@pytest.mark.parametrize(("given", "date"), [("1837-12", "1837-12"), ("1837", "1837"), (None, "")])
def test_a_date_is_as_exact_as_the_record(given, date):
    assert read(caselaw, json.dumps(record(decision_date=given)))[0].case.date == date


@pytest.mark.parametrize(
    "written",
    [json.dumps, lambda cases: json.dumps({"results": cases}), lambda cases: "\n".join(map(json.dumps, cases))],
)
def test_a_case_without_text_costs_no_other(written):
    cases = [record(), record({"status": "error_limit_exceeded", "data": None}), record(id=9)]
    first, second, third = documents(caselaw, written(cases))
    assert (first.record_id, third.record_id) == ("7", "9")
    assert isinstance(second, InputError)
    assert "Oke v. Tarn Ferries with no text" in str(second)


def test_the_command_tells_both_formats_by_content(rrl, tmp_path):
    (tmp_path / "a.txt").write_text(json.dumps(record()))
    (tmp_path / "b.doc").write_text(r"{\rtf1 The appeal fails.}")
    rows = rrl("split", tmp_path / "a.txt", tmp_path / "b.doc").rows
    assert [row["text"] for row in rows[-2:]] == ["I would halve the award.", "The appeal fails."]
