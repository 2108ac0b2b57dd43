"""The gradient steps of a classifier."""
