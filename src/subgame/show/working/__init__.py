"""The working of a problem, as a lecturer writes it."""
