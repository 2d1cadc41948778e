"""What `solve` returns, for every kind of game."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, ClassVar

from subgame.base.labels import counted
from subgame.base.records import as_json
from subgame.games.game import Game
from subgame.render.display import SCHEMA, Report, Step
from subgame.render.document import Aside, Block, Paragraph


class Remark:
    """Something more that is known about one equilibrium: a column of its row, and fields of its JSON."""

    heading: ClassVar[str]

    def text(self) -> str:
        raise NotImplementedError

    def fields(self) -> Mapping[str, Any]:
        raise NotImplementedError


@dataclass(frozen=True)
class Target(Remark):
    """The regret that was asked for. Where it was not reached, the profile is only the best one seen."""

    epsilon: float
    reached: bool
    iterations: int

    heading = "Target regret"

    def text(self) -> str:
        verb = "reached" if self.reached else "not reached"
        return f"{self.epsilon:.3g}, {verb} in {counted(self.iterations, 'iteration')}"

    def fields(self) -> dict[str, Any]:
        return asdict(self)


class _Aimed:
    """What regret minimisation says about its target. Each is None after any other method."""

    @property
    def target(self) -> Target | None:
        raise NotImplementedError

    @property
    def epsilon(self) -> float | None:
        """The regret that was asked for."""
        return self.target.epsilon if self.target else None

    @property
    def reached(self) -> bool | None:
        """Whether the regret fell to `epsilon`."""
        return self.target.reached if self.target else None

    @property
    def iterations(self) -> int | None:
        """The number of iterations that were run."""
        return self.target.iterations if self.target else None


@dataclass(frozen=True, eq=False)
class Equilibrium(_Aimed):
    """A strategy for every player, with the payoffs and the regret that the judge found for it.

    Attributes:
        strategy: Of the type that belongs to the kind of game: a Profile, for a table or a tree.
        payoffs: Each player's expected payoff.
        regret: The most that one player could gain by deviating.

    Examples:
        >>> found = subgame.solve("matching-pennies").equilibria[0]
        >>> found.payoffs, found.regret
        ((Fraction(0, 1), Fraction(0, 1)), Fraction(0, 1))
    """

    strategy: Any
    payoffs: tuple[Any, ...]
    regret: Any
    remarks: tuple[Remark, ...] = ()

    @property
    def target(self) -> Target | None:
        return next((remark for remark in self.remarks if isinstance(remark, Target)), None)

    def strategy_json(self) -> Any:
        return as_json(self.strategy)

    def strategy_in(self, game: Game) -> Any:
        """The strategy in the labels of `game`, which may be another form of the one that was solved."""
        return self.strategy_json()

    def lottery_json(self) -> dict[str, Any]:
        """The field "distribution", if the players do not mix independently."""
        return {}

    def to_dict(self) -> dict[str, Any]:
        """Its entry in the answer's JSON."""
        document = {"payoffs": as_json(self.payoffs), "regret": as_json(self.regret)}
        document["strategy"] = self.strategy_json()
        for remark in self.remarks:
            document.update(remark.fields())
        return document


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Answer(Report, _Aimed):
    """What `solve` returns, for every concept and every kind of game.

    Attributes:
        game: The game that was solved.
        concept: The name of the concept.
        method: How it was solved, in words.
        stopped: Why the answer is not complete, or None if it is.
        equilibria: Those that were found, each passed by the judge.
        pure: Whether only pure strategies were considered.
        continua: For each maximal convex set of equilibria, the positions of the extreme ones that span it.
        notes: What else the reader should know.
        steps: The working, if `explain` asked for it.
        convergence: For an iterative method, the `regret` after some numbers of `iterations`, as rows.

    Examples:
        >>> answer = subgame.solve("chicken")
        >>> len(answer.equilibria), answer.exact, answer.complete
        (3, True, True)
    """

    game: Game
    concept: str
    method: str
    stopped: str | None
    equilibria: tuple[Equilibrium, ...] = ()
    pure: bool = False
    continua: tuple[tuple[int, ...], ...] = ()
    notes: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()
    convergence: tuple[dict[str, float], ...] = ()
    concept_title: str = ""  # set from the table of concepts

    @property
    def complete(self) -> bool:
        """True only when it is proved that nothing is missing."""
        return self.stopped is None

    @property
    def exact(self) -> bool:
        """Whether no number in it is rounded."""
        return not any(
            isinstance(x, float) for found in self.equilibria for x in (*found.payoffs, found.regret)
        )

    @property
    def target(self) -> Target | None:
        return self.equilibria[0].target if self.equilibria else None

    @property
    def noun(self) -> str:
        """'pure Nash equilibrium'."""
        return f"{'pure ' * self.pure}{self.concept_title or self.concept} equilibrium"

    def __repr__(self) -> str:
        state = "complete" if self.complete else f"not complete: {self.stopped}"
        found = counted(len(self.equilibria), "equilibrium", "equilibria")
        return f"<Answer for {self.concept}: {found}, {state}>"

    def closing_blocks(self) -> list[Block]:
        """The notes, the method and the working, with which every answer ends."""
        remarks = [*map(Paragraph, self.notes), Aside(f"Method: {self.method}.")]
        return [*remarks, *(block for step in self.steps for block in step.blocks())]

    def to_dict(self) -> dict[str, Any]:
        document = {
            "schema": SCHEMA,
            "players": list(self.game.players),
            "concept": self.concept,
            "pure": self.pure,
            "method": self.method,
            "exact": self.exact,
            "complete": self.complete,
            "stopped": self.stopped,
            "equilibria": [found.to_dict() for found in self.equilibria],
            "continua": [list(span) for span in self.continua],
            "notes": list(self.notes),
        }
        if self.convergence:
            document["convergence"] = list(self.convergence)
        if self.steps:
            document["steps"] = [step.render() for step in self.steps]
        return document
