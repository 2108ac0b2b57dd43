"""What the judgment readers share: page furniture, paragraphs, and the outline of a judgment."""
