import pytest

from rrl_cli.readers.fields import Fields
from rrl_cli.readers.records.abstracts import from_fields
from rrl_cli.readers.source import ReadOptions


def abstract(text):
    return from_fields(Fields([("abstract", text)]), ReadOptions())


def parts(text):
    document = abstract(text)
    return [(block.section, document.text[block.start : block.end]) for block in document.blocks]


@pytest.mark.parametrize(
    ("form", "case"),
    [
        ("{}: ", str.upper),
        ("{}: ", str.title),
        ("{}:", str.title),
        ("{}- ", str.title),
        ("{}-", str.title),
        ("{}—", str.title),
        ("{} – ", str.title),
        ("{}. ", str.title),
        ("{}\n", str.title),
        ("{} ", str.title),
        ("{} ", str.upper),
        ("<h4>{}</h4>", str.title),
    ],
)
def test_headings_go_to_the_section_however_they_are_marked(form, case):
    sections = [("background and aims", "Moss is slow."), ("methods", "We waited."), ("results", "It grew.")]
    text = " ".join(form.format(case(name)) + body for name, body in sections)
    assert parts(text) == [(case(name), body) for name, body in sections]


def test_an_unknown_heading_counts_among_known_ones():
    found = parts("DESIGN, SETTING, AND PARTICIPANTS: Two bogs. LAY DIGEST: Moss grew.")
    assert found == [("DESIGN, SETTING, AND PARTICIPANTS", "Two bogs."), ("LAY DIGEST", "Moss grew.")]


@pytest.mark.parametrize(
    "text",
    [
        "Results show that moss grows. Methods differ. Background noise was low.",
        "MOSSNET: a model of bogs. It has one aim: growth.",
        "Bogs won (odds ratio: OR: 4.3).",
        "We report these results: moss grows.",
        "Growth fell (p<0.05) when n>3, and R&D costs rose.",
        "We tested (a) moss, (b) ferns and (c) lichen with BogStat© software.",
        "Copyright law shapes what libraries lend.",
    ],
)
def test_ordinary_prose_is_left_whole(text):
    assert parts(text) == [("", text)]


@pytest.mark.parametrize(
    "notice",
    [
        "© 2019 Invented Press Ltd. All rights reserved.",
        "(C) 2004 Invented Press.",
        "Copyright © 2011 The Authors.",
        "Crown Copyright (c) 2008.",
        "© The Author 2007. Published by Invented Press.",
        "This article is protected by copyright. All rights reserved.",
        "(PsycInfo Database Record (c) 2020 Someone)",
    ],
)
def test_a_copyright_tail_goes_to_the_notes(notice):
    assert parts(f"Moss grew. {notice}") == [("", "Moss grew.")]
    assert abstract(f"Moss grew. {notice}").notes == [notice]


@pytest.mark.parametrize(
    "notice", ["© 2017 Invented Press Ltd", "© 2017 The Authors.", "© 2017 X. All rights reserved."]
)
def test_a_leading_notice_does_not_take_the_abstract_with_it(notice):
    assert parts(f"{notice} Moss grew. It was slow.") == [("", "Moss grew. It was slow.")]


def test_markup_keeps_its_text():
    assert parts("<jats:p>CO<inf>2</inf> fed <i>Bryum</i> &amp; ferns.</jats:p>") == [("", "CO₂ fed Bryum & ferns.")]


@pytest.mark.parametrize("text", ["[No abstract available]", "N/A", " ", "No abstract available."])
def test_a_placeholder_is_no_abstract(text):
    assert abstract(text).text == ""
