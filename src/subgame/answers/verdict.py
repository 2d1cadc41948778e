"""The judge's report on one profile."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from subgame.answers.answer import Remark
from subgame.answers.judgement import Judgement
from subgame.base.numbers import Number, number_json
from subgame.games.histories import member_labels
from subgame.games.profile import Profile
from subgame.games.tree import Tree
from subgame.judge.reach import beliefs
from subgame.judge.rounding import measured
from subgame.render.display import SCHEMA
from subgame.render.document import Block
from subgame.render.pictures.style import Style

if TYPE_CHECKING:
    from subgame.render.pictures.picture import Kinds


LabelledBeliefs = dict[str, dict[str, dict[str, Number] | None]]


@dataclass(frozen=True)
class Refinement:
    """Whether a profile is an equilibrium of one kind; None if that could not be decided.

    If it is not, `condition` names what fails, and `at` holds the players and information sets concerned.
    """

    holds: bool | None
    reason: str = ""
    condition: str | None = None
    at: tuple[tuple[str, str], ...] = ()

    def to_dict(self) -> dict[str, Any]:
        places = [{"player": player, "infoset": label} for player, label in self.at]
        return {"holds": self.holds, "condition": self.condition, "at": places, "reason": self.reason}


@dataclass(frozen=True, eq=False, kw_only=True)
class Verdict(Judgement):
    """`best_responses` holds every player's best response to the others' part of `strategy`.

    `beliefs` is player → information set → history → probability, by Bayes' rule; None off the path of play.
    `concepts` says, for a tree, which refinements of Nash equilibrium the profile meets.
    """

    strategy: Profile
    payoffs: tuple[Number, ...]
    gains: tuple[Number, ...]
    best_responses: Profile
    beliefs: LabelledBeliefs
    concepts: Mapping[str, Refinement] = field(default_factory=dict)
    beliefs_given: bool = False
    remarks: tuple[Remark, ...] = ()

    def blocks(self) -> list[Block]:
        from subgame.answers.presenters.verdicts import verdict_blocks

        return verdict_blocks(self)

    def pictures(self, style: Style) -> Kinds:
        from subgame.answers.pictures.profiles import profile_pictures

        return profile_pictures(self.strategy, style)

    def to_dict(self) -> dict[str, Any]:
        return {
            "schema": SCHEMA,
            "players": list(self.strategy.game.players),
            "exact": self.strategy.exact,
            "payoffs": [number_json(x) for x in self.payoffs],
            "gains": [number_json(x) for x in self.gains],
            "regret": number_json(self.regret),
            "best_responses": self.best_responses.to_dict(),
            "beliefs": beliefs_json(self.beliefs),
            "concepts": {name: refinement.to_dict() for name, refinement in self.concepts.items()},
            **{key: value for remark in self.remarks for key, value in remark.fields().items()},
            "notes": list(self.notes),
        }


def verdict(profile: Profile) -> Verdict:
    game = profile.game
    payoffs, gains, responses = measured(profile)
    return Verdict(
        game=game,
        strategy=profile,
        payoffs=tuple(payoffs),
        gains=tuple(gains),
        best_responses=Profile.from_choices(game, (c for response in responses for c in response.choices)),
        beliefs=labelled_beliefs(game, beliefs(game, profile)) if isinstance(game, Tree) else {},
    )


def labelled_beliefs(tree: Tree, held: Sequence[Sequence[Number] | None]) -> LabelledBeliefs:
    return {
        name: {
            tree.infoset_label(k): dict(zip(member_labels(tree, k), belief, strict=True))
            if (belief := held[k])
            else None
            for k in tree.infosets_of(player)
        }
        for player, name in enumerate(tree.players)
    }


def beliefs_json(labelled: LabelledBeliefs) -> dict[str, Any]:
    return {
        player: {
            label: belief and {history: number_json(p) for history, p in belief.items()}
            for label, belief in own.items()
        }
        for player, own in labelled.items()
    }
