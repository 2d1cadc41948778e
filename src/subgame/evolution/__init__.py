"""Populations: rest points, evolutionary stability, dynamics, finite populations and learning."""
