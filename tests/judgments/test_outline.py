from itertools import groupby
from pathlib import Path

import pytest
from judgments.builders import read

from rrl_cli.readers.judgments import plain
from rrl_cli.readers.layout.opinions import opinion_opened_by

SAMPLES = Path(__file__).parents[2] / "samples"


def runs(text, key):
    return [value for value, _ in groupby(getattr(sentence, key) for sentence in read(plain, text)[1])]


def test_the_indian_sample():
    text = (SAMPLES / "india-cheque-appeal.txt").read_text("utf-8")
    assert runs(text, "section") == ["", "FACTS", "SUBMISSIONS", "ANALYSIS", "ORDER"]
    assert [number for number in runs(text, "paragraph_number") if number] == [str(n) for n in range(1, 14)]


def test_the_sample_with_a_dissent():
    text = (SAMPLES / "us-search-with-dissent.txt").read_text("utf-8")
    assert runs(text, "opinion") == ["", "majority", "dissent"]
    assert runs(text, "section") == ["", "I. Background", "II. Discussion", ""]


def test_numbers_in_a_quotation_are_not_the_courts():
    paragraphs = [
        "1. It began.",
        "2. The court said:",
        "“14. It is void.",
        "15. It stays so.”",
        "3. We agree.",
        "3.1 So.",
    ]
    assert runs("\n\n".join(paragraphs), "paragraph_number") == ["1", "2", "3", "3.1"]


def test_a_list_does_not_number_the_rest_of_an_unnumbered_opinion():
    text = "It has two parts.\n\n1. It is late.\n\n2. It is void.\n\n" + "We turn to the remedy. " * 9
    assert runs(text, "paragraph_number") == [""]


def test_bare_divisions_nest():
    text = "\n\n".join(["I", "It is so.", "II", "A", "It is late.", "B", "1", "It is void.", "III", "We affirm it."])
    assert runs(text, "section") == ["I", "II", "II-A", "II-B", "II-B-1", "III"]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("MR. JUSTICE OKE delivered the opinion of the Court.", "majority"),
        ("PER CURIAM.", "majority"),
        ("JUSTICE OKE, with whom THE CHIEF JUSTICE joins as to Part II, dissenting.", "dissent"),
        ("OKE, Circuit Judge, concurring in part and dissenting in part:", "dissent"),
        ("Oke, J., concurring in the judgment.", "concurrence"),
        ("LORD OKE: (dissenting)", "dissent"),
        ("R. OKE, J. (Dissenting)", "dissent"),
        ("DISSENTING OPINION", "dissent"),
        ("LADY FERRABY:", ""),
        ("S.R. OKE, J.", ""),
        ("Oke v. Rao, 5 U.S. 1 (1990) (Ferraby, J., dissenting).", None),
        ("Justice Oke, dissenting, said that it was void.", None),
        ("OKE and RAO, JJ., concur.", None),
        ("The dissent misreads the statute.", None),
    ],
)
def test_openings(text, kind):
    assert opinion_opened_by(text) == kind


@pytest.mark.parametrize("form", ["[ {} ]", "[¶{}]", "[{}]"])
def test_quoted_numbers_do_not_continue_those_in_brackets(form):
    own = [f"{form.format(number)} The tenant says that the roof was never repaired." for number in (1, 2, 3, 4)]
    pleading = [f"{number}. The landlord knew of the leak." for number in (3, 4)]
    sentences = read(plain, "\n\n".join([*own[:2], *pleading, *own[2:]]))[1]
    assert [sentence.paragraph_number for sentence in sentences] == ["1", "2", "2", "2", "3", "4"]


@pytest.mark.parametrize("lead_in", ["The Court therefore ORDERS that:", "IT IS ORDERED:", "It follows that"])
def test_an_orders_items_are_not_the_opinions_paragraphs(lead_in):
    reasons = ["The tenant says that the roof was never repaired, and the landlord does not deny it."] * 2
    items = ["1. The motion is granted.", "2. The landlord shall mend the roof.", "3. The case is closed."]
    assert runs("\n\n".join([*reasons, lead_in, *items]), "paragraph_number") == [""]


def test_paragraphs_that_follow_a_lead_in_keep_their_numbers_if_they_are_the_opinion():
    opening = "The petition was heard today and the Court made the following order:"
    own = [f"{number}. The tenant says that the roof was never repaired." for number in (1, 2, 3)]
    assert runs("\n\n".join([opening, *own]), "paragraph_number") == ["", "1", "2", "3"]
