"""The answer for a game with continuous choices."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from subgame.answers.answer import Answer, Equilibrium
from subgame.base.records import as_json
from subgame.continuous.notation import cases_text, python_value, value_text, when_text
from subgame.continuous.search import Solution
from subgame.exact.symbolic.cases import Cases
from subgame.exact.symbolic.conditions import Condition, Expr
from subgame.exact.symbolic.domains import Domain
from subgame.games.continuous import ContinuousGame
from subgame.games.continuous_model import Model, Rules
from subgame.render.document import Block
from subgame.render.pictures.picture import Kinds
from subgame.render.pictures.style import Style
from subgame.render.rows import Row, field_columns


def _json(model: Model, cases: Cases, name: str = "") -> Any:
    return (
        float(cases[0].value)
        if len(cases) == 1 and cases[0].value.is_Float
        else cases_text(model, cases, name)
    )


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class ContinuousEquilibrium(Equilibrium):
    """One equilibrium, or a continuum of them, with a member for all values of `free` that meet `condition`.

    Values are Fractions, SymPy formulas, the names of finite choices, or floats where they are not exact.
    `trends` says for a move and a letter whether the move "rises", "falls" or is "constant" in it.
    """

    model: Model
    rules: Rules
    path: Rules
    paid: tuple[Cases, ...]
    condition: Condition = True
    free: tuple[Expr, ...] = ()
    trends: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    revenue: Any = None

    @property
    def play(self) -> dict[str, Any]:
        """Each choice on the path, in the types and letters alone."""
        return {name: python_value(self.model, cases, name) for name, cases in self.path.items()}

    @property
    def when(self) -> str | None:
        """The condition on the letters and the free values, if there is one."""
        return None if self.condition is True else when_text(self.model, self.condition, self.free)

    def strategy_json(self) -> dict[str, Any]:
        game = self.model.game
        return {
            player: {
                x.name: _json(self.model, self.rules[x.name], x.name) for x in game.moves if x.player == k
            }
            for k, player in enumerate(game.players)
        }

    def to_dict(self) -> dict[str, Any]:
        document = {
            "payoffs": [_json(self.model, cases) for cases in self.paid],
            "regret": as_json(self.regret),
            "strategy": self.strategy_json(),
            "play": {name: _json(self.model, cases, name) for name, cases in self.path.items()},
            "when": self.when,
            "free": [x.name for x in self.free],
            "trends": {name: dict(signs) for name, signs in self.trends.items()},
        }
        return document | ({} if self.revenue is None else {"revenue": value_text(self.model, self.revenue)})

    def __repr__(self) -> str:
        play = ", ".join(f"{name} = {cases_text(self.model, x, name)}" for name, x in self.path.items())
        return f"<Equilibrium {play}{f' when {self.when}' if self.when else ''}>"


class Optimum(NamedTuple):
    """Choices that maximise the sum of the payoffs, and that sum."""

    solution: Solution
    total: Cases


class Region(NamedTuple):
    """A stretch of the one letter that varies, and the positions of the equilibria that hold on it."""

    span: Domain
    equilibria: tuple[int, ...]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class ContinuousAnswer(Answer):
    """`complete` is about pure strategies, and over several stages about what is played."""

    game: ContinuousGame
    equilibria: tuple[ContinuousEquilibrium, ...] = ()
    optima: tuple[Optimum, ...] = ()
    regions: tuple[Region, ...] = ()

    def blocks(self) -> list[Block]:
        from subgame.continuous.presenter import answer_blocks

        return answer_blocks(self)

    def pictures(self, style: Style) -> Kinds:
        from subgame.continuous.pictures import answer_pictures

        return answer_pictures(self)

    @property
    def _illustrated(self) -> bool:
        return True

    @cached_property
    def reaction_curves(self) -> list[list[Solution] | None]:
        """Each player's best replies to the other, in a game of two simultaneous choices."""
        from subgame.continuous.reactions import reaction_curves

        return reaction_curves(self.game)

    def rows(self, by_label: bool = True) -> Iterable[Row]:
        shared = {"concept": self.concept, "exact": self.exact}
        documents = (found.to_dict() for found in self.equilibria)
        kept = (
            {k: x for k, x in one.items() if k not in ("strategy", "free", "trends")} for one in documents
        )
        return [field_columns(one | shared, by_label) for one in kept] or [shared]

    def to_dict(self) -> dict[str, Any]:
        document = super().to_dict()
        document["joint_optimum"] = list(map(self._optimum_json, self.optima))
        if self.regions:
            document["parameter"] = self.regions[0].span.symbol.name
            document["regions"] = list(map(self._region_json, self.regions))
        return document

    def _optimum_json(self, optimum: Optimum) -> dict[str, Any]:
        model, one = self.game.model, optimum.solution
        return {
            "play": {x.name: value_text(model, value, x.name) for x, value in one.point.items()},
            "when": None if one.when is True else when_text(model, one.when, one.free),
            "total": cases_text(model, optimum.total),
        }

    def _region_json(self, region: Region) -> dict[str, Any]:
        span = region.span
        low, high = (x if x is None else value_text(self.game.model, x) for x in (span.low, span.high))
        ends = {
            "from_included": low is not None and not span.open_low,
            "to_included": high is not None and not span.open_high,
        }
        return {"from": low, "to": high, **ends, "equilibria": list(region.equilibria)}
