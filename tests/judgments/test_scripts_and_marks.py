"""Raised and lowered text means the same in every format. Here, ^2^ is raised and ~2~ is lowered."""

import re

import pytest
from judgments.builders import docx_file, line, page, paragraph, pdf_file, read, run, texts

from rrl_cli.readers.judgments import docx, html, markdown, pdf

SCRIPT = re.compile(r"([~^])(.*?)\1")


def tagged(text):
    return SCRIPT.sub(lambda m: f"<sup>{m[2]}</sup>" if m[1] == "^" else f"<sub>{m[2]}</sub>", text)


def as_html(text, notes):
    return html, page("".join(f"<p>{tagged(part)}</p>" for part in (text, *(f"^{n}^ See the map." for n in notes))))


def as_markdown(text, notes):
    return markdown, "\n\n".join([tagged(text), *(f"[^{number}]: See the map." for number in notes)])


def as_docx(text, notes):
    def runs(text):
        plain, *rest = SCRIPT.split(text)
        pieces = [run(plain)]
        for sign, script, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            position = f'<w:vertAlign w:val="{"superscript" if sign == "^" else "subscript"}"/>'
            pieces += [*(run(character, position) for character in script), run(after)]
        return paragraph("".join(pieces))

    return docx, docx_file("".join(map(runs, (text, *(f"^{number}^ See the map." for number in notes)))))


def as_pdf(text, notes):
    drawn = re.sub("~(.*?)~", r") Tj /F 6 Tf -2 Ts (\1) Tj /F 9 Tf 0 Ts (", line(700, text, 20, 9))
    return pdf, pdf_file([drawn, *(line(90 - 9 * n, f"^{n}^ See the map.", 20, 7) for n in notes)])


FORMATS = pytest.mark.parametrize("written", [as_html, as_markdown, as_docx, as_pdf])


@FORMATS
@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("The well held 10^4^ spores and 3 x 10^-6^ g.", "The well held 10⁴ spores and 3 x 10⁻⁶ g."),
        ("There are 2^64^ keys, and r^2^ was low.", "There are 2⁶⁴ keys, and r² was low."),
        ("The plot of 8 km^2^ lies in the 5^th^ ward.", "The plot of 8 km² lies in the 5th ward."),
        ("It vents SO~2~ and Ca^2+^ at V~max~ too.", "It vents SO₂ and Ca²⁺ at V_{max} too."),
        ("It was dated by ^14^C in the end.", "It was dated by ¹⁴C in the end."),
        (
            "The rate is (1+i)^12^ or (1.05)^9^ over height^2^ here.",
            "The rate is (1+i)¹² or (1.05)⁹ over height² here.",
        ),
        ("The dose was 5 mg kg^-1^, or x^n^ in all.", "The dose was 5 mg kg⁻¹, or xⁿ in all."),
    ],
)
def test_scripts_keep_their_meaning(written, given, shown):
    assert texts(*written(given, ())) == [shown]


@FORMATS
@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("It fell on June 10^1^ under section 4^2^ of it.", "It fell on June 10 under section 4 of it."),
        ("The deed^1^ named Mr X^2^ as heir.", "The deed named Mr X as heir."),
        ("The vat,^1^ with 10^2^ cells, was sold.^2^", "The vat, with 10² cells, was sold."),
        ("It has 2^2^ keys^1^ under Article 7^1^ of it.^2^", "It has 2² keys under Article 7¹ of it."),
        ("The vat^1^ held 4 x 10^2^ cells.", "The vat held 4 x 10² cells."),
    ],
)
def test_a_note_answers_its_mark_and_no_exponent(written, given, shown):
    assert texts(*written(given, (1, 2)))[0] == shown


@FORMATS
def test_a_mark_that_no_note_answers_is_set_aside(written):
    document, sentences = read(*written("The deed was void.^7^ We so hold.", ()))
    assert [sentence.text for sentence in sentences] == ["The deed was void.", "We so hold."]
    assert document.notes == ["Set aside (footnote marks): void.⁷"]


@FORMATS
def test_a_fraction(written):
    shown = "2¹/₂" if written is as_markdown else "2 1/2"
    assert texts(*written("She took 2^1^/~2~ acres of it.", ())) == [f"She took {shown} acres of it."]


def test_a_note_that_has_its_own_reference_claims_no_exponent():
    notes = f"<w:footnote>{paragraph('See the map.')}</w:footnote>" * 2
    runs = run("It held 10") + run("2", '<w:vertAlign w:val="superscript"/>') + run(" cells.")
    linked = '<p>It held 10<sup>2</sup> cells.<a href="#fn2">2</a></p><p class="footnote">2 See the map.</p>'
    assert texts(docx, docx_file(paragraph(runs), footnotes=notes)) == ["It held 10² cells."]
    assert texts(html, page(linked)) == ["It held 10² cells."]
    assert texts(markdown, "It held 10<sup>2</sup> cells.[^2]\n\n[^2]: See the map.") == ["It held 10² cells."]


def test_scripts_in_footnotes():
    body = '<p>It was foul.<a href="#fn1">1</a></p><p class="footnote"><sup>1</sup>At 10<sup>5</sup> per litre.</p>'
    assert read(html, page(body))[0].notes == ["1 At 10⁵ per litre."]


def test_scripts_that_css_makes():
    body = '<p>It had 10<span class="a">3</span> cells, H<span style="vertical-align: sub">2</span>O'
    body += ' and 10<span class="coj-super">9</span> spores.</p>'
    head = "<style>@media print { .a { display: none } } .a, .b { vertical-align: super }</style>"
    assert texts(html, page(body, head=head)) == ["It had 10³ cells, H₂O and 10⁹ spores."]


def test_mathml():
    formula = "<math><mfrac><mn>3</mn><mn>4</mn></mfrac><annotation>tex</annotation></math>"
    assert texts(html, page(f"<p>She takes {formula} of it.</p>")) == ["She takes 3/4 of it."]


def math(tag, **parts):
    inner = (text if text.startswith("<") else f"<m:r><m:t>{text}</m:t></m:r>" for text in parts.values())
    return f"<m:{tag}>{''.join(f'<m:{key}>{text}</m:{key}>' for key, text in zip(parts, inner, strict=True))}</m:{tag}>"


@pytest.mark.parametrize(
    ("equation", "shown"),
    [
        (math("f", num="3", den="4"), "3/4"),
        (math("f", num="a+b", den=math("rad", e="n")), "(a+b)/(√n)"),
        (math("sSup", e=math("d", e="1+r"), sup="9"), "(1+r)⁹"),
        (math("sSub", e="x", sub="1"), "x₁"),
        (math("nary", sub="0", sup="1", e="y"), "∫₀¹ y"),
    ],
)
def test_word_equations(equation, shown):
    body = paragraph(f"{run('It is ')}<m:oMath>{equation}</m:oMath>{run(' in all.')}")
    assert texts(docx, docx_file(body)) == [f"It is {shown} in all."]


def test_markdown_keeps_its_offsets():
    text = "It had *x*<sup>2</sup> and 10<sup>6</sup> cells. We so hold."
    first, second = read(markdown, text)[1]
    assert (first.text, text[second.start : second.end]) == ("It had x² and 10⁶ cells.", "We so hold.")
