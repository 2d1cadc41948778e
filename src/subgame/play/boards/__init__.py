"""Play without a tree, for the games that can be searched."""
