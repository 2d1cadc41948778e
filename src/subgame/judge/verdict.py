"""The judge's report on one profile."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from subgame.judge.reach import beliefs
from subgame.judge.responses import best_responses
from subgame.model.answer import SCHEMA
from subgame.model.display import Report
from subgame.model.labels import unique_labels
from subgame.model.numbers import Number, number_json
from subgame.model.profile import Profile
from subgame.model.tree import Tree


@dataclass(frozen=True, eq=False)
class Verdict(Report):
    """`best_responses` holds every player's best response to the others' part of `strategy`.

    `beliefs` is player → information set → history → probability, by Bayes' rule; None off the path of play.
    """

    strategy: Profile
    payoffs: tuple[Number, ...]
    gains: tuple[Number, ...]
    best_responses: Profile
    beliefs: dict[str, dict[str, dict[str, Number] | None]]

    _shown_by = "verdicts.verdict_blocks"

    @property
    def regret(self) -> Number:
        return max(self.gains)

    def to_dict(self) -> dict[str, Any]:
        return {
            "schema": SCHEMA,
            "players": list(self.strategy.game.players),
            "exact": self.strategy.exact,
            "payoffs": [number_json(x) for x in self.payoffs],
            "gains": [number_json(x) for x in self.gains],
            "regret": number_json(self.regret),
            "best_responses": self.best_responses.to_dict(),
            "beliefs": {
                player: {
                    label: belief and {history: number_json(p) for history, p in belief.items()}
                    for label, belief in own.items()
                }
                for player, own in self.beliefs.items()
            },
        }


def verdict(profile: Profile) -> Verdict:
    game = profile.game
    responses = best_responses(profile)
    return Verdict(
        strategy=profile,
        payoffs=tuple(response.current for response in responses),
        gains=tuple(response.gain for response in responses),
        best_responses=Profile.from_choices(game, (c for response in responses for c in response.choices)),
        beliefs=_labelled_beliefs(game, profile) if isinstance(game, Tree) else {},
    )


def member_labels(tree: Tree, infoset: int) -> tuple[str, ...]:
    """The nodes of an information set, named by the moves that tell them apart."""
    members = tree.members(infoset)
    if len(members) == 1:
        return (tree.node_label(members[0]).removeprefix("after "),)
    histories = [tree.history(node) for node in members]
    if len({len(history) for history in histories}) == 1:
        differing = [k for k, moves in enumerate(zip(*histories, strict=True)) if len(set(moves)) > 1]
        histories = [[history[k] for k in differing] for history in histories]
    return unique_labels(", ".join(history) or "start" for history in histories)


def _labelled_beliefs(tree: Tree, profile: Profile) -> dict[str, dict[str, dict[str, Number] | None]]:
    held = beliefs(tree, profile)
    return {
        name: {
            tree.infoset_label(k): dict(zip(member_labels(tree, k), belief, strict=True))
            if (belief := held[k])
            else None
            for k in tree.infosets_of(player)
        }
        for player, name in enumerate(tree.players)
    }
