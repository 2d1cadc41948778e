"""Subgame-perfect equilibria, composed from the last subgame to the first (Selten, 1965)."""
