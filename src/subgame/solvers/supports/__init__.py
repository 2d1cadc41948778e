"""All isolated equilibria of a small table of any number of players, support by support."""
