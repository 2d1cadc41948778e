"""A bargain on the frontier of utilities, and the offers round by round."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from subgame.bargaining.presenter import TITLES
from subgame.base.numbers import to_float
from subgame.base.real_values import real_value
from subgame.games.pictures.frontier import Frontier
from subgame.render.pictures.bars import bars
from subgame.render.pictures.chart import Key
from subgame.render.pictures.picture import Kinds, Picture
from subgame.render.pictures.scene import PAPER, Dot, brief_number, colour_of, framed

if TYPE_CHECKING:
    from subgame.bargaining.answer import BargainingAnswer

_ROUNDS, _SAMPLES = 20, 200


def answer_pictures(answer: BargainingAnswer) -> Kinds:
    offers = {"offers": lambda: _offers(answer)} if answer.offers else {}
    return offers | {"frontier": lambda: _frontier(answer)}


def _offers(answer: BargainingAnswer) -> Picture:
    game, offers = answer.game, answer.offers[:_ROUNDS]
    rounds = (
        ["odd rounds", "even rounds"]
        if game.rounds is None
        else [f"round {k + 1}" for k in range(len(offers))]
    )
    names = [f"{name}: {game.players[k % 2]} offers" for k, name in enumerate(rounds)]
    series = {
        name: [real_value(own[k % 2 == player], {}) for k, own in enumerate(offers)]
        for player, name in enumerate(game.players)
    }
    caption = "The shares that would be agreed in each round, if play got there. The first offer is accepted."
    more = f"The first {_ROUNDS} rounds are shown." * (len(answer.offers) > _ROUNDS)
    return Picture(framed(bars(names, series), "Offers", game.title, caption, more))


def _frontier(answer: BargainingAnswer) -> Picture:
    frontier, colour = Frontier(answer.game), colour_of(1)
    chart, (left, bottom) = frontier.chart, frontier.threat
    x, y = map(_float, answer.utilities)
    if answer.concept == "nash-bargaining" and (product := (x - left) * (y - bottom)) > 0:
        start = left + product / (chart.y.high - bottom)
        across = (start + (chart.x.high - start) * k / _SAMPLES for k in range(_SAMPLES + 1))
        chart.curve([(u, bottom + product / (u - left)) for u in across], colour, dashed=True)
        frontier.keys.append(Key("the same product of gains", colour, "dashes"))
    elif answer.concept == "kalai-smorodinsky":
        first, second = (frontier.pie - answer.game.pool.values[k] for k in answer.game.outside[::-1])
        ideal = frontier.utilities(first, second)
        chart.curve([frontier.threat, ideal], colour, dashed=True)
        chart.scene.add(Dot(chart.point(*ideal), 5, PAPER, colour))
        frontier.keys.append(Key("ideal point", colour, "ring"))
    chart.scene.add(Dot(chart.point(x, y), 6, colour))
    frontier.keys.append(Key(TITLES[answer.concept], colour, "dot"))
    shares = " and ".join(brief_number(real_value(own, {})) for own in answer.allocations[0])
    return frontier.picture(f"The shares are {shares}.")


def _float(value: Any) -> float:
    return to_float(real_value(value, {}))
