"""Small files of each format, and a way to read them."""

import io
import zipfile

from rrl_cli.law.speakers import attributed
from rrl_cli.law.speakers.indents import with_indents_read
from rrl_cli.readers.source import Limits, ReadOptions, Source
from rrl_cli.text.segment import segment

SCHEMAS = "http://schemas.openxmlformats.org"
NAMESPACES = (
    f'xmlns:w="{SCHEMAS}/wordprocessingml/2006/main" xmlns:m="{SCHEMAS}/officeDocument/2006/math" '
    f'xmlns:r="{SCHEMAS}/officeDocument/2006/relationships"'
)
PICTURE = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"


def documents(reader, content, **limits):
    data = content.encode() if isinstance(content, str) else content
    return list(reader.read(Source(io.BytesIO(data), "case", ReadOptions(limits=Limits(**limits)))))


def read(reader, content, **limits):
    (document,) = documents(reader, content, **limits)
    return document, attributed(document, segment(document))


def texts(reader, content):
    return [sentence.text for sentence in read(reader, content)[1]]


def line(y, text, x=72, size=12):
    """A line of a PDF page. What stands between two carets is raised."""
    runs = []
    for index, run in enumerate(text.split("^")):
        escaped = run.replace("(", r"\(").replace(")", r"\)")
        runs.append(f"/F {size * 0.6 if index % 2 else size} Tf {size * 0.35 * (index % 2)} Ts ({escaped}) Tj")
    return f"BT {x} {y} Td {' '.join(runs)} ET"


def lines(top, *rows, x=72):
    return [line(top - 14 * index, row, x) for index, row in enumerate(rows)]


def stream(content, entries=""):
    return f"<< {entries} /Length {len(content)} >>\nstream\n{content}\nendstream"


def pdf_file(*pages, trailer="", form="", unicode=None, entries=""):
    """Each page is a list of drawing commands. `/X Do` draws `form`, and `unicode` gives the meaning of some bytes.

    `entries` go into the dictionary of each page.
    """
    kids = " ".join(f"{7 + 2 * index} 0 R" for index in range(len(pages)))
    pairs = " ".join(f"<{ord(byte):02X}> <{ord(sign):04X}>" for byte, sign in (unicode or {}).items())
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} /MediaBox [0 0 612 792] >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding /ToUnicode 4 0 R >>",
        stream(f"begincmap {len(unicode or ())} beginbfchar {pairs} endbfchar endcmap"),
        "<< /Type /Font /Subtype /Type1 /BaseFont /Symbol /ToUnicode 4 0 R >>",
        stream(form, "/Type /XObject /Subtype /Form /BBox [0 0 612 792]"),
    ]
    for page in pages:
        resources = "/Resources << /Font << /F 3 0 R /S 5 0 R >> /XObject << /X 6 0 R >> >>"
        objects.append(f"<< /Type /Page /Parent 2 0 R {resources} {entries} /Contents {len(objects) + 2} 0 R >>")
        objects.append(stream("\n".join(page)))
    body, table = "%PDF-1.4\n", ""
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    end = f"trailer\n<< /Size {size} /Root 1 0 R {trailer} >>\nstartxref\n{len(body)}\n%%EOF"
    return f"{body}xref\n0 {size}\n0000000000 65535 f \n{table}{end}".encode("cp1252")


def docx_file(body, embedded=None, **parts):
    """`embedded` maps file names to contents. Each name is also the id by which the body refers to it."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in {"document": f"<w:body>{body}</w:body>", **parts}.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {NAMESPACES}>{content}</w:{name}>")
        for name, content in (embedded or {}).items():
            archive.writestr(f"word/{name}", content)
        links = "".join(f'<Relationship Id="{name}" Target="/word/{name}"/>' for name in embedded or ())
        archive.writestr("word/_rels/document.xml.rels", f"<Relationships>{links}</Relationships>")
    return packed.getvalue()


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content, style="", properties=""):
    runs = content if content.startswith("<") else run(content)
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{properties}</w:pPr>{runs}</w:p>'


def page(body, title="Oke v. Rao", head=""):
    return (
        f"<!DOCTYPE html><html><head><title>{title}</title><style>p {{}}</style>{head}</head><body>{body}</body></html>"
    )


def voices(reader, content):
    """The voice that each paragraph's format shows, leaving its words aside."""
    sentences = with_indents_read(segment(documents(reader, content)[0]))
    return list({sentence.paragraph: sentence.voice for sentence in sentences}.values())
