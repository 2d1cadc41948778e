"""Reaction curves, a leader's point on the follower's curve, bid functions, and choices against a letter."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from subgame.continuous.notation import cases_text
from subgame.exact.symbolic.cases import Case, Cases, float_values, symbols_of
from subgame.exact.symbolic.conditions import Expr, both
from subgame.exact.symbolic.domains import Domain
from subgame.exact.symbolic.numeric import floats, holds
from subgame.judge.continuous_floats import best_reply, spread
from subgame.render.pictures.chart import Chart, Key, Scale, legend, linear_scale
from subgame.render.pictures.picture import Kinds, Picture
from subgame.render.pictures.scene import INK, MUTED, PAPER, Dot, Label, Point, colour_of, framed, tiled, tint

if TYPE_CHECKING:
    from subgame.continuous.result import ContinuousAnswer, ContinuousEquilibrium
    from subgame.continuous.search import Solution

_SAMPLES = 241
_SIDE = 340.0
_SLACK = 1e-9


def answer_pictures(answer: ContinuousAnswer) -> Kinds:
    game, found = answer.game, answer.equilibria
    if game.pool.unset:
        varied = answer.regions and any(not x.free for x in found) and not game.types
        return {"choices": lambda: _choices(answer)} if varied else {}
    if found and any(_typed_rules(found[0])):
        return {"bids": lambda: _bids(answer)}
    if game.types or not all(move.interval for move in game.moves):
        return {}
    if len(game.stages) == 1:
        pair = len(game.moves) == 2 == len({move.player for move in game.moves})
        return {"replies": lambda: _reactions(answer)} if pair else {}
    led = found and len(game.stages[0]) == 1 and len(game.stages) == 2 and not found[0].free
    return {"replies": lambda: _leading(answer)} if led else {}


def _scale(domain: Domain, marks: Sequence[float], label: str, reach: float = 2.5) -> Scale:
    """The whole range if it is short, and otherwise enough to show what is marked."""
    low, high = (np.nan if end is None else floats(end, {}) for end in (domain.low, domain.high))
    marks = [x for x in marks if np.isfinite(x)] or [x for x in (low, high) if np.isfinite(x)] or [0.0]
    left = low if np.isfinite(low) else min(0.0, *marks) - (max(map(abs, marks)) or 1.0)
    right = left + (reach * (max(marks) - left) or 10.0)
    return linear_scale(label, [left, high if high <= left + 4 * (right - left) else right])


def _runs(xs: Any, ys: Any, kept: Any) -> Iterator[list[Point]]:
    for keep, run in itertools.groupby(zip(xs, ys, kept, strict=True), key=lambda point: bool(point[2])):
        if keep:
            yield [(float(x), float(y)) for x, y, _ in run]


def _samples(scale: Scale, marks: Sequence[float] = ()) -> Any:
    steep = scale.low + (scale.high - scale.low) * np.geomspace(
        1e-6, 1e-2, 9
    )  # a root rises steeply at first
    return np.unique([*np.linspace(scale.low, scale.high, _SAMPLES), *steep, *marks])


def _graph(cases: Cases, x: Expr, xs: Any, up: Scale) -> Iterator[list[Point]]:
    """Each case is its own line, so that a jump shows as one."""
    for when, value in cases:
        ys = np.broadcast_to(floats(value, {x: xs}), xs.shape)
        margin = _SLACK * (up.high - up.low)
        yield from _runs(
            xs, ys, holds(when, {x: xs}, _SLACK) & (up.low - margin <= ys) & (ys <= up.high + margin)
        )


def _members(found: ContinuousEquilibrium, names: Sequence[str]) -> list[tuple[float, ...]]:
    """Its point, or samples from a continuum."""
    side = {0: 1, 1: 4001}.get(len(found.free), 41)
    model, values = found.model, {}
    for letter, shares in zip(
        found.free, np.meshgrid(*[np.linspace(0, 1, side)] * len(found.free)), strict=True
    ):
        name = next(name for name, cases in found.path.items() if cases[0].value == letter)
        values[letter] = spread(model.domains[name], shares.ravel(), {})
    size = side ** len(found.free)
    columns = [np.broadcast_to(float_values(found.path[name], values), size) for name in names]
    kept = np.broadcast_to(holds(found.condition, values, _SLACK), size)
    return [tuple(map(float, row)) for row in np.stack(columns, 1)[kept]]


def _mark(chart: Chart, point: Sequence[float], text: str = "") -> None:
    x, y = chart.point(*point)
    chart.scene.add(Dot((x, y), 5, INK, PAPER))
    if text:
        right = x < chart.left + chart.width * 0.7
        chart.scene.add(Label((x + (9 if right else -9), y - 11), text, INK, 12, "start" if right else "end"))


def _point_text(found: ContinuousEquilibrium, names: Sequence[str]) -> str:
    texts = [cases_text(found.model, found.path[name]) for name in names]
    short = (
        x if len(x) <= 10 else f"{float(found.path[k][0].value):.4g}"
        for k, x in zip(names, texts, strict=True)
    )
    return f"({', '.join(short)})"


def _finished(answer: ContinuousAnswer, chart: Chart, keys: list[Key], kind: str, caption: str) -> Picture:
    body = tiled([chart.scene, legend(keys, chart.scene.width)], gap=4)
    return Picture(framed(body, kind, answer.game.title, caption))


def _reactions(answer: ContinuousAnswer) -> Picture:
    game, model = answer.game, answer.game.model
    names = [move.name for move in game.moves]
    domains, members = (
        [model.domains[name] for name in names],
        [_members(x, names) for x in answer.equilibria],
    )
    marks = [point for points in members for point in points[:1] + points[-1:] if max(map(abs, point)) < 1e8]
    levels = (x for replies in answer.reaction_curves for one in replies or () for x in one.point.values())
    top = [*(x for point in marks for x in point), *(float(x) / 2 for x in levels if x.is_number)]
    scales = [
        _scale(
            domain,
            top if domains[0].ends == domains[1].ends else [p[k] for p in marks],
            f"{move.name} ({game.players[move.player or 0]})",
            3.0,
        )
        for k, (move, domain) in enumerate(zip(game.moves, domains, strict=True))
    ]
    chart, keys = Chart(scales[0], scales[1], _SIDE, _SIDE), []
    lines: list[tuple[int, list[Point]]] = []
    for k, replies in enumerate(answer.reaction_curves):
        colour, given = colour_of(k), _samples(scales[1 - k], [point[1 - k] for point in marks])
        keys.append(
            Key(f"{game.players[game.moves[k].player or 0]}'s best replies", colour, ("line", "dashes")[k])
        )
        if replies is None:
            lines += [(k, run) for run in _in_floats(answer, k, given[::4], scales[k])]
        for one in replies or ():
            x, other = domains[k].symbol, domains[1 - k].symbol
            if not one.free:
                lines += [
                    (k, run) for run in _graph((Case(one.when, one.point[x]),), other, given, scales[k])
                ]
                continue
            for band in _bands(one, other, given, _samples(scales[k])):
                chart.area([p[::-1] for p in band] if k == 0 else band, tint(colour, 0.18))
                lines += [(k, band)] * (len(band) == 2)
                keys += [Key("all of these are best", tint(colour, 0.18), "patch")] * (
                    len(band) > 2 and keys[-1].mark != "patch"
                )
    for k, run in lines:
        chart.curve([p[::-1] for p in run] if k == 0 else run, colour_of(k), 3.0 - k, dashed=bool(k))
    for found, points in zip(answer.equilibria, members, strict=True):
        if not found.free:
            _mark(chart, points[0], _point_text(found, names))
        shown = [p for p in points if all(s.low <= x <= s.high for s, x in zip(scales, p, strict=True))]
        chart.scene.add(*(Dot(chart.point(*p), 2.5) for p in shown[:: 1 + len(shown) // 400] if found.free))
    keys += [Key("equilibrium", INK, "dot")] * bool(members)
    caption = (
        "An equilibrium is a best reply for both. Where a curve has a gap, that player has no best reply."
    )
    return _finished(answer, chart, keys, "Reaction curves", caption)


def _bands(one: Solution, other: Expr, given: Any, own: Any) -> Iterator[list[Point]]:
    """The outlines of where a whole range of replies is best."""
    inside = np.broadcast_to(
        holds(one.when, {other: given[:, None], one.free[0]: own}, _SLACK), (len(given), len(own))
    )
    low, high = own[inside.argmax(1)], own[::-1][inside[:, ::-1].argmax(1)]
    for below, above in zip(_runs(given, low, inside.any(1)), _runs(given, high, inside.any(1)), strict=True):
        yield below + above[::-1]


def _in_floats(answer: ContinuousAnswer, k: int, given: Any, up: Scale) -> Iterator[list[Point]]:
    model, moves = answer.game.model, answer.game.moves
    own, other = model.domains[moves[k].name], model.domains[moves[1 - k].name].symbol
    payoff = model.payoffs[moves[k].player or 0]
    ys = np.array([best_reply(payoff, [own], {own.symbol: np.nan, other: x})[1][own.symbol] for x in given])
    smooth = abs(np.diff(ys, prepend=ys[0])) < (up.high - up.low) / 5
    return _runs(given, ys, smooth & (up.low <= ys) & (ys <= up.high))


def _leading(answer: ContinuousAnswer) -> Picture:
    game, found = answer.game, answer.equilibria[0]
    (leader,), followers = game.stages
    domain, chosen = game.model.domains[leader.name], float(found.path[leader.name][0].value)
    across = _scale(domain, [chosen], f"{leader.name} ({game.players[leader.player or 0]})")
    xs, rules = _samples(across, [chosen]), [found.rules[move.name] for move in followers]
    heights = np.concatenate([float_values(rule, {domain.symbol: xs}) for rule in rules])
    up = linear_scale(", ".join(move.name for move in followers), [0.0, *heights[np.isfinite(heights)]])
    chart, keys = Chart(across, up, height=300), []
    chart.curve([(chosen, up.low), (chosen, up.high)], MUTED, 1.2, dashed=True)
    for k, (move, rule) in enumerate(zip(followers, rules, strict=True), 1):
        keys.append(Key(f"{game.players[move.player or 0]}'s reply {move.name}", colour_of(k)))
        for run in _graph(rule, domain.symbol, xs, up):
            chart.curve(run, colour_of(k), 2.5)
    for move in followers:
        names = [leader.name, move.name]
        _mark(chart, _members(found, names)[0], _point_text(found, names))
    caption = (
        f"{game.players[leader.player or 0]} moves first, and picks the point on the replies that pays best."
    )
    return _finished(answer, chart, [*keys, Key("equilibrium", INK, "dot")], "Leader and follower", caption)


def _typed_rules(found: ContinuousEquilibrium) -> Iterator[tuple[str, Domain]]:
    """The choices from intervals that depend on one type from an interval, and on nothing else."""
    for move, domain in itertools.product(found.model.game.moves, found.model.uniform):
        if move.interval and symbols_of(found.path[move.name]) == {domain.symbol}:
            yield move.name, domain


def _bids(answer: ContinuousAnswer) -> Picture:
    found = answer.equilibria[0]
    curves: dict[bytes, tuple[list[str], Domain, Any]] = {}  # bidders who are alike share a line
    for name, domain in _typed_rules(found):
        xs = spread(domain, np.linspace(0, 1, _SAMPLES), {})
        ys = float_values(found.path[name], {domain.symbol: xs})
        curves.setdefault(np.stack([xs, ys]).tobytes(), ([], domain, xs))[0].append(name)
    selling, ends = found.revenue is not None, [float(x) for _, d, _ in curves.values() for x in d.ends]
    heights = [float(y) for key in curves for y in np.frombuffer(key)[_SAMPLES:]]
    up = linear_scale("bid" if selling else "choice", [*heights, *ends * selling])
    chart, keys = Chart(linear_scale("value" if selling else "type", ends), up, _SIDE, _SIDE), []
    if selling:
        chart.curve([(x, x) for x in (min(ends), max(ends))], MUTED, 1.2, dashed=True)
    for k, (names, domain, xs) in enumerate(curves.values()):
        rule = cases_text(found.model, found.path[names[0]]).replace("**", "^")
        keys.append(Key(f"{names[0]} = {rule}" + ", and the others alike" * bool(names[1:]), colour_of(k)))
        for run in _graph(found.path[names[0]], domain.symbol, xs, up):
            chart.curve(run, colour_of(k), 2.5)
    keys += [Key("the value itself", MUTED, "dashes")] * selling
    return _finished(answer, chart, keys, "Bid functions" if selling else "Choices by type", "")


def _choices(answer: ContinuousAnswer) -> Picture:
    spans, model = [region.span for region in answer.regions], answer.game.model
    letter, cuts = spans[0].symbol, [float(end) for span in spans for end in span.ends]
    whole = Domain(letter, spans[0].low, spans[-1].high)
    across = _scale(whole, cuts, letter.name, 1.5)
    xs, names = _samples(across, cuts), [move.name for move in answer.game.moves if move.interval]
    rules = [
        tuple(
            Case(both(model.prover.assumed, x.condition, when), value)
            for x in answer.equilibria
            if not x.free
            for when, value in x.path[name]
        )
        for name in names
    ]
    heights = np.concatenate([float_values((case,), {letter: xs}) for rule in rules for case in rule])
    up = linear_scale("choice in equilibrium", [0.0, *heights[np.isfinite(heights)]])
    chart = Chart(across, up)
    for k, rule in enumerate(rules):
        for run in _graph(rule, letter, xs, up):
            chart.curve(run, colour_of(k), 2.5, dashed=bool(k % 2))
    keys = [Key(name, colour_of(k), ("line", "dashes")[k % 2]) for k, name in enumerate(names)]
    left_out = "Continua of equilibria are not drawn." * any(x.free for x in answer.equilibria)
    return _finished(answer, chart, keys, f"Choices as {letter} varies", left_out)
