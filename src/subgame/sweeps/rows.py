"""How the result of an analysis becomes the rows of a tidy table."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from subgame.concepts.dominance import Dominance
from subgame.evolution.outcome import Evolution
from subgame.model.answer import Answer, Equilibrium
from subgame.model.display import Report
from subgame.model.game import Game
from subgame.model.profile import Profile
from subgame.show.words import mix_text, strategy_text

Row = dict[str, Any]

# Fields of the reports' JSON: those that no row repeats, and the lists whose items get a row each.
_LEFT_OUT = ("schema", "complete", "stopped", "players", "notes", "steps", "series", "seatings", "standings")
_ONE_ROW_EACH = ("equilibria", "meetings", "pairings", "fixation")
# Lists with an entry for each player, and the stem of their columns.
_BY_PLAYER = {
    "payoffs": "payoff",
    "gains": "gain",
    "totals": "total",
    "averages": "average",
    "margins": "margin",
    "agents": "agent",
    "strategies": "strategies",
    "infosets": "infosets",
}
_NAMED_BY = {"maximin": "player", "commitment": "leader"}  # lists of objects, one for each player
_MOST_COLUMNS = 40  # named after labels, for one field
_SLOTS_IN_WORDS = 2_000
_EXACT = re.compile(r"-?(0|[1-9][0-9]{0,999})(/[1-9][0-9]{0,999})?")


def rows_of(result: Any, by_label: bool) -> list[Row]:
    """`by_label` allows columns named after strategies, which suits games that share their labels."""
    if isinstance(result, Answer):
        return [_equilibrium_row(result, k, found, by_label) for k, found in enumerate(result.equilibria)]
    if isinstance(result, Evolution):
        return _population_rows(result, by_label)
    if isinstance(result, Dominance):
        return [_dominance_row(result)]
    if isinstance(result, Report):
        return _document_rows(result.to_dict(), by_label)
    parts = result if isinstance(result, list) else [result]
    return [dict(_flattened(part if isinstance(part, Mapping) else {"value": part})) for part in parts]


def _equilibrium_row(answer: Answer, position: int, found: Equilibrium, by_label: bool) -> Row:
    game = answer.game
    row: Row = {f"payoff_{k}": _cell(payoff) for k, payoff in enumerate(found.payoffs, 1)}
    row |= {"regret": _cell(found.regret), "in_continuum": any(position in span for span in answer.continua)}
    if joint := getattr(found, "distribution", None):  # its marginals are no equilibrium
        cells = ["; ".join(cell) if len(joint) == 1 else f"({'; '.join(cell)})" for cell in joint]
        row["distribution"] = mix_text(cells, list(joint.values()))
    elif isinstance(game, Game) and game.slot_count <= _SLOTS_IN_WORDS:
        row |= _strategies(found.strategy, by_label)
    for remark in found.remarks:
        row |= _fields(remark.fields(), by_label)
    return row


def _strategies(profile: Profile, by_label: bool) -> Row:
    game = profile.game
    players = range(len(game.players))
    row: Row = {f"strategy_{player + 1}": strategy_text(profile, player) for player in players}
    row["support"] = "; ".join(
        ", ".join(_support(game.actions(k), profile.mix(k)) for k in game.infosets_of(player))
        for player in players
    )
    if by_label and game.slot_count <= _MOST_COLUMNS:
        row |= _flattened({name: profile[k] for k, name in enumerate(game.players)})
    return row


def _dominance_row(result: Dominance) -> Row:
    left = list(result.survivors.values())
    return {
        "rounds": len(result.rounds),
        "eliminated": sum(map(len, result.rounds)),
        "solved": all(len(own) == 1 for own in left),
        **{f"survivors_{k}": "; ".join(own) for k, own in enumerate(left, 1)},
        "order_matters": result.order_matters,
    }


def _population_rows(result: Evolution, by_label: bool) -> list[Row]:
    """A trajectory or a finite population is there only on request, so it comes before the rest points."""
    end: Row = {}
    if series := result.trajectory:
        last = len(series.times) - 1
        end = {f"last_{series.clock}": series.times[last]} | _state(result, series.shares_at(last), by_label)
    if result.finite:
        return [end | row for row in _document_rows(result.finite.to_dict(), by_label)]
    return [end] if end else [_rest_point_row(result, k, by_label) for k in range(len(result.rest_points))]


def _rest_point_row(result: Evolution, position: int, by_label: bool) -> Row:
    point = result.rest_points[position]
    return _state(result, point.shares, by_label) | {
        "nash": point.nash,
        "ess": point.ess,
        "stable": point.stable,
        "basin": next((_cell(basin.share) for basin in result.basins if basin.rest_point == position), None),
        "in_continuum": any(position in continuum.corners for continuum in result.continua),
    }


def _state(result: Evolution, shares: Sequence[Any], by_label: bool) -> Row:
    contest = result.contest
    mixes = [
        (own.strategies, shares[at]) for own, at in zip(contest.populations, contest.slices, strict=True)
    ]
    row: Row = {
        "shares": "; ".join(mix_text(*mix) for mix in mixes),
        "support": "; ".join(_support(*mix) for mix in mixes),
    }
    if by_label and len(shares) <= _MOST_COLUMNS:
        row |= _flattened({"share": dict(zip(contest.labels, shares, strict=True))})
    return row


def _support(actions: Sequence[str], chances: Sequence[Any]) -> str:
    return " + ".join(action for action, p in zip(actions, chances, strict=True) if p)


def _document_rows(document: Mapping[str, Any], by_label: bool) -> list[Row]:
    shared = _fields({name: x for name, x in document.items() if name not in _ONE_ROW_EACH}, by_label)
    items = [item for name in _ONE_ROW_EACH for item in document.get(name) or ()]
    return [_fields(item, by_label) | shared for item in items] or [shared]


def _fields(document: Mapping[str, Any], by_label: bool) -> Row:
    row: Row = {}
    for name, value in document.items():
        if name in _LEFT_OUT or (value is None and name in _BY_PLAYER):
            continue
        if name in _NAMED_BY and value:
            value = {
                own[_NAMED_BY[name]]: {k: x for k, x in own.items() if k != _NAMED_BY[name]} for own in value
            }
        if name in _BY_PLAYER and isinstance(value, list):
            row |= {f"{_BY_PLAYER[name]}_{k}": _cell(x) for k, x in enumerate(value, 1)}
        elif by_label and len(columns := dict(_flattened({name: value}))) <= _MOST_COLUMNS:
            row |= columns
        else:
            row[name] = _cell(value)
    return {name: _as_fraction(value) for name, value in row.items()}


def _as_fraction(value: Any) -> Any:
    """JSON holds an exact number as text, which --floats would miss."""
    if isinstance(value, str) and _EXACT.fullmatch(value) and str(Fraction(value)) == value:
        return Fraction(value)
    return value


def _flattened(document: Mapping[Any, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in document.items():
        if isinstance(value, Mapping):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", _cell(value)


def _cell(value: Any) -> Any:
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if value is None or isinstance(value, str | int | float | Fraction):
        return value
    if isinstance(value, list | tuple | Mapping):
        return json.dumps(value, default=str, ensure_ascii=False)
    return str(value)
