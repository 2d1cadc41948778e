"""Dividing a pie: alternating offers, and the solutions of Nash and of Kalai and Smorodinsky."""
