"""The hold'em page: its form, its painted ranges, and browsing or playing a solution."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from subgame.api.loading import parse
from subgame.api.solving import solve
from subgame.base.errors import GameError
from subgame.catalog import index
from subgame.formats.kinds.holdem import rule_lines
from subgame.games.holdem.cards import DECK, card_text, cards_text, chart_cell
from subgame.games.holdem.range_text import cell_size, in_cells, range_text
from subgame.games.holdem.ranges import parse_range
from subgame.games.holdem.sizes import PLAYERS
from subgame.games.holdem.spot import Spot
from subgame.holdem.answer import SpotAnswer
from subgame.holdem.explanation import explanation
from subgame.holdem.exporting import table_text
from subgame.holdem.pictures import action_colours
from subgame.holdem.playing import SpotSession
from subgame.holdem.presenter import caution, situation, verdict_blocks
from subgame.holdem.view import View
from subgame.render.formats import render
from subgame.web.fields import Fields
from subgame.web.messages import Message

_MOST_MOVES = 5_000

_solved: dict[str, SpotAnswer] = {}  # only the latest, since one may take gigabytes


def holdem(request: Fields) -> Iterator[Message]:
    task = request.choice("task", _TASKS)
    yield {task: _TASKS[task](request)}


def _spot(text: str) -> Spot:
    if not isinstance(spot := parse(text), Spot):
        raise GameError(f"this is {spot.noun}, and not a hold'em spot", "Open it on the main page.")
    return spot


def _examples(request: Fields) -> dict[str, str]:
    """By title. The page starts with the first, which is a river with wide ranges."""
    spots = {
        _spot(text := file.read_text(encoding="utf-8")): text for file in index.FOLDER.glob("holdem/*.game")
    }
    order = sorted(spots, key=lambda spot: (-spot.street, -len(spot.hands[0])))
    return {spot.title: spots[spot] for spot in order}


def _form(request: Fields) -> list[list[str]]:
    """A spot's lines, as names and values."""
    return [line.split(": ", 1) for line in rule_lines(_spot(request.get("text", "")))]


def _range(request: Fields) -> Message:
    """Its shortest notation, and for each cell its own and the share of it that is held."""
    weights = parse_range(text) if (text := request.get("text", "")).strip() else {}
    cells = [
        {
            "cell": 13 * cell[0] + cell[1],
            "text": range_text(own),
            "share": sum(own.values()) / cell_size(cell),
        }
        for cell, own in in_cells(weights).items()
    ]
    return {"text": range_text(weights), "cells": cells, "weight": sum(weights.values())}


def _answer(request: Fields) -> SpotAnswer:
    """Opened after the request's moves."""
    question = request.part("question")
    if (key := question.key()) not in _solved:
        _solved.clear()
        spot, epsilon = _spot(question.get("text", "")), question.get("epsilon", "") or None
        answer = solve(spot, epsilon=epsilon, time_limit=question.time_limit())
        assert isinstance(answer, SpotAnswer)
        _solved[key] = answer
    return _solved[key].opened_at(_solved[key].game.after(request.get("after", "")).line)


def _point(request: Fields) -> Message:
    answer = _answer(request)
    view = answer.at()
    node, board = view.point.node, view.point.board
    return view.summary() | {
        "verdict": render(verdict_blocks(answer), "html"),
        "situation": situation(view),
        "caution": caution(view),
        "actions": view.actions,
        "colours": action_colours(view.actions),
        "cards": [card_text(card) for card in range(DECK) if card not in board] * bool(node.sequel),
        "ranges": [list(_hands(view, player)) for player in range(len(PLAYERS))],
    }


def _hands(view: View, player: int) -> Iterator[Message]:
    own = view.holdings[player]
    for k in np.flatnonzero(own.share).tolist():
        high, low = view.game.hands[player][k].tolist()
        row, column = chart_cell((high, low))
        figures: dict[str, Any] = {
            name: getattr(own, name)[k] for name in ("weight", "share", "equity", "value")
        }
        if player == view.player:
            figures |= {"mix": view.strategy[:, k].tolist(), "values": view.action_values[:, k].tolist()}
        yield {"hand": cards_text((high, low)), "cell": 13 * row + column, **figures}


def _working(request: Fields) -> str:
    return render([block for step in explanation(_answer(request)) for block in step.blocks()], "html")


def _table(request: Fields) -> Message:
    """The match is played again from its seed. An empty move deals a hand."""
    session = SpotSession(_answer(request), (0, 1), None, request.get("seed", 0))
    for move in ["", *request.get("moves", list[Any]())[:_MOST_MOVES]]:
        session.move(str(move)) if move else session.deal()
    turn = session.view
    return {
        "hand": session.hand,
        "cards": session.cards,
        "board": session.board,
        "pot": session.pot,
        "story": session.story,
        "actions": turn.actions if turn else [],
        "advice": session.advice().render("html") if turn else "",
        "review": session.review().render("html") if session.review().results else "",
    }


_TASKS = {
    "examples": _examples,
    "form": _form,
    "range": _range,
    "point": _point,
    "working": _working,
    "csv": lambda request: table_text(_answer(request).at(), ","),
    "table": _table,
}
