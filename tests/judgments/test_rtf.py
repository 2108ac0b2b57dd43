import pytest
from judgments.builders import read, texts

from rrl_cli.core.errors import InputError
from rrl_cli.readers.judgments import rtf

FONTS = (
    r"{\fonttbl{\f0\froman\fcharset0{\*\panose 0202}Times;}{\f1\fcharset204 Arial Cyr;}{\f2\fcharset2 Symbol;}"
    r"{\f3\fcharset128 Mincho;}}"
)
STYLES = r"{\stylesheet{\s0 Normal;}{\s1\b heading 1;}{\s2\li720 Quote;}{\*\cs9 Strong;}}"


def file(body, header=r"\ansi\ansicpg1252"):
    return rf"{{\rtf1{header}\deff0{FONTS}{STYLES}{{\info{{\title Oke v Rao}}{{\author Registry}}}}{body}}}"


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (r"caf\'e9 \'a39 \{a\} \\", "café £9 {a} \\"),
        (r"Fo\'c3\'ab", "Foë"),
        (r"{\f1 \'f1\'f3\'e4} and \'f1", "суд and ñ"),
        (r"{\f3 \'8d\'d9\'94\'bb\'83A}", "裁判ア"),
        (r"50 {\f2 m}g and {\f2\u-3987\'3f}l", "50 μg and μl"),
        (r"\u322?\u243\'f3d{\uc2\u378 zz}{\uc0\u33 }", "łódź!"),
        (r"court\u8217\rquote s \u8220\u8221\'94", "court’s “”"),
        (r"{\upr{L?d?}{\*\ud{\uc0\u321 \u243 d\u378 }}}", "Łódź"),
        (r"\loch\af0\hich\af1\dbch\af3 \'8d\'d9\hich \'f1\loch\f0 \'f1", "裁сñ"),
        (r"\dbch\af3{\rtlch\af1\ltrch caf\'e9}", "café"),
        (r"\u-10187?\u-9216?", "𝐀"),
        (r"10{\super 6} spores in CO{\sub 2} by the 4{\super th} day", "10⁶ spores in CO₂ by the 4th day"),
        (r"\ldblquote long\-term\rdblquote \~non\_binding", "“longterm” non-binding"),
        ("bro\r\nken", "broken"),
        (r"9 m{\up6 2} of {\up2 level} H{\dn 2}O", "9 m² of level H₂O"),
        (r'{\field{\*\fldinst HYPERLINK "x"}{\fldrslt a link}}', "a link"),
        (r'{\field{\*\fldinst SYMBOL 39 \\f "WP TypographicSymbols" \\s 12}{\fldrslt}} 12', "§ 12"),
        (r"a{\pict\bin3 }}}} {\*\unknown gone}picture", "a picture"),
    ],
)
def test_characters(written, shown):
    assert texts(rtf, file(rf"It says {written} here.\par")) == [f"It says {shown} here."]


@pytest.mark.parametrize(("header", "byte", "letter"), [(r"\ansi\ansicpg1250", "b3", "ł"), (r"\mac", "8e", "é")])
def test_the_document_s_code_page(header, byte, letter):
    assert texts(rtf, file(rf"It is {{\f9 \'{byte}}} in {{\f0 \'a39}}.", header)) == [f"It is {letter} in £9."]


def test_footnotes_leave_their_sentence_whole():
    note = r"{\super\chftn{\footnote\pard\plain{\super\chftn} %s}}"
    body = "The roof" + note % r"See 10{\super 3} tiles.\par And more." + " leaked." + note % "Twice."
    document, sentences = read(rtf, file(body))
    assert [sentence.text for sentence in sentences] == ["The roof leaked."]
    assert document.notes == ["1 See 10³ tiles. And more.", "2 Twice."]
    assert document.title == "Oke v Rao"


def test_what_does_not_show_is_set_aside():
    body = (
        r"{\header Oke v Rao\par}Leave is {\v not }granted\v  again\v0  to {\deleted nobody\par }the tenant."
        r"{\*\atnid A}{\*\annotation Check this.}\par"
    )
    document, sentences = read(rtf, file(body))
    assert [sentence.text for sentence in sentences] == ["Leave is granted to the tenant."]
    assert document.notes == [
        "Set aside (running heads): Oke v Rao",
        "Set aside (comments): Check this.",
        "Set aside (hidden text): not again",
        "Set aside (deleted text): nobody",
    ]


def test_numbers_headings_quotations_cells_and_boxes():
    body = (
        r"\pard\s1 Who pays?\par{\listtext\pard\plain 1.\tab}\pard\ls1 The lease says this:\par"
        r"\pard\s2 The tenant shall keep the roof in repair.\par"
        r"\pard\intbl 2\cell The landlord never asked her to mend it, and he cannot complain now.\cell\row\pard"
        r"{\shp{\*\shpinst{\sp{\sn fill}{\sv 0}}{\shptxt A plan is attached.\par}}{\shprslt A plan is attached.}}"
    )
    rows = [(s.paragraph_number, s.section, s.voice == "quotation", s.text) for s in read(rtf, file(body))[1]]
    assert rows[1:] == [
        ("1", "Who pays?", False, "1. The lease says this:"),
        ("1", "Who pays?", True, "The tenant shall keep the roof in repair."),
        ("2", "Who pays?", False, "2 The landlord never asked her to mend it, and he cannot complain now."),
        ("2", "Who pays?", False, "A plan is attached."),
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_a_text_editor(encoding):
    assert texts(rtf, file(r"The café and the caf\'e9 closed.").encode(encoding)) == ["The café and the café closed."]


@pytest.mark.parametrize(
    ("content", "limits", "message"),
    [
        (file("It ends here.")[:-4], {}, "cut-off"),
        (file(r"{\pict 00ff")[:-1], {}, "cut-off"),
        (file(r"\f9\'e9", r"\ansicpg99"), {}, "code page"),
        (file("{" * 30 + "}" * 30), {"depth": 20}, "--max-depth"),
        (file("word " * 100), {"characters": 300}, "--max-chars"),
    ],
)
def test_refusals(content, limits, message):
    with pytest.raises(InputError, match=message):
        read(rtf, content, **limits)
