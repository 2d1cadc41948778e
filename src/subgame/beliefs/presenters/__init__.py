"""Beliefs, and the reasoning from them."""
