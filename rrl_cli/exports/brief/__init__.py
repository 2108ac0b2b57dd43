"""An extractive case brief, or a structured abstract, in Markdown or Word."""

MAX_WORDS = 500
MIN_WORDS = 30
