"""Files to documents: a module per format, and one table."""
