"""Whose words each sentence is. Every judgment here is invented."""

import random

import pytest

from rrl_cli.core.records import Block, Document
from rrl_cli.law.speakers import attributed
from rrl_cli.text.segment import segment


def voices(text, blocks=()):
    """The first letter of each sentence's voice. A bar stands for a paragraph break."""
    document = Document(text.replace(" | ", "\n\n"), blocks=list(blocks))
    return "".join(sentence.voice[0] for sentence in attributed(document, segment(document)))


@pytest.mark.parametrize("marks", ["“”", '""', "‘’", "''", "«»"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The judge wrote this: | <The rent is owed. The appeal is dismissed.> | We disagree.", "cqqc"),
        ("The judge said: <The rent is owed. It is late. It is large.> We disagree.", "cqqc"),
        ("It is so. | <The rent is owed. | <It is the tenants’ debt. | <It is late.> | We disagree.", "cqqqc"),
        ("It is so. | <The rent is owed. | 15. It is late.> | We disagree.", "cqqc"),
        ("It is plain. <A lease of a ruin is a lease all the same> (Roe v. Poe, at 5). | We agree.", "cqc"),
        ("It is plain. <A lease of a ruin is a lease>, the judge thought. We agree.", "ccc"),
        ("The <rent> is owed. The <roof> is not.", "cc"),
        ("It is a <ruin. The judge found it so. | We dismiss the appeal.", "ccc"),
    ],
)
def test_quotation_marks(marks, text, expected):
    assert voices(text.replace("<", marks[0]).replace(">", marks[1])) == expected


def test_a_quotation_within_a_quotation():
    assert voices("It is so. | “The Act says “rent”. It says ‘roof’ too. That is all.” | We agree.") == "cqqqc"


def test_a_lost_closing_mark_does_not_swallow_the_court():
    text = (
        "1. The judge said: | “The rent is owed. | 2. We disagree. | 3. The gap is 5” wide. | 4. We allow the appeal."
    )
    assert voices(text) == "cqccc"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1. Section 5 provides: | (1) Rent is owed. | (2) It is due in May. | 2. It applies. | 3. So.", "cqqcc"),
        ("1. In Roe, Oke J said: | 44. Rent is owed. | 45. I dismiss the appeal. | 2. I agree. | 3. So.", "cqqcc"),
        ("The trial court stated: | Rent is owed. The claim succeeds. | We reverse the judgment.", "cqqc"),
        ("1. The judge held as follows: | (a) that rent was owed; | (b) that it was late. | 2. We agree.", "cccc"),
        ("1. For the reasons stated, we order as follows: | (a) The appeal is allowed. | 2. So.", "ccc"),
        ("1. The order below is set aside and replaced with the following: | ‘The claim fails.’ | 2. So.", "ccc"),
        ("1. The point arose in Roe v Poe: | 44. Rent is owed. | 2. I agree. | 3. So.", "cqcc"),
        ("The landlord answered the tenant by return of post: | The rent is owed. | We agree.", "cqc"),
        ("The landlord makes a short argument in reply: | The rent is owed. | We agree.", "ccc"),
        ("1. The facts are as follows: | The roof fell in. | 2. The rent is owed.", "ccc"),
        ("1. The Act provides as follows: | 2. We turn to the facts. | 3. The roof fell in.", "ccc"),
    ],
)
def test_quotations_without_marks(text, expected):
    assert voices(text) == expected


@pytest.mark.parametrize(("lead_in", "expected"), [("The letter ran so:", "cq"), ("We make this order:", "cc")])
def test_the_readers_mark_holds_except_for_the_courts_own_order(lead_in, expected):
    blocks = [Block(0, len(lead_in)), Block(len(lead_in) + 2, len(lead_in) + 15, voice="quotation")]
    assert voices(f"{lead_in} | Pay the rent.", blocks) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("IN THE HIGH COURT | Oke v Rao | Ann Finch for the claimant. | FACTS | The roof fell in.", "eeecc"),
        (
            "Oke v Rao | HEADNOTE | The tenant lost the case. | JUDGMENT | The roof fell in. | It is so. | So.",
            "eeecccc",
        ),
        ("FACTS | The roof fell in.", "cc"),
        ("Appeal dismissed", "c"),
        ("1. It fell. | 2. We allow it. | ITEM NO.8 COURT NO.2 | The appeal is allowed as signed.", "ccee"),
        ("1. The roof fell in. | I certify that the preceding paragraph is a true copy. | Associate", "cee"),
    ],
)
def test_editorial_matter(text, expected):
    assert voices(text) == expected


REASON = "The tenant has not shown that the landlord knew of the hole in the roof before the rent fell due in May."
COVER = "IN THE HIGH COURT | Oke v Rao"


def reasons(numbers, numbered=True):
    return " | ".join(f"[{number}] {REASON}" if numbered else REASON for number in numbers)


@pytest.mark.parametrize(
    "body",
    [
        f"{reasons(range(1, 9))} | [9] The Court makes the following Orders: | 1. Leave is granted.",
        f"{reasons(range(1, 9), numbered=False)} | The Court makes the following Order: | Leave is granted.",
        f"{reasons(range(1, 3))} | The Court makes the following Order as to notice. | {reasons(range(3, 12))}",
    ],
)
def test_the_words_that_lead_to_an_order_do_not_make_a_cover_of_the_reasons(body):
    assert voices(f"{COVER} | {body}").rstrip("c") == "ee"


@pytest.mark.parametrize(
    ("headnote", "last"),
    [
        ("Summary: Lease and rent", "RAO JA: | I agree with the reasons above, and have nothing to add to them."),
        ("Held: Lease and rent", "RAO JA (dissenting): | I would have allowed the appeal, since no rent is owed."),
    ],
)
def test_a_headnote_does_not_run_on_to_a_byline_near_the_end(headnote, last):
    assert voices(f"{COVER} | {headnote} | {reasons(range(1, 21))} | {last}").rstrip("c") == "eee"


def test_a_syllabus_may_be_longer_than_the_opinion_that_is_delivered():
    opinion = "JUSTICE OKE delivered the opinion of the Court. | We affirm for the reasons that were given below."
    assert voices(f"{COVER} | Syllabus | {reasons(range(20), numbered=False)} | {opinion}") == "e" * 23 + "cc"


def test_any_mixture_of_cues_keeps_every_sentence():
    pieces = ["LORD OKE:", "“", "”", '"', "’", "It is so.", "1.", "2.", "ORDER", "Held:", "DISSENT", "PER CURIAM."]
    pieces += ["The following are the reasons delivered by", "Oke J. —", "gives the following", "said:", "Appearances"]
    generator = random.Random(13)
    for _ in range(300):
        text = "".join(generator.choice(pieces) + generator.choice([" ", "\n", "\n\n"]) for _ in range(12))
        before = segment(Document(text))
        after = attributed(Document(text), before)
        assert [sentence._replace(opinion="", voice="", author="") for sentence in after] == before
        assert {sentence.voice for sentence in after} <= {"court", "quotation", "editorial"}
