"""What a deviation gains at each discount factor, over the ranges in which the strategy holds."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial

from subgame.base.budget import Budget
from subgame.base.labels import counted
from subgame.base.numbers import ONE, ZERO, to_float
from subgame.exact.linear_systems import to_flint
from subgame.exact.roots import Point
from subgame.games.game import Game
from subgame.render.pictures.chart import Chart, Key, legend, linear_scale, probability_scale
from subgame.render.pictures.scene import (
    INK,
    MUTED,
    SMALL_SIZE,
    Box,
    Label,
    Line,
    Scene,
    brief_number,
    colour_of,
    framed,
    tiled,
    tint,
)
from subgame.repeated.limited import LimitedPunishment, Stake, with_stakes
from subgame.repeated.patience import DELTA, Intervals, common, where_not_negative
from subgame.repeated.presenters.verdicts import deviation_text, telling, value_at
from subgame.repeated.trigger import Incentive
from subgame.repeated.verdicts import Deviation, StrategyVerdict

Gain = Callable[[Fraction], Fraction]
_DISCOUNTS = [Fraction(k, 100) for k in range(100)] + [Fraction(999, 1000)]
_CURVES = 6
_BAR, _HOLDS = 22.0, "#00805e"


def trigger_scene(
    incentives: Sequence[Incentive], game: Game, discount: Fraction | None, unit: str = ""
) -> Scene:
    def gain(own: Incentive, delta: Fraction) -> Fraction:
        return (1 - delta) * (own.temptation or ZERO) + delta * own.punished - own.reward

    tempted = {
        name: own for name, own in zip(game.players, incentives, strict=True) if own.temptation is not None
    }
    ends = [(to_flint(gain(own, ZERO)), to_flint(gain(own, ONE))) for own in tempted.values()]
    holds = common(where_not_negative((DELTA - 1) * first - DELTA * last) for first, last in ends)
    curves = {f"{name} deviates": partial(gain, own) for name, own in tempted.items()}
    return _scene(
        game, f"The trigger strategy.{unit}", curves, {"The trigger strategy holds": holds}, discount
    )


def limited_scene(limited: LimitedPunishment, game: Game, discount: Fraction | None, unit: str = "") -> Scene:
    def gain(stake: Stake, delta: Fraction) -> Fraction:
        return (1 - delta) * stake.gain - stake.loss * (delta**stake.first - delta ** (stake.last + 1))

    curves = {
        f"{game.players[one.player]} {'shirks the punishment' if one.shirking else 'deviates'}": partial(
            gain, one
        )
        for one in limited.stakes
    }
    subject = f"The trigger strategy with {counted(limited.rounds, 'round')}  of punishment.{unit}"
    return _scene(game, subject, curves, {"Subgame perfect": limited.holds_for}, discount)


def ratio_scene(
    ratios: Sequence[tuple[int, bool, Fraction]], rounds: int | None, game: Game, discount: Fraction | None
) -> Scene:
    """From each player's gain, when cooperating or else when punishing, in units of a round's loss."""
    unit = " Gains are in units of what a round of punishment costs."
    if rounds is None:
        own = {player: Incentive(ONE, None, 1 + ratio, ZERO) for player, _, ratio in ratios}
        idle = Incentive(ONE, None, None, ZERO)
        return trigger_scene([own.get(k, idle) for k in range(len(game.players))], game, discount, unit)
    stakes = [Stake(k, shirks, ratio, ONE, rounds if shirks else 1, rounds) for k, shirks, ratio in ratios]
    return limited_scene(with_stakes(rounds, stakes, Budget()), game, discount, unit)


def verdict_scene(verdict: StrategyVerdict, discount: Fraction | None) -> Scene:
    def gain(one: Deviation, delta: Fraction) -> Fraction:
        return value_at(one.deviating, delta) - value_at(one.keeping, delta)

    shown = telling(verdict.deviations) or verdict.deviations[:1]
    curves = {
        deviation_text(verdict.automaton, one.player, one.state, one.action): partial(gain, one)
        for one in shown
    }
    ranges = {"Subgame perfect": verdict.perfect_for}
    ranges |= {} if verdict.nash_for is None else {"Nash equilibrium": verdict.nash_for}
    return _scene(verdict.automaton.table, f"Testing {verdict.name}.", curves, ranges, discount)


def _scene(
    game: Game,
    subject: str,
    gains: Mapping[str, Gain],
    ranges: Mapping[str, Intervals],
    discount: Fraction | None,
) -> Scene:
    curves: dict[tuple[float, ...], list[str]] = {}  # players who are alike share a curve
    for name, gain in gains.items():
        curves.setdefault(tuple(to_float(gain(delta)) for delta in _DISCOUNTS), []).append(name)
    shown = list(curves.items())[:_CURVES]
    heights = linear_scale(
        "Gain per round from deviating once", [0.0, *(y for curve, _ in shown for y in curve)]
    )
    chart = Chart(probability_scale("Discount factor δ"), heights)
    chart.curve([(0, 0), (1, 0)], INK, 1.2)
    keys = [Key(" or ".join(names), colour_of(k)) for k, (_, names) in enumerate(shown)]
    for key, (curve, _) in zip(keys, shown, strict=True):
        chart.curve(list(zip(map(float, _DISCOUNTS), curve, strict=True)), key.colour)
    if discount is not None:
        chart.curve(
            [(float(discount), heights.low), (float(discount), heights.high)], MUTED, 1.2, dashed=True
        )
        keys.append(Key(f"δ = {brief_number(discount)}", MUTED, "dashes"))
    bars = [_bar(chart, name, intervals) for name, intervals in ranges.items()]
    body = tiled([chart.scene, *bars, legend(keys, chart.scene.width)], gap=6)
    return framed(body, "Patience", game.title, f"{subject} A deviation pays where its curve is above 0.")


def _bar(chart: Chart, name: str, intervals: Intervals) -> Scene:
    """The range from 0 to 1 under the chart, filled where the strategy holds."""

    def across(delta: Point) -> float:
        return chart.point(float(delta), 0)[0]

    scene, left = Scene(chart.scene.width, 2 * _BAR), across(ZERO)
    scene.add(Label((left, 7), name + ": never" * (not intervals), INK, 12, "start"))
    scene.add(Box(left, 16, across(ONE) - left, 12, tint(MUTED, 0.15)))
    for low, high in intervals:
        scene.add(Box(across(low) - 1.5, 16, across(high) - across(low) + 3, 12, _HOLDS))
        for end in {low, high} - {ZERO, ONE}:
            text = brief_number(end if isinstance(end, Fraction) else float(end))
            scene.add(
                Line([(across(end), 28), (across(end), 32)], INK),
                Label((across(end), 38), text, INK, SMALL_SIZE),
            )
    return scene
