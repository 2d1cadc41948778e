"""Answers in letters, as blocks and as plots."""
