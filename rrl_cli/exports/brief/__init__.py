"""An extractive case brief, or a structured abstract, in Markdown."""
