"""From paths to rows. Start at `spine`."""
