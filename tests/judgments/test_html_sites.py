"""What belongs to the site and what to the judgment; CanLII and EUR-Lex; broken markup; quotations."""

import pytest
from judgments.builders import page, read, texts, voices

from rrl_cli.core.records import Case
from rrl_cli.readers.judgments import html, markdown

FIRST, LAST = (
    "The buyer sued on the contract of sale, which she had signed in May.",
    "We dismiss the appeal with costs.",
)
OWN = "The seller knew of the defect."


def amid(markup):
    return page(f"<p>{FIRST}</p>{markup}<p>{LAST}</p>")


@pytest.mark.parametrize(
    "markup",
    [
        '<div id="share-valuation"><p>{}</p></div>',
        '<div class="section related-proceedings">{}</div>',
        '<div id="premium"><h3>The premium</h3><p>{}</p></div>',
        '<section id="cookie-consent"><h2>Cookie consent</h2><p>{}</p></section>',
        '<section id="disclaimer">{}</section>',
        '<div id="navigation"><p>{}</p></div>',
        '<h2 id="advertising">{}</h2>',
        '<p><a id="consent">{}</a></p>',
        "<section><header><p>{}</p></header></section>",
        "<blockquote><footer>{}</footer></blockquote>",
    ],
)
def test_a_section_is_not_dropped_for_its_name(markup):
    assert OWN in texts(html, amid(markup.format(OWN)))


@pytest.mark.parametrize(
    ("markup", "words"),
    [
        ('<div class="share-buttons">{}</div>', "Tell a friend about it."),
        ('<div class="gdpr-consent"><p>{}</p></div>', "This site uses cookies."),
        ('<div class="ad">{}</div>', "Advertisement"),
        ('<div class="related-cases"><a href="/1">{}</a></div>', "Oke v. Rao (2001)."),
        ('<h3>Cited by</h3><ul><li><a href="/1">{}</a></li></ul>', "Oke v. Rao, 2001 ZZCA 4"),
        ("<div><i></i>{}</div>", "Loading paragraph markers"),
        ('<p style="DISPLAY:  none">{}</p>', "Ask the clerk."),
        ('<style>.draft {{ display: none }}</style><span class="draft">{}</span>', "Ask the clerk."),
    ],
)
def test_what_is_left_out_is_in_the_notes(markup, words):
    document, sentences = read(html, amid(markup.format(words)))
    assert [sentence.text for sentence in sentences] == [FIRST, LAST]
    assert [words in note and note.startswith("Set aside") for note in document.notes] == [True]


CANLII = f"""
<div id="metas-container"><div><div>File number:</div><div><span>CA-77</span></div></div></div>
<div id="originalDocument"><div class="documentcontent"><p>[1] {LAST}</p></div></div>
<div id="tab3">{"<div>Oke v. Rao, 2001 ZZCA 4, is among the decisions that are cited.</div>" * 9}</div>
"""


@pytest.mark.parametrize(
    ("tags", "court"),
    [
        ({"DC.Publisher": "CanLII", "DC.Title": "R. v. Oke, 2020 ZZCA 9 (CanLII)", "DC.Date": "2020-05-04T00:00"}, ""),
        (
            {"lbh-title": "R. v. Oke", "lbh-citation": "2020 ZZCA 9 (CanLII)", "lbh-decision-date": "2020-05-04"}
            | {"lbh-collection": "Court of Appeal"},
            "Court of Appeal",
        ),
    ],
)
def test_canlii(tags, court):
    head = "".join(f'<meta name="{name}" content="{content}">' for name, content in tags.items())
    document, sentences = read(html, page(CANLII, head=head))
    assert [(sentence.paragraph_number, sentence.text) for sentence in sentences] == [("1", f"[1] {LAST}")]
    assert document.case == Case("R. v. Oke", court, "2020-05-04", "2020 ZZCA 9", "CA-77")


def test_another_site_dates_the_page_and_not_the_case():
    assert read(html, page(LAST, head='<meta name="DC.Date" content="2020-05-04">'))[0].case == Case()


def row(number, content):
    return f"<table><col/><tr><td><p>{number}</p></td><td>{content}</td></tr></table>"


def test_eur_lex():
    mark = '(<span class="note"><a id="c-ECR_1" href="#t-ECR_1">*1</a></span>)'
    body = (
        f'<p class="index">(Customs — Tariff headings)</p><p>4 May 2020 {mark}</p>'
        + row("1", f"<p>{FIRST}</p>" + row("–", "<p>The price was paid.</p>") + row("7", f"<p>{OWN}</p>"))
        + row("2", f"<p>{LAST}</p>")
        + '<p class="note">(<span class="note"><a id="t-ECR_1" href="#c-ECR_1">*1</a></span>) Language: Dutch.</p>'
    )
    start = '<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><head><title/><script src="a"/></head>'
    content = f"{start}<body>{body}</body></html>"
    document, sentences = read(html, content)
    assert [(sentence.paragraph_number, sentence.text) for sentence in sentences][1:] == [
        ("", "4 May 2020"),
        ("1", f"1 {FIRST}"),
        ("1", "– The price was paid."),
        ("1", f"7 {OWN}"),
        ("2", f"2 {LAST}"),
    ]
    assert (document.blocks[0].voice, document.notes) == ("editorial", ["(*1) Language: Dutch."])


@pytest.mark.parametrize(
    "tags",
    [
        "<p><font size=2>",
        "<br><b><span>",
        "<blockquote>",
        "<p><a name=x><i>",
        "<li><small>",
        "<DIV><B>",
        "<dd>",
        "<table><tr><td>",
        "<ul><li>",
        "<h4>",
        "<section><o:p>",
    ],
)
def test_unclosed_tags(tags):
    items = [f"Crate {number} was lost. " for number in range(2100)]
    assert read(html, amid(tags + tags.join(items)))[0].text.split() == f"{FIRST} {''.join(items)} {LAST}".split()


@pytest.mark.parametrize("tag", ["<sup>", "<strike>", "<del>", "<button>", "<nav>", '<font face="Symbol">'])
def test_one_unclosed_tag_swallows_nothing(tag):
    assert texts(html, page(f"<p>It began.</p>{tag}<p>{FIRST}</p><p>{LAST}</p>")) == ["It began.", FIRST, LAST]


def test_the_symbol_font():
    body = '<p>Give 5 <font face="Symbol">m</font>g if <span style="font-family:Symbol">£</span> 9.</p>'
    assert texts(html, page(body)) == ["Give 5 μg if ≤ 9."]


@pytest.mark.parametrize(
    ("markup", "voice"),
    [
        (f"<blockquote><p>{OWN}</p></blockquote>", "quotation"),
        (f'<p class="Judg-Quote-1">{OWN}</p>', "quotation"),
        (f'<p style="margin: 0 36pt 12pt 1in">“{OWN}”</p>', "quotation"),
        (f'<p style="margin: 0 36pt 12pt 1in">{OWN}</p>', ""),
        (f'<p style="margin-left: 1in">“{OWN}”</p>', ""),
        ("<blockquote>(1) The appeal is allowed.</blockquote>", ""),
        (f'<div class="headnote"><blockquote>{OWN}</blockquote></div>', "editorial"),
        (f"<syllabus>{OWN}</syllabus>", "editorial"),
    ],
)
def test_voices(markup, voice):
    assert voices(html, amid(markup)) == ["", voice, ""]


def test_a_blockquote_around_the_whole_judgment_is_no_quotation():
    assert set(voices(html, page(f"<p>ORDER</p><blockquote>{f'<p>{FIRST}</p>' * 20}</blockquote>"))) == {""}


def test_markdown_quotations():
    assert voices(markdown, f"{FIRST}\n> The seller knew\n> of the defect.\n\n{LAST}") == ["", "quotation", ""]
