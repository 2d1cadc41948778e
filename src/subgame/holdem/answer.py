"""The solution of a spot."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from subgame.answers.answer import Answer, Equilibrium
from subgame.answers.convergence import Convergence, regret_pictures
from subgame.games.holdem.cards import cards_text, flops_like
from subgame.games.holdem.lines import Point, point_after
from subgame.games.holdem.spot import Spot
from subgame.holdem.labelled import fits_in_json, labelled
from subgame.holdem.view import View, view_of
from subgame.judge.holdem import Measure
from subgame.render.document import Block
from subgame.render.pictures.style import Style
from subgame.render.rows import Row

if TYPE_CHECKING:
    from subgame.render.pictures.picture import Kinds

_KEPT_VIEWS = 200


class Unlocked(NamedTuple):
    """What the judge found for the same spot solved without its locks."""

    payoffs: tuple[float, ...]
    gains: tuple[float, ...]
    stop: str | None = None


class Leak(NamedTuple):
    """What the locks cost a player. Without rake, the true cost lies between `least` and `most`."""

    cost: float
    least: float
    most: float


@dataclass(frozen=True, eq=False)
class SpotEquilibrium(Equilibrium):
    """Its `strategy` is a SpotStrategy."""

    judged: Measure = field(kw_only=True, repr=False)

    @property
    def gains(self) -> tuple[float, float]:
        """What each player could add by changing strategy alone."""
        return self.judged.gains

    @property
    def exploitability(self) -> float:
        """The mean of the two gains, as a percentage of the pot."""
        return 50 * sum(self.gains) / self.strategy.runouts.spot.pot

    def strategy_json(self) -> Any:
        return labelled(self.strategy)

    def to_dict(self) -> dict[str, Any]:
        own = {"gains": list(self.gains), "exploitability": self.exploitability}
        return super().to_dict() | own | {"strategy_is_whole": fits_in_json(self.strategy.runouts)}


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class SpotAnswer(Answer):
    """What `solve` returns for a hold'em spot. Its payoffs and its regret are those of the whole spot."""

    game: Spot
    equilibria: tuple[SpotEquilibrium, ...]
    run: Convergence
    unlocked: Unlocked | None = None
    _views: dict[tuple[str, ...], View] = field(default_factory=dict)

    def at(self, moves: str | Sequence[str] = ()) -> View:
        """The solution after these actions and cards, like "check, bet 50, call, Qh".

        They go on from the point at which the spot was opened, which is usually its start.
        """
        return self.view(point_after(self.game.point, moves, self.game.pot))

    def opened_at(self, line: tuple[str, ...]) -> SpotAnswer:
        """The same solution, shown after these moves from the start."""
        return replace(self, game=self.game.seen_from(line))

    def view(self, point: Point) -> View:
        found = self.equilibria[0]
        if point.moves not in self._views:
            if len(self._views) >= _KEPT_VIEWS:
                del self._views[next(iter(self._views))]
            values = None if point.earlier else found.judged.values
            self._views[point.moves] = view_of(found.strategy, point, values)
        return self._views[point.moves]

    @property
    def leaks(self) -> tuple[Leak, ...]:
        """For each player, the payoff without the locks less that with them. Empty if nothing is locked."""
        if not (free := self.unlocked):
            return ()
        found = self.equilibria[0]
        costs = (before - after for before, after in zip(free.payoffs, found.payoffs, strict=True))
        return tuple(
            Leak(cost, cost - free.gains[1 - k] - found.gains[k], cost + free.gains[k] + found.gains[1 - k])
            for k, cost in enumerate(costs)
        )

    def to_dict(self) -> dict[str, Any]:
        document = super().to_dict() | {"point": self.at().to_dict()}
        if self.leaks:
            document["lock_costs"] = [leak.cost for leak in self.leaks]
        return document

    def rows(self, by_label: bool = True) -> Iterator[Row]:
        """One row, so that a sweep over boards is a report."""
        found, shown, board = self.equilibria[0], self.at().summary(), self.game.board
        row: Row = {"cards": cards_text(board)}
        if len(board) == 3:
            row["flops"] = flops_like(board)
        row |= {"reached": found.reached, "regret": found.regret, "exploitability": found.exploitability}
        pairs = {
            "payoff": found.payoffs,
            "equity": shown["equity"],
            "lock_cost": [x.cost for x in self.leaks],
        }
        row |= {f"{name}_{k}": x for name, pair in pairs.items() for k, x in enumerate(pair, 1)}
        yield row | shown["frequencies"]

    def blocks(self) -> list[Block]:
        from subgame.holdem.presenter import answer_blocks

        return answer_blocks(self)

    def pictures(self, style: Style) -> Kinds:
        run = Answer(
            game=self.game, concept=self.concept, method=self.method, stopped=None, steps=(self.run,)
        )
        return self.at().pictures(style) | regret_pictures(run)
