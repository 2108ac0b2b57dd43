"""Rows and exports."""
