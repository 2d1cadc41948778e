"""What applies to the game in hand: its views and concepts, and what can be varied."""

from __future__ import annotations

import math
from dataclasses import asdict, dataclass

from subgame.concepts import CONCEPTS, LETTERS, concepts_for
from subgame.evolution.population_game import population_game_of
from subgame.games.alike import AlikeGame
from subgame.games.continuous import ContinuousGame
from subgame.games.finite import FiniteGame
from subgame.games.forms import simultaneous_table
from subgame.games.game import Game
from subgame.games.rules_game import RulesGame
from subgame.games.table import Table
from subgame.games.tree import Tree
from subgame.judge.signalling import signalling
from subgame.web.fields import Fields
from subgame.web.messages import Message
from subgame.web.voice import APPROXIMATE, SOLVING_VIEWS, PageVoice, concept_labels

ASSORTMENT = "the assortment"  # as the name of what is varied; no parameter can have it
_TABLED_PLAYS = 200  # a board game with more has far too many strategies for a table
_EXAMINED = 5_000  # cells or nodes; a larger game is offered a concept without a look at its structure


@dataclass(frozen=True)
class Offer:
    """`concept` is the one that was asked for if it applies, and otherwise the first that does."""

    noun: str
    views: list[str]
    concepts: list[str]
    concept: str
    pure: bool
    varies: list[str]
    assortment: bool

    def to_dict(self) -> Message:
        return asdict(self)

    def voice(self, view: str) -> PageVoice:
        """One that names only the controls which go with this offer."""
        has = {"pure": self.pure, "vary": self.varies, "assortment": self.assortment}
        has["epsilon"] = APPROXIMATE in self.concepts
        absent = [name for name, there in has.items() if not there]
        absent += [name for name in CONCEPTS if name not in self.concepts]
        return PageVoice(view, absent, self.views)


def offer_for(game: Game, question: Fields) -> Offer:
    view, concepts = question.get("view", ""), _concepts(game)
    asked = question.choice("concept", concept_labels()) if view in SOLVING_VIEWS else ""
    concept = asked if asked in concepts else concepts[0]
    solvers = CONCEPTS[concept].solvers if concept in CONCEPTS else {}
    own = solvers.get(game.kind) or solvers.get("finite")
    if view in SOLVING_VIEWS:
        in_letters = solvers.get(LETTERS if game.kind == "finite" else game.kind)
        can_vary = in_letters is not None and "vary" in in_letters.options
    else:
        can_vary = game.kind == "finite" and view in ("dominance", "population")
    assortment = view == "population" and _may_be_symmetric(game)
    varies = list(game.parameters) if can_vary else []
    if assortment and len(game.players) == 2 and not game.pool.unset:  # with more, fitness is not linear
        varies.append(ASSORTMENT)
    pure = own is not None and "pure" in own.options
    return Offer(game.noun, _views(game), concepts, concept, pure, varies, assortment)


def _views(game: Game) -> list[str]:
    listed = isinstance(game, FiniteGame | RulesGame) or (isinstance(game, AlikeGame) and not game.interval)
    tabled = ["dominance", "analysis", "population"] * (listed and not _has_no_table(game))
    return [*SOLVING_VIEWS, *tabled, *["repeated"] * _is_stage_game(game), *["play"] * listed]


def _has_no_table(game: Game) -> bool:
    if not isinstance(game, RulesGame):
        return False
    return game.stays_rules or (game.duel is not None and game.duel.survey.lines > _TABLED_PLAYS)


def _is_stage_game(game: Game) -> bool:
    if isinstance(game, ContinuousGame) and (game.types or len(game.stages) > 1):
        return False
    return isinstance(game, Table | ContinuousGame | AlikeGame) and len(game.players) > 1


def _concepts(game: Game) -> list[str]:
    if (isinstance(game, RulesGame) and game.stays_rules) or not isinstance(game, FiniteGame | RulesGame):
        return [concept.name for concept in concepts_for(game.kind)]
    unfit = {"intuitive": not _may_signal(game), "symmetric": not _may_be_symmetric(game)}
    kind = LETTERS if game.pool.unset else "finite"
    names = [concept.name for concept in concepts_for(kind) if not unfit.get(concept.name)]
    return names + [APPROXIMATE] * (kind == "finite")


def _may_signal(game: Game) -> bool:
    if isinstance(game, RulesGame):
        return not game.duel and _may_signal(game.tree)
    return isinstance(game, Tree) and not isinstance(signalling(game), str)


def _may_be_symmetric(game: Game) -> bool:
    if isinstance(game, RulesGame):
        return not game.duel and _may_be_symmetric(game.tree)
    if isinstance(game, Tree):
        table = simultaneous_table(game) if game.node_count <= _EXAMINED else None
        return table is not None and _may_be_symmetric(table)
    if not isinstance(game, Table):
        return isinstance(game, AlikeGame)
    if len(set(game.shape)) > 1:
        return False
    return bool(game.pool.unset) or math.prod(game.shape) > _EXAMINED or population_game_of(game).single
