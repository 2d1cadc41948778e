"""Populations of finitely many individuals: the Moran process and pairwise imitation."""
