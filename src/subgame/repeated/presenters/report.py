"""The whole report on a repeated table, part by part."""

from __future__ import annotations

from typing import TYPE_CHECKING

from subgame.render.document import Block, Paragraph
from subgame.repeated.presenters.folk import folk_blocks
from subgame.repeated.presenters.last_round import last_round_blocks
from subgame.repeated.presenters.tournament import comparison_blocks
from subgame.repeated.presenters.trigger import trigger_blocks
from subgame.repeated.presenters.verdicts import tested_blocks, verdict_table_blocks
from subgame.repeated.presenters.working import working_pages

if TYPE_CHECKING:
    from subgame.repeated.repetition import Repetition


def stop_blocks(stopped: str | None) -> list[Block]:
    return [Paragraph(f"Not complete: {stopped}. This is what was found until then.")] if stopped else []


def strategy_blocks(report: Repetition) -> list[Block]:
    return [*tested_blocks(report), *verdict_table_blocks(report), *comparison_blocks(report)]


def repetition_blocks(report: Repetition) -> list[Block]:
    asked = report.questions
    return [
        report.game.heading(),
        *stop_blocks(report.stopped),
        *(trigger_blocks(report) if asked.about_trigger else ()),
        *map(Paragraph, report.notes),
        *(folk_blocks(report) if asked.about_folk else ()),
        *last_round_blocks(report),
        *strategy_blocks(report),
        *(block for page in (working_pages(report) if asked.explain else ()) for block in page),
    ]
