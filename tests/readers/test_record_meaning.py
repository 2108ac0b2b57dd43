"""What a record says is what comes out, in every format."""

import csv
import io
import json
import re
from collections import Counter
from xml.sax.saxutils import escape

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from rrl_cli.readers.formats import detect
from rrl_cli.readers.source import Source


def as_csv(text):
    table = io.StringIO()
    csv.writer(table).writerows([["title", "abstract"], ["T", text]])
    return table.getvalue()


def as_xlsx(text):
    book, file = Workbook(), io.BytesIO()
    book.active.append(["title", "abstract"])
    book.active.append(["T", text])
    book.save(file)
    return file.getvalue()


def as_parquet(text):
    file = io.BytesIO()
    pq.write_table(pa.table({"abstract": [text]}), file)
    return file.getvalue()


def as_openalex(text):
    index = {}
    for place, word in enumerate(text.split()):
        index.setdefault(word, []).append(place)
    return json.dumps({"results": [{"abstract_inverted_index": index}]}, sort_keys=True)


def in_pubmed(markup, others=""):
    return (
        f"<PubmedArticle><MedlineCitation><Article><Abstract><AbstractText>{markup}</AbstractText></Abstract></Article>"
        f"{others}</MedlineCitation></PubmedArticle>"
    )


def in_jats(markup):
    return f"<article><front><article-meta>{markup}</article-meta></front></article>"


def in_endnote(markup):
    return f"<xml><records><record><abstract>{markup}</abstract></record></records></xml>"


def in_bibtex(tex):
    return f"@article{{a, abstract = {{{tex}}}}}"


STRINGS = {
    "a.ris": lambda text: f"TY  - JOUR\nAB  - {text}\nER  - \n",
    "a.ciw": lambda text: "FN X\nVR 1.0\nPT J\nAB " + text.replace("\n", "\n   ") + "\nER\n",
    "a.nbib": lambda text: "PMID- 1\nAB  - " + text.replace("\n", "\n      "),
    "a.enw": lambda text: f"%0 Book\n%X {text}\n",
    "refworks.txt": lambda text: f"RT Journal Article\nAB {text}\n",
    "a.csv": as_csv,
    "a.xlsx": as_xlsx,
    "a.parquet": as_parquet,
    "a.jsonl": lambda text: json.dumps({"abstract": text}),
    "openalex.json": as_openalex,
    "crossref.json": lambda text: json.dumps({"message": {"items": [{"DOI": "10.1/x", "abstract": text}]}}),
    "endnote.xml": lambda text: in_endnote(escape(text)),
    "pubmed.xml": lambda text: in_pubmed(escape(text)),
    "a.bib": in_bibtex,
}
FORMATS = STRINGS | {"jats.xml": lambda text: in_jats(f"<abstract><p>{escape(text)}</p></abstract>")}


def read(name, content):
    source = Source(io.BytesIO(content.encode() if isinstance(content, str) else content), name)
    return list(detect(source).reader()(source))


def said(document):
    return " ".join(" ".join(document.text[block.start : block.end].split()) for block in document.blocks)


def text_in(name, content):
    [document] = read(name, content)
    return said(document)


MARKED = (
    "Of 10<sup>7</sup> in H<sub>2</sub>O, <math><mfrac><mn>2</mn><mn>3</mn></mfrac></math> "
    "passed V<sub>max</sub> on the 4<sup>th</sup> day."
)
MEANT = "Of 10⁷ in H₂O, 2/3 passed V_{max} on the 4th day."


@pytest.mark.parametrize("name", STRINGS)
def test_tags_in_a_string_keep_their_meaning(name):
    assert text_in(name, STRINGS[name](MARKED)) == MEANT


@pytest.mark.parametrize(
    "content",
    [
        in_pubmed(MARKED),
        in_jats(f"<abstract><p>{MARKED}</p></abstract>"),
        in_endnote(
            '<style>Of 10</style><style face="bold superscript">7</style> in H<style face="subscript">2</style>O, 2/3 '
            'passed V<style face="subscript">max</style> on the 4<style face="superscript">th</style> day.'
        ),
    ],
)
def test_markup_in_xml_keeps_its_meaning(content):
    assert text_in("a.xml", content) == MEANT


@pytest.mark.parametrize(
    ("marked", "meant"),
    [
        ("10&lt;sup&gt;&amp;minus;3&lt;/sup&gt; m", "10⁻³ m"),
        ("10<SUP>-<i>n</i></SUP> and e<sup>x<sup>2</sup></sup>", "10⁻ⁿ and e^{x²}"),
        ("10<sup>6 cells", "10^6 cells"),
        ("<jats:list><jats:list-item>12</jats:list-item><jats:list-item>5</jats:list-item></jats:list>", "12 5"),
        ("<mml:math><mml:msup><mml:mn>10</mml:mn><mml:mn>4</mml:mn></mml:msup></mml:math> cells", "10⁴ cells"),
        ('<inline-formula><tex-math notation="LaTeX">$10^{4}$ </tex-math></inline-formula> cells', "10⁴ cells"),
        (
            r"<jats:alternatives><jats:tex-math>$$\pi$$</jats:tex-math><mml:math><mml:mi>π</mml:mi></mml:math>"
            "</jats:alternatives> rose",
            "π rose",
        ),
        ("The mean <u> and <p> both fell.", "The mean <u> and <p> both fell."),
    ],
)
def test_awkward_tags(marked, meant):
    assert text_in("a.csv", as_csv(marked)) == meant


STRUCK = "Growth <del>fell</del> rose <strike>by half</strike>. It was <s>not </s>slow."
BY_STYLE = STRUCK.replace("<del>", "<span style='text-decoration: line-through'>").replace("</del>", "</span>")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        *((name, write(STRUCK)) for name, write in STRINGS.items()),
        ("a.xml", in_jats(f"<abstract><p>{STRUCK}</p></abstract>")),
        ("a.csv", as_csv(STRUCK.replace("strike", "jats:strike"))),
        ("a.csv", as_csv(BY_STYLE)),
        ("a.xml", in_jats(f"<abstract><p>{BY_STYLE.replace('span', 'styled-content')}</p></abstract>")),
        ("a.bib", in_bibtex(r"Growth \sout{fell} rose \st{by half}. It was \sout{not }slow.")),
    ],
    ids=lambda value: value if len(value) < 15 else "",
)
def test_struck_out_words_go_to_the_notes(name, content):
    [document] = read(name, content)
    assert (said(document), document.notes) == (
        "Growth rose. It was slow.",
        ["Set aside (deleted text): fell | by half | not"],
    )


def test_tags_that_mark_sentences_strike_nothing():
    assert "Moss grew." in text_in("a.csv", as_csv("<s> Moss grew. </s> <s> It died. </s>"))
    assert said(*read("a.csv", as_csv("<s>Moss died.</s> Moss grew."))) == "Moss grew."


def test_a_cell_in_several_fonts_keeps_its_meaning():
    above, symbol = InlineFont(vertAlign="superscript"), InlineFont(rFont="Symbol")
    cell = CellRichText("Of 10", TextBlock(above, "7"), " in 5 ", TextBlock(symbol, "m"), "l.")
    assert text_in("a.xlsx", as_xlsx(cell)) == "Of 10⁷ in 5 μl."


@pytest.mark.parametrize(
    ("tex", "meant"),
    [
        (r"10$^{7}$ in H$_2$O, $10^{-3}x$, m\textsuperscript{2}, 4$^\circ$C", "10⁷ in H₂O, 10⁻³x, m², 4°C"),
        (r"$\frac{a+1}{2}$, 2$\frac{1}{2}$, $\tfrac{1}{2}x$, $\sqrt[3]{8}$", "(a+1)/2, 2 1/2, (1/2)x, ³√8"),
        (r"a $\lt$ 1, b $\ne$ 2, c $>$ 3, \textminus{}4\degree", "a < 1, b ≠ 2, c > 3, −4°"),
        (r"5 $\upmu$g of TNF-\textalpha{} for \pounds{}3", "5 μg of TNF-α for £3"),
        (r"\texttt{mossy} {\it in} \mbox{situ} \cite{bog}", "mossy in situ [bog]"),
        (r"We built \ourtool{} twice.", r"We built \ourtool twice."),
        (r"10{\textless}sup{\textgreater}5{\textless}/sup{\textgreater} in my_file", "10⁵ in my_file"),
    ],
)
def test_tex_keeps_its_meaning(tex, meant):
    assert text_in("a.bib", in_bibtex(tex)) == meant


def test_bibtex_strings_are_joined_and_macros_expanded():
    content = (
        '@preamble{"\\newcommand{\\bog}{Fenwick Moor}"}\n@string{a = "Moss"}\n@STRING{b = A # {y}}\n'
        '@article{x, abstract = b # " plot #1 on \\bog{} grew in " # 2020 # {, "# and all".}}'
    )
    assert text_in("a.bib", content) == 'Mossy plot #1 on Fenwick Moor grew in 2020, "# and all".'


ENGLISH = "Moss grows in the bogs of the north. We weighed it for a year."
FRENCH = "La mousse pousse dans les marais du nord. Nous avons pesé les plantes pendant une année."
OTHER_PUBMED = f'<OtherAbstract Language="fre"><AbstractText>{FRENCH}</AbstractText></OtherAbstract>'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.nbib", f"PMID- 1\nOAB - {FRENCH}\nOABL- fre\nOAB - {ENGLISH}\nOABL- eng\n"),
        ("a.nbib", f"PMID- 1\nAB  - {ENGLISH}\nOAB - {FRENCH}\nOABL- fre\n"),
        ("a.ris", f"TY  - JOUR\nAB  - {FRENCH}\nAB  - {ENGLISH}\nER  - \n"),
        ("a.ris", f"TY  - JOUR\nAB  - {FRENCH}\nN2  - {ENGLISH}\nER  - \n"),
        ("a.csv", f"Title,Abstract,Original Abstract\nT,{ENGLISH},{FRENCH}\n"),
        ("a.csv", as_csv(f"{ENGLISH} {FRENCH}")),
        ("a.xml", in_pubmed(ENGLISH, OTHER_PUBMED)),
        (
            "a.xml",
            in_jats(f'<abstract xml:lang="fr"><p>{FRENCH}</p></abstract><trans-abstract>{ENGLISH}</trans-abstract>'),
        ),
    ],
)
def test_a_translation_goes_to_the_notes(name, content):
    [document] = read(name, content)
    assert (said(document), document.notes) == (ENGLISH, [FRENCH])


@pytest.mark.parametrize("text", [FRENCH, f"The diary of the abbot says: “{FRENCH}” We test this claim."])
def test_another_language_stays_where_it_is_no_translation(text):
    assert text_in("a.csv", as_csv(text)) == text


def test_a_section_that_says_none_is_no_placeholder():
    markup = '<AbstractText Label="AIM">To weigh moss.</AbstractText><AbstractText Label="FUNDING">None.</AbstractText>'
    assert text_in("a.xml", in_pubmed("").replace("<AbstractText></AbstractText>", markup)) == "To weigh moss. None."


def test_a_wrapped_line_that_looks_like_a_tag_is_text():
    assert text_in("a.ris", STRINGS["a.ris"]("Risk fell (95%\nCI - 2 to 4).")) == "Risk fell (95% CI - 2 to 4)."
    assert text_in("a.nbib", "PMID- 1\nAB  - We sought\nSARS-CoV-2.\n") == "We sought SARS-CoV-2."


PIECES = (
    *("Moss grew.", "it was slow", "Abstract", "Abstract:", "METHODS:", "Results.", "Aims—", "None.", "N/A", "(b)"),
    *("© 2020 Invented Press.", "Tool© 2016", "(c) 2000", "Published by", "All rights reserved.", "Copyright 1999"),
    *("[No abstract available]", "(PsycInfo Database Record)", ENGLISH, FRENCH, "Мох растёт на болотах севера."),
    *("p<0.05", "n>3", "5%", "R&D", '6"', "a,b", "$5", "2010", "We", "\nThen", "\n\nLater"),
)


def words(text):
    return Counter(re.findall(r"\w+", text))


@pytest.mark.parametrize("name", FORMATS)
@settings(derandomize=True, database=None, deadline=None, max_examples=25)
@given(pieces=st.lists(st.sampled_from(PIECES), min_size=1, max_size=12))
def test_every_word_comes_out_in_the_text_its_headings_or_the_notes(name, pieces):
    text = " ".join(pieces).strip()
    [document] = read(name, FORMATS[name](text))
    out = words(" ".join([said(document), *document.notes, *(block.section for block in document.blocks)]))
    assert not words(text) - out
