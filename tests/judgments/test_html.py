import json

import pytest
from judgments.builders import documents, page, read, texts

from rrl_cli.core.errors import InputError
from rrl_cli.readers.judgments import courtlistener, html

JUDGMENT = "<p>The suit was filed in 2004 by the tenant.</p><p>It was decreed, and we affirm the decree.</p>"
SENTENCES = ["The suit was filed in 2004 by the tenant.", "It was decreed, and we affirm the decree."]


@pytest.mark.parametrize(
    "body",
    [
        f"<nav>Home</nav><script>track()</script>{JUDGMENT}<footer>All rights reserved.</footer>",
        f'<div>Try our paid plan today.</div><div class="judgments"><div class="covers">Cites 3</div>{JUDGMENT}</div>',
        f'<div>Sign in to see more.</div><div id="opinion-content">{JUDGMENT}</div><div id="sidebar">Cited by</div>',
        f'<div>Find a lawyer.</div><div id="tab-opinion-1" style="display:none">{JUDGMENT}</div>',
        f'<form><div class="has-sidebar"><main>{JUDGMENT}<button>Print</button></main></div></form>',
        "<table><tr><td><h1>Decisions</h1></td></tr><tr><td><small><b>You are here:</b> BAILII</small></td></tr>"
        f'</table><p>[<a href="/a">New search</a>] [<a href="/b">Help</a>]</p>{JUDGMENT}'
        '<p><small><b>BAILII:</b> <a href="/copyright.html">Copyright Policy</a></small></p>',
    ],
    ids=["any", "kanoon", "courtlistener", "justia", "wrapped", "bailii"],
)
def test_the_site_is_left_out(body):
    document, sentences = read(html, page(body))
    assert ([sentence.text for sentence in sentences], document.title) == (SENTENCES, "Oke v. Rao")


def test_linked_citations_and_cross_references_stay():
    body = '<p><a href="/1">Oke v. Rao</a>; <a href="/2">Rao v. Oke</a>.</p>'
    body += '<p>See para <a href="#p4">4</a> on 9 m<sup>2</sup>.'
    assert texts(html, page(body)) == ["Oke v. Rao; Rao v. Oke.", "See para 4 on 9 m²."]


@pytest.mark.parametrize(
    ("mark", "note"),
    [
        ("<sup>[1]</sup>", "<h2>NOTES</h2><p>[1] It had</p><p>no seal.</p>"),
        ('<a href="#fn1">1</a>', '<div class="footnote"><a href="#r1">1</a><p>It had no seal.</p></div>'),
        ('<a href="#note1"><sup>[1]</sup></a>', '<p><a name="note1" href="#b">Note 1</a> It had no seal.</p>'),
        (' [<a href="#F1">Footnote 1</a>]', '<p>[<a href="#T1">Footnote 1</a>]</p><p>It had no seal.</p>'),
    ],
)
def test_footnotes(mark, note):
    document, sentences = read(html, page(f"<p>The deed{mark} was void.</p>{note}"))
    assert [sentence.text for sentence in sentences] == ["The deed was void."]
    assert [note.endswith("It had no seal.") for note in document.notes] == [True]


def test_list_numbers_and_headings():
    body = '<h3>Why?</h3><ol><li value="7"><p>It began.</p><ol type="a"><li>It is late.</ol><li>It ended.</ol>'
    assert [(s.section, s.paragraph_number, s.text) for s in read(html, page(body))[1]][1:] == [
        ("Why?", "7", "7. It began."),
        ("Why?", "7", "a. It is late."),
        ("Why?", "8", "8. It ended."),
    ]


def test_a_sentence_runs_on_over_a_page_break():
    body = '<p>It was made by</p><pre>Signature Not Verified</pre><span class="hidden_text">2</span><p>him in ink.</p>'
    assert texts(html, page(body)) == ["It was made by him in ink."]


def test_line_breaks_and_preformatted_text():
    assert texts(html, page("ORDER<br>\n<br>It is<br>void.<pre>FACTS\n\nIt was a con-\ntract.</pre>")) == [
        *("ORDER", "It is void.", "FACTS", "It was a contract."),
    ]


def test_text_after_the_end_of_a_page_is_read_as_a_browser_shows_it():
    assert texts(html, page("<p>The tenant appeals.</p>") + page("<p>It fails.</p>")) == [
        "The tenant appeals.",
        "It fails.",
    ]


@pytest.mark.parametrize(
    ("declared", "saved"),
    [("windows-1250", "cp1250"), ("windows-1250", "utf-8"), ("no-such", "utf-8"), ("hex", "utf-8")],
)
def test_a_page_is_in_the_encoding_that_it_declares_unless_it_was_saved_as_utf8(declared, saved):
    head = f'<meta http-equiv="Content-Type" content="text/html; charset={declared}">'
    assert texts(html, page("<p>Dvořák left Łódź.</p>", head=head).encode(saved)) == ["Dvořák left Łódź."]


def test_an_error_page():
    with pytest.raises(InputError, match="error page"):
        read(html, page("<h1>Not Found</h1>", "404 Not Found"))


def test_deep_nesting():
    deep = page("<div>" * 1200 + "It is so." + "</div>" * 1200)
    with pytest.raises(InputError, match="--max-depth"):
        read(html, deep)
    assert read(html, deep, depth=2000)[0].text == "It is so."


STARRED = '<p>The <span class="star-pagination">*554</span> rule stands.</p>'


@pytest.mark.parametrize(
    "fields",
    [
        {"html_lawbox": STARRED, "html_with_citations": "<p>Altered.</p>"},
        {"html_with_citations": STARRED},
        {"html": '<div class="num"><span class="num">1</span><p>The rule stands.</p></div>'},
        {"xml_harvard": '<?xml version="1.0"?><opinion><p>The <page-number>*5</page-number>rule stands.</p></opinion>'},
        {"html_with_citations": '<pre class="inline">The </pre><span>rule</span><pre class="inline"> stands.</pre>'},
        {"plain_text": "The rule\n\fstands."},
    ],
)
def test_courtlistener_fields(fields):
    assert texts(courtlistener, json.dumps({"plain_text": "", "html": None, **fields})) == ["The rule stands."]


def test_several_courtlistener_opinions():
    records = [{"id": 1, "type": "020lead", "plain_text": "So."}, {"id": 2, "type": "040dissent", "plain_text": "No."}]
    for content in (json.dumps({"results": records}), "\n".join(map(json.dumps, records))):
        found = documents(courtlistener, content)
        assert [(d.record_id, d.blocks[0].opinion) for d in found] == [("1", "majority"), ("2", "dissent")]


@pytest.mark.parametrize(("content", "cause"), [('{"plain_text": ""}', "no text"), ('{"plain_text": "So', "cut off")])
def test_bad_courtlistener_files(content, cause):
    with pytest.raises(InputError, match=cause):
        read(courtlistener, content)
