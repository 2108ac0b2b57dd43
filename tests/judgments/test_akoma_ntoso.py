import pytest
from judgments.builders import read, texts

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Case
from rrl_cli.readers.judgments import akoma_ntoso


def judgment(body, prologue="", work="", more="<proprietary>2020</proprietary>"):
    meta = f'<meta><FRBRWork><FRBRname value="Oke v Rao"/>{work}</FRBRWork>{more}</meta>'
    namespace = "http://docs.oasis-open.org/legaldocml/ns/akn/3.0"
    return f'{prologue}<akomaNtoso xmlns="{namespace}"><judgment>{meta}{body}</judgment></akomaNtoso>'


def test_numbers_notes_headings_and_opinions():
    body = """
    <level><heading>Who owns it?</heading>
      <paragraph><num>1.</num><content>
        <p>The sisters<authorialNote marker="1"><p>Both.</p></authorialNote> held the <i>rest</i>.</p>
        <block><embeddedStructure><paragraph><num>9.</num><content><p>It is void.</p></content></paragraph>
        </embeddedStructure></block>
      </content></paragraph>
      <paragraph><num>2.</num><content><p>We agree.</p></content></paragraph>
    </level>
    <opinion type="dissenting"><p>I do not.</p></opinion>
    """
    document, sentences = read(akoma_ntoso, judgment(body))
    assert [(s.paragraph_number, s.section, s.opinion, s.text) for s in sentences] == [
        ("", "Who owns it?", "", "Who owns it?"),
        ("1", "Who owns it?", "", "1. The sisters held the rest."),
        ("1", "Who owns it?", "", "9. It is void."),
        ("2", "Who owns it?", "", "2. We agree."),
        ("", "", "dissent", "I do not."),
    ]
    assert (document.title, document.notes) == ("Oke v Rao", ["1 Both."])


def test_an_opinion_in_a_sentence_is_only_a_mention():
    body = '<p>The claim fails, <opinion type="dissenting">Dunn J differing</opinion>, and so do the rest.</p>'
    sentences = read(akoma_ntoso, judgment(body))[1]
    assert [(s.opinion, s.text) for s in sentences] == [("", "The claim fails, Dunn J differing, and so do the rest.")]


def test_voices_and_authors():
    body = """
    <header><p>The court sat in private.</p></header>
    <opinion type="majority" by="#oke"><p>The letter was short.</p>
      <block><embeddedStructure><p>Pay now.</p></embeddedStructure></block><p class="Quote">Or leave.</p><p>He left.</p>
    </opinion>
    """
    people = '<references><TLCPerson eId="oke" showAs="Lady Oke"/></references>'
    sentences = read(akoma_ntoso, judgment(body, more=people))[1]
    assert [s.voice for s in sentences] == ["editorial", "court", "quotation", "quotation", "court"]
    assert {(s.opinion, s.author) for s in sentences[1:]} == {("majority", "Lady Oke")}


@pytest.mark.parametrize(("name", "date"), [("judgment", "2031-05-01"), ("dummy", "")])
def test_the_case(name, date):
    work = f'<FRBRdate date="2031-05-01" name="{name}"/><FRBRauthor href="#ca"/>'
    more = """<references><TLCOrganization eId="ca" showAs="The Court of Appeal"/></references>
    <proprietary><court>CA</court><cite>[2031] EWCA Civ 4</cite></proprietary>"""
    body = "<header><p>No: <docketNumber>CA-31</docketNumber></p></header><p>It is so.</p>"
    document = read(akoma_ntoso, judgment(body, work=work, more=more))[0]
    assert document.case == Case("Oke v Rao", "The Court of Appeal", date, "[2031] EWCA Civ 4", "CA-31")


def test_scripts_keep_their_meaning_and_deletions_go_to_the_notes():
    body = """<p>On the 5<sup>th</sup>, 10<sup>6</sup> m<span style="vertical-align:super">3</span> of CO<sub>2</sub>
    <del>never </del>leaked<sup><authorialNote marker="1"><p>Or 10<sup>5</sup>.</p></authorialNote></sup>.</p>"""
    document, sentences = read(akoma_ntoso, judgment(body))
    assert [s.text for s in sentences] == ["On the 5th, 10⁶ m³ of CO₂ leaked."]
    assert document.notes == ["1 Or 10⁵.", "Set aside (deleted text): never"]


def test_a_typed_footnote_mark_is_no_exponent():
    assert texts(akoma_ntoso, judgment("<p>The rent is owed.<sup>4</sup> It is late.</p>")) == [
        "The rent is owed.",
        "It is late.",
    ]


def test_entities_are_neither_fetched_nor_expanded(tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("fetched")
    prologue = f'<!DOCTYPE akomaNtoso [<!ENTITY far SYSTEM "{other.as_uri()}"><!ENTITY near "expanded">]>'
    assert texts(akoma_ntoso, judgment("<p>It is &far;&near; so.</p>", prologue)) == ["It is so."]


def test_deep_nesting():
    with pytest.raises(InputError, match="--max-depth"):
        read(akoma_ntoso, judgment("<level>" * 300 + "</level>" * 300))


def test_a_cut_off_file():
    with pytest.raises(InputError, match="damaged XML"):
        read(akoma_ntoso, judgment("<p>It is so.</p>")[:-9])
