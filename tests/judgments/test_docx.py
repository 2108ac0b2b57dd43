import pytest
from judgments.builders import docx_file, paragraph, read, run, texts

from rrl_cli.core.errors import InputError
from rrl_cli.readers.judgments import docx

NUMBERING = """
<w:abstractNum w:abstractNumId="0">
  <w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl>
  <w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="lowerRoman"/><w:lvlText w:val="(%2)"/></w:lvl>
</w:abstractNum>
<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
<w:num w:numId="2"><w:abstractNumId w:val="0"/>
  <w:lvlOverride w:ilvl="0"><w:startOverride w:val="5"/></w:lvlOverride></w:num>
"""
STYLES = """
<w:style w:styleId="Base"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>
<w:style w:styleId="Para"><w:basedOn w:val="Base"/></w:style>
<w:style w:styleId="H"><w:name w:val="heading 1"/></w:style>
"""
SUB = '<w:numPr><w:ilvl w:val="1"/></w:numPr>'


def test_automatic_numbers_and_headings():
    body = [
        paragraph("Who owns it?", "H"),
        paragraph("It began.", "Para"),
        paragraph("It is late.", "Para", SUB),
        paragraph("It is void.", "Para", SUB),
        paragraph(
            "<w:r><w:instrText>LISTNUM \\l 1</w:instrText></w:r>" + run("It went on."),
            "Para",
            '<w:numPr><w:numId w:val="0"/></w:numPr>',
        ),
        paragraph("It is new.", "Para", SUB),
        paragraph("It ended.", "", '<w:numPr><w:numId w:val="2"/></w:numPr>'),
    ]
    _, sentences = read(docx, docx_file("".join(body), numbering=NUMBERING, styles=STYLES))
    assert [(sentence.paragraph_number, sentence.text) for sentence in sentences] == [
        ("", "Who owns it?"),
        ("1", "1. It began."),
        ("1", "(i) It is late."),
        ("1", "(ii) It is void."),
        ("2", "2. It went on."),
        ("2", "(i) It is new."),
        ("5", "5. It ended."),
    ]
    assert {sentence.section for sentence in sentences} == {"Who owns it?"}


def test_a_list_that_is_entered_at_a_lower_level_restarts_none_above():
    level, other = '<w:numPr><w:ilvl w:val="{}"/><w:numId w:val="2"/></w:numPr>'.format, paragraph("It began.", "Para")
    body = other + paragraph("It is late.", "", level(1)) + paragraph("It ended.", "", level(0))
    assert texts(docx, docx_file(body, numbering=NUMBERING, styles=STYLES))[-1] == "2. It ended."


def test_footnotes():
    body = paragraph(run("The sisters") + '<w:r><w:footnoteReference w:id="7"/></w:r>' + run(" held the rest."))
    notes = f'<w:footnote w:type="separator"><w:p/></w:footnote><w:footnote w:id="7">{paragraph("Both.")}</w:footnote>'
    document, sentences = read(docx, docx_file(body, footnotes=notes))
    assert ([s.text for s in sentences], document.notes) == (["The sisters held the rest."], ["1 Both."])


def test_tables_text_boxes_and_tracked_changes():
    changed = (
        f"{run('It is ')}<w:del>{run('not ')}</w:del><w:ins>{run('void')}</w:ins>{run('?', '<w:vanish/>')}{run('.')}"
    )
    box = f"<w:txbxContent>{paragraph('In a box.')}</w:txbxContent>"
    body = (
        paragraph(changed)
        + f"<w:tbl><w:tr><w:tc>{paragraph('7.')}</w:tc><w:tc>{paragraph('In a cell.')}</w:tc></w:tr></w:tbl>"
        + paragraph(f"{run('Beside ')}<w:r><w:Choice>{box}</w:Choice><w:Fallback>{box}</w:Fallback></w:r>{run('it.')}")
    )
    assert texts(docx, docx_file(body)) == ["It is void.", "7. In a cell.", "In a box.", "Beside it."]


def test_a_zip_bomb():
    with pytest.raises(InputError, match="--max-unpacked-mb"):
        read(docx, docx_file(" " * 2_000_000), unpacked_mb=1)


@pytest.mark.parametrize("content", [docx_file(paragraph("It is so."))[:-30], docx_file("<w:p>")], ids=["zip", "xml"])
def test_a_damaged_file(content):
    with pytest.raises(InputError, match="damaged"):
        read(docx, content)
