import pytest
from judgments.builders import PICTURE, line, lines, pdf_file, read, texts

import rrl_cli
from rrl_cli.core.errors import InputError
from rrl_cli.readers.judgments import pdf


def furniture(number):
    return [line(760, "OKE v. STATE", 250, 9), line(40, str(number + 100), 300)]


def test_a_judgment_over_three_pages():
    first = lines(
        700, "FACTS", "1. The suit under the Act, 1940^1^ raised a con-", "stitutional point, and called for some fact-"
    )
    second = lines(
        700, "finding on a plot of 40 m^2^ in the 5^th^ ward.^2^", "2. It was dismissed by the trial court in May."
    )
    content = pdf_file(
        [*furniture(1), *first, line(90, "^1^ The Drugs Act, which was amended twice and was", size=9)],
        [*furniture(2), *second, line(101, "then repealed.", size=9), line(90, "^2^ See the map.", size=9)],
        [*furniture(3), *lines(700, "JUSTICE OKE, dissenting.", "I would allow the appeal, and with costs too.")],
    )
    document, sentences = read(pdf, content)
    assert [(s.page, s.paragraph_number, s.section, s.opinion, s.text) for s in sentences] == [
        (1, "", "FACTS", "", "FACTS"),
        (
            *(1, "1", "FACTS", ""),
            "1. The suit under the Act, 1940 raised a constitutional point, and called for some fact-finding "
            "on a plot of 40 m² in the 5th ward.",
        ),
        (2, "2", "FACTS", "", "2. It was dismissed by the trial court in May."),
        (3, "", "", "dissent", "JUSTICE OKE, dissenting."),
        (3, "", "", "dissent", "I would allow the appeal, and with costs too."),
    ]
    assert document.notes == [
        "1 The Drugs Act, which was amended twice and was then repealed.",
        "2 See the map.",
        "Set aside (running heads): OKE v. STATE | 101 | 102 | 103",
    ]
    assert all(document.text[s.start : s.end] == s.text for s in sentences)


def test_a_sentence_that_recurs_on_every_page_is_no_head():
    assert texts(pdf, pdf_file(*[[line(700, "The appeal is dismissed.")]] * 3)) == ["The appeal is dismissed."] * 3


def test_blank_pages_are_counted():
    content = pdf_file([], [line(700, "It is late.")], [], [line(700, "We affirm.")])
    assert [sentence.page for sentence in read(pdf, content)[1]] == [2, 4]


def test_stamps_and_watermarks():
    stamp = [
        "Signature Not Verified",
        "Digitally signed by",
        "MEERA OKE",
        "Date: 2024.01.02",
        "16:49:51 IST",
        "Reason:",
    ]
    page = [
        *lines(700, "The deed was made by him", "in ink on the same day.", x=150),
        *(line(700 - 5 * index, row, 20, 4) for index, row in enumerate(stamp)),
        "BT /F 40 Tf 0.7 0.7 -0.7 0.7 200 600 Tm (COPY) Tj ET",
    ]
    assert texts(pdf, pdf_file(page)) == ["The deed was made by him in ink on the same day."]


def test_pleading_paper():
    numbers = lines(700, *map(str, range(1, 29)), x=40)
    content = pdf_file([*numbers, *lines(700, "The motion is denied for the", "reasons given in court.")])
    assert texts(pdf, content) == ["The motion is denied for the reasons given in court."]


def test_two_columns():
    left, right = ([f"{side} word {letter} goes on and on" for letter in "bcdefghjk"] for side in ("west", "east"))
    assert " ".join(texts(pdf, pdf_file(lines(700, *left) + lines(700, *right, x=290)))) == " ".join(left + right)


def test_a_page_on_its_side():
    page = ["0 1 -1 0 612 0 cm", *lines(500, "The deed of 2019 was made", "by him in ink.")]
    assert texts(pdf, pdf_file(page)) == ["The deed of 2019 was made by him in ink."]


@pytest.mark.parametrize(
    "pages",
    [[[PICTURE]], [[PICTURE, line(770, "FILED 2 May 2020")]], [[line(700, "This is a cover.")], [PICTURE], [PICTURE]]],
)
def test_a_scan_says_how_to_ocr(pages):
    with pytest.raises(InputError, match=r"scan.*OCR.*ocrmypdf"):
        read(pdf, pdf_file(*pages))


def test_a_scanned_page_among_others_earns_a_warning(rrl, tiny_model, tmp_path):
    (tmp_path / "case.pdf").write_bytes(pdf_file([line(700, "The tenant left.")], [PICTURE], [line(600, "So be it.")]))
    result = rrl("split", tmp_path / "case.pdf")
    assert (result.code, [row["page"] for row in result.rows]) == (0, [1, 3])
    assert "case.pdf has only a picture on 1 of its 3 pages, the first being page 2" in result.err
    with pytest.warns(rrl_cli.RrlWarning, match="only a picture") as said:
        (document,) = rrl_cli.load(tiny_model, device="cpu").label_paths(tmp_path)
    assert document.warnings == [str(warning.message) for warning in said] and document.warnings[0] in result.err


def test_an_encrypted_file():
    key = "<" + "ab" * 32 + ">"
    trailer = f"/ID [<01> <01>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O {key} /U {key} >>"
    with pytest.raises(InputError, match="password"):
        read(pdf, pdf_file([line(700, "Sealed.")], trailer=trailer))


def test_a_cut_off_file():
    with pytest.raises(InputError, match="damaged"):
        read(pdf, pdf_file([line(700, "It is so.")])[:60])


def test_the_character_limit():
    with pytest.raises(InputError, match="--max-chars"):
        read(pdf, pdf_file([line(700, "The appeal is dismissed.")]), characters=10)
