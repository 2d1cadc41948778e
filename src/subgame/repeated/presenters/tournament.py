"""Strategies against each other, and their ranking."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING

from subgame.base.labels import counted
from subgame.base.numbers import to_float
from subgame.base.voice import option
from subgame.render.chips import amount
from subgame.render.document import Block, Grid, Heading, Paragraph
from subgame.repeated.presenters.phrases import outcome_text
from subgame.repeated.tournament import Tournament

if TYPE_CHECKING:
    from subgame.repeated.repetition import Repetition

_SIDE_BY_SIDE = 6  # with more strategies, columns go by number


def terms_text(report: Repetition) -> str:
    horizon = report.horizon
    assert horizon
    terms = [counted(horizon.rounds, "round") if horizon.rounds else "without end"]
    terms += [f"δ = {horizon.discount}"] * (horizon.discount != 1)
    return ", ".join(terms + [f"noise {report.noise}"] * bool(report.noise))


def _too_long(values: Iterable[Fraction]) -> bool:
    return any("≈" in amount(x) for x in values)


def comparison_blocks(report: Repetition) -> list[Block]:
    if not report.pairings:
        return []
    table, names = report.game, report.strategies
    rounded = _too_long(x for pairing in report.pairings for x in pairing.averages)
    remarks = f" Defecting is {outcome_text(table, report.roles.defect)}." if report.roles else ""
    remarks += f" The figures are rounded; {option('json')} has them exactly." * rounded
    if report.tournament:
        return _ranking_blocks(report.tournament, terms_text(report), remarks, rounded)
    cells = {
        pairing.strategies: ", ".join(amount(to_float(x) if rounded else x) for x in pairing.averages)
        for pairing in report.pairings
    }
    rows = [[row, *(cells.get((row, column), "?") for column in names)] for row in names]
    return [
        Heading(f"Payoffs per round: {terms_text(report)}"),
        Paragraph(
            f"{table.players[0]} plays the strategy on the left, and {table.players[1]} the one "
            f"above.{remarks}"
        ),
        Grid(["", *names], rows, row_labels=True),
    ]


def _ranking_blocks(tournament: Tournament, terms: str, remarks: str, rounded: bool) -> list[Block]:
    def figure(score: Fraction) -> str:
        return amount(to_float(score) if rounded else score)

    order = [tournament.strategies.index(placing.strategy) for placing in tournament.ranking]
    lettered = len(order) > _SIDE_BY_SIDE
    tags = [f"#{k + 1}" if lettered else tournament.strategies[own] for k, own in enumerate(order)]
    rows = [
        [f"{tag} " * lettered + one.strategy, str(one.rank), figure(one.score)]
        + [figure(tournament.scores[own][other]) for other in order]
        for tag, one, own in zip(tags, tournament.ranking, order, strict=True)
    ]
    return [
        Heading(f"Tournament: {terms}"),
        Paragraph(
            "Each strategy meets every other and a copy of itself, in both seats. A row has its expected "
            f"payoff per round against each, and its score is their average.{remarks}"
        ),
        Grid(["Strategy", "Rank", "Score", *tags], rows, row_labels=True),
    ]
