"""How regret fell as the iterations went by."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from subgame.answers.answer import Answer
from subgame.render.display import Step
from subgame.render.document import Block, Grid, Heading, Paragraph

if TYPE_CHECKING:
    from subgame.render.pictures.picture import Kinds

_SHIFT = "every player shifts towards the actions that they regret not having taken"
_NEWTON = "both players take a Newton step towards playing only best replies"


@dataclass(frozen=True)
class Convergence(Step):
    """The regret that was measured as the iterations went by."""

    points: tuple[tuple[int, float], ...]
    epsilon: float
    estimated: bool = False
    interior: bool = False  # whether the iterations are those of the interior-point method
    current: Mapping[int, float] = field(default_factory=dict)  # the regret of the latest strategies

    def rows(self) -> tuple[dict[str, float], ...]:
        return tuple(
            {"iterations": t, "regret": regret}
            | ({"current_regret": self.current[t]} if t in self.current else {})
            for t, regret in self.points
        )

    def blocks(self) -> list[Block]:
        shown: list[tuple[int, float]] = []
        for point in self.points:
            if not shown or point[0] >= 2 * shown[-1][0] or point == self.points[-1]:
                shown.append(point)
        return [
            Heading("How regret fell", 3),
            Paragraph(
                f"In each iteration, {_NEWTON if self.interior else _SHIFT}. "
                "Regret is the most that one player could gain by changing their whole strategy; "
                f"the target is {self.epsilon:.3g}."
            ),
            Grid(
                ["Iterations", "Estimated regret" if self.estimated else "Regret"],
                [[f"{iterations:,}", f"{regret:.3g}"] for iterations, regret in shown],
            ),
        ]


def regret_pictures(answer: Answer) -> Kinds:
    """The chart of the run, if the answer has recorded one."""
    from subgame.render.pictures.picture import Picture
    from subgame.render.pictures.regret_chart import regret_chart
    from subgame.render.pictures.scene import framed

    def painted(run: Convergence) -> Picture:
        chart = regret_chart(run.points, "iteration", run.epsilon)
        return Picture(framed(chart, "Regret", answer.game.title, f"By {answer.method}."))

    runs = [step for step in answer.steps if isinstance(step, Convergence)]
    return {"regret": lambda: painted(runs[-1])} if runs else {}
