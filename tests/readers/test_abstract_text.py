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


def test_a_long_notice_with_no_stop_ends_between_words():
    text = "(c) 2000 Invented Press " + "published by the bryologists " * 6
    assert {word for _, part in parts(text) for word in part.split()} == {"published", "by", "the", "bryologists"}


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


@pytest.mark.parametrize(
    "text",
    [
        "Publisher: Abstract available from the publisher.",
        "This letter has no abstract.",
        "An abstract is not available for this item.",
        "No abstract available. (PsycINFO Database Record (c) 2019 Someone)",
        "© 2020 Invented Press.",
        "Abstract",
    ],
)
def test_what_stands_for_an_abstract_goes_to_the_notes(text):
    assert (abstract(text).text, abstract(text).notes) == ("", [text])


@pytest.mark.parametrize(
    "text",
    [
        "Moss was weighed. We plotted it in BogStat© 2018 and by hand. It grew.",
        "Moss grew. We plotted it in BogStat© 2018.",
        "Moss grew. We plotted it in BogStat (© 2018 Invented Ltd).",
        "We study a flora. Published by Danish monks in 1611, it names nine mosses.",
        "We study a flora. Published by Invented Press, it sold badly.",
        "Plots got water. (a) 500 ml. (b) 1000 ml. (c) 2000 ml. Only the last grew.",
        "We had three waves: (A) 1999 Oslo; (B) 2001 Bern. (C) 2004 Riga.",
        "Laws changed. Copyright 1976 rules no longer fit.",
        "We read labels. All rights reserved is the commonest phrase.",
        "We study a poem. This work is published under a pen name.",
        "© signs were counted on 40 labels. Few were valid.",
        "Abstract words are slow to learn.",
        "Abstract Syntax Trees help compilers.",
        "Abstract Bog Grammars are new. We show that abstract bog grammars are finite.",
        "No abstract rule explains how moss grows.",
    ],
)
def test_prose_that_resembles_a_notice_is_left_whole(text):
    assert (parts(text), abstract(text).notes) == ([("", text)], [])


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("Abstract Moss grew. It was slow.", ["Abstract"]),
        ("ABSTRACT: Moss grew. It was slow.", ["ABSTRACT:"]),
        ("AbstractMoss grew. It was slow.", ["Abstract"]),
        ("© 2019 Invented Press Moss grew. It was slow.", ["© 2019 Invented Press"]),
        ("Moss grew. © 2019 Invented Press. It was slow.", ["© 2019 Invented Press."]),
        ("Moss grew. It was slow. APA PsycInfo Database Record 2020", ["APA PsycInfo Database Record 2020"]),
    ],
)
def test_a_notice_takes_nothing_with_it(text, notes):
    assert (" ".join(body for _, body in parts(text)), abstract(text).notes) == ("Moss grew. It was slow.", notes)


@pytest.mark.parametrize(
    "notice",
    ["© 2020 The Authors.", "Copyright © 2019 Invented Press Ltd. All rights reserved.", "© 2021 Invented Press"],
)
@pytest.mark.parametrize(
    "note",
    [
        "ClinicalTrials.gov NCT07654321.",
        "ISRCTN12345678",
        "Trial Registration Number ACTRN12600000000001.",
        "PROSPERO CRD42000000001.",
        "Funded by the Bog Trust.",
    ],
)
def test_what_follows_a_notice_and_is_of_the_study_stays(notice, note):
    document = abstract(f"Moss grew. {notice} {note}")
    assert document.notes == [notice]
    assert document.text[document.blocks[-1].start :].endswith(note.split()[-1])
