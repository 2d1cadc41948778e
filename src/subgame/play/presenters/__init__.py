"""Hands, matches and reviews as blocks of a document."""
