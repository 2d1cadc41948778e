"""Exact numbers, labels, errors and the immutable types that every other package shares."""
