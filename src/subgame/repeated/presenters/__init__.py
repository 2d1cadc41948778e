"""The reports on a repeated game, in words."""
