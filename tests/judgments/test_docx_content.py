"""What Word shows: symbols, and neither what is hidden nor what is deleted; embedded files; quotations."""

import pytest
from judgments.builders import docx_file, paragraph, read, run, texts, voices

from rrl_cli.core.errors import InputError
from rrl_cli.readers.judgments import docx

STYLES = """
<w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>
<w:style w:styleId="Draft"><w:basedOn w:val="Secret"/></w:style>
<w:style w:styleId="Greek"><w:rPr><w:rFonts w:ascii="Symbol"/></w:rPr></w:style>
<w:style w:styleId="Up"><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>
<w:style w:styleId="Q"><w:name w:val="Intense Quote"/></w:style>
<w:style w:styleId="C"><w:name w:val="Catchwords"/></w:style>
"""
GONE = "<w:rPr><w:del/></w:rPr>"
NUMBERING = """<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:lvlText w:val="%1."/></w:lvl>
</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>"""


def styled(text, style, more=""):
    return run(text, f'<w:rStyle w:val="{style}"/>{more}')


def field(code):
    edges = [f'<w:r><w:fldChar w:fldCharType="{edge}"/></w:r>' for edge in ("begin", "end")]
    return f"<w:r><w:instrText>{code}</w:instrText></w:r>".join(edges)


@pytest.mark.parametrize(
    ("sign", "shown"),
    [
        ('<w:r><w:sym w:font="Symbol" w:char="F057"/></w:r>', "Ω"),
        ('<w:r><w:sym w:font="Symbol" w:char="00b3"/></w:r>', "≥"),
        ('<w:r><w:sym w:font="Symbol" w:char="003C"/></w:r>', "<"),
        ('<w:r><w:sym w:font="Arial" w:char="00A7"/></w:r>', "§"),
        ('<w:r><w:sym w:font="Webdings" w:char="F04A"/></w:r>', "\ufffd"),
        (run("m", '<w:rFonts w:ascii="Symbol" w:hAnsi="Symbol"/>'), "μ"),
        (run("\uf061", '<w:rFonts w:ascii="Symbol"/>'), "α"),
        (run("m", '<w:rFonts w:cs="Symbol"/>'), "m"),
        (styled("D", "Greek"), "Δ"),
        (styled("D", "Greek", '<w:rFonts w:ascii="Arial"/>'), "D"),
        (run("10") + styled("8", "Up"), "10⁸"),
        (field(r'SYMBOL 109 \f "Symbol" \s 12'), "μ"),
        (field(r"EQ \F(2,3)"), "2/3"),
    ],
)
def test_signs(sign, shown):
    body = paragraph(run("It reads ") + sign + run(" there."))
    assert texts(docx, docx_file(body, styles=STYLES)) == [f"It reads {shown} there."]


def test_styles_that_hide():
    body = paragraph(run("Bail is ") + styled("never ", "Draft") + styled("given.", "Draft", '<w:vanish w:val="0"/>'))
    body += paragraph("Ask the clerk.", "Secret") + paragraph("Costs follow.")
    document, sentences = read(docx, docx_file(body, styles=STYLES))
    assert [sentence.text for sentence in sentences] == ["Bail is given.", "Costs follow."]
    assert document.notes == ["Set aside (hidden text): never | Ask the clerk."]


def test_paragraphs_whose_marks_are_deleted_run_on_and_are_counted_once():
    number = '<w:numPr><w:numId w:val="1"/></w:numPr>'
    body = paragraph("The lease to Mar", "", number + GONE) + paragraph("low ", "", number + GONE)
    body += paragraph("Farms ended.", "", number) + paragraph("Rent is due.", "", number)
    body += f"<w:tbl><w:tr><w:tc>{paragraph('Paid.', '', GONE)}</w:tc><w:tc>{paragraph('Owed.')}</w:tc></w:tr></w:tbl>"
    assert texts(docx, docx_file(body + paragraph("So ordered.", "", GONE), numbering=NUMBERING)) == [
        *("1. The lease to Marlow Farms ended.", "2. Rent is due.", "Paid.", "Owed.", "So ordered."),
    ]


def test_a_number_in_a_cell_of_its_own():
    row = "<w:tr><w:tc>{}</w:tc><w:tc>{}</w:tc></w:tr>"
    rows = "".join(row.format(paragraph(number), paragraph("The duty was paid.")) for number in "12")
    _, sentences = read(docx, docx_file(f"<w:tbl>{rows}</w:tbl>"))
    assert [(s.paragraph_number, s.text) for s in sentences] == [(n, f"{n} The duty was paid.") for n in "12"]


def embedding(name, content):
    body = paragraph("It began.") + f'<w:altChunk r:id="{name}"/>' + paragraph("It ended.")
    return docx_file(body, {name: content} if content else {})


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("part.dat", "<p>The café shut.</p>"),
        ("part.txt", "The café shut.".encode("utf-16")),
        ("part.rtf", r"{\rtf1\ansi The caf\'e9 shut.\par}"),
        ("part.docx", docx_file(paragraph("The café shut."))),
        (
            "part.mht",
            'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n--b\n'
            "Content-Type: text/html; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n"
            "<p>The caf=C3=A9 sh=\nut.</p>\n--b--\n",
        ),
    ],
    ids=["html", "text", "rtf", "docx", "mht"],
)
def test_embedded_parts(name, content):
    assert texts(docx, embedding(name, content)) == ["It began.", "The café shut.", "It ended."]


@pytest.mark.parametrize("content", ["", "MIME-Version: 1.0\nContent-Type: image/png\n\nx"])
def test_an_embedded_part_that_cannot_be_read_earns_a_warning(content):
    document, sentences = read(docx, embedding("part.mht", content))
    assert (len(sentences), ["embedded part" in warning for warning in document.warnings]) == (2, [True])


def test_embedded_parts_count_towards_the_limits():
    with pytest.raises(InputError, match="--max-unpacked-mb"):
        read(docx, embedding("part.docx", docx_file(" " * 2_000_000)), unpacked_mb=1)
    with pytest.raises(InputError, match="--max-chars"):
        read(docx, embedding("part.txt", "It is so. " * 200), characters=1000)


def test_voices():
    inset, indent = '<w:ind w:left="1440" w:right="720"/>', '<w:ind w:left="1440"/>'
    body = [
        paragraph("Lease - forfeiture - relief", "C"),
        paragraph("The tenant relies on two letters, which were sent to her by the agent in the spring."),
        paragraph("We will not ask for rent.", "Q"),
        paragraph("The second letter was shorter, and came by hand on the day after the first:"),
        paragraph("You may stay on.", "", inset),
        paragraph("We therefore order as follows:"),
        paragraph("The lease is restored.", "", inset),
        paragraph("The result is this:"),
        paragraph("(1) The appeal is allowed.", "", inset),
        paragraph("The landlord must pay the costs.", "", indent),
    ]
    assert voices(docx, docx_file("".join(body), styles=STYLES)) == [
        *("editorial", "", "quotation", "", "quotation", "", "", "", "", ""),
    ]
