"""A module for each format that holds many records, and the cleaning of their abstracts."""
