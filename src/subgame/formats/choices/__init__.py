"""Observed choices, as experimenters save them, turned into a count for each action."""
