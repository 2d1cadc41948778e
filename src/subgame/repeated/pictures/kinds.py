"""Which pictures a report on a repeated table has."""

from __future__ import annotations

from typing import TYPE_CHECKING

from subgame.base.limits import PRINTED_CELLS
from subgame.render.pictures.picture import Kinds, Picture
from subgame.repeated.pictures.patience import limited_scene, trigger_scene, verdict_scene
from subgame.repeated.pictures.payoffs import folk_scene
from subgame.repeated.pictures.standings import opening_scene, ranking_scene
from subgame.repeated.presenters.tournament import terms_text

if TYPE_CHECKING:
    from subgame.repeated.repetition import Repetition


def repetition_pictures(report: Repetition) -> Kinds:
    """That of the question asked comes first."""
    asked, table, kinds = report.questions, report.game, Kinds()
    if tournament := report.tournament:
        kinds["ranking"] = lambda: Picture(ranking_scene(tournament, table.title, terms_text(report)))
    if (found := report.last_round) and len(table.shape) == 2 and table.cells[0].size <= PRINTED_CELLS:
        kinds["openings"] = lambda: Picture(opening_scene(found))
    if verdict := report.tested:
        kinds["patience"] = lambda: Picture(verdict_scene(verdict, asked.discount))
    elif limited := report.limited:
        kinds["patience"] = lambda: Picture(limited_scene(limited, table, asked.discount))
    elif (trigger := report.trigger) and not asked.punish_for:
        kinds["patience"] = lambda: Picture(trigger_scene(trigger.incentives, table, asked.discount))
    if (folk := report.folk) and folk.feasible:
        payoffs = {"payoffs": lambda: Picture(folk_scene(folk, report.equilibrium_payoffs, asked.sustain))}
        return payoffs | kinds if asked.about_folk else kinds | payoffs
    return kinds
