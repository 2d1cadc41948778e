"""Logit quantal response, and its fit to observed choices."""
