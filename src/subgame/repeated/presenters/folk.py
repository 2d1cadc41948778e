"""The feasible payoffs, the minimax point, the equilibrium payoffs, and whether given ones are among them."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING

from subgame.base.numbers import Number
from subgame.base.voice import option
from subgame.render.document import Block, Grid, Heading, Paragraph
from subgame.render.words import abridged, listing, short_number
from subgame.repeated.folk import FolkTheorem, Sustaining
from subgame.repeated.payoff_sets import PayoffSet
from subgame.repeated.polygons import above
from subgame.repeated.presenters.phrases import outcome_text, point_text

if TYPE_CHECKING:
    from subgame.repeated.repetition import Repetition

_CORNERS = 20
_SUBJECT = "pure subgame-perfect equilibria with public randomisation"


def folk_blocks(report: Repetition) -> list[Block]:
    if (folk := report.folk) is None:
        return []
    discount = report.questions.discount
    blocks: list[Block] = [Heading("The folk theorem"), Paragraph(_folk_text(folk))]
    if report.equilibrium_payoffs:
        blocks += _set_blocks(report.equilibrium_payoffs)
    elif discount is None and folk.feasible and not report.sustaining:
        blocks.append(Paragraph(f"For the equilibrium payoffs at one δ, add {option('discount', 'D')}."))
    if verdict := report.sustaining:
        blocks += [Heading(f"Can {point_text(verdict.payoffs)} be sustained?")]
        blocks += [] if discount is None else [Paragraph(_at_discount_text(verdict, discount))]
        blocks += [Paragraph(_patient_text(verdict, folk))]
    return blocks


def _corners_text(corners: Iterable[Iterable[Number]]) -> str:
    return abridged(list(map(point_text, corners)), _CORNERS)


def _folk_text(folk: FolkTheorem) -> str:
    mixing = "mix" if folk.feasible else "mix and correlate"
    text = f"The minimax point, to which the others can hold each player, is {point_text(folk.minimax)}"
    if folk.minimax != folk.pure_minimax:
        text += f" if they {mixing}, and {point_text(folk.pure_minimax)} with pure actions"
    if not folk.feasible:
        return f"{text}."
    rational = above(folk.feasible, folk.minimax)
    text = (
        f"Payoffs are averages per round. The feasible ones have the corners {_corners_text(folk.feasible)}. "
        f"{text}."
    )
    text += (
        f" No equilibrium pays outside the part at or above it, with the corners {_corners_text(rational)}."
    )
    if all(any(corner[k] > least for corner in rational) for k, least in enumerate(folk.minimax)):
        text += (
            " Whatever in it is strictly above the minimax point is subgame perfect for δ near enough to 1."
        )
    return text


def _set_blocks(found: PayoffSet) -> list[Block]:
    heading = Heading(f"Equilibrium payoffs at δ = {found.discount}")
    if not found.points:
        text = f"There are no {_SUBJECT} at this δ. Every subgame-perfect equilibrium needs mixed actions."
        return [heading, Paragraph(text)]
    if not found.settled:
        text = (
            f"Not finished. The payoffs of {_SUBJECT} lie within the corners {_corners_text(found.corners)}"
        )
        return [heading, Paragraph(f"{text}, but not all of those need be sustainable.")]
    shape = {1: "a single point", 2: "the segment between these ends"}.get(len(found.points))
    text = f"The payoffs of {_SUBJECT} are {shape or 'the polygon with these corners'}."
    if not found.exact:
        text += (
            " The corners are no simple fractions, and are rounded; they are enforced to within "
            f"{_bound(found)}."
        )
    elif found.gap:
        text += f" All of it is proved sustainable, and nothing farther than {_bound(found)} from it is."
    rows = [
        [point_text(found.shown(payoffs)), outcome_text(found.table, cell), point_text(found.shown(promised))]
        for payoffs, cell, promised in found.enforced
    ]
    threats = found.shown(tuple(min(point[k] for point in found.points) for k in range(2)))
    worst = listing(
        f"{name} gets {short_number(x)}" for name, x in zip(found.table.players, threats, strict=True)
    )
    return [
        heading,
        Paragraph(text),
        Grid(["Payoffs", "First round", "Promised from then on"], rows),
        Paragraph(f"A deviator is sent to their worst equilibrium, in which {worst} a round."),
    ]


def _bound(found: PayoffSet) -> str:
    return f"{2 * float(found.gap):.0e}"  # doubled, so that rounding never understates it


def _at_discount_text(verdict: Sustaining, discount: Fraction) -> str:
    if verdict.at_discount is None:
        return f"At δ = {discount}: not decided."
    if verdict.sustained is False or verdict.at_discount:
        return f"At δ = {discount}: {'yes' if verdict.at_discount else 'no'}."
    return f"At δ = {discount}: not in pure strategies, as it lies outside the set above."


def _patient_text(verdict: Sustaining, folk: FolkTheorem) -> str:
    table = verdict.table
    lottery = listing(f"{outcome_text(table, cell)} with chance {p}" for cell, p in verdict.lottery.items())
    draw = f"Each round, a public lottery picks {lottery}"
    if len(verdict.lottery) == 1:
        draw = f"Play {outcome_text(table, *verdict.lottery)} in every round"
    match verdict.ground:
        case "infeasible":
            return (
                "No δ is enough: these payoffs are not feasible, as no average of the table's cells gives "
                "them."
            )
        case "below minimax":
            k = next(k for k, least in enumerate(folk.minimax) if verdict.payoffs[k] < least)
            return (
                f"No δ is enough: {table.players[k]} can make sure of {short_number(folk.minimax[k])} a "
                "round."
            )
        case "stage equilibria":
            return f"Yes, at every δ. {draw}. Only equilibria of the table are played, so nobody is tempted."
        case "reversion":
            punishment = outcome_text(table, verdict.punishment or ())
            return (
                f"Yes, for patient players. {draw}; after a deviation, play {punishment} for ever. That is "
                f"subgame perfect for δ ≥ {verdict.enough}, and another strategy may need less."
            )
        case "folk theorem":
            mixing = not all(map(Fraction.__gt__, verdict.payoffs, folk.pure_minimax))
            return (
                "Yes, for δ near enough to 1, by the folk theorem (Fudenberg and Maskin, 1986): these "
                f"payoffs are feasible and strictly above the minimax point. {draw}."
                + " The punishments may need mixed actions."
                * mixing
            )
        case "payoff set":
            return (
                f"Yes, for patient players: they are among the equilibrium payoffs for δ ≥ {verdict.enough}."
            )
    return (
        "For patient players in general it is not decided. These payoffs are feasible and not below the "
        "minimax point, but they do not meet the folk theorem's conditions: "
        + (
            "someone gets exactly their minimax payoff."
            if folk.feasible
            else "strictly more than the pure minimax point, and a feasible set of full dimension."
        )
    )
