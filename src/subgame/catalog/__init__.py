"""Named games."""
