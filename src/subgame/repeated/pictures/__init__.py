"""The reports on a repeated game, drawn."""
