"""Invented judgments for the page."""

from exports.made import CASE, document

DOUBTED = [(label, text, {"review": label in ("RLC", "RATIO")}) for label, text in CASE]
COURT = {"opinion": "majority", "author": "Oke", "voice": "court"}
DISSENT = {"opinion": "dissent", "author": "Rao", "voice": "court"}
NAMED = {"case_name": "Tarn v Mill", "citation": "[2021] TBCA 4", "court": "Court of Appeal", "date": "2021-03-05"}
FIRST_LINE_KEYS = ("doc_id", "source", "title", "text", "notes", "sentences")

# The label, the words, the page, the paragraph and its number, and who speaks.
ROOF = [
    ("PREAMBLE", "Tarn v Mill", 1, 1, "", {"voice": "editorial"}),
    ("FAC", "1. The tenant rented a bakery.", 1, 2, "1", COURT),
    ("RATIO", "A lease is read as a whole.", 1, 2, "1", COURT),
    ("FAC", "The landlord’s roof fell in.", 1, 2, "1", COURT),
    ("RATIO", "A roof is part of the “structure”.", 2, 2, "1", COURT),
    ("ANALYSIS", "The covenant says:", 2, 3, "2", COURT),
    ("STA", "The lessor shall keep the structure sound.", 3, 4, "2", COURT | {"voice": "quotation"}),
    ("RATIO", "Weather is no excuse.", 3, 5, "3", COURT),
    ("RPC", "The appeal is allowed.", 4, 6, "4", COURT),
    ("ANALYSIS", "A storm is nobody's fault.", 5, 7, "5", DISSENT),
    ("RPC", "I would dismiss the appeal.", 5, 7, "5", DISSENT),
]
NOTES = {"1 See the deed of the café.": 1, "2 Clause nine.": 4, "1 The gale of March.": 9}


def roof(doc_id="roof.pdf", notes=NOTES, **fields):
    """`notes` gives the sentence that each footnote's mark follows, or None if the mark is lost."""
    items = [
        (label, text, {"page": page, "paragraph": paragraph, "paragraph_number": number, **speaker})
        for label, text, page, paragraph, number, speaker in ROOF
    ]
    line = document(items, doc_id)
    offsets = [-1 if index is None else line["sentences"][index]["end"] for index in notes.values()]
    said = {"outcome": "allowed", "outcome_sentences": [8], "outcome_text": ROOF[8][1]}
    return line | NAMED | said | {"notes": list(notes), "note_offsets": offsets} | fields


def appended(*paragraphs):
    """A judgment of one-sentence paragraphs. Each is its text, or that and fields. "2. " opens the court's ¶2."""
    items, number = [], ""
    for n, paragraph in enumerate(paragraphs, 1):
        text, fields = (paragraph, {}) if isinstance(paragraph, str) else paragraph
        number = text.partition(".")[0] if text[0].isdigit() else number
        items.append(("ANALYSIS", text, {"paragraph": n, "paragraph_number": number} | fields))
    return document(items) | NAMED


def long_case(size=90):
    """Several screens of text, of which the last third is a dissent. Every tenth sentence is a doubtful ratio."""
    items = [
        (
            "ANALYSIS" if n % 10 else "RATIO",
            f"Point {n} concerns {'gutters' if n in (5, 80) else 'slates'}, and takes a line or two to set out.",
            {"review": n % 10 == 0, "paragraph": n // 2 + 1, **(COURT if n < size * 2 // 3 else DISSENT)},
        )
        for n in range(size)
    ]
    return document(items, "long.txt")


def of_first_release(line):
    """Without the keys that were added since."""
    rows = [{k: v for k, v in row.items() if k not in ("voice", "author", "citations")} for row in line["sentences"]]
    return {key: line[key] for key in FIRST_LINE_KEYS} | {"sentences": rows}
