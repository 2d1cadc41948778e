"""The working: with the future priced in, each state is a one-shot game, and the strategies solve it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from subgame.base.numbers import Number
from subgame.games.states import END, SHOWN_STATES
from subgame.games.stochastic import StochasticGame
from subgame.render.display import Step
from subgame.render.document import Block, Bullets, Heading, Paragraph
from subgame.render.words import listing, payoffs_text, short_number
from subgame.stochastic.answer import StationaryEquilibrium

_EXPLAINED, _CELLS = 5, 64


def working(game: StochasticGame, found: Sequence[StationaryEquilibrium]) -> tuple[Step, ...]:
    titles = (
        f"Equilibrium {k}" if found[1:] else "Why this is an equilibrium" for k in range(1, _EXPLAINED + 1)
    )
    steps = [
        OneShotGames(game, own, f"{title}: each state as a one-shot game")
        for own, title in zip(found, titles, strict=False)
    ]
    return (Principle(len(found)), *steps)


@dataclass(frozen=True)
class Principle(Step):
    found: int

    def blocks(self) -> list[Block]:
        text = (
            "A state's value is what a player expects from there on. Add the discounted value of the next "
            "state to each payoff, and every state becomes a one-shot game. Stationary strategies are an "
            "equilibrium when they are a Nash equilibrium of each of these games, and pay the values that "
            "went into them. Nobody can then gain by deviating once, and so not by deviating many times."
        )
        more = f" The first {_EXPLAINED} equilibria are worked through." * (self.found > _EXPLAINED)
        return [Heading("One deviation is enough"), Paragraph(text + more)]


@dataclass(frozen=True)
class OneShotGames(Step):
    game: StochasticGame
    found: StationaryEquilibrium
    title: str

    def blocks(self) -> list[Block]:
        game, blocks = self.game, list[Block]([Heading(self.title)])
        moves = [k for k, state in enumerate(game.states) if state.movers]
        for k in moves[:SHOWN_STATES]:
            state = game.states[k]
            blocks.append(
                Paragraph(f"In '{state.name}', the payoff now plus the discounted value of what follows:")
            )
            if len(state.outcomes) <= _CELLS:
                blocks.append(game.grid(state, list(self._cells(k))))
            blocks.append(Bullets([self._choice(k, player) for player in state.movers]))
        return blocks + [Paragraph("The other states are checked in the same way.")] * (
            len(moves) > SHOWN_STATES
        )

    def _cells(self, state: int) -> Iterator[str]:
        numbers, values = self.game.exact_numbers, self.found.assessment.values
        factors = [self.game.factors(player, numbers) for player in range(len(values))]
        for payoffs, draw in self.game.states[state].outcomes:
            yield payoffs_text(
                self._tidy(numbers[paid] + sum(numbers[p] * by[k] * own[k] for k, p in draw if k != END))
                for paid, by, own in zip(payoffs, factors, values, strict=True)
            )

    def _tidy(self, value: Number) -> Number:
        """Without the noise of floats, which would make 0 look like a number."""
        return 0.0 if isinstance(value, float) and abs(value) < 1e-13 * self.game.value_scale else value

    def _choice(self, state: int, player: int) -> str:
        actions, mix = self.game.states[state].actions[player], self.found.mixes[state][player]
        worths = self.found.assessment.worths[player][state]
        paid = (
            f"{short_number(self._tidy(x))} from {action}" for x, action in zip(worths, actions, strict=True)
        )
        used = [action for action, p in zip(actions, mix, strict=True) if p]
        verdict = f"is willing to mix {listing(used)}" if used[1:] else f"can do no better than {used[0]}"
        return f"{self.game.players[player]} expects {listing(paid)}, and so {verdict}."
