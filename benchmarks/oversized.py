"""How soon, and in how much memory, `rrl split` refuses input that is past a default limit.

    python benchmarks/oversized.py [NAME ...] [--large]

Each input is generated, tried and deleted. It passes if the refusal names the option that raises the limit, within
5 s of CPU (start-up included, in one process) and 1 GB. With --large, big exports that are within the limits must be
read instead.
"""

from __future__ import annotations

import argparse
import gzip
import os
import resource
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

MB = 1 << 20
SECONDS, MEMORY = 5, 1024
Build = Callable[[Path], object]

LINE = "The reeds were cut in March, and the water rose by a hand within the week after. "
TEXT = LINE * 15
ARTICLE = "<PubmedArticle><MedlineCitation><Article><Abstract><AbstractText>{}</AbstractText></Abstract>{}</Article>"
ARTICLE += "</MedlineCitation></PubmedArticle>\n"
AUTHOR = '<Author ValidYN="Y">\n<LastName>Okafor</LastName>\n<Initials>N</Initials>\n</Author>\n'
PUBMED = "<PubmedArticleSet>{}</PubmedArticleSet>"
AKOMA_NTOSO = "<akomaNtoso><judgment><judgmentBody>{}</judgmentBody></judgment></akomaNtoso>"
JATS = "<article><front><article-meta><abstract>{}</abstract></article-meta></front></article>"
ENDNOTE = "<xml><records><record><abstract>{}</abstract></record></records></xml>"
WORD = '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>{}</w:body>'
WORD += "</w:document>"
RIS = "TY  - JOUR\nAB  - {}\nER  - \n"
BIBTEX = "@article{a,\n abstract = {{}}\n}\n"


def blocks(frame: str, unit: str, mb: int) -> Iterator[bytes]:
    """`frame`, with its {} replaced by `unit` over and over."""
    head, _, tail = frame.partition("{}")
    yield head.encode()
    yield from [(unit * (MB // len(unit) + 1)).encode()] * mb
    yield tail.encode()


def file(frame: str, unit: str, mb: int) -> Build:
    """A function that writes such a file, gzipped if its name says so. A block that repeats is packed only once."""

    def build(path: Path) -> None:
        pack = cache(gzip.compress) if path.suffix == ".gz" else bytes
        with path.open("wb") as stream:
            stream.writelines(map(pack, blocks(frame, unit, mb)))

    return build


def zipped(members: dict[str, Build]) -> Build:
    def build(path: Path) -> None:
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, make in members.items():
                make(member := path.with_name(f"member-{Path(name).name}"))
                archive.write(member, name)
                member.unlink()

    return build


def sparse(path: Path) -> None:
    path.write_text(TEXT)
    os.truncate(path, 1100 * MB)


def doubled_strings(path: Path) -> None:
    doublings = "".join(f"@string{{s{number + 1} = s{number} # s{number}}}\n" for number in range(30))
    path.write_text(f"@string{{s0 = {{{LINE}}}}}\n{doublings}@article{{a,\n abstract = s30\n}}\n")


def long_pdf(path: Path) -> None:
    """6,000 pages that share their content."""
    content = f"BT /F 9 Tf 12 TL 40 760 Td {f'({LINE})Tj T* ' * 55}ET"
    page = "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 3 0 R/Resources<</Font<</F 4 0 R>>>>>>"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count 6000/Kids[{' '.join(f'{number} 0 R' for number in range(5, 6005))}]>>",
        f"<</Length {len(content)}>>stream\n{content}\nendstream",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
        *[page] * 6000,
    ]
    body = "".join(f"{number} 0 obj\n{item}\nendobj\n" for number, item in enumerate(objects, 1))
    path.write_text(f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF\n")


def parquet(rows: int, mb: int) -> Build:
    def build(path: Path) -> None:
        code = (
            "import sys, pyarrow as pa, pyarrow.parquet as pq\n"
            f"cells = pa.DictionaryArray.from_arrays([0] * {rows}, ['reed ' * {mb * MB // 5}])\n"
            "pq.write_table(pa.table({'abstract': cells}), sys.argv[1], compression='zstd', store_schema=False,"
            " dictionary_pagesize_limit=1 << 30)"
        )
        subprocess.run([sys.executable, "-c", code, path], check=True)  # a child's peak memory starts at its parent's

    return build


def workbook(strings: Build) -> Build:
    def build(path: Path) -> None:
        from openpyxl import Workbook

        book = Workbook()
        book.active.append(["abstract"])
        book.active.append([LINE])
        book.save(path)
        with zipfile.ZipFile(path) as saved:
            parts = {name: saved.read(name) for name in saved.namelist()}
        same = {name: lambda member, data=data: member.write_bytes(data) for name, data in parts.items()}
        zipped(same | {"xl/worksheets/sheet1.xml": strings})(path)

    return build


SHEET = '<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData><row>'
SHEET += '<c t="inlineStr"><is><t>abstract</t></is></c></row><row><c t="inlineStr"><is><t>{}</t></is></c></row>'
SHEET += "</sheetData></worksheet>"
ONE_ARTICLE = PUBMED.format(ARTICLE.format("{}", ""))
OVERSIZED: dict[str, Build] = {
    "sparse.txt": sparse,
    "long.txt": file("{}", LINE + "\n", 30),
    "long.md": file("{}", f"# Reeds\n\n{LINE}\n\n", 60),
    "long.txt.gz": file("{}", LINE, 900),
    "many-articles.xml.gz": file(PUBMED, ARTICLE.format(TEXT, AUTHOR), 1100),
    "many-rows.csv.gz": file("id,abstract\n{}", f'1,"{TEXT}"\n', 1100),
    "many-records.ris.gz": file("{}", RIS.format(TEXT), 1100),
    "many-lines.jsonl.gz": file("{}", f'{{"abstract": "{TEXT}"}}\n', 1100),
    "one-text.xml.gz": file(ONE_ARTICLE, LINE, 900),
    "one-text.xml": file(ONE_ARTICLE, LINE, 60),
    "one-article-of-tags.xml.gz": file(ONE_ARTICLE, "<i>a</i>", 900),
    "one-article-of-attributes.xml.gz": file(ONE_ARTICLE, '<i a="" b="" c="" d="" e="" f=""/>', 900),
    "deep.xml.gz": file(PUBMED, "<a>", 900),
    "judgment.xml": file(AKOMA_NTOSO, f"<p>{LINE}</p>\n", 40),
    "jats.xml": file(JATS, f"<p>{LINE}</p>\n", 40),
    "endnote.xml.gz": file(ENDNOTE, f"<style>{LINE}</style>", 900),
    "one-cell.csv.gz": file('id,abstract\n1,"{}"\n', LINE + "\n", 900),
    "one-cell.csv": file('id,abstract\n1,"{}"\n', LINE + "\n", 60),
    "one-row.tsv.gz": file("id\tabstract\n1\t{}\n", LINE, 900),
    "one-record.ris.gz": file(RIS, LINE + "\n", 900),
    "one-record.ris": file(RIS, LINE + "\n", 60),
    "short-lines.ris.gz": file(RIS, "a\n", 900),
    "one-record.nbib": file("PMID- 1\nAB  - {}\n", LINE + "\n      ", 60),
    "one-record.enw": file("%0 Journal Article\n%X {}\n", LINE + "\n", 60),
    "one-entry.bib": file(BIBTEX, LINE + "Caf{\\'e} \\emph{noir}.\n", 30),
    "one-entry.bib.gz": file(BIBTEX, LINE + "\n", 900),
    "doubled-strings.bib": doubled_strings,
    "braces.bib": file(BIBTEX, "{a}", 60),
    "one-string.json.gz": file('[{"abstract": "{}"}]', LINE, 900),
    "one-string.jsonl": file('{"abstract": "{}"}', LINE, 60),
    "sentences.json": file('{\n"sentences": [\n{}"End."]}', f'"{LINE}",\n', 60),
    "deep.json": file("{}", "[", 60),
    "courtlistener.json": file('{"html": "{}"}', f"<p>{LINE}</p>", 60),
    "caselaw.json": file('{"casebody": {"opinions": [{"text": "{}"}]}}', LINE + "\\n", 60),
    "long.html": file("<html><body>{}</body></html>", f"<p>{LINE}</p>\n", 40),
    "tags.html": file("<html><body>{}</body></html>", "<i>a </i>", 78),
    "long.pdf": long_pdf,
    "long.rtf": file("{\\rtf1\\ansi {}}", f"\\pard {LINE}\\par\n", 40),
    "long.docx": zipped({"word/document.xml": file(WORD, f"<w:p><w:r><w:t>{LINE}</w:t></w:r></w:p>", 60)}),
    "empty-paragraphs.docx": zipped({"word/document.xml": file(WORD, "<w:p/>", 200)}),
    "one-cell.xlsx": workbook(file(SHEET, LINE, 300)),
    "one-cell.parquet": parquet(1, 60),
    "repeated-cell.parquet": parquet(120, 10),
    "large-member.zip": zipped({"a.txt": file("{}", LINE, 1), "b.txt": sparse}),
    "long-member.zip": zipped({"a.txt": file("{}", LINE, 100)}),
    "gzipped-members.zip": zipped({f"{name}.ris.gz": file("{}", RIS.format(TEXT), 600) for name in "abc"}),
}
LARGE: dict[str, Build] = {
    "baseline.xml.gz": file(PUBMED, ARTICLE.format(LINE, AUTHOR * 70), 180),
    "export.ris.gz": file("{}", RIS.format(f"{LINE}\nN1  - {TEXT * 8}"), 100),
    "export.tsv": file("id\tabstract\treferences\n{}", f"1\t{LINE}\t{TEXT * 8}\n", 100),
    "export.json": file('[{}{"abstract": "End."}]', f'{{"abstract": "{LINE}", "references": "{TEXT * 8}"}},', 100),
    "export.bib": file("{}", f"@article{{a,\n abstract = {{{LINE}}},\n note = {{{TEXT * 8}}}\n}}\n", 100),
}


def split(path: Path, seconds: int) -> tuple[int, str, float, int]:
    """Runs `rrl split`. Returns its exit code, its messages, its CPU seconds and its peak MB."""

    def bound() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        resource.setrlimit(resource.RLIMIT_DATA, (3 * MEMORY * MB,) * 2)

    command = [sys.executable, "-m", "rrl_cli", "split", path, "--workers", "0"]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, preexec_fn=bound)
    messages = " ".join(process.stderr.read().decode().split())
    _, status, used = os.wait4(process.pid, 0)
    return os.waitstatus_to_exitcode(status), messages, used.ru_utime + used.ru_stime, used.ru_maxrss // 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help="default: all")
    parser.add_argument("--large", action="store_true")
    options = parser.parse_args()
    inputs = LARGE if options.large else OVERSIZED
    names, passed = options.names or list(inputs), 0
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            inputs[name](path := Path(folder, name))
            code, messages, seconds, memory = split(path, 300 if options.large else 2 * SECONDS)
        right = code == 0 if options.large else code > 0 and "--max-" in messages and seconds <= SECONDS
        passed += (right := right and memory <= MEMORY)
        said = messages.rpartition(f"{name}: ")[2].partition(";")[0][:70]
        print(f"{'ok  ' if right else 'FAIL'} {name:34} {seconds:5.1f} s {memory:5} MB  {said}", flush=True)
    print(f"{passed} of {len(names)} passed")
    sys.exit(passed < len(names))


if __name__ == "__main__":
    main()
