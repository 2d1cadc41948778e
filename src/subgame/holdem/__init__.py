"""Solving hold'em spots, browsing their solutions, and playing against them."""
