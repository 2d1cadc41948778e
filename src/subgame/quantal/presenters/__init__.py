"""Logit responses and fits as blocks of a document."""
