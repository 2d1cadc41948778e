"""Exact arithmetic: linear algebra, linear programs, vertices and algebraic numbers."""
