import textwrap

import pytest
from judgments.builders import read, texts

from rrl_cli.core.records import Document
from rrl_cli.readers.judgments import markdown, plain
from rrl_cli.text.segment import segment

STAMP = "Digitally signed by\nMeera Talwade\nDate: 2024.01.02\n16:49:51 IST\nReason:\nSignature Not Verified\n"
PROSE = [
    f"The {party} said that the {thing} had been sent to Mr. Oke well before the hearing of the suit."
    for party in ("tenant", "landlord", "surety", "clerk")
    for thing in ("rent", "notice", "deed", "cheque", "reply")
]


def paginated(head):
    rows = textwrap.wrap(" ".join(PROSE), 60)
    pages = ["\n".join(rows[start : start + 8]) for start in range(0, len(rows), 8)]
    return pages[0] + "".join(head.format(number) + page for number, page in enumerate(pages[1:], 2))


@pytest.mark.parametrize(
    "head",
    [
        "\n\nCIVIL APPEAL NO. 12 OF 2013\n\n   Page {} of 8\n\n",
        "\nCrl.A. No. 12 of 2013      Page {} of 8\n",
        "\n\n{}\n\n",
        "\n- {} -\n",
        "\n\fOKE v. STATE    {}\n\n",
        "\nOke vs State on 2 May, 2001\nIndian Kanoon - http://indiankanoon.org/doc/1/ {}\n",
        "\nCite as: 600 U. S. ____ (2023)    {}\n\n   HALVERSTON, J., dissenting\n\n",
    ],
)
def test_sentences_run_on_over_page_heads(head):
    text = paginated(head)
    document, sentences = read(plain, text)
    assert document.text == text
    assert [sentence.text for sentence in sentences] == PROSE


def test_form_feeds_give_pages():
    assert [s.page for s in read(plain, "One is here. Two runs\fon. Three is there.")[1]] == [1, 1, 2]
    assert [s.page for s in read(plain, "One is here.")[1]] == [0]


def test_numbered_headings_are_no_page_numbers():
    text = "".join(f"Issue {number}\n\n{' '.join(PROSE[:5])}\n\n" for number in (1, 2, 3))
    assert [text for text in texts(plain, text) if text.startswith("Issue")] == ["Issue 1", "Issue 2", "Issue 3"]


@pytest.mark.parametrize(
    "text",
    [
        f"The van left the\n{STAMP}\ndepot at Tilvan for the Navapur Mills.",
        "Signature Not Verified\n\nDigitally signed by\nThe van left MEERA TALWADE Date: 2017.08.21 14:57:07 IST "
        "the depot at Tilvan for the Reason:\n\nNavapur Mills.",
        "The van left the depot\nSignature Not Verified\nDigitally Signed\nBy:MEERA TALWADE\n"
        "Signing Date:12.01.2023\n15:21:11\nat Tilvan for the Navapur Mills.",
    ],
)
def test_signature_stamps(text):
    assert texts(plain, text) == ["The van left the depot at Tilvan for the Navapur Mills."]


@pytest.mark.parametrize(
    "sentence",
    ["Digitally signed by Meera Talwade, the deed is valid.", "See 2019 WL 55, at *3, and 2020 WL 66, at *4."],
)
def test_what_only_looks_like_furniture_stays(sentence):
    assert texts(plain, sentence) == [sentence]


def test_star_pages():
    assert texts(plain, "The rule *554 stands. It is *555 old.") == ["The rule stands.", "It is old."]


def test_footnotes_are_lifted_only_where_they_can_be_kept():
    text = "It was so held in Oke v. Rao1 and\nthe deed was made by him\n\n1 AIR 1961 SC 1\n\nPage 2 of 2\n\nin ink."
    document, sentences = read(plain, text)
    assert [s.text for s in sentences] == ["It was so held in Oke v. Rao and the deed was made by him in ink."]
    assert document.notes == ["1 AIR 1961 SC 1", "Set aside (running heads): Page 2 of 2"]
    assert "AIR 1961 SC 1" in " ".join(sentence.text for sentence in segment(Document(text)))


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("con-\nstitutional", "constitutional"),
        ("fact-\nfinding", "fact-finding"),
        ("of-\nfence", "offence"),
        ("co-\naccused", "co-accused"),
        ("Attorney-\nGeneral", "Attorney-General"),
        ("pre-\nand post-trial", "pre- and post-trial"),
        ("Velhankar and Vel-\nhankar", "Velhankar and Velhankar"),
        ("re-cover and re-\ncover", "re-cover and re-cover"),
        ("Mc-\nTavish or Fitz-\nAlan", "McTavish or FitzAlan"),
        ("BogCo and Bog-\nCo", "BogCo and BogCo"),
        ("De-\nFacto", "De-Facto"),
        ("Oke -v-\nRao", "Oke -v- Rao"),
        ("76–\n78", "76–78"),
        ("Rs.500/\xad or NH\xad6", "Rs.500/- or NH-6"),
        ("juris\xaddiction", "jurisdiction"),
    ],
)
def test_hyphens(broken, whole):
    assert texts(plain, f"It says {broken} there.") == [f"It says {whole} there."]


def test_double_spaced_lines():
    assert texts(plain, "\n\n".join(textwrap.wrap(" ".join(PROSE), 50))) == PROSE


def test_a_wrapped_number_opens_no_paragraph():
    text = "1. The accused was then tried under Section\n2. He was acquitted of it by the magistrate.\n2. We agree."
    assert [s.paragraph_number for s in read(plain, text)[1]] == ["1", "1", "2"]


def test_markdown():
    text = (
        "---\ntitle: Oke\n---\n# Facts\nThe **deed** was *void*.[^1] See [Oke v. Rao](oke.html).\n\n"
        "> It was late.\n\nWhat we hold\n---\n\n- first point\n- second point\n\n***\n\n[^1]: It had no seal.\n"
    )
    document, sentences = read(markdown, text)
    assert [(sentence.section, sentence.text) for sentence in sentences] == [
        ("Facts", "Facts"),
        ("Facts", "The deed was void."),
        ("Facts", "See Oke v. Rao."),
        ("Facts", "It was late."),
        ("What we hold", "What we hold"),
        ("What we hold", "first point"),
        ("What we hold", "second point"),
    ]
    assert (document.text, document.notes) == (
        text,
        ["1 It had no seal.", "Set aside (markup): --- title: Oke --- | ](oke.html)"],
    )
    assert texts(markdown, text.replace("\n", "\r\n")) == [sentence.text for sentence in sentences]


@pytest.mark.parametrize(
    "text",
    [
        "The screen said\nSignature Not Verified in red, and the bid was refused.",
        "It bears the legend “Digitally signed by Meera Talwade Date: 2024.01.02” at the foot.",
        "The form was Digitally signed by Mr Oke, yet Signature Not Verified came up on the screen.",
        "Callers dial *123 or *124 for the balance.",
        f"She has CYP2C9*2 as well. {' '.join(PROSE[:5])} He has CYP2C9*3 alone.",
        f"The *17 allele is fast. {' '.join(PROSE[:5])} The *18 allele is slow.",
        "Case 2 turns on Document 5 at Page 3 of the bundle.",
    ],
)
def test_prose_about_furniture_stays(text):
    document, sentences = read(plain, text)
    assert (" ".join(sentence.text for sentence in sentences), document.notes) == (" ".join(text.split()), [])


def test_low_star_pages_lie_a_page_apart():
    text = f"It began *2 in May. {' '.join(PROSE[:5])} It ended *3 in June."
    document, sentences = read(plain, text)
    assert (sentences[-1].text, document.notes) == ("It ended in June.", ["Set aside (page numbers): *2 | *3"])


@pytest.mark.parametrize("pages", [3, 4])
def test_a_footnote_ends_with_its_page_though_that_has_no_number(pages):
    note = "1 Nobody disputes the amount of the rent, and we do not consider it."
    first = f"{PROSE[0]}1 {PROSE[1]}\nThe right to sue for the rent arose on\n{note}\n\nOKE V. RAO\n"
    later = (f"\nOKE V. RAO\n{' '.join(PROSE[4 * n - 8 : 4 * n - 4])}\n-{n}-\n" for n in range(3, pages + 1))
    document, sentences = read(plain, f"{first}each quarter day, as the lease says.\nREVERSED.\n-2-\n{''.join(later)}")
    found = [sentence.text for sentence in sentences]
    assert document.notes[0] == note
    assert "REVERSED." in found
    assert pages == 3 or "The right to sue for the rent arose on each quarter day, as the lease says." in found


def test_paragraphs_that_have_lost_their_line_ends_keep_their_numbers():
    paragraphs = [f"[{number}] {text}" for number, text in enumerate(PROSE[:6], 1)]
    caption = "BETWEEN: [1] ADA OKE [2] MINA RAO Claimants and TARN LIMITED Defendant JUDGMENT"
    aside = "The point is made at [4] Above all in the reply."
    _, sentences = read(plain, " ".join([caption, *paragraphs[:3], aside, "Disposition", *paragraphs[3:]]))
    numbers = {sentence.text: sentence.paragraph_number for sentence in sentences}
    assert [numbers.get(text) for text in (caption, aside, *paragraphs)] == ["", "3", *"123456"]


def test_the_marks_of_endnotes_open_no_paragraphs():
    body = " ".join(f"{text} [{number}]" for number, text in enumerate(PROSE[:12], 1))
    notes = "\n".join(f"[{number}] See the map." for number in range(1, 13))
    _, sentences = read(plain, f"{body} So it goes.\n\n{notes}")
    assert len({sentence.paragraph for sentence in sentences if "Mr. Oke" in sentence.text}) == 1
