"""Cooperative games: the Shapley value, the Banzhaf index, the core and the nucleolus."""
