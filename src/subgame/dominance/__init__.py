"""Iterated dominance and rationalisability."""
