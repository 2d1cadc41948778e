"""From the name of an agent, a file or a class to someone who can sit down and play."""

from __future__ import annotations

import copy
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from subgame.answers.answer import Answer, Equilibrium
from subgame.answers.proposal import Strategy, proposal_of
from subgame.base.errors import GameError, did_you_mean, located
from subgame.base.labels import find_label
from subgame.base.options import number_option
from subgame.formats.profiles import profile_from_labels, read_document
from subgame.formats.python_rules import load_object, names_python
from subgame.games.finite import FiniteGame
from subgame.games.profile import Profile
from subgame.games.table import Table
from subgame.play.agents import Agent, BestResponder, Fixed, Guest, Player, Tabulated, blamed
from subgame.play.arena import Arena
from subgame.play.habits import habit
from subgame.play.machine_player import MachinePlayer
from subgame.play.observation import Observer
from subgame.play.quickest import quickest
from subgame.repeated.machines import MACHINES
from subgame.repeated.trigger import find_trigger

Contender = str | os.PathLike[str] | Agent | type[Agent] | Strategy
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


def entrant(contender: Contender, observer: Observer) -> Entrant:
    name, make = _maker(contender, observer)
    example = make("")
    return Entrant(name, (lambda seed: example) if example.fixed else make, example)


def opponent_names(game: FiniteGame) -> list[str]:
    """The built-in opponents that suit a game, for a menu. None of them names a file."""
    arena = Arena(game)
    names = ["equilibrium", "random"]
    if arena.tree.has_perfect_recall:
        names += [f"learner:{style}" for style in (LEARNERS if len(arena.seats) == 2 else ["best"])]
    if arena.cards:
        names += ["always-bluffs", "never-bluffs"]
    if isinstance(game, Table):
        shared = [a for a in game.actions(0) if a.isalnum() and all(a in own for own in game.strategies)]
        names += [f"always-{action}" for action in shared[:_MENU_HABITS]]
        if find_trigger(game):
            names += ["tit-for-tat", "grim", "win-stay-lose-shift"]
    return names


def _maker(contender: Contender, observer: Observer) -> tuple[str, Maker]:
    arena = observer.arena
    if isinstance(contender, Answer | Equilibrium | Profile | Mapping):
        written = _written(arena, contender)
        return "strategy", lambda seed: written
    if not isinstance(contender, str | os.PathLike):
        return _guest(contender, observer)
    name = os.fspath(contender)
    if names_python(name):
        return _guest(load_object(name), observer)
    if name.lower().endswith(".json") or isinstance(contender, os.PathLike):
        document = read_document(Path(name))
        with located(name):
            stored = _written(arena, document)
        return Path(name).name, lambda seed: stored
    return name, _named(name, arena)


def _named(name: str, arena: Arena) -> Maker:
    kind, _, option = name.lower().partition(":")
    if kind == "learner":
        return lambda seed: _learner(arena, option or ("restricted" if len(arena.seats) == 2 else "best"))
    if kind in MACHINES and (option or not _has_action(arena, kind.partition("always-")[2])):
        return _machine(arena, kind, number_option("the noise", option or 0, most=1))
    if kind.startswith(("always-", "never-")):
        return lambda seed: habit(arena, kind.startswith("always-"), name.partition("-")[2])
    plain: dict[str, Maker] = {
        "equilibrium": lambda seed: Fixed(quickest(arena.tree) or arena.equilibrium),
        "random": lambda seed: Fixed(arena.uniform),
        "best-response": lambda seed: BestResponder(arena),
    }
    if kind in ("search", "mcts"):
        raise GameError(
            f"{kind} plays only rules of two players with a constant sum, no chance and nothing hidden",
            "Choose equilibrium.",
        )
    if name.lower() not in plain:
        raise GameError(
            f"there is no agent '{name}'",
            f"{did_you_mean(name, NAMES, 'agents')} "
            "You can also give always-ACTION, FILE.json or FILE.py:Class.",
        )
    return plain[name.lower()]


def _has_action(arena: Arena, action: str) -> bool:
    tree = arena.tree
    return any(action == own.lower() for k in range(tree.infoset_count) for own in tree.actions(k))


def _learner(arena: Arena, option: str) -> Player:
    from subgame.play.learners import Learner, RestrictedLearner, SafeLearner  # these import HiGHS

    style, _, trust = option.partition("=")
    if style == "restricted":
        share = number_option("the trust in the model", trust or _DEFAULT_TRUST, most=1)
        return RestrictedLearner(arena, float(share))
    if option not in LEARNERS:
        raise GameError(f"there is no learner '{option}'", did_you_mean(option, LEARNERS, "learners"))
    return SafeLearner(arena) if option == "safe" else Learner(arena)


def _machine(arena: Arena, name: str, noise: Fraction) -> Maker:
    trigger = find_trigger(arena.game) if isinstance(arena.game, Table) else None
    if trigger is None:
        raise GameError(
            f"{name} needs a table with an outcome that is better for everyone than an equilibrium",
            "Try it in prisoners-dilemma.",
        )
    return lambda seed: MachinePlayer(arena, MACHINES[name], trigger.roles, noise)


def _written(arena: Arena, document: Strategy) -> Fixed:
    """A strategy as in an answer's JSON. It may leave out players, whose seats it then cannot take."""
    game = arena.game
    given = proposal_of(game, document).strategy_in(game)
    if not isinstance(given, Mapping) or not given:
        raise GameError("this strategy names no player", 'Write {"strategy": {player: ...}}.')
    seats = {find_label(player, game.players, "player") for player in given}
    others = {name: Profile.uniform(game)[k] for k, name in enumerate(game.players) if k not in seats}
    return Fixed(arena.profile(profile_from_labels(game, {**others, **given})), seats)


def _guest(made: object, observer: Observer) -> tuple[str, Maker]:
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
        guest = Guest(agent, observer.arena.game, name, seed)
        return Tabulated(guest, observer) if agent.fixed else guest

    return name, make
