"""From the name of an agent, a file or a class to someone who can sit down and play."""

from __future__ import annotations

import copy
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

from subgame.arena.agents import Agent, BestResponder, Fixed, Guest, Player, Tabulated, blamed
from subgame.arena.habits import habit
from subgame.arena.machines import MACHINES, MachinePlayer
from subgame.arena.sight import Sight
from subgame.arena.stage import Stage
from subgame.arena.trigger import find_trigger
from subgame.formats.profiles import entries, profile_from_labels, read_document
from subgame.formats.python_rules import load_object, names_python
from subgame.model.answer import Equilibrium
from subgame.model.errors import GameError, did_you_mean, located
from subgame.model.game import Game
from subgame.model.labels import find_label
from subgame.model.options import number_option
from subgame.model.profile import Profile
from subgame.model.table import Table

Contender = str | os.PathLike[str] | Agent | type[Agent] | Profile | Equilibrium | Mapping[str, Any]
Maker = Callable[[str], Player]  # from a seed, a player with no memory of any earlier match

LEARNERS = ("restricted", "safe", "best")
NAMES = ("equilibrium", "random", "learner", "best-response", "always-bluffs", "never-bluffs", *MACHINES)
_DEFAULT_TRUST = "1/2"
_MENU_HABITS = 5


@dataclass(frozen=True)
class Entrant:
    name: str
    make: Maker
    example: Player  # one that was made, to tell what kind it is

    @property
    def fixed(self) -> bool:
        return self.example.fixed

    def can_sit(self, seat: int) -> bool:
        seats = self.example.seats if isinstance(self.example, Fixed) else None
        return seats is None or seat in seats


def entrant(contender: Contender, sight: Sight) -> Entrant:
    name, make = _maker(contender, sight)
    example = make("")
    return Entrant(name, (lambda seed: example) if example.fixed else make, example)


def opponent_names(game: Game) -> list[str]:
    """The built-in opponents that suit a game, for a menu. None of them names a file."""
    stage = Stage(game)
    names = ["equilibrium", "random"]
    if stage.tree.has_perfect_recall:
        names += [f"learner:{style}" for style in (LEARNERS if len(stage.seats) == 2 else ["best"])]
    if stage.cards:
        names += ["always-bluffs", "never-bluffs"]
    if isinstance(game, Table):
        shared = [a for a in game.actions(0) if a.isalnum() and all(a in own for own in game.strategies)]
        names += [f"always-{action}" for action in shared[:_MENU_HABITS]]
        if find_trigger(game):
            names += ["tit-for-tat", "grim", "win-stay-lose-shift"]
    return names


def _maker(contender: Contender, sight: Sight) -> tuple[str, Maker]:
    stage = sight.stage
    if isinstance(contender, Equilibrium):
        contender = contender.strategy
    if isinstance(contender, Profile):
        contender = {"strategy": contender.to_dict()}
    if isinstance(contender, Mapping):
        written = _written(stage, contender)
        return "strategy", lambda seed: written
    if not isinstance(contender, str | os.PathLike):
        return _guest(contender, sight)
    name = os.fspath(contender)
    if names_python(name):
        return _guest(load_object(name), sight)
    if name.lower().endswith(".json") or isinstance(contender, os.PathLike):
        document = read_document(Path(name))
        with located(name):
            stored = _written(stage, document)
        return Path(name).name, lambda seed: stored
    return name, _named(name, stage)


def _named(name: str, stage: Stage) -> Maker:
    kind, _, option = name.lower().partition(":")
    if kind == "learner":
        return lambda seed: _learner(stage, option or ("restricted" if len(stage.seats) == 2 else "best"))
    if kind in MACHINES and (option or not _has_action(stage, kind.partition("always-")[2])):
        return _machine(stage, kind, number_option("the noise", option or 0, most=1))
    if kind.startswith(("always-", "never-")):
        return lambda seed: habit(stage, kind.startswith("always-"), name.partition("-")[2])
    plain: dict[str, Maker] = {
        "equilibrium": lambda seed: Fixed(stage.equilibrium),
        "random": lambda seed: Fixed(stage.uniform),
        "best-response": lambda seed: BestResponder(stage),
    }
    if name.lower() not in plain:
        raise GameError(
            f"there is no agent '{name}'",
            f"{did_you_mean(name, NAMES, 'agents')} "
            "You can also give always-ACTION, FILE.json or FILE.py:Class.",
        )
    return plain[name.lower()]


def _has_action(stage: Stage, action: str) -> bool:
    tree = stage.tree
    return any(action == own.lower() for k in range(tree.infoset_count) for own in tree.actions(k))


def _learner(stage: Stage, option: str) -> Player:
    from subgame.arena.learners import Learner, RestrictedLearner, SafeLearner  # these import HiGHS

    style, _, trust = option.partition("=")
    if style == "restricted":
        share = number_option("the trust in the model", trust or _DEFAULT_TRUST, most=1)
        return RestrictedLearner(stage, float(share))
    if option not in LEARNERS:
        raise GameError(f"there is no learner '{option}'", did_you_mean(option, LEARNERS, "learners"))
    return SafeLearner(stage) if option == "safe" else Learner(stage)


def _machine(stage: Stage, name: str, noise: Fraction) -> Maker:
    trigger = find_trigger(stage.game) if isinstance(stage.game, Table) else None
    if trigger is None:
        raise GameError(
            f"{name} needs a table with an outcome that is better for everyone than an equilibrium",
            "Try it in prisoners-dilemma.",
        )
    return lambda seed: MachinePlayer(stage, MACHINES[name], trigger.roles, noise)


def _written(stage: Stage, document: object) -> Fixed:
    """A strategy as in an answer's JSON. It may leave out players, whose seats it then cannot take."""
    game = stage.game
    given = entries(game, document)[0]["strategy"]
    if not isinstance(given, Mapping) or not given:
        raise GameError("this strategy names no player", 'Write {"strategy": {player: ...}}.')
    seats = {find_label(player, game.players, "player") for player in given}
    others = {name: Profile.uniform(game)[k] for k, name in enumerate(game.players) if k not in seats}
    return Fixed(stage.profile(profile_from_labels(game, {**others, **given})), seats)


def _guest(made: object, sight: Sight) -> tuple[str, Maker]:
    kind = made if isinstance(made, type) else type(made)
    if not issubclass(kind, Agent):
        raise GameError(
            f"{getattr(made, '__name__', made)!r:.60} is not an agent",
            "Derive a class from subgame.Agent, and give it a method act(self, view).",
        )
    name = kind.__name__

    def make(seed: str) -> Player:
        with blamed(name, "__init__"):
            agent = copy.deepcopy(made) if isinstance(made, Agent) else kind()
        guest = Guest(agent, sight.stage, name, seed)
        return Tabulated(guest, sight) if agent.fixed else guest

    return name, make
