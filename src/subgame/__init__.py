"""Game theory, solved: exact, checked, explained and drawn.

The names in `__all__` are the public interface, which docs/python.md describes. Every submodule is private.
"""

import importlib
from typing import TYPE_CHECKING

__version__ = "0.1.0"
__all__ = [
    "Agent",
    "Answer",
    "CardRules",
    "Equilibrium",
    "Game",
    "GameError",
    "GameWarning",
    "Picture",
    "Profile",
    "ReadAs",
    "Rules",
    "Table",
    "Tree",
    "TreeBuilder",
    "analyse",
    "bayesian_game",
    "check",
    "dominance",
    "draw",
    "evolve",
    "export_strategy",
    "extensive_form",
    "fit",
    "info",
    "learn",
    "list_games",
    "load",
    "match",
    "normal_form",
    "openspiel_policy",
    "parse",
    "play",
    "repeat",
    "review",
    "save",
    "signalling_game",
    "solve",
    "subgame_after",
    "subgames",
    "sweep",
    "table_from_arrays",
    "table_from_function",
    "to_text",
    "tree_from_cards",
]

# Each name is imported on first use, so that a command loads only what it needs.
_HOMES = {
    "api.analysing": ("analyse", "dominance", "extensive_form", "normal_form", "subgame_after", "subgames"),
    "api.bayesian": ("bayesian_game", "signalling_game"),
    "api.bulk": ("CardRules", "tree_from_cards"),
    "api.checking": ("check", "info"),
    "api.drawing": ("Picture", "draw"),
    "api.evolving": ("evolve", "learn"),
    "api.exporting": ("export_strategy", "openspiel_policy"),
    "api.fitting": ("fit",),
    "api.listing": ("list_games",),
    "api.loading": ("ReadAs", "load", "parse"),
    "api.playing": ("Agent", "match", "play", "review"),
    "api.repeating": ("repeat",),
    "api.saving": ("save", "to_text"),
    "api.solving": ("solve",),
    "sweeps.planning": ("sweep",),
    "build.rules": ("Rules",),
    "build.tables": ("table_from_arrays", "table_from_function"),
    "build.trees": ("TreeBuilder",),
    "model.answer": ("Answer", "Equilibrium"),
    "model.errors": ("GameError", "GameWarning"),
    "model.game": ("Game",),
    "model.profile": ("Profile",),
    "model.table": ("Table",),
    "model.tree": ("Tree",),
}

if TYPE_CHECKING:
    from subgame.api.analysing import analyse, dominance, extensive_form, normal_form, subgame_after, subgames
    from subgame.api.bayesian import bayesian_game, signalling_game
    from subgame.api.bulk import CardRules, tree_from_cards
    from subgame.api.checking import check, info
    from subgame.api.drawing import Picture, draw
    from subgame.api.evolving import evolve, learn
    from subgame.api.exporting import export_strategy, openspiel_policy
    from subgame.api.fitting import fit
    from subgame.api.listing import list_games
    from subgame.api.loading import ReadAs, load, parse
    from subgame.api.playing import Agent, match, play, review
    from subgame.api.repeating import repeat
    from subgame.api.saving import save, to_text
    from subgame.api.solving import solve
    from subgame.build.rules import Rules
    from subgame.build.tables import table_from_arrays, table_from_function
    from subgame.build.trees import TreeBuilder
    from subgame.model.answer import Answer, Equilibrium
    from subgame.model.errors import GameError, GameWarning
    from subgame.model.game import Game
    from subgame.model.profile import Profile
    from subgame.model.table import Table
    from subgame.model.tree import Tree
    from subgame.sweeps.planning import sweep
else:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(importlib.import_module(f"subgame.{home}"), name)
        raise AttributeError(f"module 'subgame' has no attribute '{name}'")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
