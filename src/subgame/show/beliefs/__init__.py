"""Equilibria with beliefs, and their working."""
