"""Stationary equilibria of games that loop."""
