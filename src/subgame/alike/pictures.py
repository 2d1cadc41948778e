"""What one action pays more than the other, against how many of the others take it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from subgame.alike.equilibria import CountedEquilibrium, SymmetricEquilibrium
from subgame.render.pictures.chart import Chart, linear_scale, probability_scale
from subgame.render.pictures.picture import Kinds, Picture
from subgame.render.pictures.scene import INK, MUTED, Dot, colour_of, framed

if TYPE_CHECKING:
    from subgame.alike.answers import AlikeAnswer


def answer_pictures(answer: AlikeAnswer) -> Kinds:
    return {"incentive": lambda: _incentive(answer)} if answer.lead else {}


def _incentive(answer: AlikeAnswer) -> Picture:
    first, second = answer.actions
    by_count = answer.by_count
    across = (
        linear_scale(f"others who take {first}", [0, answer.size], whole=True)
        if by_count
        else probability_scale(f"probability that another takes {first}")
    )
    chart = Chart(across, linear_scale(f"{first} less {second}", [0.0, *(y for _, y in answer.lead)]))
    chart.curve([(chart.x.low, 0), (chart.x.high, 0)], MUTED, 1)
    chart.curve(answer.lead, colour_of(0))
    for found in answer.equilibria:
        if isinstance(found, SymmetricEquilibrium) and not by_count:
            chart.scene.add(Dot(chart.point(float(found.mix[first]), 0), 4.5, INK))
        elif isinstance(found, CountedEquilibrium):
            chart.scene.add(Dot(chart.point(found.counts[first], 0), 4.5, INK))
    dots = f"how many take {first} in each pure equilibrium" if by_count else "the symmetric equilibria"
    caption = f"Above the line, {first} pays more. Dots mark {dots}."
    gap = f"Not complete: {answer.stopped}." if answer.stopped else ""
    return Picture(framed(chart.scene, "Incentive", answer.game.title, caption, alert=gap))
