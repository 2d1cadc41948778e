"""Which action of the game a record of a choice means."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from subgame.base.errors import GameError, did_you_mean
from subgame.base.labels import find_label
from subgame.formats.warning import warn
from subgame.games.finite import FiniteGame
from subgame.games.table import Table

_WHOLE_DECIMAL = re.compile(r"(-?[0-9]+)[.,]0+")  # a data frame with gaps writes 1 as 1.0


def position(text: str, labels: Sequence[str]) -> int | None:
    """Forgives letter case and a needless decimal point, where that leaves no doubt."""
    if text in labels:
        return labels.index(text)
    folded = whole[1] if (whole := _WHOLE_DECIMAL.fullmatch(text)) else " ".join(text.casefold().split())
    alike = [k for k, label in enumerate(labels) if " ".join(label.casefold().split()) == folded]
    return alike[0] if len(alike) == 1 else None


class Naming:
    def __init__(self, game: FiniteGame) -> None:
        self.game = game
        self.owners = [player for player in range(len(game.players)) for _ in game.infosets_of(player)]
        self.pooled = False  # whether choices were given for a symmetric game with no player named
        self._known: dict[tuple[str, str, str], tuple[int, int]] = {}

    def player(self, name: str) -> int:
        players = self.game.players
        if (found := position(name, players)) is not None:
            return found
        number = re.fullmatch(r"(?:p|player)? ?([1-9][0-9]?)", name, re.IGNORECASE)
        if number and int(number[1]) <= len(players) and not re.search("[0-9]", "".join(players)):
            warn(f"player '{name}' was read as {players[int(number[1]) - 1]}, counting from 1")
            return int(number[1]) - 1
        return find_label(name, players, "player")

    def choice(self, player: str, infoset: str, action: str) -> tuple[int, int]:
        """The information set and the slot. Either of the first two may be blank where the rest tells."""
        if (key := (player, infoset, action)) not in self._known:
            self._known[key] = self._choice(*key)
        return self._known[key]

    def _choice(self, player: str, infoset: str, action: str) -> tuple[int, int]:
        game = self.game
        sets: Sequence[int] = game.infosets_of(self.player(player)) if player else range(game.infoset_count)
        whose = game.players[self.owners[sets[0]]] if player and sets else player or "this game"
        if infoset and not isinstance(game, Table):
            sets = self._labelled(infoset, sets, whose)
        found = [(k, place) for k in sets if (place := position(action, game.actions(k))) is not None]
        if not found:
            actions = dict.fromkeys(name for k in sets for name in game.actions(k))
            there = f" at '{infoset[:60]}'" if infoset else ""
            raise GameError(f"{whose} has no action '{action[:60]}'{there}", did_you_mean(action, actions))
        if len({self.owners[k] for k, _ in found}) > 1:
            if not self._is_symmetric:
                raise GameError(
                    f"several players can choose '{action[:60]}'", "Add a column headed 'player'."
                )
            self.pooled = True
        elif len(found) > 1:
            raise GameError(
                f"{whose} can choose '{action[:60]}' at several information sets",
                f"Add a column 'information set', with names like '{game.infoset_label(found[0][0])}'.",
            )
        return found[0][0], int(game.offsets[found[0][0]]) + found[0][1]

    def _labelled(self, label: str, sets: Sequence[int], whose: str) -> list[int]:
        named = [k for k in self._by_label.get(label.casefold(), ()) if k in sets]
        if not named:
            labels = map(self.game.infoset_label, sets)
            raise GameError(f"{whose} has no information set '{label[:60]}'", did_you_mean(label, labels))
        return [k for k in named if self.game.infoset_label(k) == label] or named

    @cached_property
    def _by_label(self) -> dict[str, list[int]]:
        sets = defaultdict(list)
        for k in range(self.game.infoset_count):
            sets[self.game.infoset_label(k).casefold()].append(k)
        return sets

    @cached_property
    def _is_symmetric(self) -> bool:
        """Then all players play alike on the logit branch, and it does not matter whose a choice was."""
        table = self.game
        if not isinstance(table, Table) or len(set(table.strategies)) > 1:
            return False
        ranks = table.payoff_ranks
        return all(
            np.array_equal(ranks.swapaxes(1, k + 1), ranks[[k, *range(1, k), 0, *range(k + 1, len(ranks))]])
            for k in range(1, len(ranks))
        )
