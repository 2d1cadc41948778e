"""Writes a game that loops as a .game file."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator

from subgame.base.expressions import formula_text
from subgame.formats.game_lines import quoted, survives_bare
from subgame.formats.game_writer import head_lines, parameter_lines, player_labels
from subgame.games.states import END, Draw, Outcome, State
from subgame.games.stochastic import StochasticGame

_Item = tuple[str, str, int | None]  # a margin, a line, and the later move to indent under it


def write(game: StochasticGame) -> str:
    return "\n".join(_Writer(game).lines()) + "\n"


def _word(label: str) -> str:
    plain = re.fullmatch(r"\w+(?:[ -]\w+)*", label) and not re.search(r"(?i)\bthen\b", label)
    return label if plain and survives_bare(label) else quoted(label)


class _Writer:
    def __init__(self, game: StochasticGame) -> None:
        self.game, self.players = game, player_labels(game)
        self.texts = [f"({x})" if "then" in x.lower() else x for x in map(formula_text, game.pool.formulas)]

    def lines(self) -> Iterator[str]:
        game = self.game
        yield from (*head_lines(game), f"players: {', '.join(self.players)}", *parameter_lines(game))
        discounts = game.discounts if len(set(game.discounts)) > 1 else game.discounts[:1]
        yield f"discount: {', '.join(self.texts[k] for k in discounts)}"
        yield f"start: {self.draw(game.start)}"
        for k, part in enumerate(game.states):
            pending: list[_Item] = [("", f"\npart {_word(part.name)}:", k)] * part.opens_period
            while pending:
                margin, line, later = pending.pop()
                yield margin + line
                if later is not None:
                    pending += reversed(list(self.move(game.states[later], margin + "  ")))

    def draw(self, draw: Draw) -> str:
        names = ["end" if target == END else _word(self.game.states[target].name) for target, _ in draw]
        odds = [f" ({self.texts[k]})" * (self.texts[k] != "1" or len(draw) > 1) for _, k in draw]
        return ", ".join(name + p for name, p in zip(names, odds, strict=True))

    def is_within_period(self, outcome: Outcome) -> bool:
        return any(target != END and not self.game.states[target].opens_period for target, _ in outcome.draw)

    def branch(self, outcome: Outcome) -> tuple[str, int | None]:
        paid = ", ".join(self.texts[k] for k in outcome.payoffs)
        if self.is_within_period(outcome):
            return paid, outcome.draw[0][0]
        return f"{paid} then {self.draw(outcome.draw)}" if outcome.draw else paid, None

    def move(self, state: State, margin: str) -> Iterator[_Item]:
        inner, first = margin + "  ", state.outcomes[0]
        names, labels = [self.players[k] for k in state.movers], [state.actions[k] for k in state.movers]
        if not names and self.is_chance(state):
            yield margin, f"{'nature' if 'chance' in self.game.players else 'chance'}:", None
            for target, k in first.draw:
                drawn = self.game.states[target]
                paid = not drawn.movers and not self.is_chance(drawn)
                text, later = self.branch(drawn.outcomes[0]) if paid else ("", target)
                name = _word(drawn.name.removeprefix(f"{state.name} > "))
                yield inner, f"{name} ({self.texts[k]}): {text}".rstrip(), later
        elif not names:
            yield margin, *self.branch(first)
        elif len(names) == 1:
            yield margin, f"{names[0]}:", None
            for action, (text, later) in zip(labels[0], map(self.branch, state.outcomes), strict=True):
                yield inner, f"{_word(action)}: {text}", later
        else:
            yield margin, f"{' x '.join(names)}:", None
            yield from ((inner, f"| {' | '.join(row)} |", None) for row in self.table(state, names))

    def is_chance(self, state: State) -> bool:
        return len(state.outcomes[0].draw) > 1 and self.is_within_period(state.outcomes[0])

    def table(self, state: State, names: list[str]) -> list[list[str]]:
        labels = [list(map(_word, state.actions[k])) for k in state.movers]
        cells = (self.branch(outcome)[0] for outcome in state.outcomes)
        if len(names) == 2:
            return [["", *labels[1]], *([own, *itertools.islice(cells, len(labels[1]))] for own in labels[0])]
        return [[*names, "payoffs"], *([*profile, next(cells)] for profile in itertools.product(*labels))]
