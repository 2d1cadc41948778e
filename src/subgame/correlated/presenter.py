"""A correlated equilibrium, and the linear program behind it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING

from subgame.base.errors import GameError
from subgame.base.labels import counted
from subgame.base.numbers import ZERO, Number
from subgame.base.voice import option
from subgame.correlated.objectives import OTHERS
from subgame.correlated.polytope import Incentive
from subgame.games.finite import FiniteGame
from subgame.games.pictures.table_scene import TableOverlay, table_scene
from subgame.games.table import Table
from subgame.judge.correlation import Cell, advice
from subgame.render.document import Block, Equations, Grid, Heading, Paragraph
from subgame.render.pictures.picture import Picture
from subgame.render.words import payoffs_text, short_number
from subgame.solvers.supports.presenter import dominated_text

if TYPE_CHECKING:
    from subgame.correlated.solving import CorrelatedAnswer, CorrelatedEquilibrium, Program


_SQUARE_SIDE = 8
_SHOWN_ROWS = 60
_WRITTEN_CELLS = 9


def answer_blocks(answer: CorrelatedAnswer) -> list[Block]:
    kind = f"{answer.concept.replace('-', ' ')} equilibrium"
    blocks: list[Block] = [answer.game.heading()]
    if not answer.equilibria:
        hint = f"There always is one, since every Nash equilibrium is: try {option('concept', 'nash')}."
        return [*blocks, Paragraph(f"Stopped before finding a {kind}: {answer.stopped}. {hint}")]
    found, table = answer.equilibria[0], answer._table
    assert table is not None
    if answer.complete:
        summary = f"1 {kind} (the only one; exact)"
    elif answer.stopped == OTHERS:
        summary = f"1 {kind} (exact). There are others, and none is better for the objective."
    else:
        summary = f"1 {kind} (exact), best for the objective. Not searched for others: {answer.stopped}."
    blocks += [
        Paragraph(summary),
        Paragraph(
            "A mediator draws one outcome with these probabilities, and tells each player their own part:"
        ),
        *_distribution(table, found),
        Paragraph(f"Payoffs: {payoffs_text(found.payoffs)}"),
        Paragraph(f"Objective: {answer.objective}. Its value is {short_number(found.objective_value)}."),
    ]
    return blocks + answer.closing_blocks()


def _distribution(table: Table, found: CorrelatedEquilibrium) -> list[Block]:
    chances = found.distribution
    if len(table.players) == 2 and max(table.shape) <= _SQUARE_SIDE:
        rows, columns = table.strategies
        body = [[row, *(short_number(chances.get((row, c), ZERO)) for c in columns)] for row in rows]
        return [Grid([" \\ ".join(table.players), *columns], body, row_labels=True)]
    return _grid([*table.players, "Probability"], [[*cell, short_number(p)] for cell, p in chances.items()])


def _grid(header: list[str], rows: list[list[str]]) -> list[Block]:
    rest = [Paragraph(f"These are the first {_SHOWN_ROWS} rows of {len(rows):,}.")]
    return [Grid(header, rows[:_SHOWN_ROWS]), *rest[: len(rows) > _SHOWN_ROWS]]


def program_blocks(program: Program) -> list[Block]:
    return [*_constraints(program), *_obedience(program), *_bound(program)]


def _constraints(program: Program) -> Iterator[Block]:
    polytope = program.polytope
    table = polytope.table
    yield Heading("The linear program")
    if dominated := dominated_text(table, polytope.within):
        yield Paragraph(dominated)
    promise = (
        "No player may gain by ignoring the mediator and playing one fixed strategy"
        if polytope.coarse
        else "No player may gain by playing another strategy than the one they are told"
    )
    yield Paragraph(
        f"The unknowns are the chances of {counted(len(polytope.cells), 'outcome')}, which add up to 1. "
        f"{promise}, which makes {counted(len(polytope.incentives), 'constraint')}."
    )
    if polytope.incentives and len(polytope.cells) <= _WRITTEN_CELLS:
        names = [f"P({_cell_name(table, cell)})" for cell in polytope.cells]
        yield Equations(
            [
                f"{_incentive_name(table, one)}:  {_sum((x, names[k]) for k, x in one.gaps.items())} ≥ 0"
                for one in polytope.incentives
            ]
        )


def _obedience(program: Program) -> Iterator[Block]:
    table, coarse = program.polytope.table, program.polytope.coarse
    rows = []
    for player, names in enumerate(table.strategies):
        for _, told, chance, obeying, instead in advice(table, program.distribution, player, coarse):
            others = [k for k in range(len(names)) if k != told]
            rival = max(others, key=instead.__getitem__, default=None)
            rows.append(
                [
                    table.players[player],
                    *([] if told is None else [names[told], short_number(chance)]),
                    short_number(obeying / chance),
                    "none" if rival is None else f"{names[rival]}: {short_number(instead[rival] / chance)}",
                ]
            )
    yield Heading("Why everyone obeys")
    yield from _grid(
        ["Player", *["Told", "How often"] * (not coarse), "Obeying pays", "Best alternative"], rows
    )


def _bound(program: Program) -> Iterator[Block]:
    polytope, best, objective = program.polytope, program.best, program.objective
    table, value = polytope.table, short_number(objective.sign * best.value)
    used = [(one, weight) for one, weight in zip(polytope.incentives, best.weights, strict=True) if weight]
    aim, beyond = "the objective", "above" if objective.sign > 0 else "below"
    if len(objective.aims) > 1:
        mean = _sum((w, name) for w, name in zip(best.aim_weights, table.players, strict=True) if w)
        aim = f"the weighted payoff {mean}, whose mean is at least the lowest expected payoff,"
    yield Heading("Why no equilibrium does better")
    if not used:
        yield Paragraph(f"In no outcome that can occur is {aim} {beyond} {value}.")
        return
    yield Paragraph(
        f"Take {aim} and {'add' if objective.sign > 0 else 'subtract'} these constraints' left sides, so "
        f"weighted. The result is {beyond} {value} in no outcome. In an equilibrium the left sides are at "
        f"least 0, so the objective is not {beyond} {value} either."
    )
    yield from _grid(
        ["Constraint", "Weight"], [[_incentive_name(table, one), short_number(w)] for one, w in used]
    )


def _cell_name(table: Table, cell: Cell) -> str:
    names = [own[s] for own, s in zip(table.strategies, cell, strict=True)]
    return ("; " if any("," in name for name in names) else ", ").join(names)


def _incentive_name(table: Table, incentive: Incentive) -> str:
    names = table.strategies[incentive.player]
    obeying = "obeying" if incentive.told is None else names[incentive.told]
    return f"{table.players[incentive.player]}, {obeying} over {names[incentive.instead]}"


def _sum(terms: Iterable[tuple[Fraction, str]]) -> str:
    signed = (
        f"{'-' if x < 0 else '+'} {'' if abs(x) == 1 else short_number(abs(x)) + ' '}{n}" for x, n in terms
    )
    text = " ".join(signed)
    return text[2:] if text.startswith("+") else f"-{text[2:]}"


def distribution_picture(
    table: FiniteGame, distribution: Mapping[tuple[str, ...], Number], caption: str
) -> Picture:
    if not isinstance(table, Table):
        raise GameError("a correlated equilibrium is drawn on a table", "Solve the game's normal form.")
    joint = {
        tuple(own.index(label) for own, label in zip(table.strategies, cell, strict=True)): chance
        for cell, chance in distribution.items()
    }
    return Picture(table_scene(table, TableOverlay(caption=caption, joint=joint)))
