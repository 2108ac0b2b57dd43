"""Reading rrl's rows back, and a module for each format that they can be exported to."""
