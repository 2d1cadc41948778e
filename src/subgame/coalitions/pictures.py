"""Allocations as bars and, for three players, in the triangle of all divisions."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from subgame.coalitions.presenter import TITLES
from subgame.games.coalitions import CoalitionGame
from subgame.render.pictures.bars import bars, bars_left_out
from subgame.render.pictures.chart import Key, legend
from subgame.render.pictures.picture import Kinds, Picture
from subgame.render.pictures.scene import (
    INK,
    SMALL_SIZE,
    Dot,
    Label,
    Line,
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
    from subgame.coalitions.answer import CoalitionAnswer

_CORNERS = ((250.0, 40.0), (70.0, 352.0), (430.0, 352.0))


def answer_pictures(answer: CoalitionAnswer) -> Kinds:
    game, kinds = answer.game, Kinds()
    if len(game.players) == 3 and answer.concept != "banzhaf" and answer.complete:
        triangle = _Triangle(game)
        if triangle.surplus > 0 and all(min(triangle.parts(own)) >= 0 for own in answer.allocations):
            kinds["triangle"] = lambda: triangle.picture(answer)
    if answer.allocations:
        kinds["shares"] = lambda: _shares(answer)
    return kinds


def _shares(answer: CoalitionAnswer) -> Picture:
    game, title = answer.game, TITLES[answer.concept]
    if answer.concept != "core":
        series = {title: list(answer.allocations[0])}
    elif answer.complete:
        by_player = list(zip(*answer.allocations, strict=True))
        series = {
            "least in the core": list(map(min, by_player)),
            "most in the core": list(map(max, by_player)),
        }
    else:
        series = {"one allocation in the core": list(answer.allocations[0])}
    if game.is_vote:
        votes = game.ballot[0]
        series["share of the votes"] = [Fraction(own, sum(votes)) for own in votes]
    return Picture(framed(bars(game.players, series), "Shares", game.title, bars_left_out(len(game.players))))


class _Triangle:
    """The divisions in which each of three players gets at least what they get alone."""

    def __init__(self, game: CoalitionGame) -> None:
        self.game, self.alone = game, [game.worth(1 << k) for k in range(3)]
        self.surplus = game.worth(game.everyone) - sum(self.alone)

    def parts(self, allocation: Sequence[Fraction]) -> list[Fraction]:
        return [(share - own) / self.surplus for share, own in zip(allocation, self.alone, strict=True)]

    def picture(self, answer: CoalitionAnswer) -> Picture:
        game, scene = self.game, Scene(500, 392)
        points = [_place(self.parts(own)) for own in answer.allocations]
        keys = [Key(TITLES[answer.concept], INK, "dot")] * bool(points)
        if len(points) > 1:
            x, y = (sum(own) / len(points) for own in zip(*points, strict=True))
            outline = sorted(points, key=lambda point: math.atan2(point[1] - y, point[0] - x))
            scene.add(Line(outline, INK, 2.5, fill=tint(INK, 0.18)))
            keys = [Key("core", tint(INK, 0.18), "patch")]
        scene.add(Line([*_CORNERS, _CORNERS[0]]))
        for k, (x, y) in enumerate(_CORNERS):
            scene.add(
                Label((x, y + (28 if k else -28)), shortened(game.players[k], 18), colour_of(k), bold=True)
            )
            keys += self._claim(k, scene)
        for (x, y), allocation in zip(points, answer.allocations, strict=True):
            text = f"({', '.join(map(brief_number, allocation))})"
            below = y > _CORNERS[1][1] - 1
            scene.add(Dot((x, y), 4.5), Label((x, y + (13 if below else -13)), text, size=SMALL_SIZE))
        caption = "Each point is a division. Along the side opposite a player, they get just their own worth."
        alert = "The core is empty: no point satisfies every coalition." if answer.balanced else ""
        return Picture(
            framed(tiled([scene, legend(keys, 500)]), "Divisions", game.title, caption, alert=alert)
        )

    def _claim(self, player: int, scene: Scene) -> list[Key]:
        """The line beyond which this player gets so much that the other two would leave."""
        game, pair = self.game, self.game.everyone ^ 1 << player
        most = (game.worth(game.everyone) - game.worth(pair) - self.alone[player]) / self.surplus
        if not 0 <= most < 1:
            return []
        ends = (
            [most if k == player else (1 - most) * (k == own) for k in range(3)] for own in game.members(pair)
        )
        scene.add(Line(list(map(_place, ends)), colour_of(player), 2, dashed=True))
        return [
            Key(
                f"{game.name(pair)} gets its worth, {brief_number(game.worth(pair))}",
                colour_of(player),
                "dashes",
            )
        ]


def _place(parts: Sequence[Fraction]) -> Point:
    x, y = (sum(float(p) * corner[k] for p, corner in zip(parts, _CORNERS, strict=True)) for k in (0, 1))
    return x, y
