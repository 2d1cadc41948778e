"""Equilibria laid over the picture of their game."""
