"""Populations and learning as blocks of a document."""
