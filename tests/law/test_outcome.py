"""Who won, on invented judgments."""

import random

import pytest

from rrl_cli.core.records import Sentence
from rrl_cli.law.outcome import CaseOutcome, by_rule, outcome_of

STORY = ["The tenant fell on the stairs.", "The lamp had been out for a week."] * 30


def by(texts, opinion="", author="", voice="court"):
    return [(text, opinion, author, voice) for text in texts]


def judgment(*parts):
    """Each sentence is a paragraph. A bare string is the court's, in an opinion of no known kind."""
    lines = [line for part in parts for line in (by([part]) if isinstance(part, str) else part)]
    return [
        Sentence(index, 0, 0, 0, index + 1, "", "", opinion, voice, author, text)
        for index, (text, opinion, author, voice) in enumerate(lines)
    ]


def told(*parts):
    sentences = judgment(*parts)
    outcome, indices = outcome_of(sentences)
    return outcome, [sentences[index].text for index in indices]


@pytest.mark.parametrize(
    ("sentence", "outcome"),
    [
        ("We affirm.", "dismissed"),
        ("REVERSED AND REMANDED.", "allowed"),
        ("Judgment affirmed.", "dismissed"),
        ("We see no error in the charge and therefore affirm the conviction.", "dismissed"),
        ("The judgment of the Court of Appeals is vacated, and the case is remanded.", "allowed"),
        ("We reverse the Court of Appeals and affirm the trial court.", "allowed"),
        ("We affirm in part and reverse in part.", "mixed"),
        ("We affirm the conviction but vacate the sentence.", "mixed"),
        ("The decree is affirmed except as to the award of interest.", "mixed"),
        ("We affirm, but remand for the court to vacate the second count.", "mixed"),
        ("The petition for review is denied.", "dismissed"),
        ("The appeal is upheld with costs.", "allowed"),
        ("The order of the tribunal is upheld.", "dismissed"),
        ("The appeal against the order of the tribunal is, accordingly, dismissed.", "dismissed"),
        ("The order dismissing the appeal is set aside.", "allowed"),
        ("The appeal is allowed, the decree is set aside and the suit is dismissed.", "allowed"),
        ("The appeal is allowed to the extent shown above.", "mixed"),
        ("We allow the appeal and dismiss the cross-appeal.", "allowed"),
        ("The appeal is dismissed and the cross‑appeal allowed.", "mixed"),
        ("We dismiss the appeal but set aside the costs order.", "dismissed"),
        ("There is no merit in the appeal and it stands dis missed.", "dismissed"),
        ("It follows that the appeal must fail.", "dismissed"),
        ("The Board will humbly advise His Majesty that the appeal should be allowed.", "allowed"),
        ("For these reasons, we allowed the appeal.", "allowed"),
        ("The writ petition is disposed of in these terms.", "other"),
        ("The Secretary of State’s appeal is therefore dismissed.", "dismissed"),
        ("We reverse the circuit court and affirm the order of the Commission.", "allowed"),
        ("The defendant’s motion to dismiss is granted.", "dismissed"),
        ("Leave to amend is granted, and the petition is dismissed.", "dismissed"),
        ("There will be judgment for the claimant.", "allowed"),
        ("I dismissed RA 12 with costs.", "dismissed"),
        ("I sentence you to two years.", "other"),
        ("The appeal is dismissed, and the stay granted earlier stands vacated.", "dismissed"),
        ("Appeal by the Attorney General allowed.", "allowed"),
        ("The motions to dismiss both appeals are granted.", "dismissed"),
        ("We vacate the opinion of the Court of Civil Appeals and affirm the district court.", "allowed"),
        ("We answer the first question in the negative.", "other"),
    ],
)
def test_the_ways_of_giving_a_result(sentence, outcome):
    assert told(by(STORY), sentence) == (outcome, [sentence])


@pytest.mark.parametrize(
    "sentence",
    [
        "The Court of Appeal dismissed the appeal and affirmed the order.",
        "The appeal was allowed by the High Court.",
        "The court affirmed the award.",
        "Counsel submits that the appeal should be allowed.",
        "The landlord asks that we reverse and remand.",
        "The High Court held that the suit must be dismissed.",
        "He prays that the order be set aside.",
        "The judge said “the appeal is dismissed” and rose.",
        "We will affirm if any evidence supports the verdict.",
        "If that were so, I would allow the appeal.",
        "I would have allowed the appeal.",
        "A default judgment may be set aside for good cause.",
        "The order cannot be set aside on that ground.",
        "The second ground of appeal fails.",
        "The application fails to name the driver.",
        "See Orr v. Pike, 12 F.4th 1 (the judgment is reversed where notice is lacking).",
        "It is argued for the Crown that, despite the error, the appeal should be dismissed.",
        "Once the order is set aside, the tenant may return.",
        "An appeal is allowed from any final order.",
        "The burden of proof is reversed.",
        "The claimant says that there must be judgment for the claimant.",
        "Pending applications stand disposed of.",
        "FURTHER ORDER: The stay of removal is vacated.",
        "The alternative strike out applications are dismissed.",
    ],
)
def test_what_is_not_the_courts_ruling_gives_no_answer(sentence):
    assert told(by(STORY), sentence) == ("unknown", [])


@pytest.mark.parametrize(
    "sentence",
    [
        "Its decision reads: WHEREFORE, the appeal is ALLOWED.",
        "I find that he may be found guilty of a lesser offence.",
    ],
)
def test_a_recited_order_or_a_possible_verdict_is_not_the_result(sentence):
    assert told(*STORY, sentence)[0] == "unknown"


def test_a_dissent_a_quotation_and_a_headnote_do_not_count():
    assert told(
        by(["Held: The appeal should be allowed."], voice="editorial"),
        by([*STORY, "I would dismiss the appeal."], "majority", "Orr"),
        by(["The appeal is allowed."], "majority", "Orr", "quotation"),
        by(["I would allow the appeal."], "dissent", "Pike"),
        by(["Appeal dismissed, Pike J. dissenting."], voice="editorial"),
    ) == ("dismissed", ["I would dismiss the appeal."])


def test_a_dissent_alone_gives_no_answer():
    assert told(by(STORY, "majority"), by(["The appeal must be allowed."], "dissent")) == ("unknown", [])


@pytest.mark.parametrize("between", ["It is so ordered.", "I respectfully dissent."])
def test_a_dissent_that_nothing_marks_is_passed_over(between):
    sentences = by([*STORY, "We affirm.", between, *STORY, "I would reverse."], voice="")
    assert told(sentences) == ("dismissed", ["We affirm."])


def test_judges_who_differ_and_cannot_be_counted_give_no_answer():
    speeches = [*STORY, "I would allow the appeal.", *STORY, "I would dismiss the appeal."]
    assert told(by(speeches, voice="")) == ("unknown", [])


def speech(author, verb):
    return by([*STORY, f"I would {verb} the appeal."], author=author)


def test_speeches_in_turn_are_counted():
    two = [speech("Orr", "allow"), speech("Pike", "dismiss")]
    assert told(*two)[0] == "unknown"
    assert told(*two, speech("Quill", "allow"))[0] == "allowed"
    assert told(*two, speech("Quill", "dismiss"))[0] == "dismissed"
    assert (
        told(speech("Orr; Ray; Shaw", "allow"), speech("Pike", "dismiss"), speech("Quill", "dismiss"))[0] == "allowed"
    )


def test_the_reporter_tells_which_speech_carried_the_court():
    note = by(["Appeal allowed, Pike J. dissenting."], voice="editorial")
    assert told(speech("Orr", "allow"), speech("Pike", "dismiss"), note) == ("allowed", ["I would allow the appeal."])


def test_one_judge_against_one_carries_nothing():
    assert told(speech("Orr", "allow"), by(STORY, "dissent", "Pike")) == ("unknown", [])


def test_a_proposal_that_the_reporter_contradicts_gives_no_answer():
    assert told(speech("Orr", "dismiss"), by(["Appeal allowed."], voice="editorial")) == ("unknown", [])


def test_a_ruling_that_many_notes_follow_is_found():
    assert told(by(STORY), "For these reasons the appeal is allowed.", by(STORY))[0] == "allowed"


def test_the_order_of_a_divided_court_outweighs_the_last_judge():
    order = "In view of the opinion of the majority, the appeal is dismissed."
    assert told(by(STORY), "In my view the appeal should be allowed.", order) == ("dismissed", [order])


def test_the_opening_completes_the_closing():
    first, last = "We affirm on liability and reverse on damages.", "The award of damages is reversed."
    assert told(first, by(STORY), last) == ("mixed", [first, last])


def test_appeals_decided_in_different_places_are_joined():
    first, last = "We allow the wife’s appeal.", "We dismiss the husband’s appeal."
    assert told(by(STORY), first, by(STORY[:20]), last) == ("mixed", [first, last])


def test_an_order_in_limbs_is_whole_and_the_substituted_order_is_not_its_result():
    order = [
        "[61] The following order is made:",
        "1. The appeal is upheld.",
        "2. The order of the full court is set aside and replaced with the following:",
        "‘The appeal is dismissed with costs.’",
        "3. The respondent pays the costs.",
    ]
    assert told(by(STORY), by(order), "[62] We thank counsel.") == ("allowed", order)


def test_a_footnote_between_limbs_is_left_out():
    order = ["We therefore order:", "1. The appeal is dismissed.", "2. Each side bears its costs."]
    assert told(by(STORY), by(order[:2]), "17 See the record at page 4.", order[2]) == ("dismissed", order)


@pytest.mark.parametrize("lead_in", ["The High Court made the following order:", "The appellant seeks these orders:"])
def test_the_limbs_of_anothers_order_do_not_count(lead_in):
    assert told(by(STORY), lead_in, "(a) The appeal is allowed.", "(b) The award is set aside.") == ("unknown", [])


def test_an_order_on_the_cover_decides_between_the_judges():
    order = ["ORDER", "1. Appeal allowed.", "2. Set aside the orders below and in their place dismiss the appeal."]
    speeches = [speech("Orr", "dismiss"), speech("Pike", "allow")]
    assert told(by(order), "On appeal from the Supreme Court of Ruritania", *speeches)[0] == "allowed"
    assert told(by(order), "On appeal from the Supreme Court of Ruritania", speeches[0]) == ("allowed", order)


@pytest.mark.parametrize(
    ("limbs", "outcome"),
    [
        (["Holds that there has been a violation of Article 8;", "Dismisses the remainder of the claim."], "allowed"),
        (["Holds, by five votes to two, that there has been no violation of Article 3."], "dismissed"),
        (
            [
                "Holds that there has been a violation of Article 5;",
                "Holds that there has been no violation of Article 6.",
            ],
            "mixed",
        ),
        (
            [
                "Holds that there has been no violation of Article 6;",
                "Holds that it need not ask whether there has been a violation of Article 13.",
            ],
            "dismissed",
        ),
        (["Decides to strike the application out of its list."], "other"),
    ],
)
def test_strasbourg(limbs, outcome):
    part = ["FOR THESE REASONS, THE COURT", *(f"{number}. {limb}" for number, limb in enumerate(limbs, 1))]
    after = ["Done in English on 3 May 2031.", "I would hold that there has been a violation of Article 3."]
    assert told(by([*STORY, *part, *after], voice="")) == (outcome, part)


@pytest.mark.parametrize(
    ("part", "outcome"),
    [
        (
            [
                "On those grounds, the Court (First Chamber) hereby rules:",
                "Article 2 precludes a rule that annuls a lease.",
            ],
            "other",
        ),
        (["On those grounds, the Court hereby:", "1. Sets aside the judgment;", "2. Dismisses the action."], "allowed"),
        (
            ["On those grounds,", "THE GENERAL COURT", "hereby:", "1. Dismisses the action;", "2. Orders costs."],
            "dismissed",
        ),
    ],
)
def test_luxembourg(part, outcome):
    assert told(by(STORY), by(part), "[Signatures]") == (outcome, part)


def test_another_court_may_use_the_words_of_a_fixed_form():
    last = "For these reasons, the Court dismisses the complaint."
    assert told(by(STORY), last) == ("dismissed", [last])
    quoted = ["On those grounds, the Court hereby rules:", "Article 2 precludes the levy."]
    assert told(by(STORY), by(quoted), "I would allow the appeal.") == ("allowed", ["I would allow the appeal."])


def test_sentences_are_named_by_their_own_index():
    sentences = judgment(by(STORY), "We reverse.", "The case is remanded.")[::-1][:4][::-1]
    assert outcome_of(sentences) == CaseOutcome("allowed", (60, 61))
    assert outcome_of([]) == CaseOutcome("unknown", ())


def test_any_jumble_gives_an_answer_made_of_the_courts_sentences():
    chance = random.Random(7)
    pieces = ["we", "I would", "the appeal", "the order", "is", "allowed", "dismiss", "reverse", "and", "that", "ORDER"]
    pieces += ["1.", "(a)", ":", "“", "”", "following", "hereby"]
    pieces += ["FOR THESE REASONS, THE COURT", "we order:", "so ordered.", "I dissent", "by a majority", ""]
    for _ in range(300):
        lines = [
            (
                " ".join(chance.choices(pieces, k=chance.randint(0, 7))),
                chance.choice(["", "", "majority", "dissent"]),
                chance.choice(["", "Orr"]),
                chance.choice(["", "court", "court", "editorial"]),
            )
            for _ in range(chance.randint(1, 30))
        ]
        outcome, indices = outcome_of(judgment(lines))
        assert (outcome == "unknown") == (not indices)
        assert list(indices) == sorted(set(indices))
        assert not any(lines[index][1] == "dissent" or lines[index][3] == "editorial" for index in indices)


@pytest.mark.parametrize(
    ("verdict", "outcome"),
    [
        ("Accordingly, I find Ms. Oke guilty.", "allowed"),
        ("The accused is convicted on both counts.", "allowed"),
        ("I find the accused not guilty.", "dismissed"),
        ("The accused is acquitted.", "dismissed"),
        ("I find him guilty of theft, but I find him not guilty of robbery.", "mixed"),
    ],
)
def test_a_verdict_outranks_rulings_on_the_way_to_it(verdict, outcome):
    motions = ["The application for a stay is dismissed.", "The motion to amend is granted."]
    assert told(*STORY, *motions, verdict) == (outcome, [verdict])


@pytest.mark.parametrize(
    ("sentence", "outcome"),
    [
        ("It is for that reason that I set aside the judgment.", "allowed"),
        ("I find merit in this appeal.", "allowed"),
        ("The appeal is meritorious.", "allowed"),
        ("We do not find any merit in the appeal.", "dismissed"),
        ("The appeal lacks merit.", "dismissed"),
        ("Ms Oke's claim for arrears is not made out.", "dismissed"),
        ("The application is declined.", "dismissed"),
        ("Counsel submits that the appeal lacks merit.", "unknown"),
        ("That argument lacks merit.", "unknown"),
        ("If I find him guilty, he will lose his licence.", "unknown"),
        ("The jury found him guilty.", "unknown"),
        ("We find no error in the guilty plea.", "unknown"),
        ("I find the plaintiff guilty of contributory negligence.", "unknown"),
    ],
)
def test_results_in_other_words(sentence, outcome):
    assert told(*STORY, sentence)[0] == outcome


def test_what_is_only_implied_yields_to_a_ruling():
    assert told(*STORY, "The first claim lacks merit.", "The petition is granted.")[0] == "allowed"


@pytest.mark.parametrize(
    ("sentence", "outcome"),
    [
        ("For these reasons the Tribunal unanimously decides to dismiss the application.", "dismissed"),
        ("On these grounds, the Commission declares the communication inadmissible.", "dismissed"),
        ("The appeal being incompetent is hereby struck out.", "dismissed"),
    ],
)
def test_the_model_reads_what_the_rules_cannot(sentence, outcome):
    assert by_rule(judgment(*STORY, sentence)).outcome == "unknown"
    assert told(*STORY, sentence) == (outcome, [sentence])


def test_an_earlier_ruling_that_the_court_recalls_yields_to_this_one():
    ruling = "The motion to reopen is granted."
    assert told("Last year we dismissed the appeal.", by(STORY), ruling) == ("allowed", [ruling])
