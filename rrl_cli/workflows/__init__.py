"""What the commands do, as plain functions that never print."""
