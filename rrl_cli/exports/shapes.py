"""A passage as the record that each retrieval library takes."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any
from urllib.parse import quote

Record = dict[str, Any]


class Shape(StrEnum):
    FLAT = "flat"
    LANGCHAIN = "langchain"
    LLAMAINDEX = "llamaindex"
    HAYSTACK = "haystack"
    PYSERINI = "pyserini"
    BEIR = "beir"


@dataclass(frozen=True, slots=True)
class SearchPassage:
    id: str
    text: str
    metadata: Record


def _flat(passage: SearchPassage) -> Record:
    return {"id": passage.id, **passage.metadata, "text": passage.text}


def _langchain(passage: SearchPassage) -> Record:
    return {"id": passage.id, "page_content": passage.text, "metadata": passage.metadata}


def _llamaindex(passage: SearchPassage) -> Record:
    """A LlamaIndex `TextNode`.

    LlamaIndex embeds metadata with the text unless told not to, and its stores take `doc_id` from the source
    relationship.
    """
    return {
        "id_": passage.id,
        "text": passage.text,
        "metadata": passage.metadata,
        "excluded_embed_metadata_keys": list(passage.metadata),
        "relationships": {"1": {"node_id": passage.metadata["doc_id"]}},  # "1" is NodeRelationship.SOURCE
    }


def _haystack(passage: SearchPassage) -> Record:
    return {"id": passage.id, "content": passage.text, "meta": passage.metadata}


def _pyserini(passage: SearchPassage) -> Record:
    return {"id": _trec_id(passage.id), "contents": passage.text, **passage.metadata}


def _beir(passage: SearchPassage) -> Record:
    title = passage.metadata["title"]
    return {"_id": _trec_id(passage.id), "title": title, "text": passage.text, "metadata": passage.metadata}


def _trec_id(name: str) -> str:
    """The id with whitespace and % percent-encoded, since TREC run files and qrels split columns on whitespace."""
    return re.sub(r"[\s%]", lambda match: quote(match[0]), name)


SHAPERS: dict[Shape, Callable[[SearchPassage], Record]] = {
    Shape.FLAT: _flat,
    Shape.LANGCHAIN: _langchain,
    Shape.LLAMAINDEX: _llamaindex,
    Shape.HAYSTACK: _haystack,
    Shape.PYSERINI: _pyserini,
    Shape.BEIR: _beir,
}
