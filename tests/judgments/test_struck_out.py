"""Struck-out words are not the court's, in any format that can mark them."""

import pytest
from judgments.builders import docx_file, line, lines, page, paragraph, pdf_file, read, run, texts

from rrl_cli.readers.judgments import akoma_ntoso, docx, html, markdown, pdf, plain, rtf

BOTH = "Leave is granted refused with costs."


def marked(start, end):
    return f"Leave is {start}granted{end} refused{start} with costs{end}."


def in_word(properties, **parts):
    runs = run("Leave is ") + run("granted", properties) + run(" refused") + run(" with costs", properties) + run(".")
    return docx_file(paragraph(runs), **parts)


def across(words, shape):
    """`shape` for each of the words of `BOTH`, set in 12-point Courier."""
    starts = [(72 + 7.2 * BOTH.index(word), 7.2 * len(word)) for word in words]
    return " ".join(shape.format(left=left, right=left + width, width=width) for left, width in starts)


STRUCK = ("granted", "with costs")
QUADS = across(STRUCK, "{left} 710 {right} 710 {left} 697 {right} 697")
ANNOTATION = f"/Annots [<< /Subtype /StrikeOut /Rect [72 697 400 710] /QuadPoints [{QUADS}] >>]"
WORD_STYLE = '<w:style w:styleId="Gone"><w:rPr><w:strike/></w:rPr></w:style>'
AKOMA_NTOSO = "<akomaNtoso><judgment><judgmentBody><p>{}</p></judgmentBody></judgment></akomaNtoso>"
BY_STYLE = marked('<span style="text-decoration: line-through">', "</span>")
FILES = {
    **{f"html {tag}": (html, page(marked(f"<{tag}>", f"</{tag}>"))) for tag in ("del", "s", "STRIKE")},
    "html style": (html, page(BY_STYLE)),
    "html class": (
        html,
        page(
            marked('<i class="c1">', "</i>"), head="<style>.c1 {text-decoration-line: underline line-through}</style>"
        ),
    ),
    **{
        f"html {rule}": (html, page(marked('<i class="a b">', "</i>"), head=f"<style>{rule}</style>"))
        for rule in (
            "body .a {text-decoration: line-through} a:hover, i::after {text-decoration: line-through}",
            "@media screen {.a.b {text-decoration: line-through}}",
        )
    },
    "html utility class": (html, page(marked('<i class="a line-through">', "</i>"))),
    "docx": (docx, in_word('<w:strike/><w:dstrike w:val="0"/>')),
    "docx double": (docx, in_word('<w:strike w:val="false"/><w:dstrike/>')),
    "docx style": (docx, in_word('<w:rStyle w:val="Gone"/>', styles=WORD_STYLE)),
    "rtf": (rtf, r"{\rtf1 %s}" % marked(r"\strike\striked0 ", r"\strike0 ")),  # noqa: UP031
    "rtf double": (rtf, r"{\rtf1 %s}" % marked(r"{\striked1 ", "}")),  # noqa: UP031
    "markdown": (markdown, marked("~~", "~~").replace("~~ with", " ~~with")),
    "markdown tags": (markdown, marked("<del>", "</del>")),
    "markdown style": (markdown, BY_STYLE),
    "akoma ntoso": (akoma_ntoso, AKOMA_NTOSO.format(BY_STYLE)),
    "text": (
        plain,
        "Leave is {} refused{}.".format(*("\u0336".join(word) + "\u0336" for word in ("granted", " with costs"))),
    ),
    "pdf line": (pdf, pdf_file([line(700, BOTH), across(STRUCK, "0.6 w {left} 703 m {right} 703 l S")])),
    "pdf bar": (pdf, pdf_file([line(700, BOTH), across(STRUCK, "{left} 703 {width} 0.6 re f")])),
    "pdf form": (
        pdf,
        pdf_file([line(700, BOTH), "1 0 0 1 0 100 cm /X Do"], form=across(STRUCK, "{left} 603 {width} 0.6 re f")),
    ),
    "pdf annotation": (pdf, pdf_file([line(700, BOTH)], entries=ANNOTATION)),
}


@pytest.mark.parametrize("name", FILES)
def test_struck_out_words_are_set_aside(name):
    document, sentences = read(*FILES[name])
    assert [sentence.text for sentence in sentences] == ["Leave is refused."]
    assert [note.replace(" | ", " ") for note in document.notes] == ["Set aside (deleted text): granted with costs"]


@pytest.mark.parametrize("end", ["</p>\n", ""])
def test_a_stroke_may_run_from_one_paragraph_into_another(end):
    markup = page(f"<p>It fails. <s>No costs.{end}<p>It is allowed.{end}<p>With costs.</s> So ordered.{end}")
    assert [sentence.text for sentence in read(html, markup)[1]] == ["It fails.", "So ordered."]


@pytest.mark.parametrize(
    "drawing",
    [
        across(STRUCK, "{left} 698.5 {width} 0.6 re f"),
        across(STRUCK, "{left} 697 {width} 13 re S"),
        "20 703 570 0.6 re f",
    ],
    ids=["underline", "box", "border"],
)
def test_other_lines_in_a_pdf_strike_nothing(drawing):
    assert texts(pdf, pdf_file([line(700, BOTH), drawing])) == [BOTH]


def test_a_struck_out_line_of_a_pdf_leaves_its_sentence_whole():
    rows = lines(700, "The tenant shall pay to the", "clerk, and failing him to the", "landlord the sum that is due.")
    content = pdf_file([*rows, "72 689 209 0.6 re f"], [line(700, "It is void."), "72 703 80 0.6 re f"])
    assert texts(pdf, content) == ["The tenant shall pay to the landlord the sum that is due."]


@pytest.mark.parametrize(
    ("reader", "content"),
    [
        (html, page("<ol><li>It is late.<li><s>It is void.</s><li>It fails.</ol>")),
        (rtf, r"{\rtf1 1. It is late.{\strike\par 2. It is void.\par}3. It fails.}"),
        (markdown, "1. It is late.\n\n~~2. It is void.~~\n\n3. It fails."),
    ],
)
def test_a_struck_out_paragraph_goes_with_its_number(reader, content):
    assert texts(reader, content) == ["1. It is late.", "3. It fails."]


def test_tildes_that_strike_nothing_stay():
    assert texts(markdown, "It took ~5 to ~7 days, or ~~ 9 ~~ at most.") == [
        "It took ~5 to ~7 days, or ~~ 9 ~~ at most."
    ]
