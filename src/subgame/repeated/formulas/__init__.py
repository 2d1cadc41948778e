"""Repeating a stage game whose payoffs are formulas: a table in letters, or continuous choices."""
