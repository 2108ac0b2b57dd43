"""Every word that goes in comes out, in a sentence or in the notes. The judgment's own come out in sentences."""

import random
import re
import textwrap

import pytest
from judgments.builders import docx_file, line, page, paragraph, pdf_file, read, run

from rrl_cli.readers.judgments import docx, html, markdown, pdf, plain
from rrl_cli.readers.layout.asides import footnotes

WORD = re.compile(r"zq[a-z]{6}", re.IGNORECASE)


class Writer(random.Random):
    """Makes text of words that are all different, and remembers which are the judgment's own."""

    def __init__(self, seed):
        super().__init__(seed)
        self.own, self.other, self.notes = [], [], []

    def words(self, kind, count):
        made = ["zq" + "".join(self.choices("bcdfghklmnprstvw", k=6)) for _ in range(count)]
        kind += made
        return " ".join(made)

    def prose(self):
        return " ".join(f"The {self.words(self.own, self.randint(4, 14))}." for _ in range(self.randint(1, 3)))

    def aside(self):
        return self.words(self.other, self.randint(1, 3))

    def note(self):
        return f"See {self.words(self.notes, 3)}."

    def stamp(self):
        name = self.words(self.other, 2).title()
        return ["Signature Not Verified", "Digitally signed by", name, "Date: 2024.01.02", "16:49:51 IST"]

    def some(self, *makers):
        return [self.choice(makers)() for _ in range(self.randint(4, 12))]


def as_html(w):
    def tag(*names):
        return w.choice(names)

    blocks = w.some(
        lambda: f"<{tag('p', 'div', 'blockquote', 'li', 'pre', 'font')}>{w.prose()}",
        lambda: f"<{(name := tag('nav', 'footer', 'aside', 'button', 'noscript', 'svg'))}>{w.aside()}</{name}>",
        lambda: f'<div class="{tag("sidebar", "share", "ad", "page-number", "cookie-consent")}">{w.aside()}</div>',
        lambda: f'<section id="{tag("consent", "share-price", "facts")}"><p>{w.prose()}</p></section>',
        lambda: f"<p>{w.prose()}<span hidden>{w.aside()}</span> {w.prose()}</p>",
        lambda: f'<p><a href="/a">{w.aside()}</a> | <a href="/b">{w.aside()}</a></p>',
        lambda: f'<p>{w.prose()}<a href="#fn1">1</a></p><div class="footnote">1 {w.note()}</div>',
        lambda: f"<table><tr><td>{w.randint(1, 9)}</td><td>{w.prose()}</td></tr></table>",
        lambda: f"<p>{w.prose()} It is x<sub>{w.words(w.own, 1)}</sub> or y<sup>{w.words(w.own, 1)}</sup>.</p>",
        lambda: "".join(f"<p>{part}</p>" for part in w.stamp()),
    )
    body = f"<p>{w.prose()} {w.prose()}</p>" + "".join(blocks)
    holder = tag("<main>{}</main>", '<main id="originalDocument">{}</main>', "{}")
    return html, page(f"<header>{w.aside()}</header>{holder.format(body)} {w.aside()}")


def as_docx(w):
    def boxed(text):
        return f"<w:r><w:txbxContent>{paragraph(text)}</w:txbxContent></w:r>"

    blocks = w.some(
        lambda: paragraph(w.prose() + " ", "", w.choice(["", "<w:rPr><w:del/></w:rPr>", "<w:rPr><w:vanish/></w:rPr>"])),
        lambda: paragraph(run(w.prose()) + run(w.aside(), w.choice(["<w:vanish/>", '<w:rStyle w:val="H"/>']))),
        lambda: paragraph(
            f"<w:del><w:r><w:delText>{w.aside()}</w:delText></w:r></w:del><w:ins>{run(w.prose())}</w:ins>"
        ),
        lambda: paragraph(w.aside(), "H"),
        lambda: paragraph(run(w.prose()) + boxed(w.prose())),
        lambda: f"<w:tbl><w:tr><w:tc>{paragraph('4')}</w:tc><w:tc>{paragraph(w.prose())}</w:tc></w:tr></w:tbl>",
        lambda: paragraph(f"<m:oMath><m:d><m:e><m:r><m:t>{w.words(w.own, 1)}</m:t></m:r></m:e></m:d></m:oMath>"),
    )
    blocks.insert(w.randrange(len(blocks)), '<w:altChunk r:id="part.html"/>')
    return docx, docx_file(
        "".join(blocks),
        {"part.html": f"<nav>{w.aside()}</nav><p>{w.prose()}</p>"},
        styles='<w:style w:styleId="H"><w:rPr><w:vanish/></w:rPr></w:style>',
        footnotes=f"<w:footnote>{paragraph(w.note())}</w:footnote>",
        header1=paragraph(run(w.aside()) + boxed(w.aside())),
        comments=f"<w:comment>{paragraph(w.aside())}</w:comment>",
    )


def as_pdf(w):
    head, pages = w.aside().upper(), []
    for number in range(1, w.randint(3, 4)):
        columns = w.choice([[72], [72, 330]])
        drawn = [line(760, head, 250, 8), line(30, str(number), 300, 8)]
        for x in columns:
            rows = textwrap.wrap(" ".join(w.prose() for _ in range(4)), 80 // len(columns))
            rows[1] += f"^{number}^" * (x == 72)
            drawn += [line(700 - 12 * index, row, x, 10) for index, row in enumerate(rows)]
        extras = [
            lambda: [line(60, f"^{number}^ {w.note()}", size=8)],  # noqa: B023
            lambda: [line(120 - 5 * index, part, 10, 4) for index, part in enumerate(w.stamp())],
            lambda: [f"BT /F 20 Tf 0.7 0.7 -0.7 0.7 200 200 Tm ({w.aside()}) Tj ET"],
            lambda: [line(700 - 12 * index, str(index + 1), 30, 10) for index in range(28)],
        ]
        pages.append(drawn + [command for extra in w.sample(extras, 2) for command in extra()])
    return pdf, pdf_file(*pages)


def as_text(w):
    head, pages = w.aside().upper(), []
    for number in range(1, 4):
        parts = w.some(w.prose, w.prose, lambda: "\n".join(w.stamp()), lambda: f"[*{w.randint(1, 99)}] {w.prose()}")
        body = "\n\n".join(part if "\n" in part else textwrap.fill(part, 60) for part in parts)
        pages.append(f"{head}\nPage {number} of 3\n\n{w.prose()}\n\n{body}\n")
    return plain, w.choice(["\n", "\f"]).join(pages)


def as_markdown(w):
    blocks = w.some(
        lambda: f"{w.choice(['', '> ', '- ', '## '])}{w.prose()}",
        lambda: f'See [{w.words(w.own, 2)}](/{w.words(w.other, 1)} "{w.aside()}") and **{w.words(w.own, 1)}**.',
        lambda: f"{w.prose()} <!-- {w.aside()} -->",
        lambda: f"{w.prose()}[^1]\n\n[^1]: {w.note()}",
        lambda: f"{w.prose()} It is x<sub>{w.words(w.own, 1)}</sub>.",
        lambda: f"[{w.aside()}]: https://example.org/{w.words(w.other, 1)}",
    )
    return markdown, f"---\ntitle: {w.aside()}\n---\n" + "\n\n".join([w.prose(), *blocks])


def found_in(texts):
    return {word.lower() for text in texts for word in WORD.findall(text)}


@pytest.mark.parametrize("written", [as_html, as_docx, as_pdf, as_text, as_markdown])
def test_every_word_comes_out(written):
    for seed in range(40):
        writer = Writer(seed)
        document, sentences = read(*written(writer))
        text = found_in(sentence.text for sentence in sentences)
        assert set(writer.own) <= text, seed
        assert set(writer.other + writer.notes) <= text | found_in(document.notes), seed
        shown = footnotes(document.notes)
        assert found_in(shown) <= set(writer.notes) and document.notes[: len(shown)] == shown, seed
