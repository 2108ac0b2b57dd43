"""Columns, margins, ligatures, quotations, scans within forms, and threads."""

import textwrap
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from judgments.builders import PICTURE, line, lines, pdf_file, read, texts, voices

from rrl_cli.readers.judgments import pdf, plain

PROSE = [
    f"The {party} swore that the {thing} went by post to the mill in good time."
    for party in ("miller", "carter", "baker", "porter")
    for thing in ("flour", "notice", "sample")
]


def wrapped(width, sentences=PROSE):
    return textwrap.wrap(" ".join(sentences), width)


def in_columns(rows, count, top=700, across=True):
    """`across` draws a line of each column in turn."""
    height = -(-len(rows) // count)
    places = [(index % height, index // height, row) for index, row in enumerate(rows)]
    return [line(top - 12 * y, row, 40 + 540 // count * x, 10) for y, x, row in (sorted(places) if across else places)]


@pytest.mark.parametrize("across", [True, False])
@pytest.mark.parametrize(("count", "width", "sentences"), [(2, 42, PROSE), (2, 42, PROSE[:4]), (3, 27, PROSE)])
def test_columns(count, width, sentences, across):
    document, found = read(pdf, pdf_file(in_columns(wrapped(width, sentences), count, across=across)))
    assert ([sentence.text for sentence in found], len(document.blocks)) == (sentences, 1)


def test_a_last_page_with_one_short_line_in_its_second_column():
    *left, right = wrapped(42, PROSE[:3])
    assert texts(pdf, pdf_file([*in_columns(left, 1), line(700, right, 310, 10)])) == PROSE[:3]


def test_a_heading_across_the_page_parts_two_pairs_of_columns():
    first, second = in_columns(wrapped(42, PROSE[:6]), 2), in_columns(wrapped(42, PROSE[6:]), 2, top=560)
    content = pdf_file([*first, line(590, "THE SECOND CONSIGNMENT", 240, 10), *second])
    assert texts(pdf, content) == [*PROSE[:6], "THE SECOND CONSIGNMENT", *PROSE[6:]]


def test_heads_and_footnotes_stay_out_of_the_columns():
    def report(number, sentences):
        rows = wrapped(42, sentences)
        rows[0] += f"^{number}^"
        head = [line(730, "MILL REPORTS", 40, 10), line(730, str(number + 40), 550, 10)]
        return [*head, *in_columns(rows, 2), line(620, f"^{number}^ See the map.", 40, 8)]

    document, sentences = read(pdf, pdf_file(report(1, PROSE[:6]), report(2, PROSE[6:])))
    assert ([s.text for s in sentences], document.notes[:2]) == (PROSE, ["1 See the map.", "2 See the map."])


def test_a_table_of_prose_keeps_its_rows():
    cells = [(wrapped(42, [left]), wrapped(42, [right])) for left, right in zip(PROSE[:3], PROSE[4:7], strict=True)]
    drawn = [in_columns(left + right, 2, top=700 - 30 * index) for index, (left, right) in enumerate(cells)]
    text = read(pdf, pdf_file([command for row in drawn for command in row]))[0].text
    assert text.index("carter swore that the notice") < text.index("miller swore that the notice")


def test_a_table_is_read_by_its_rows():
    rows = [(f"Sacks of flour sent in week {week}", f"Paid in full by cheque number {week}") for week in range(1, 6)]
    content = pdf_file([*lines(700, *(a for a, _ in rows), x=40), *lines(700, *(b for _, b in rows), x=320)])
    assert " ".join(texts(pdf, content)) == " ".join(map(" ".join, rows))


@pytest.mark.parametrize(
    ("labels", "every", "x"),
    [
        ("1 2 3 4 5 6 7 8 9 10 11 12", 1, 40),
        ("1 2 3 4 5 6 7 8 9 10 11 12", 1, 590),
        ("5 10 15 20", 5, 40),
        ("A B C D E", 4, 40),
    ],
)
def test_what_counts_lines_in_the_margin(labels, every, x):
    rows = wrapped(70 if every == 1 else 40)[: 12 if every == 1 else None]
    margin = [line(700 - 14 * (every * count - 1), label, x) for count, label in enumerate(labels.split(), 1)]
    document, _ = read(pdf, pdf_file([*lines(700, *rows), *margin]))
    assert (document.text, document.notes) == (
        " ".join(rows),
        [f"Set aside (line numbers): {' | '.join(labels.split())}"],
    )


def test_a_last_page_of_pleading_paper_with_two_lines():
    def numbered(rows):
        return [*lines(700, *rows), *lines(700, *map(str, range(1, len(rows) + 1)), x=40)]

    content = pdf_file(numbered(wrapped(60)), numbered(["It is so ordered.", "The clerk shall close the case."]))
    assert texts(pdf, content) == [*PROSE, "It is so ordered.", "The clerk shall close the case."]


def test_the_numbers_of_short_paragraphs_stay():
    rows = [sentence[:-14] + "." for sentence in PROSE[:6]]
    content = pdf_file([*lines(700, *rows), *lines(700, *"123456", x=40)])
    assert read(pdf, content)[0].text.split() == " ".join(f"{n} {row}" for n, row in enumerate(rows, 1)).split()


def test_line_numbers_in_text_copied_from_pleading_paper():
    assert texts(plain, "\n".join(f"{n:2}   {row}" for n, row in enumerate(wrapped(60), 1))) == PROSE
    numbered = [f"{number} {sentence}" for number, sentence in enumerate(PROSE, 1)]
    assert texts(plain, "\n\n".join(numbered)) == numbered


@pytest.mark.parametrize(
    "signs", ["ﬁﬂ", "\uf001\uf002", "\ue04d\ue050", "\x0c\x1d", "\x02\x03", "\x0c\r", "\ue000\ue000"]
)
def test_ligatures(signs):
    content = pdf_file(
        [line(700, "The @rm was @ned for the con$ict over the $our.")], unicode=dict(zip("@$", signs, strict=True))
    )
    assert texts(pdf, content) == ["The firm was fined for the conflict over the flour."]


@pytest.mark.parametrize(
    ("written", "signs", "meant"),
    [
        ("The two $ats were sold.", "\x1c\x1d", "The two flats were sold."),
        ("The @rm let two $ats.", "\ue04d\ue050", "The firm let two flats."),
        ("It was cut o@ in May.", "\x1b\x1d", "It was cut off in May."),
        ("The Qu$xl were sold.", "\x1c\x1e", "The Qu\ufffdxl were sold."),
    ],
)
def test_a_ligature_whose_word_is_a_word_without_it(written, signs, meant):
    assert texts(pdf, pdf_file([line(700, written)], unicode=dict(zip("@$", signs, strict=True)))) == [meant]


def test_ligatures_in_copied_text():
    assert texts(plain, "The oﬃce was notiﬁed.") == ["The office was notified."]


def test_the_symbol_font():
    content = pdf_file(
        ["BT 72 700 Td /F 12 Tf (Give 5 ) Tj /S 12 Tf (@) Tj /F 12 Tf (g daily.) Tj ET"], unicode={"@": "\uf06d"}
    )
    assert texts(pdf, content) == ["Give 5 μg daily."]


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("thrombo-\ncytopenia", "thrombocytopenia"),
        ("metho-\ntrexate", "methotrexate"),
        ("ceftriaxone-\nresistant", "ceftriaxone-resistant"),
        ("placebo-\ncontrolled", "placebo-controlled"),
        ("suo-\nmotu", "suo-motu"),
    ],
)
def test_broken_words_that_the_dictionary_lacks(broken, whole):
    assert texts(pdf, pdf_file(lines(700, *f"It says {broken} there.".split("\n")))) == [f"It says {whole} there."]


@pytest.mark.parametrize(("width", "voice"), [(45, "quotation"), (60, "")])
def test_a_quotation_is_indented_on_both_sides(width, voice):
    body, quoted = wrapped(65, [*PROSE[:4], "The record goes on:"]), wrapped(width, PROSE[4:7])
    content = pdf_file([*lines(700, *body), *lines(600, *quoted, x=108), *lines(480, *wrapped(65, PROSE[7:]))])
    assert voices(pdf, content) == ["", voice, ""]


def test_a_scan_within_a_form_earns_the_warning():
    text, unit = [line(700, "The tenant left.")], PICTURE.replace("612 0 0 792", "1 0 0 1")
    scan = read(pdf, pdf_file(text, ["612 0 0 792 0 0 cm /X Do"], text, form=unit))[0]
    seal = read(pdf, pdf_file(text, ["0.1 0 0 0.1 0 0 cm /X Do"], text, form=PICTURE))[0]
    assert (["page 2" in warning for warning in scan.warnings], seal.warnings) == ([True], [])


def test_pdfium_is_entered_from_one_thread_at_a_time(monkeypatch):
    opened, most = [], []

    class Watched(pdf.pdfium.PdfDocument):
        def __init__(self, stream):
            opened.append(stream)
            most.append(len(opened))
            time.sleep(0.01)
            super().__init__(stream)

        def __exit__(self, *error):
            super().__exit__(*error)
            opened.pop()

    monkeypatch.setattr(pdf.pdfium, "PdfDocument", Watched)
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda text: texts(pdf, pdf_file([line(700, text, 10)])), PROSE))
    assert (found, max(most)) == ([[sentence] for sentence in PROSE], 1)
