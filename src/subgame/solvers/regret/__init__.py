"""Regret minimisation: in sequence form on compiled kernels, and by sampling on rules."""
