"""All extreme equilibria of a large two-player table, by a compiled walk over two polytopes."""
