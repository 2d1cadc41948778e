"""What a search needs to know about an OpenSpiel game, beyond its rules."""

from __future__ import annotations

import hashlib
import random
import re
from collections.abc import Hashable
from functools import cached_property
from typing import Any

from subgame.games.rules_duel import Obstacle

# In these, a state's text and its mover settle all that can follow. Elsewhere the history may matter too, as
# repetition does in chess and Go, so a position is told by its whole history.
TOLD_BY_TEXT = frozenset(
    {
        "breakthrough",
        "clobber",
        "connect_four",
        "dots_and_boxes",
        "hex",
        "mnk",
        "nim",
        "othello",
        "tic_tac_toe",
    }
)


class OpenSpielPositions:
    """The optional members of Rules, for a class that holds an OpenSpiel `game`."""

    game: Any
    hides_nothing = True  # or else there is an obstacle
    marks = ("x", "o")
    state_bytes = 4_000  # a guess, since Python cannot see into a state

    @cached_property
    def obstacle(self) -> tuple[Obstacle, str] | None:
        kind = self.game.get_type()
        if kind.information != kind.Information.PERFECT_INFORMATION:
            return "hidden", "some moves are hidden"
        if kind.chance_mode != kind.ChanceMode.DETERMINISTIC:
            return "chance", "chance moves in this game"
        if kind.utility not in (kind.Utility.ZERO_SUM, kind.Utility.CONSTANT_SUM):
            return "sum", "the payoffs do not have a constant sum"
        return None

    @cached_property
    def _name(self) -> str:
        return self.game.get_type().short_name

    @property
    def payoff_bounds(self) -> tuple[float, float]:
        return self.game.min_utility(), self.game.max_utility()

    def position(self, state: Any) -> Hashable:
        if self._name in TOLD_BY_TEXT:
            return f"{state.current_player()} {state}"
        return hashlib.blake2b(state.history_str().encode(), digest_size=20).digest()

    def board(self, state: Any) -> list[str] | None:
        """Chess prints itself as FEN, in which a digit is a run of empty squares."""
        if self._name == "chess":
            return re.sub(r"\d", lambda run: "." * int(run[0]), str(state).split()[0]).split("/")
        return str(state).split() if self._name in ("connect_four", "tic_tac_toe") else None

    def playout(self, state: Any, chooser: random.Random, most: int) -> Any:
        """The state after random moves, made on one copy."""
        state = state.clone()
        while (most := most - 1) >= 0 and (actions := state.legal_actions()):
            state.apply_action(chooser.choice(actions))
        return state
