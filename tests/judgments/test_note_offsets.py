"""Every reader says where a footnote's mark stood, or that it cannot tell."""

import pytest
from judgments.builders import docx_file, line, lines, page, paragraph, pdf_file, read, run

from rrl_cli.readers.judgments import akoma_ntoso, docx, html, markdown, pdf, rtf
from rrl_cli.readers.layout.anchors import Mark, note_offsets
from rrl_cli.readers.layout.plain_text import lay_out

FIRST, SECOND, REST = "The deed was void.", " So the land", " goes back to the sisters."


def marked(mark):
    return FIRST + mark(1) + SECOND + mark(2) + REST


def word_note(kind, number):
    return f'<w:r><w:{kind}Reference w:id="{number}"/></w:r>'


FILES = {
    html: page(
        "<p>" + marked('<a href="#fn{0}"><sup>{0}</sup></a>'.format) + "</p>"
        '<p class="footnote" id="fn1">1 No seal.</p><p class="footnote" id="fn2">2 The field.</p>'
    ),
    markdown: marked("[^{}]".format) + "\n\n[^1]: No seal.\n[^2]: The field.\n",
    rtf: r"{\rtf1 " + marked(lambda _: r"{\super\chftn{\footnote{\super\chftn} A note.}}") + "}",
    akoma_ntoso: "<akomaNtoso><judgment><judgmentBody><p>"
    + marked('<authorialNote marker="{}"><p>A note.</p></authorialNote>'.format)
    + "</p></judgmentBody></judgment></akomaNtoso>",
    docx: docx_file(  # both notes have the number 1
        paragraph(run(FIRST) + word_note("footnote", 7) + run(SECOND) + word_note("endnote", 7) + run(REST)),
        footnotes=f'<w:footnote w:id="7">{paragraph("No seal.")}</w:footnote>',
        endnotes=f'<w:endnote w:id="7">{paragraph("The field.")}</w:endnote>',
    ),
    pdf: pdf_file(
        [
            *lines(700, marked("^{}^".format), "They may sell it or keep it, as they see fit."),
            line(100, "^1^ No seal.", size=9),
            line(88, "^2^ The field.", size=9),
        ]
    ),
}


@pytest.mark.parametrize("reader", FILES, ids=lambda reader: reader.__name__.rpartition(".")[2])
def test_marks_are_placed(reader):
    document, _ = read(reader, FILES[reader])
    assert [document.text[:offset].split()[-1] for offset in document.note_offsets] == ["void.", "land"]


def test_marks_in_text_copied_from_pages():
    text = "The deed was void.1 So the land goes back.\n1 No seal.\n\fThe sisters may sell it.\n"
    assert lay_out(text).note_offsets == [text.index("1 So")]


@pytest.mark.parametrize(
    ("notes", "marks", "offsets"),
    [
        (["1 a"], [("1", "It fell.")], [-1]),  # either of two places
        (["1 a", "2 b"], [("1", "It fell."), ("2", "It fell.")], [8, 26]),
        (["1 a", "2 b"], [("1", "It rose."), ("2", "It fell.")], [17, 26]),  # the one after its neighbour
        (["1 a", "1 b"], [("1", "It rose.")], [-1, -1]),  # the mark of either note
        (["1 a", "2 b"], [("1, 2", "It rose.")], [17, 17]),
        (["1 a", "b"], [("1", "It sank.")], [-1, -1]),
    ],
)
def test_a_place_that_is_in_doubt_is_not_given(notes, marks, offsets):
    assert note_offsets("It fell. It rose. It fell.", notes, [Mark(*mark) for mark in marks]) == offsets
