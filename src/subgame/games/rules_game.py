"""A game that is given by its rules, for the methods that never need the whole tree."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from subgame.base.errors import GameError
from subgame.base.labels import counted, unique_labels
from subgame.base.limits import MAX_NODES
from subgame.base.voice import command, option
from subgame.games.assembler import place_after, player_labels
from subgame.games.facts import yes_or_no
from subgame.games.game import Game
from subgame.games.rule_faults import blaming_rules
from subgame.games.rules import Rules, expand, rules_title
from subgame.games.rules_boards import Diagram, diagram_of
from subgame.games.rules_duel import Duel
from subgame.games.rules_heaps import move_count
from subgame.games.rules_limits import is_too_large, merged_count
from subgame.games.tree import Tree
from subgame.render.document import Block, Equations
from subgame.render.pictures.style import Style

if TYPE_CHECKING:
    from subgame.render.pictures.picture import Kinds

_SURELY_TOO_MANY = 3_000  # moves from some heaps; the next moves alone then pass the limit on nodes


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class RulesGame(Game):
    """The game from the position that the moves in `history` lead to, which is `entered` if there are any."""

    rules: Rules
    history: tuple[str, ...] = ()
    entered: Any = None

    kind = "rules"
    noun = "a game given by its rules"

    def __repr__(self) -> str:
        return f"<Rules {self.title!r}>"

    @cached_property
    def start(self) -> Any:
        return self.entered if self.history else self.rules.start()

    @cached_property
    def onward(self) -> Rules:
        """The rules, starting from this game's own start."""
        return _Entered(self.rules, self.start) if self.history else self.rules

    @cached_property
    def tree(self) -> Tree:
        if self.duel and self._outgrows_a_tree:
            problem = "its positions repeat" if self.duel.survey.repeats else "it is too large"
            raise GameError(
                f"this needs the game's tree, which cannot be made, since {problem}",
                f"Use {command('solve', option('method', 'search'))} or {command('play')}, which need none.",
            )
        quicker = None if self.history else getattr(self.rules, "build_tree", None)
        return quicker() if quicker and self.duel else expand(self.onward)

    def finite_form(self) -> Tree:
        return self.tree

    def as_duel(self) -> Duel:
        """Raises NotADuel, or the fault in the rules."""
        with blaming_rules():
            return self.duel or Duel(self.rules, self.start)

    @cached_property
    def duel(self) -> Duel | None:
        """None unless the game is seen to be one. Making the tree reports any fault in full."""
        try:
            duel = Duel(self.rules, self.start)
        except Exception:
            return None
        return duel if duel.total is not None or duel.survey.repeats or duel.top != math.inf else None

    @property
    def stays_rules(self) -> bool:
        """Whether the game is loaded without a tree: it asks for that, or it can be searched and has none."""
        return bool(getattr(self.rules, "treeless", False) or (self.duel and self._outgrows_a_tree))

    @cached_property
    def _outgrows_a_tree(self) -> bool:
        duel = self.as_duel()
        if duel.heaps and move_count(duel.heaps.heaps(self.start), duel.heaps.takes) > _SURELY_TOO_MANY:
            return True
        if duel.survey.repeats or duel.survey.lines > MAX_NODES * 10**9:
            return True

        def moves(state: Any) -> list[Any]:
            return [] if self.rules.turn(state) is None else duel.actions(state)

        nodes = merged_count(self.start, moves, duel.play, duel.key)
        return is_too_large(self.start, moves, duel.play) if nodes is None else nodes > MAX_NODES

    def after(self, moves: str | Sequence[str]) -> RulesGame:
        if isinstance(moves, str):
            moves = [] if moves.strip() in ("", "start") else moves.removeprefix("after ").split(",")
        duel, state, history, pending = self.as_duel(), self.start, list(self.history), ""
        with blaming_rules():
            for count, piece in enumerate(moves, 1):
                if duel.turn(state) is None:
                    raise GameError(f"the game is over {place_after(history)}", "Give fewer moves.")
                name = (pending + piece).strip()
                labels = [] if duel.heaps else unique_labels(duel.actions(state))
                if (
                    name not in labels
                    and count < len(moves)
                    and any(a.startswith(f"{name},") for a in labels)
                ):
                    pending = f"{name},"  # a move may have a comma in its name
                    continue
                where = f"the position {place_after(history)}" if history else "the first position"
                action, pending = duel.action_named(state, name, where), ""
                history.append(name if name in labels else str(action))
                state = duel.play(state, action)
        return replace(self, history=tuple(history), entered=state)

    def board(self, state: Any) -> Sequence[str] | None:
        """A state as rows of marks, with a dot for an empty square, if the rules have a `board` function."""
        return self.diagram(state).rows or None

    def diagram(self, state: Any) -> Diagram:
        with blaming_rules():
            return diagram_of(self.rules, state)

    @property
    def is_constant_sum(self) -> bool:
        return True if self.duel else self.tree.is_constant_sum

    @property
    def payoff_range(self) -> Fraction:
        """Without a tree, as far as the rules state it or their endings have shown it."""
        if self.duel and self.stays_rules:
            return Fraction(self.duel.widest)
        return Fraction(self.duel.top) if self.duel and self.duel.top != math.inf else self.tree.payoff_range

    # Presentation

    def size_words(self) -> list[str]:
        return [f"after {counted(len(self.history), 'move')}"] * bool(self.history)

    def facts(self) -> dict[str, Any]:
        duel, state = self.as_duel(), self.start
        with blaming_rules():
            if (turn := duel.turn(state)) is None:
                moves = 0
            elif duel.heaps:
                moves = move_count(duel.heaps.heaps(state), duel.heaps.takes)
            else:
                moves = len(duel.actions(state))
        return {
            "form": self.kind,
            "to_move": None if turn is None else self.players[turn],
            "legal_moves": moves,
            "position": self.diagram(state).lines(),
            "perfect_information": True,
            "constant_sum": True,
            "positions_repeat": duel.survey.repeats or None,
            "sampled": not (duel.heaps or hasattr(self.rules, "compiled") or hasattr(self.rules, "obstacle")),
        }

    def fact_rows(self) -> list[list[str]]:
        facts = self.facts()
        properties = yes_or_no(facts, "perfect_information", "constant_sum")
        if facts["sampled"]:
            properties = [[name, "yes, in some random plays"] for name, _ in properties]
        return [
            ["Form", "rules, with no tree"],
            ["To move", facts["to_move"] or "nobody: the game is over"],
            ["Legal moves", f"{facts['legal_moves']:,}"],
            *properties,
            *yes_or_no(facts, "positions_repeat"),
        ]

    def blocks(self) -> list[Block]:
        return [*super().blocks(), Equations(self.diagram(self.start).lines())]

    def pictures(self, style: Style) -> Kinds:
        from subgame.games.pictures.diagrams import position_picture

        return {"board": lambda: position_picture(self.diagram(self.start), self.title)} if self.duel else {}


class _Entered:
    def __init__(self, rules: Rules, state: Any) -> None:
        self._rules, self._state = rules, state
        self.players, self.title = rules.players, rules_title(rules)

    def start(self) -> Any:
        return self._state

    def __getattr__(self, name: str) -> Any:
        return getattr(self._rules, name)


def as_kind(made: Game | Rules) -> Game:
    """Rules as a kind of game; any other game as it is."""
    if isinstance(made, Game):
        return made
    description = str(getattr(made, "description", ""))
    return RulesGame(
        players=player_labels(made.players), title=rules_title(made), description=description, rules=made
    )
