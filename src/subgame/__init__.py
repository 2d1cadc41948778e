"""Game theory, solved: exact, checked, explained and drawn.

The names in `__all__` are the public interface. Every submodule is private.
"""

import importlib
import pkgutil
from typing import Any

from subgame.build.rules import Rules
from subgame.build.tables import table_from_arrays, table_from_function
from subgame.build.trees import TreeBuilder
from subgame.model.answer import Answer, Equilibrium
from subgame.model.errors import GameError, GameWarning
from subgame.model.game import Game
from subgame.model.profile import Profile
from subgame.model.table import Table
from subgame.model.tree import Tree

__version__ = "0.1.0"
__all__ = [
    "Answer",
    "Equilibrium",
    "Game",
    "GameError",
    "GameWarning",
    "Profile",
    "Rules",
    "Table",
    "Tree",
    "TreeBuilder",
    "table_from_arrays",
    "table_from_function",
]


def __getattr__(name: str) -> Any:
    """The names that the modules of `api` export, imported on first use to keep start-up short."""
    api = importlib.import_module("subgame.api")
    for found in pkgutil.iter_modules(api.__path__):
        with open(f"{api.__path__[0]}/{found.name}.py", encoding="utf-8") as file:
            if f'"{name}"' not in file.read().partition("__all__")[2].partition("]")[0]:
                continue
        return getattr(importlib.import_module(f"subgame.api.{found.name}"), name)
    raise AttributeError(f"module 'subgame' has no attribute '{name}'")
