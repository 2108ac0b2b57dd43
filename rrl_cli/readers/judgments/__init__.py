"""A module for each format that holds one judgment."""
