"""Building large card games."""

from subgame.build.bulk import CardRules, tree_from_cards

__all__ = ["CardRules", "tree_from_cards"]
