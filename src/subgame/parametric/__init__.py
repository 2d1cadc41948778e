"""Answers for every value of a parameter at once."""
