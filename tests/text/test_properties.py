"""Seeded random texts: splitting loses and invents no character, and offsets point at the text."""

import random

import pytest

from rrl_cli.core.records import Document
from rrl_cli.text.segment import segment

WORDS = (
    *("the", "of", "court", "Appeal", "The", "held.", "void.”", "“It", "why?", "No!", "FACTS", "follows:", "and;"),
    *("Rs.", "Mr.", "v.", "U.S.", "I.P.C.", "p53", "12.", "(a)", "iv)", "[3]", "4.1", "(see", "it.)", "…", ".", "..."),
    *("café", "😀", "न्याय।", "e\u0301", "\ud800", "\0", "²", "Versus", "JUSTICE", "dissenting."),
)
SPACES = (" ",) * 12 + ("\n", "\n", "\n\n", " \n \n", "  ", "\t", "\xa0", "\n    ")
FURNITURE = ("\nPage 3 of 9\n", "\n- 4 -\n", " [*12] ", "\nSignature Not Verified\n", "\f", "con-\ntract ", "x\xady ")


def random_text(seed, extras=()):
    chance = random.Random(seed)
    parts = []
    for index in range(chance.randrange(120)):
        gap = chance.choice(SPACES + extras)
        # Lines that repeat beside page breaks would rightly be taken for running heads.
        unique = chr(0x4E00 + index) if gap in extras else ""
        parts += [chance.choice(WORDS), unique, gap, unique]
    return "".join(parts)


def check_order(text, sentences):
    assert [sentence.index for sentence in sentences] == list(range(len(sentences)))
    edges = [edge for sentence in sentences for edge in (sentence.start, sentence.end)]
    assert edges == sorted(edges)
    for sentence in sentences:
        span = text[sentence.start : sentence.end]
        assert sentence.text
        assert span == span.strip()


@pytest.mark.parametrize("first", range(0, 400, 100))
def test_every_character_is_in_exactly_one_sentence(first):
    for seed in range(first, first + 100):
        text = random_text(seed)
        sentences = segment(Document(text))
        check_order(text, sentences)
        assert "".join("".join(sentence.text for sentence in sentences).split()) == "".join(text.split()), seed
        assert all(s.text == " ".join(text[s.start : s.end].split()) for s in sentences), seed


def test_nothing_but_furniture_goes_missing():
    def essence(text):
        return "".join(text.split()).replace("-", "").replace("\xad", "")

    for seed in range(200):
        text = random_text(seed, FURNITURE)
        sentences = segment(Document(text))
        check_order(text, sentences)
        for furniture in FURNITURE[:4]:
            text = text.replace(furniture, " ")
        assert essence("".join(sentence.text for sentence in sentences)) == essence(text), seed


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_line_endings_make_no_difference(ending):
    def described(text):
        return [(s.text, s.page, s.paragraph, s.paragraph_number, s.section) for s in segment(Document(text))]

    for seed in range(100):
        text = random_text(seed, FURNITURE)
        assert described(text.replace("\n", ending)) == described(text), seed
