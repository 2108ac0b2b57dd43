"""The judgments on the page that cite a judgment, as `cited-by.js` takes them."""

from __future__ import annotations

from rrl_cli.exports.rows import DocumentRows

MOST = 100


def cited_by(document: DocumentRows) -> dict[str, object]:
    citers = document.links.cited_by if document.links else []
    return {"citedBy": [citer._asdict() for citer in citers[:MOST]], "citedByCount": len(citers)} if citers else {}
