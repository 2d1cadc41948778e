"""Presenters of matches, of the coach and of repeated tables."""
