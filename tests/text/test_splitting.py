import json
import re
from pathlib import Path

import pytest
import spacy

from rrl_cli.core.records import Block, Document
from rrl_cli.text.pipeline import COMPONENT
from rrl_cli.text.segment import segment

CASES = [json.loads(line) for line in Path(__file__).with_name("splitting.jsonl").read_text("utf-8").splitlines()]
each_case = pytest.mark.parametrize("case", CASES, ids=[case["kind"] for case in CASES])


def texts(text):
    return [sentence.text for sentence in segment(Document(text))]


@each_case
def test_case(case):
    sentences = segment(Document(case["text"]))
    assert [sentence.text for sentence in sentences] == case["sentences"]
    assert [" ".join(case["text"][s.start : s.end].split()) for s in sentences] == case["sentences"]


@pytest.fixture(scope="module")
def own_pipeline():
    nlp = spacy.blank("en")
    nlp.add_pipe(COMPONENT)
    return nlp


@each_case
def test_the_component_works_behind_the_default_tokenizer(own_pipeline, case):
    assert [" ".join(sentence.text.split()) for sentence in own_pipeline(case["text"]).sents] == case["sentences"]


def test_the_component_takes_an_empty_text(own_pipeline):
    assert list(own_pipeline("").sents) == []


@pytest.mark.parametrize(
    "sentences",
    [
        ["Notice under sub-s. (2) was given to Shri. K. L. Rao & Ors. Counsel included.", "It came back."],
        ["He was charged under Section 302 I.P.C.", "The trial began in May."],
        ["Special Leave Petition (Crl.) No. 88 was filed.", "It failed."],
        ["That is the scheme of the Code.", "Nothing in it bars review."],
        ["All had bladder cancer.", "Forty were men."],
        ["Latency rose by 40 ms.", "Accuracy did not change."],
        ["Levels of the enzyme fell.", "mRNA was unchanged."],
        ["The point was conceded.4", "Counsel now withdraws that."],
        ["The fee was Rs.500 and the rate 4.5 Percent.", "Both stand."],
        ['"Who paid?" he asked.', "Nobody knew."],
        ["It said: “12. The lease is void.”", "We agree."],
        ["See State v. Oke, 174 W. Ald. 301, 306 (1978).", "It is old."],
        ["Id.", "Review is de novo."],
        # After units.
        ["Seeds soaked for 12 h.", "Trays held 2 L.", "Lamps gave 40 W.", "Shoots reached 1.5 m.", "NMR came last."],
        ["The magnet gave 3 T.", "X-ray work ran for 6 mo.", "20 crystals grew in 2 d.", "mRNA was absent."],
        ["In 1990 K. Rao, who is PW 4 K. Rao, lived at 450 N. Clark and was 5 ft. 6 in. tall."],
        ["Ropes were pulled to 90 N.", "Knots slipped at 4 W.", "Heat was lost."],
        ["2 . The house at 450 N. Clark was sold."],
        # At abbreviations that no list has.
        ["He paid Tk. 2,500 to Oke Pte. Ltd. and Ugx. 90,000 to Rao Sdn. Bhd. in June.", "Both kept it."],
        ["See Oke Pty. Ltd v Rao and CA-G.R. CR No. 44309, which affirmed it.", "Both stand."],
        ["It falls under § 12.04, subdiv. 3 (2019) and subd. 4.", "See Rule 9 (amend. May 1, 2001)."],
        ["See Oke v. Intl. Ferry Co. and Rao v. Amer. Tarn Mills Corp., 9 F.3d 2."],
        ["It was decided in Oke v. Rao.", "Counsel accepts that."],
        ["We surveyed farms in Peru.", "1,200 goats were tested."],
        # After single letters.
        ["Donors had hepatitis B or C.", "Livers were scarred.", "Soils lacked N, P, K.", "Yields fell."],
        ["We gave polymyxin B.", "Colonies shrank.", "Cost grows with n.", "Large inputs fail."],
        ["The farm passed to B.", "Nobody objected.", "It was let to Company X.", "Payment was late."],
        ["The driver K. Raman told J. Brown and A. Kumar of a book by T. White on resistant S. Typhi strains."],
        ["Two had the known p. G608G mutation (B. Demple, unpublished)."],
        # Before lower case.
        ["Yield rose by 2.5%.", "microRNA fell (n = 4.2).", "qPCR agreed.", "t-tests were used on day 12.", "pH fell."],
        ["The lease ended.", "van Dam stayed on.", "eBay sold his desk."],
        ["we trained a parser, e.g. for law.", "it beat the baseline of lee et al. by far."],
        # Within citations and references.
        ["See Das v. Roy, A.I.R. 1971 Guj. 45.", "See also 45 Bom. L.R. 12, 1 B. & Ald. 681 and 9 Wald. 2d 30."],
        ["See R. v. Oke (1995), 12 Man. R. (2d) 4 and R. v. Li (1990), 5 C.C.C. (3d) 9 (Sask. Q.B.).", "Both bind."],
        ["It is in (2008) 299 ITR 268 (Delhi).", "5. Counsel relied on it."],
        ["Thm. 3, Lem. A.2 and Alg. 1 use Suppl. Table 2, Tab. S4, Chap. IV and Sch. I of App. B.", "Proofs follow."],
    ],
)
def test_stops(sentences):
    assert texts(" ".join(sentences)) == sentences


def test_no_sentence_crosses_a_block_and_text_outside_blocks_is_left_out():
    text = "AIM: we asked why RESULTS: It fell. It rose."
    blocks = [Block(5, 17, section="AIM"), Block(27, len(text), section="RESULTS")]
    assert [(s.text, s.section, s.paragraph) for s in segment(Document(text, blocks=blocks))] == [
        ("we asked why", "AIM", 1),
        ("It fell.", "RESULTS", 2),
        ("It rose.", "RESULTS", 2),
    ]


def test_presplit_blocks_are_not_split_again():
    document = Document("One. Two.\nThree", blocks=[Block(0, 9), Block(10, 15)], presplit=True)
    assert [sentence.text for sentence in segment(document)] == ["One. Two.", "Three"]


def test_a_document_over_the_default_length_limit_of_spacy():
    sentence = "The appeal " + "really " * 70 + "fails."
    assert texts(f"{sentence} " * 2100) == [sentence] * 2100


@pytest.mark.parametrize("unit", [". ", ".)", "a.", "1. ", "A, ", "a\xad", "[", "Digitally signed by "])
def test_long_runs_lose_nothing(unit):
    text = "Go " + unit * 5000 + " on."
    assert re.sub(r"[\s\xad-]", "", "".join(texts(text))) == re.sub(r"[\s\xad]", "", text)


@pytest.mark.parametrize("text", ["", " \n\f\r\n"])
def test_blank_text_has_no_sentences(text):
    assert texts(text) == []
