"""Why an equilibrium among players who are alike is one."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from subgame.alike.equilibria import CountedEquilibrium, SymmetricEquilibrium
from subgame.base.expressions import parse_symbolic
from subgame.evolution.presenters.second_condition import sum_of_products
from subgame.games.alike import AlikeGame
from subgame.games.table import Table
from subgame.render.display import Step
from subgame.render.document import Block, Equations, Grid, Heading, Math, Paragraph, Text
from subgame.render.words import listing, mix_text, short_number

_MOST_TERMS = 4
_WRITTEN_PLAYERS = 1_000


@dataclass(frozen=True, eq=False)
class NoSwitch(Step):
    found: CountedEquilibrium

    def blocks(self) -> list[Block]:
        rows = []
        for action, earned in self.found.earnings.items():
            rival = max((name for name in earned if name != action), key=earned.__getitem__, default=action)
            rows.append([action, short_number(earned[action]), f"{rival}: {short_number(earned[rival])}"])
        return [
            Heading(f"Why nobody switches when {counts_text(self.found)}"),
            Paragraph("Each player takes the others' actions as given, and none can do better."),
            Grid(["A player who takes", "Gets", "Best alternative"], rows),
        ]


@dataclass(frozen=True, eq=False)
class Indifference(Step):
    """With two actions, `formulas` may hold their payoffs when the others take the first with chance p."""

    found: SymmetricEquilibrium
    formulas: tuple[str, ...] = ()

    @classmethod
    def of(cls, game: AlikeGame | Table, found: SymmetricEquilibrium) -> Indifference:
        if (
            isinstance(game, Table)
            or len(game.actions) != 2
            or game.size > _WRITTEN_PLAYERS
            or 1 in found.mix.values()
        ):
            return cls(found)
        paid = [game.earnings((k, game.size - 1 - k)) for k in range(game.size)]
        formulas = [_binomial_mean([own[action] for own in paid]) for action in range(2)]
        return cls(found, tuple(formulas) if all(formulas) else ())

    def blocks(self) -> list[Block]:
        mix, earned = self.found.mix, self.found.earnings
        used = [action for action, p in mix.items() if p]
        blocks: list[Block] = [Heading(f"Why each may play {mix_text(list(mix), list(mix.values()))}")]
        if self.formulas:
            lines: list[Text] = [
                (f"{name} pays ", Math(parse_symbolic(text)))
                for name, text in zip(mix, self.formulas, strict=True)
            ]
            blocks += [
                Paragraph(f"Let each of the others take {used[0]} with probability p. Then"),
                Equations(lines),
                Paragraph(
                    "A player mixes only if the two are equal, as they are at p = "
                    f"{short_number(mix[used[0]])}."
                ),
            ]
        verdict = (
            f"{listing(used)} tie, and nothing pays more" if used[1:] else f"nothing pays more than {used[0]}"
        )
        rows = [[action, short_number(p), short_number(earned[action])] for action, p in mix.items()]
        return [
            *blocks,
            Paragraph(f"When the others play so, {verdict}."),
            Grid(["Action", "Probability", "Pays"], rows),
        ]


def counts_text(found: CountedEquilibrium) -> str:
    """'25 take pay and 15 take keep'."""
    used = {action: n for action, n in found.counts.items() if n}
    if len(used) == 1:
        return f"all take {next(iter(used))}"
    return listing(f"{n:,} take{'s' * (n == 1)} {action}" for action, n in used.items())


def _binomial_mean(paid: list[Fraction]) -> str:
    """The mean of `paid[k]` for a binomial k, as a line in p plus a few exceptions; "" if that takes many."""
    last = len(paid) - 1
    slopes = Counter(b - a for a, b in itertools.pairwise(paid))
    slope = slopes.most_common(1)[0][0]
    level = Counter(x - slope * k for k, x in enumerate(paid)).most_common(1)[0][0]
    terms = [(level, ""), (slope * last, "p")]
    for k, x in enumerate(paid):
        if excess := x - slope * k - level:
            powers = [base + f"^{n}" * (n > 1) for base, n in (("p", k), ("(1 - p)", last - k)) if n]
            terms.append((excess * math.comb(last, k), "*".join(powers)))
    return sum_of_products(terms) if len(terms) <= 2 + _MOST_TERMS else ""
