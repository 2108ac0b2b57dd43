"""Bibliographic records as `rrl label --per document --keep-empty` writes them."""

from exports.made import document

ABSTRACT = [
    ("BACKGROUND", "Moss is slow."),
    ("METHODS", "We watered 40 walls."),
    ("METHODS", "Half had shade.", {"review": True}),
    ("RESULTS", "Shaded moss doubled."),
    ("METHODS", "We weighed it dry."),
]
MOSS = {
    "title": "Shade and the growth of moss on walls",
    "authors": "Müller, Ilse; Oke, P.",
    "year": "2021",
    "journal": "Wall Science",
}


def records(*differences):
    """A line for each dictionary of what differs from the record on moss. `items` are its labelled sentences."""
    lines = []
    for number, own in enumerate(map(dict, differences), 1):
        line = document(own.pop("items", ABSTRACT), f"hits.ris/{number}", meta=own.pop("meta", None))
        line["sentences"] = [row | {"source": "hits.ris"} for row in line["sentences"]]
        lines.append(line | {"source": "hits.ris"} | MOSS | own)
    return lines
