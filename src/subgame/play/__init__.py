"""Agents, matches and the coach."""
