"""What the catalog holds."""

from subgame.catalog.listing import list_games

__all__ = ["list_games"]
