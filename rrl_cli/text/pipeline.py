"""The spaCy component `rrl_sentences`, which gives a `Doc` the sentences that rrl finds."""

from __future__ import annotations

from typing import Any, cast

import numpy as np
from spacy.attrs import IDX, SENT_START
from spacy.language import Language
from spacy.tokens import Doc

from rrl_cli.text.boundaries import sentence_starts

COMPONENT = "rrl_sentences"


@Language.component(COMPONENT, assigns=["token.is_sent_start", "doc.sents"])
def mark_sentences(doc: Doc) -> Doc:
    """Sets the sentence starts of a Doc from any tokenizer."""
    if len(doc):
        tokens = np.searchsorted(doc.to_array(IDX).astype(np.int64), [0, *sentence_starts(doc.text)])
        flags = np.full(len(doc), -1, dtype=np.int64)
        flags[tokens[tokens < len(doc)]] = 1
        # Setting `Token.is_sent_start` instead scans the whole Doc each time.
        doc.from_array([SENT_START], cast(Any, flags.astype(np.uint64)))
    return doc
