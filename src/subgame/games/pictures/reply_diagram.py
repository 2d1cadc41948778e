"""The best replies of a two-by-two table, whose crossings are its equilibria."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from subgame.base.errors import GameError
from subgame.base.voice import option
from subgame.games.profile import Profile
from subgame.render.pictures.chart import Chart, Key, Scale, legend
from subgame.render.pictures.scene import (
    INK,
    PAPER,
    Dot,
    Point,
    Scene,
    brief_number,
    colour_of,
    framed,
    shortened,
    tiled,
    tint,
)

if TYPE_CHECKING:
    from subgame.games.table import Table


_SIDE = 300.0
_WHOLE_SQUARE = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]


def reply_diagram(table: Table, equilibria: Sequence[Profile]) -> Scene:
    if table.shape != (2, 2):
        raise GameError("a best-reply diagram needs a two-by-two table", f"Leave out {option('kind')}.")
    leads = [_leads(table, 0), _leads(table, 1)]
    chart = Chart(_scale(table, 0, leads[1]), _scale(table, 1, leads[0]), _SIDE, _SIDE)
    keys = []
    # A player who is always indifferent fills the square, and so is painted first.
    for player in sorted((0, 1), key=lambda k: any(leads[k])):
        colour, name = colour_of(player), f"best replies of {shortened(table.players[player])}"
        if any(leads[player]):
            path = [(own, other) if player == 0 else (other, own) for other, own in _replies(*leads[player])]
            chart.curve(path, colour, 3.0 if player else 6.0)
            keys.append(Key(name, colour))
        else:
            chart.area(_WHOLE_SQUARE, tint(colour, 0.15))
            keys.append(Key(name, tint(colour, 0.15), "patch"))
    for profile in equilibria:
        chart.scene.add(Dot(chart.point(float(profile.mix(0)[0]), float(profile.mix(1)[0])), 6.5, INK, PAPER))
    keys += [Key("equilibrium", INK, "dot")] * bool(equilibria)
    body = tiled([chart.scene, legend(keys, chart.scene.width + 60)], gap=4)
    return framed(body, "Best-reply diagram", table.title)


def _leads(table: Table, player: int) -> tuple[Fraction, Fraction]:
    """What the first strategy earns above the second, when the other plays their first never and always."""
    own = table.payoffs[player] if player == 0 else table.payoffs[player].T
    return own[0, 1] - own[1, 1], own[0, 0] - own[1, 0]


def _indifference(never: Fraction, always: Fraction) -> Fraction | None:
    return never / (never - always) if never != always and never * always <= 0 else None


def _replies(never: Fraction, always: Fraction) -> list[Point]:
    """The corners of the path: the other's probability, and one's own."""
    turn = _indifference(never, always)
    if turn is None:
        return [(0.0, float(never > 0)), (1.0, float(never > 0))]
    first, last = float(never > always), float(always > never)
    return [(0.0, first), (float(turn), first), (float(turn), last), (1.0, last)]


def _scale(table: Table, player: int, others_leads: tuple[Fraction, Fraction]) -> Scale:
    turn = _indifference(*others_leads)
    marks = sorted({Fraction(0), Fraction(1), turn or Fraction(0)})
    label = f"{shortened(table.players[player])}: probability of {shortened(table.strategies[player][0])}"
    return Scale(label, 0.0, 1.0, [(float(mark), brief_number(mark)) for mark in marks])
