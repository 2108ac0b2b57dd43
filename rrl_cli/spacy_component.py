"""The spaCy component `rrl`, which gives each of `doc.sents` its role."""

# Annotations are not postponed here, since early releases of spaCy 3.8 cannot resolve those of a factory.
from spacy.language import Language
from spacy.tokens import Doc, Span

from rrl_cli.api import load
from rrl_cli.text.pipeline import mark_sentences

EXTENSIONS = {"role": "label", "role_confidence": "confidence", "role_runner_up": "runner_up", "role_review": "review"}

for extension in EXTENSIONS:
    Span.set_extension(extension, default=None, force=True)


@Language.factory(
    "rrl",
    default_config={"model": "judgment", "device": "auto", "rerank": None},
    assigns=[f"span._.{extension}" for extension in EXTENSIONS],
)
class Roles:
    """Labels a Doc's sentences. It splits the Doc only if it has none yet, and gives blank sentences no role."""

    def __init__(self, nlp: Language, name: str, model: str, device: str, rerank: bool | None) -> None:
        self._labeller = load(model, device=device, rerank=rerank)  # type: ignore[arg-type]

    def __call__(self, doc: Doc) -> Doc:
        if not doc.has_annotation("SENT_START"):
            mark_sentences(doc)
        spans = [span for span in doc.sents if span.text.strip()]
        for span, row in zip(spans, self._labeller.label_sentences([span.text for span in spans]), strict=True):
            for extension, key in EXTENSIONS.items():
                span._.set(extension, getattr(row, key))
        return doc
