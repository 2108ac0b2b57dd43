"""The commands. No other package imports Typer or Rich."""
