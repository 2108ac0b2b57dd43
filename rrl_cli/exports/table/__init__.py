"""A line for each document: the table of cases, the screening sheet, and RIS."""
