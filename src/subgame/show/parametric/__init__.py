"""Answers that hold formulas."""
