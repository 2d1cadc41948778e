"""Equilibria and verdicts as blocks of a document."""
