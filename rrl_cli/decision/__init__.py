"""From logits to a label, a confidence and flags, in NumPy."""
