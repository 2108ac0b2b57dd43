"""Rows as `rrl label` writes them, made from a list of labelled sentences."""

from rrl_cli.annotate import Annotated
from rrl_cli.core.labels import ABSTRACT, PART_OF
from rrl_cli.core.records import Document, Sentence
from rrl_cli.core.rows import LABEL_KEYS
from rrl_cli.law.citations import citations_in
from rrl_cli.pipeline.rows import Result, encode

CASE = [
    ("PREAMBLE", "IN THE HIGH COURT OF TARNBY"),
    ("FAC", "The tenant rented a bakery on Mill Lane from the landlord in 2015."),
    ("FAC", "The roof of the bakery fell in during a storm and ruined the ovens."),
    ("RLC", "The county court held that the landlord had no duty to repair the roof."),
    ("ISSUE", "The question is whether the lease obliged the landlord to repair the roof."),
    ("ARG_PETITIONER", "The tenant argues that a roof is part of the structure of the building."),
    ("ARG_RESPONDENT", "The landlord answers that storm damage falls outside the repairing covenant."),
    ("ANALYSIS", "The covenant speaks of the structure and makes no exception for weather."),
    ("RATIO", "We hold that a covenant to repair the structure extends to the roof."),
    ("RPC", "The appeal is allowed."),
]
MARKUP = '</script><!--<img src=x onerror="document.title=1"> [link](x) *star* &lt; \x1b[31mred\x1b]0;t\x07 \x9b \u202e'


def document(items, doc_id="case.txt", title="", gap=" ", meta=None):
    """A `--per document` line. An item is a label, the text as it stands, and optionally fields to set."""
    text, sentences, predictions = "", [], []
    judgment = not {item[0] for item in items} <= {label.code for label in ABSTRACT}
    for index, (label, raw, *rest) in enumerate(items):
        fields = {"voice": "court" if judgment else ""} | dict(*rest)
        sentence = Sentence(index, len(text), len(text) + len(raw), 0, index + 1, *[""] * 5, " ".join(raw.split()))
        usual = (
            label,
            0.9,
            items[index - 1][0],
            False,
            False,
            False,
            False,
            "test@0000",
            PART_OF.get(label, label),
            0.95,
        )
        sentences.append(sentence._replace(**{key: fields.pop(key) for key in list(fields) if hasattr(sentence, key)}))
        predictions.append(tuple((dict(zip(LABEL_KEYS, usual, strict=True)) | fields).values()))
        text += raw + gap
    source = Document(text, doc_id=doc_id, source=doc_id, title=title, meta=meta or {})
    cited = citations_in([own.text for own in sentences]) if judgment else [[] for _ in sentences]
    return Result(source, Annotated(sentences, cited, judgment), predictions).document_row()


def rows(items, **options):
    return document(items, **options)["sentences"]


def write(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(encode(records))
    return path
