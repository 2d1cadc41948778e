"""Equilibria with beliefs, and the refinements that rest on trembles."""
