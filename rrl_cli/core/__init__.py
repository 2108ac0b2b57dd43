"""Records, labels, settings, errors, and the small helpers that every layer uses."""
