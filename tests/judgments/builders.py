"""Small files of each format, and a way to read them."""

import io
import zipfile

from rrl_cli.readers.source import Limits, ReadOptions, Source
from rrl_cli.text.segment import segment

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
PICTURE = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"


def documents(reader, content, **limits):
    data = content.encode() if isinstance(content, str) else content
    return list(reader.read(Source(io.BytesIO(data), "case", ReadOptions(limits=Limits(**limits)))))


def read(reader, content, **limits):
    (document,) = documents(reader, content, **limits)
    return document, segment(document)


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


def pdf_file(*pages, trailer=""):
    """Each page is a list of drawing commands."""
    kids = " ".join(f"{4 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} /MediaBox [0 0 612 792] >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>",
    ]
    for page in pages:
        content = "\n".join(page)
        resources = "/Resources << /Font << /F 3 0 R >> >>"
        objects.append(f"<< /Type /Page /Parent 2 0 R {resources} /Contents {len(objects) + 2} 0 R >>")
        objects.append(f"<< /Length {len(content)} >>\nstream\n{content}\nendstream")
    body, table = "%PDF-1.4\n", ""
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    end = f"trailer\n<< /Size {size} /Root 1 0 R {trailer} >>\nstartxref\n{len(body)}\n%%EOF"
    return f"{body}xref\n0 {size}\n0000000000 65535 f \n{table}{end}".encode("cp1252")


def docx_file(body, **parts):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in {"document": f"<w:body>{body}</w:body>", **parts}.items():
            archive.writestr(f"word/{name}.xml", f'<w:{name} xmlns:w="{WORD}">{content}</w:{name}>')
    return stream.getvalue()
