from exports.made import rows

from rrl_cli.exports.layout import paragraphs
from rrl_cli.exports.rows import parse_row


def laid_out(*items, without=None):
    records = rows([("FAC", text, fields) for text, fields in items])
    return list(paragraphs(parse_row(record) for record in records if record["index"] != without))


def test_a_heading_is_shown_once_whether_or_not_it_is_a_sentence():
    found = laid_out(
        ("II. Facts", {"section": "Facts"}),
        ("It rained.", {"section": "Facts"}),
        ("We counted.", {"section": "Methods"}),
        ("Results: it fell by half in a week.", {"section": "RESULTS"}),
    )
    assert [(p.is_heading, p.heading) for p in found] == [(True, ""), (False, ""), (False, "Methods"), (False, "")]


def test_a_paragraph_number_is_shown_once():
    found = laid_out(
        ("1. It rained.", {"paragraph_number": "1"}),
        ("2 men came.", {"paragraph_number": "2"}),
        ("They left.", {"paragraph_number": "2"}),
    )
    assert [paragraph.number for paragraph in found] == ["", "2", ""]


def test_a_filtered_out_sentence_breaks_its_paragraph():
    found = laid_out(*[("It rained.", {"paragraph": 1})] * 4, without=2)
    assert [(len(paragraph.rows), paragraph.skipped) for paragraph in found] == [(2, 0), (1, 1)]


def test_each_opinion_is_announced_with_its_author():
    found = laid_out(
        ("It rained.", {"author": "Lord Ash"}),
        ("It poured.", {"author": "Lord Ash"}),
        ("I agree.", {"author": "Lady Birch"}),
        ("It was dry.", {"author": "Lord Elm", "opinion": "dissent"}),
    )
    assert [p.opinion for p in found] == [
        "Opinion: Lord Ash",
        "",
        "Opinion: Lady Birch",
        "Dissenting opinion: Lord Elm",
    ]
