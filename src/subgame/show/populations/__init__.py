"""Presenters for `evolve` and `learn`."""
