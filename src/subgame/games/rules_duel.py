"""Rules seen as a duel: two players, no chance, nothing hidden, and payoffs with a constant sum."""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from subgame.base.errors import GameError
from subgame.base.expressions import as_number
from subgame.base.labels import find_label, unique_labels
from subgame.base.limits import MAX_ACTIONS
from subgame.base.numbers import number_text
from subgame.games.assembler import check_action_count, payoff_list, player_labels
from subgame.games.rules import Rules, mover
from subgame.games.rules_heaps import Heaps, heaps_of
from subgame.games.rules_limits import bytes_of

Lead = int | Fraction | float  # the first player's payoff less the second's; a float only if infinite
Obstacle = Literal["players", "chance", "hidden", "sum", "letters"]

_SURVEY_PLAYS, _SURVEY_MOVES, _SURVEY_ACTIONS = 40, 2_000, 30_000
_REMEMBERED_BYTES = 100_000_000


class NotADuel(GameError):
    def __init__(self, obstacle: Obstacle, cause: str) -> None:
        super().__init__(cause)
        self.obstacle = obstacle


class Survey(NamedTuple):
    """What some random plays showed. `key_bytes` is the size of the largest position that they met.

    `lines` is the largest product of the numbers of moves along one. It is n times the number of plays in
    the tree with a chance of at most 1/n.
    """

    repeats: bool
    key_bytes: int
    lines: int = 0


class Duel:
    """Every position that is looked at is also checked, and raises NotADuel if the game is not one.

    `top` is the largest lead that the rules allow, which is infinite unless they give `payoff_bounds`.
    """

    def __init__(self, rules: Rules, start: Any) -> None:
        self.rules, self.start, self.players = rules, start, player_labels(rules.players)
        if len(self.players) != 2:
            raise NotADuel(
                "players", f"the game has {len(self.players)} player{'s' * (len(self.players) > 1)}"
            )
        if obstacle := getattr(rules, "obstacle", None):
            raise NotADuel(*obstacle)
        self.key: Callable[[Any], Hashable] = getattr(rules, "position", lambda state: state)
        self.play = rules.play
        self.heaps: Heaps | None = heaps_of(rules)
        bounds = getattr(rules, "payoff_bounds", (-1, 1) if self.heaps else None)
        self.top: Lead = _plain(as_number(bounds[1]) - as_number(bounds[0])) if bounds else math.inf
        self.total: Fraction | None = Fraction(0) if self.heaps else None
        self._open = getattr(rules, "hides_nothing", False)
        self._leads: dict[tuple[Any, ...], Lead] = {}
        self._known: dict[tuple[int, Any], Hashable] = {}
        self._most_known = _REMEMBERED_BYTES // (200 + 2 * bytes_of(self.key(start)))
        self.survey = Survey(False, bytes_of(start)) if self.heaps else self._surveyed()

    def turn(self, state: Any) -> int | None:
        turn = mover(self.rules, state)
        if isinstance(turn, str):
            raise NotADuel("chance", "chance moves in this game")
        if turn is not None and not self._open and (knowledge := self.rules.knows(state)) is not None:
            if len(self._known) > self._most_known:
                self._known.clear()
            if self._known.setdefault((turn, knowledge), key := self.key(state)) != key:
                raise NotADuel("hidden", f"{self.players[turn]} does not always know the position")
        return turn

    def actions(self, state: Any) -> list[Any]:
        actions = list(itertools.islice(self.rules.actions(state), MAX_ACTIONS + 1))
        if not actions:
            raise GameError(f"there is no move at {state!s:.80}", "Make turn() return None there.")
        check_action_count(len(actions))
        return actions

    def lead(self, state: Any) -> Lead:
        """Of a finished game."""
        paid = tuple(self.rules.payoffs(state))
        if (lead := self._leads.get(paid)) is None:
            if len(self._leads) > self._most_known:
                self._leads.clear()
            lead = self._leads[paid] = self._checked_lead(paid)
        return lead

    def _checked_lead(self, paid: Sequence[Any]) -> Lead:
        listed = payoff_list(paid, self.players)
        if len(listed) != 2:
            raise GameError(f"payoffs() returned {paid!r:.60}", "Return a payoff for each player.")
        try:
            first, second = map(as_number, listed)
        except GameError:
            raise NotADuel("letters", f"the payoffs {paid!r:.60} are not plain numbers") from None
        if self.total is None:
            self.total = first + second
        if first + second != self.total:
            sums = f"{number_text(self.total)} at one ending and {number_text(first + second)} at another"
            raise NotADuel("sum", f"the payoffs add up to {sums}")
        if abs(first - second) > self.top:
            raise GameError(f"the payoffs {paid!r:.60} are outside payoff_bounds", "Correct the rules.")
        return _plain(first - second)

    @property
    def widest(self) -> Lead:
        """The largest lead that is allowed, or else the largest seen so far."""
        return (
            self.top if self.top != math.inf else max((max(x, -x) for x in self._leads.values()), default=0)
        )

    def payoffs(self, lead: Lead) -> tuple[Fraction, Fraction]:
        total, gap = self.total or Fraction(0), Fraction(lead)
        return (total + gap) / 2, (total - gap) / 2

    def action_named(self, state: Any, name: str, where: str = "this position") -> Any:
        if (named := getattr(self.rules, "action_named", None)) and (own := named(state, name)) is not None:
            return own
        actions = self.actions(state)
        return actions[find_label(name, unique_labels(actions), "move", where)]

    def _surveyed(self) -> Survey:
        chooser, moves, listed, size, repeats = random.Random(0), 0, 0, 0, False
        most = 0
        for _ in range(_SURVEY_PLAYS):
            state, seen, lines = self.start, set(), 1
            while moves < _SURVEY_MOVES and listed < _SURVEY_ACTIONS:
                if self.turn(state) is None:
                    self.lead(state)
                    break
                if (key := self.key(state)) in seen:
                    repeats = True
                    break
                seen.add(key)
                actions = self.actions(state)
                moves, listed, size = moves + 1, listed + len(actions), max(size, bytes_of(key))
                most = max(most, lines := lines * len(actions))
                state, before = self.play(state, chooser.choice(actions)), state
                if state is before:
                    raise GameError(
                        "play() returned the state that it was given", "Return a new one; change none."
                    )
        return Survey(repeats, size, most)


def _plain(number: Fraction) -> int | Fraction:
    """Whole numbers compare much faster as ints."""
    return int(number) if number.denominator == 1 else number
