"""Label every sentence of court judgments and scientific abstracts with its rhetorical role."""
