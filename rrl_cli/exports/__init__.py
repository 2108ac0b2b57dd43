"""Rows read back, and a module per thing that they can be turned into."""
