"""Text that came from a PDF: page turns, footnotes, titles and paragraph numbers."""

import random
import re
import textwrap

import pytest
from judgments.builders import read, texts

from rrl_cli.readers.judgments import plain
from rrl_cli.readers.layout.asides import footnotes

PROSE = [
    f"The {party} said that the {thing} had been {done} well before the hearing of the suit."
    for done in ("sent", "shown", "lost", "found")
    for party in ("tenant", "landlord", "surety", "clerk")
    for thing in ("rent", "notice", "deed", "cheque", "reply")
]
NOTE = (
    "Nobody disputes the amount of the rent, which the parties agreed in writing at the start of the first term, and "
    "which rose each year with the price of barley until the mill burnt down and the lane was closed to all traffic."
)


def wrap(*sentences, width=60):
    return textwrap.wrap(" ".join(sentences), width)


def pages(sentences=PROSE, rows=20):
    lines = wrap(*sentences)
    return [lines[start : start + rows] for start in range(0, len(lines), rows)]


def joined(sheets, foot="{}\n"):
    return "\n".join("\n".join([*sheet, foot.format(number)]) for number, sheet in enumerate(sheets, 1))


def found(text):
    document, sentences = read(plain, text)
    return [sentence.text for sentence in sentences], footnotes(document.notes)


def numbers(text):
    return {sentence.text: sentence.paragraph_number for sentence in read(plain, text)[1]}


@pytest.mark.parametrize("foot", ["{}\n", "-{}- 7802", "-: {} :-", "{} 2020001955", "\nState v. Oke T."])
def test_page_turns(foot):
    sheets = pages()
    assert texts(plain, joined(sheets[:-1], foot) + "\n" + "\n".join(sheets[-1])) == PROSE


def test_pages_that_end_with_their_paragraphs():
    assert texts(plain, joined(wrap(*PROSE[start : start + 12]) for start in range(0, 72, 12))) == PROSE[:72]


def test_a_head_that_a_scan_misread():
    text = joined(pages(), "SUPREME COURT OF TARNBY\n{}\n").replace("TARNBY\n3", "TAR N8Y\n3")
    assert texts(plain, text) == PROSE


def test_a_name_that_recurs_on_its_own_line_is_no_head():
    text = "\n".join(f"{sentence} So it was held in\nOke v. Rao\nand since." for sentence in PROSE[:9])
    assert sum("held in Oke v. Rao and since" in sentence for sentence in texts(plain, text)) == 9


@pytest.mark.parametrize("mark", ["suit.1", "suit. 1"])
def test_a_footnote_that_runs_over_the_page(mark):
    sheets, note = pages(), wrap(f"1 {NOTE}", width=70)
    row = next(index for index, line in enumerate(sheets[1]) if "suit. The" in line)
    sheets[1][row] = sheets[1][row].replace("suit.", mark)
    sheets[1] += note[:1]
    sheets[2] += note[1:]
    assert found(joined(sheets)) == (PROSE, [f"1 {NOTE}"])


@pytest.mark.parametrize("rows", [2, 4])
@pytest.mark.parametrize("label", ["1", "*"])
def test_a_note_on_a_first_page_with_no_number_leaves_the_second(label, rows):
    sheets, note = pages(), wrap(f"{label} {NOTE}", width=70)
    sheets[0][1] = sheets[0][1].replace("suit.", f"suit.{label}")
    text = "\n".join([*sheets[0], *note[:rows], *sheets[1], *note[rows:], "2\n"])
    rest = "\n".join("\n".join([*sheet, f"{number}\n"]) for number, sheet in enumerate(sheets[2:], 3))
    assert found(f"{text}\n{rest}") == (PROSE, [f"{label} {NOTE}"])


def test_footnotes_where_only_a_blank_line_ends_the_page():
    text = (
        "[1] It was so held in Oke v Rao.1 The rule was\nlater doubted in Eze v Tan,2 but it was never\n"
        "1 [1970] Ch 345 at 398\n2 [2008] EWHC 330\n\noverruled by any court.\n[2] The appeal is dismissed."
    )
    sentences, notes = found(text)
    assert notes == ["1 [1970] Ch 345 at 398", "2 [2008] EWHC 330"]
    assert sentences[1:] == [
        "The rule was later doubted in Eze v Tan, but it was never overruled by any court.",
        "[2] The appeal is dismissed.",
    ]


def test_a_wrapped_citation_opens_no_footnote():
    text = "It was served under the Act.1 That was enough in Oke [2016]\n1 SLR 50 and it is enough here."
    assert found(text)[1] == []


def test_endnotes_from_a_web_page():
    body = f"[1] The suit was late;\n[1]\nand it was void.\n[2]\n[2] {' '.join(PROSE[:4])}\n[3] It is dismissed."
    sentences, notes = found(f"{body}\n[1]\nLimitation Act, s 3.\n[2]\nIbid.")
    assert (sentences[0], sentences[-1]) == ("[1] The suit was late; and it was void.", "[3] It is dismissed.")
    assert notes == ["[1] Limitation Act, s 3.", "[2] Ibid."]


def test_a_second_opinion_that_counts_afresh_is_no_endnote():
    first = "".join(f"[{number}]\n{sentence}\n" for number, sentence in enumerate(PROSE[:9], 1))
    assert found(f"{first}RAO J:\n[1]\nI dissent.\n[2]\nThe suit was in time.")[1] == []


@pytest.mark.parametrize(
    ("above", "title"),
    [
        ("Appeal No. 2020001955\nAgency No. 1F-901\nDECISION", "Appeal No. 2020001955 Agency No. 1F-901 DECISION"),
        ("The tenant said that the rent had been sent long before then.\nThe second notice", "The second notice"),
        ("The tenant said that the rent had been sent long before then.\nII.", "II."),
    ],
)
def test_a_title_is_no_part_of_the_sentence_below(above, title):
    assert texts(plain, "\n".join([above, *wrap(*PROSE[:6])]))[-7:] == [title, *PROSE[:6]]


@pytest.mark.parametrize("style", ["[{}.] ", "[¶{}] ", "{}\n", "{} "])
def test_paragraph_numbers(style):
    paragraphs = (style.format(number) + "\n".join(wrap(sentence)) for number, sentence in enumerate(PROSE[:5], 1))
    rows = numbers("Background\n" + "\n".join(paragraphs))
    assert list(rows.values()) == ["", "1", "2", "3", "4", "5"]


@pytest.mark.parametrize(
    ("above", "below"),
    [
        ("1. Luxmee Devi Oke\n2. Homit Rao\nPlaintiffs\nJUDGMENT", ""),
        ("ORDER\n1. The appeal is upheld with costs.\n2. The order below is set aside.\nOKE JA:", ""),
        ("", "DECISION\n1. The decision is set aside.\n2. The other claims are dismissed."),
    ],
)
def test_parties_and_the_items_of_an_order_have_no_paragraph_numbers(above, below):
    body = "\n".join(f"{number}. {' '.join(PROSE[3 * number : 3 * number + 3])}" for number in range(1, 6))
    rows = numbers(f"{above}\n{body}\n{below}")
    opening = {text: number for text, number in rows.items() if number and text.startswith(f"{number}. ")}
    assert opening == {f"{number}. {PROSE[3 * number]}": str(number) for number in range(1, 6)}


def test_a_stray_mark_is_no_sentence():
    assert texts(plain, "The rent was due. 14\n\nIt was not paid.") == ["The rent was due. 14", "It was not paid."]


def test_no_word_is_lost_whatever_the_lines():
    pieces = [
        "1",
        "2",
        "3",
        "[1]",
        "[2]",
        "1 See it.",
        "2 Ibid",
        "* So it is.",
        "——————",
        "____",
        "",
        "\f",
        "I.",
        "ORDER",
    ]
    pieces += ["it was held.1", "as was said,2 and", "by him.*", "Page 2 of 3", "- 3 -", "1.", *wrap(*PROSE[:3])]
    chance = random.Random(0)
    for _ in range(150):
        text = "\n".join(["It is so.", *chance.choices(pieces, k=chance.randrange(60))])
        document, sentences = read(plain, text)
        kept = " ".join([*(sentence.text for sentence in sentences), *document.notes])
        assert set(re.findall("[A-Za-z]+", text)) <= set(re.findall("[A-Za-z]+", kept))
