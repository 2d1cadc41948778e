"""Many-player equilibria, correlation, quantal response and fits."""
