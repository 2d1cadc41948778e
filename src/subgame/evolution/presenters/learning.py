"""Where repeated play led."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from subgame.base.labels import counted
from subgame.base.voice import option
from subgame.evolution.presenters.series import figure, shown_rows, time_text
from subgame.games.profile import Profile
from subgame.render.document import Block, Grid, Paragraph
from subgame.render.words import mix_text, short_number

if TYPE_CHECKING:
    from subgame.evolution.learning import Choices, Learning


_NAMES = {"best-reply": "Best replies", "fictitious": "Fictitious play", "regret-matching": "Regret matching"}
_NAMED_CYCLE = 12
_WIDEST_MIX = 80  # characters; longer mixes are shown for the last round only


def learning_blocks(learning: Learning) -> list[Block]:
    table, series = learning.strategy.game, learning.series
    regrets = series.regret or ()
    rows = []
    for row in shown_rows(series):
        profile = Profile(table, series.shares[row].round(3))
        plays = [mix_text(table.actions(k), profile.mix(k)) for k in range(len(table.players))]
        rows.append([time_text(series.times[row]), *plays, figure(regrets[row])])
    header = ["Round", *table.players, "Regret"]
    course: list[Block] = [Grid(header, rows)]
    if max(len(cell) for row in rows for cell in row) > _WIDEST_MIX:
        course = [
            Grid(["Round", "Regret"], [[row[0], row[-1]] for row in rows]),
            *(_last_mix(learning.strategy, k) for k in range(len(table.players))),
        ]
    what = "what was played" if learning.rule == "best-reply" else "the frequencies of play so far"
    blocks: list[Block] = [
        learning.game.heading(),
        *map(Paragraph, learning.notes),
        Paragraph(f"{_NAMES[learning.rule]}, {counted(learning.rounds, 'round')}: {what}"),
        *course,
        Paragraph(_finding(learning)),
    ]
    if learning.rule == "regret-matching":
        blocks.append(
            Paragraph(
                "Regret matching promises only that joint play nears a coarse correlated equilibrium: with "
                f"hindsight, a fixed strategy gains at most {_amount(learning.hindsight_regret)} a round."
            )
        )
    if learning.stopped:
        blocks.append(Paragraph(f"Stopped early: {learning.stopped}."))
    return blocks


def _last_mix(strategy: Profile, player: int) -> Grid:
    played = zip(strategy.game.actions(player), strategy.mix(player), strict=True)
    rows = [[action, figure(float(share))] for action, share in played if share]
    return Grid([strategy.game.players[player], "At the last row"], rows)


def _amount(value: Fraction) -> str:
    return short_number(value) if value.denominator < 100 else figure(float(value))


def _finding(learning: Learning) -> str:
    table, cycle = learning.strategy.game, learning.cycle

    def named(choices: Choices) -> str:
        return f"({'; '.join(table.actions(k)[choice] for k, choice in enumerate(choices))})"

    if len(cycle) == 1:
        return f"Play settles at {named(cycle[0])}, a Nash equilibrium."
    if cycle:
        path = (
            " → ".join(map(named, (*cycle, cycle[0])))
            if len(cycle) <= _NAMED_CYCLE
            else f"see {option('json')}"
        )
        return f"Play never settles. It repeats a cycle of {len(cycle)} rounds: {path}."
    if not learning.regret:
        return "The last row is a Nash equilibrium."
    return f"Distance from Nash equilibrium: at the last row, a player could gain {_amount(learning.regret)}."
