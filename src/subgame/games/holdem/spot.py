"""A spot: a board, two ranges, a pot, a stack and the sizes that may be bet."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from subgame.base.arrays import Floats, Ints
from subgame.base.errors import GameError, did_you_mean, located
from subgame.base.labels import counted
from subgame.games.game import Game
from subgame.games.holdem.betting import Betting
from subgame.games.holdem.cards import RIVER, STREETS, Cards, Hand, cards_text, distinct_flops, parse_board
from subgame.games.holdem.lines import Point, point_after
from subgame.games.holdem.locks import Lock, parse_lock
from subgame.games.holdem.sizes import PLAYERS, Menus, Rake, parse_chips, sizes_for
from subgame.render.pictures.style import Style

if TYPE_CHECKING:
    from subgame.render.pictures.picture import Kinds


@dataclass(frozen=True)
class Range:
    """The notation as it was given, and the weight of each hand that it names."""

    text: str
    weights: Mapping[Hand, float]


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Spot(Game):
    """Heads-up no-limit hold'em from the flop, the turn or the river. OOP is player 0."""

    players: tuple[str, ...] = PLAYERS
    board: Cards
    pot: int
    stack: int
    ranges: tuple[Range, Range]
    menus: Menus
    rake: Rake = field(default_factory=Rake)
    lock_texts: tuple[tuple[str, str], ...] = ()  # each a line of play, and a rule for that point
    line: tuple[str, ...] = ()  # to the point that is shown; the game is still the whole spot
    saved: Path | None = None  # a file that holds its solution

    kind = "holdem"
    noun = "a hold'em spot"
    settings = ("board", "flop", "pot", "stack")

    def __repr__(self) -> str:
        return f"<Spot {cards_text(self.board)}: pot {self.pot}, stack {self.stack}>"

    @property
    def street(self) -> int:
        return len(self.board) - 3

    @cached_property
    def hands(self) -> tuple[Ints, Ints]:
        """Each player's hands that the board leaves, as rows of two cards, from AsAh down."""
        kept = ([hand for hand in own.weights if set(hand).isdisjoint(self.board)] for own in self.ranges)
        oop, ip = (np.array(sorted(own, key=_chart_order), np.int64).reshape(-1, 2) for own in kept)
        return oop, ip

    @cached_property
    def weights(self) -> tuple[Floats, ...]:
        pairs = zip(self.ranges, self.hands, strict=True)
        return tuple(np.array([own.weights[a, b] for a, b in hands.tolist()]) for own, hands in pairs)

    @cached_property
    def betting(self) -> Betting:
        return Betting(self.street, self.pot, self.stack, self.menus)

    @property
    def start(self) -> Point:
        return Point(self.betting.root, self.board)

    @cached_property
    def point(self) -> Point:
        return point_after(self.start, self.line, self.pot)

    @cached_property
    def locks(self) -> tuple[Lock, ...]:
        """Where two fix one hand, the later holds."""
        return tuple(self.lock(line, rule) for line, rule in self.lock_texts)

    def lock(self, line: str, rule: str) -> Lock:
        lock = parse_lock(self.start, self.pot, line, rule)
        player = lock.point.node.player or 0
        if lock.hands is not None and not lock.covers(self.hands[player], self.board).any():
            raise GameError(
                f"{PLAYERS[player]} decides {lock.point.where}, and has none of {lock.named[:40]}",
                "Name hands of that player's range, or another point.",
            )
        return lock

    def checked(self) -> Self:
        """Itself, provided that there is a deal and that its betting and locks make sense."""
        for name, hands in zip(PLAYERS, self.hands, strict=True):
            if not len(hands):
                raise GameError(f"the board leaves no hand in {name}'s range", "Widen the range.")
        first, second = (hands.tolist() for hands in self.hands)
        if not any(a not in other and b not in other for a, b in first for other in second):
            raise GameError(
                "no deal is possible, since every hand of one range shares a card with all of the other",
                "Widen a range.",
            )
        _ = self.point, self.locks
        return self

    def with_parameters(self, /, **settings: object) -> Self:
        """The same spot with another board, pot or stack. `flop` numbers the 1,755 distinct flops."""
        changes: dict[str, Any] = {}
        for name, value in settings.items():
            if name not in self.settings:
                remedy = did_you_mean(name, self.settings, "parameters")
                raise GameError(f"this game has no parameter '{name}'", remedy)
            with located(f"the value of {name}"):
                if name in ("pot", "stack"):
                    changes[name] = parse_chips(value, 1)
                else:
                    changes["board"] = parse_board(str(value)) if name == "board" else _flop(value)
        if settings.keys() >= {"board", "flop"}:
            raise GameError("board and flop both set the board", "Keep one.")
        return replace(self, saved=None, **changes).checked() if changes else self

    def after(self, moves: str | Sequence[str]) -> Spot:
        """The same spot, seen from the point that these actions and cards lead to."""
        return self.seen_from(point_after(self.point, moves, self.pot).moves)

    def seen_from(self, line: tuple[str, ...]) -> Spot:
        moved = replace(self, line=line)
        vars(moved)["betting"] = self.betting  # the same nodes, which a strategy and its locks refer to
        return moved

    @property
    def is_constant_sum(self) -> bool:
        return not self.rake

    @property
    def payoff_range(self) -> Fraction:
        most = max(node.paid[0] for node in self.betting.nodes(RIVER) if node.closes)
        return Fraction(self.rake.net(self.pot + 2 * most))

    @cached_property
    def equity(self) -> tuple[float, float]:
        """Each range's share of the pot if nobody bet."""
        from subgame.games.holdem.strength import equities, opposing

        deals = self.weights[0] * opposing(*self.hands, self.weights[1])
        each = equities(*self.hands, self.weights[1], self.board)
        first = float(np.nansum(deals * each) / deals.sum())
        return first, 1 - first

    # Presentation

    def size_words(self) -> list[str]:
        return [f"board {cards_text(self.board)}", f"pot {self.pot:,}", f"stack {self.stack:,}"]

    def facts(self) -> dict[str, Any]:
        from subgame.games.holdem.runouts import Runouts

        return {
            "form": self.kind,
            "board": cards_text(self.board),
            "pot": self.pot,
            "stack": self.stack,
            "constant_sum": self.is_constant_sum,
            "hands": [len(hands) for hands in self.hands],
            "equity": list(self.equity),
            "decisions": self.betting.decisions,
            "endings": self.betting.endings,
            "memory": Runouts(self).bytes_to_solve,
        }

    def fact_rows(self) -> list[list[str]]:
        from subgame.games.holdem.runouts import size_text

        facts = self.facts()
        rows = [
            [f"Range of {name}", f"{counted(hands, 'hand')}, with equity {equity:.2%}"]
            for name, hands, equity in zip(PLAYERS, facts["hands"], facts["equity"], strict=True)
        ]
        for street in self.betting.rounds:
            first, second = (self._menu_text(player, street) for player in (0, 1))
            rows.append([STREETS[street].title(), first if first == second else f"OOP {first}. IP {second}"])
        rows += [["Rake", str(self.rake)]] * bool(self.rake)
        rows += [[f"Locked {lock.point.where}", lock.rule] for lock in self.locks]
        size = f"{counted(facts['decisions'], 'decision')} and {counted(facts['endings'], 'ending')}"
        return [*rows, ["Betting", size], ["Memory to solve", f"about {size_text(facts['memory'])}"]]

    def _menu_text(self, player: int, street: int) -> str:
        menus = {kind: sizes_for(self.menus, kind, player, street) for kind in ("bets", "raises")}
        return "; ".join(f"{kind} {', '.join(map(str, sizes)) or 'none'}" for kind, sizes in menus.items())

    def pictures(self, style: Style) -> Kinds:
        from subgame.games.holdem.chart import ranges_picture

        return {"ranges": lambda: ranges_picture(self.title, self.board, self.hands, self.weights)}


def _chart_order(hand: Hand) -> tuple[int, ...]:
    high, low = hand
    return -(high // 4), -(low // 4), high % 4 != low % 4, -high, -low


def _flop(number: object) -> Cards:
    flops = distinct_flops()
    if str(number) not in map(str, range(1, len(flops) + 1)):
        raise GameError(
            f"there is no flop number {str(number)[:20]}",
            f"Give a number from 1 to {len(flops):,}, or name the cards as the board.",
        )
    return flops[int(str(number)) - 1]
