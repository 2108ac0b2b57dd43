"""Separate opinions that a judge's own words give away."""

import pytest
from judgments.builders import read

from rrl_cli.readers.judgments import plain

LEAD = (
    "OKE, J.:\n\nThe tenant was sued for the rent of a mill that had burnt down before the term began, and he lost.\n\n"
    "The lease was at an end when the mill was destroyed, and so no rent ever fell due. The judgment is reversed."
)
MORE = "The lease says nothing of fire, and the parties could easily have provided for it."


@pytest.mark.parametrize(
    ("byline", "words", "kind", "author"),
    [
        ("CONCURRING OPINION: Ada Rao, Board Member", "I join my colleagues in the result.", "concurrence", "Ada Rao"),
        ("Individual opinion of Mr. Ade Rao (dissenting)", "It is my view that rent was due.", "dissent", "Ade Rao"),
        ("JUSTICE RAO:", "I agree with the majority but write separately on costs.", "concurrence", "Rao"),
        ("JUSTICE RAO:", "I have read the judgment of Oke J, and I am unable to agree with it.", "dissent", "Rao"),
        (
            "(Delivered by Ada Rao, JSC)",
            "I have read the lead judgment, and I agree.",
            "concurrence",
            "Ada Rao",
        ),
        ("Rao, Chairman of the Judges:", "I respectfully dissent from the order.", "dissent", "Rao"),
    ],
)
def test_found(byline, words, kind, author):
    sentences = read(plain, f"{LEAD}\n\n{byline}\n\n{words} {MORE}")[1]
    assert (sentences[-1].opinion, sentences[-1].author) == (kind, author)
    assert sentences[1].opinion not in ("dissent", "concurrence")


@pytest.mark.parametrize(
    "passage",
    [
        "The Dissenting Opinion of Judge Rao Below\n\nJudge Rao thought that the rent was due.",
        "Submissions of Mr Rao\n\nI disagree with the submission that the rent was due whatever befell the mill.",
        "Mr Rao's Second Argument:\n\nI agree with the conclusion that he draws.",
        "The judge below then said this:\n\nRAO J (dissenting): I respectfully dissent from all that has been said.",
        "Justice of Appeal\n\nI concur.",
    ],
)
def test_a_heading_or_a_quotation_opens_none(passage):
    last = read(plain, f"{LEAD}\n\n{passage}\n\n{MORE}")[1][-1]
    assert last.author == "Oke"
    assert last.opinion in ("", "majority")


def test_most_of_the_bench_is_never_a_concurrence():
    later = "Rao and Eze JJA (Tan and Vale AJJA concurring):\n\nI have read the first judgment with care."
    assert read(plain, f"{LEAD}\n\n{later} {MORE}")[1][-1].opinion in ("", "majority")
