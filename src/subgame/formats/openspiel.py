"""OpenSpiel's games as trees or rules."""

from __future__ import annotations

import functools
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from typing import Any
from weakref import WeakKeyDictionary

from subgame.base.budget import report_progress
from subgame.base.errors import GameError, GameWarning, did_you_mean, import_extra, located
from subgame.base.expressions import as_number
from subgame.base.numbers import exact
from subgame.formats.openspiel_positions import OpenSpielPositions
from subgame.games.assembler import TreeAssembler
from subgame.games.estimates import seems_larger
from subgame.games.finite import EMPTY, LEAF, FiniteGame
from subgame.games.game import Game
from subgame.games.rules import CHANCE_TURN, Rules
from subgame.games.tree import Tree

PREFIX = "openspiel:"
_EXPANDED_NODES = 1_500_000  # a larger game stays rules until something needs its tree
_CHANCE, _TERMINAL = -1, -4  # OpenSpiel's numbers for these turns
# The game behind each tree. Its description may not load it again, as when it was made from matrices.
_origins: WeakKeyDictionary[Game, Any] = WeakKeyDictionary()


def open_game(source: Any, parameters: Mapping[str, object]) -> FiniteGame | Rules:
    """From a `pyspiel.Game`, or a string such as 'liars_dice(dice_sides=5)'.

    Simultaneous moves become hidden moves in turn.
    """
    pyspiel = import_extra("pyspiel", "openspiel")
    with _blaming_openspiel(str(source)):
        game = _load(pyspiel, str(source), parameters) if isinstance(source, str) or parameters else source
        rules = OpenSpielRules(_in_turn(pyspiel, game), str(game))
        searchable = len(rules.players) == 2 and not rules.obstacle
        return rules if searchable or seems_larger(rules, _EXPANDED_NODES) else rules.build_tree()


def their_game(game: Game) -> Any:
    """The `pyspiel.Game`, with moves in turn, that one of ours came from."""
    if game in _origins:
        return _origins[game]
    if isinstance(rules := getattr(game, "rules", None), OpenSpielRules):
        return rules.game
    if not game.description.startswith(PREFIX):
        raise GameError(
            "this game does not come from OpenSpiel", "Use one that does, such as openspiel:leduc_poker."
        )
    pyspiel, spec = import_extra("pyspiel", "openspiel"), game.description.removeprefix(PREFIX)
    with _blaming_openspiel(spec):
        return _in_turn(pyspiel, pyspiel.load_game(spec))


@contextmanager
def _blaming_openspiel(spec: str) -> Iterator[None]:
    with located(PREFIX + spec):
        try:
            yield
        except (RuntimeError, IndexError) as error:
            cause = str(error).strip().partition("\n")[0][:200]
            raise GameError(f"OpenSpiel says: {cause}", "Check the game's parameters.") from None


def _load(pyspiel: Any, spec: str, parameters: Mapping[str, object]) -> Any:
    kinds = {kind.short_name: kind for kind in pyspiel.registered_games()}
    if (name := spec.partition("(")[0].strip()) not in kinds:
        raise GameError(f"OpenSpiel has no game '{name}'", did_you_mean(name, kinds, "games"))
    if spec.count("(") != spec.count(")"):
        raise GameError("the brackets do not match", "Write it like openspiel:liars_dice(dice_sides=5).")
    written = pyspiel.game_parameters_from_string(spec.strip().replace(", ", ","))
    del written["name"]
    defaults, settings = kinds[name].parameter_specification, {}
    for key, value in {**written, **parameters}.items():
        if key not in defaults:
            raise GameError(f"{name} has no parameter '{key}'", did_you_mean(key, defaults, "parameters"))
        settings[key] = _typed(key, value, defaults[key])
    return pyspiel.load_game(name, settings)


def _in_turn(pyspiel: Any, game: Any) -> Any:
    kind = game.get_type()
    if kind.dynamics == kind.Dynamics.MEAN_FIELD:
        raise GameError("this is a mean-field game", "Choose one with a fixed number of players.")
    if kind.chance_mode == kind.ChanceMode.SAMPLED_STOCHASTIC:
        raise GameError("this game does not state its probabilities", "Choose one with explicit chance.")
    if not kind.provides_information_state_string and not _hides_nothing(kind):
        raise GameError("this game does not say what its players know", "Choose one with information states.")
    simultaneous = kind.dynamics == kind.Dynamics.SIMULTANEOUS
    return pyspiel.convert_to_turn_based(game) if simultaneous else game


def _hides_nothing(kind: Any) -> bool:
    return (
        kind.information == kind.Information.PERFECT_INFORMATION and kind.dynamics == kind.Dynamics.SEQUENTIAL
    )


def _typed(key: str, value: Any, default: object) -> object:
    """OpenSpiel wants each parameter in the type of its default."""
    if isinstance(default, bool):
        if (word := str(value).lower()) not in ("true", "false", "1", "0"):
            raise GameError(f"{key} is {value}", "Give true or false.")
        return word in ("true", "1")
    if isinstance(default, int | float):
        number = as_number(value)
        if isinstance(default, int) and (number.denominator != 1 or abs(number) >= 2**31):
            raise GameError(f"{key} is {value}", "Give a whole number of up to nine digits.")
        return type(default)(number)
    return str(value) if isinstance(default, str) else value


@functools.lru_cache(maxsize=10_000)
def _fraction(number: float) -> Fraction:
    """The simple fraction that a float stands for, or else its decimal."""
    simple = Fraction(number).limit_denominator(10**6)
    return simple if abs(simple - number) <= 1e-15 * abs(number) else exact(number)


@functools.lru_cache(maxsize=10_000)
def _lottery(chances: tuple[float, ...]) -> list[Fraction]:
    fractions = [_fraction(chance) for chance in chances]
    total = sum(fractions)
    return [chance / total for chance in fractions]


class _Action(int):
    """OpenSpiel's number for an action. It prints as the action's name, which is slow to get."""

    state: Any

    def __str__(self) -> str:
        return self.state.action_to_string(int(self))

    __repr__ = __str__


class OpenSpielRules(OpenSpielPositions):
    """A state is an OpenSpiel state, which is copied and never changed."""

    def __init__(self, game: Any, spec: str) -> None:
        self.game = game
        self.players = tuple(f"Player {k}" for k in range(game.num_players()))
        self.title = game.get_type().long_name.removeprefix("Turn-based ")
        self.description = PREFIX + spec
        self._names_sets = game.get_type().provides_information_state_string

    def start(self) -> Any:
        return self.game.new_initial_state()

    def turn(self, state: Any) -> str | int | None:
        turn = state.current_player()
        return None if turn == _TERMINAL else CHANCE_TURN if turn == _CHANCE else turn

    def actions(self, state: Any) -> Any:
        drawn = state.is_chance_node()
        numbers, chances = (
            zip(*sorted(state.chance_outcomes()), strict=True) if drawn else (state.legal_actions(), ())
        )
        actions = [_Action(number) for number in numbers]
        for action in actions:
            action.state = state
        return dict(zip(actions, _lottery(chances), strict=True)) if drawn else actions

    def play(self, state: Any, action: int) -> Any:
        return state.child(action)

    def knows(self, state: Any) -> str | None:
        return state.information_state_string() if self._names_sets else None

    def payoffs(self, state: Any) -> Sequence[Fraction]:
        return [_fraction(payoff) for payoff in state.returns()]

    def build_tree(self) -> Tree:
        """Unlike `expand`, this splits an information state that forgets its player's own history."""
        tree = TreeAssembler(self.players)
        outcomes: dict[tuple[float, ...], int] = {}
        sets: dict[tuple[Any, ...], tuple[int, list[int]]] = {}
        stack, count = [(self.start(), [()] * len(self.players))], 0
        while stack:
            state, last_moves = stack.pop()
            if (turn := state.current_player()) == _TERMINAL:
                if (returns := tuple(state.returns())) not in outcomes:
                    outcomes[returns] = tree.outcome(self.payoffs(state))
                tree.node(LEAF, outcomes[returns])
                continue
            count += 1
            legal = sorted(state.legal_actions()) if turn == _CHANCE else state.legal_actions()
            known = self._draw(state) if turn == _CHANCE else self.knows(state)
            before = () if turn == _CHANCE else last_moves[turn]
            if (key := (turn, count if known is None else known, before)) not in sets:
                sets[key] = self._declare(tree, state, legal), legal
            infoset, first_legal = sets[key]
            if legal != first_legal and turn != _CHANCE:
                raise GameError(f"the information state {known!r:.80} has two lists of legal actions")
            tree.node(infoset)
            for action in reversed(legal):
                moves: list[Any] = list(last_moves)
                if turn != _CHANCE:
                    moves[turn] = infoset, action
                stack.append((state.child(action), moves))
            if count % 20_000 == 0:
                report_progress(f"expanding {self.title}: {count:,} moves")
        built = _with_splits_named(tree.finish(self.title, self.description))
        _origins[built] = self.game
        return built

    def _draw(self, state: Any) -> tuple[tuple[str, float], ...]:
        return tuple((state.action_to_string(number), p) for number, p in sorted(state.chance_outcomes()))

    def _declare(self, tree: TreeAssembler, state: Any, legal: list[int]) -> int:
        if state.is_chance_node():
            names, chances = zip(*self._draw(state), strict=True)
            return tree.chance(names, _lottery(chances))
        return tree.infoset(
            state.current_player(), map(state.action_to_string, legal), self.knows(state) or ""
        )


def _with_splits_named(tree: Tree) -> Tree:
    """Each part of an information state that was split is labelled with its player's own moves."""
    states = list(zip(tree.owner[: tree.infoset_count].tolist(), tree.infoset_names, strict=False))
    split = {state for state, parts in Counter(states).items() if parts > 1 and state[1]}
    if not split:
        return tree
    names = list(tree.infoset_names)
    for infoset in (k for k, state in enumerate(states) if state in split):
        moves, earlier = [], infoset
        while (slot := int(tree.parent_slots[earlier])) != EMPTY:
            earlier = int(tree.slot_infoset[slot])
            moves.append(tree.actions(earlier)[slot - tree.offsets[earlier]])
        names[infoset] += f" [own moves: {', '.join(reversed(moves)) or 'none'}]"
    warnings.warn(
        f"{len(split):,} of OpenSpiel's information states forget what their player did or saw earlier, so "
        "each was split by that player's own history",
        GameWarning,
        stacklevel=2,
    )
    return replace(tree, infoset_names=tuple(names))
