import pytest
from judgments.builders import read, texts

from rrl_cli.core.errors import InputError
from rrl_cli.readers.judgments import akoma_ntoso


def judgment(body, prologue=""):
    meta = '<meta><FRBRWork><FRBRname value="Oke v Rao"/></FRBRWork><proprietary>2020</proprietary></meta>'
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
