"""The reply to an edit: the game's outline, its bare picture, and then the result."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from subgame.answers.answer import Answer
from subgame.base.reasons import kind_of
from subgame.base.voice import speaking
from subgame.exact.formulas import point_text
from subgame.games.game import Game
from subgame.parametric.equilibria import VariedAnswer
from subgame.parametric.presenters.equilibria import tabulated_blocks
from subgame.parametric.regions import Varied
from subgame.render.display import Report
from subgame.render.document import Block, Grid, plain
from subgame.render.formats import render
from subgame.web.fields import Fields
from subgame.web.jobs.figures import chosen_in, figure_at, figure_of, page_at
from subgame.web.jobs.games import Described
from subgame.web.jobs.offers import offer_for
from subgame.web.jobs.questions import result_of
from subgame.web.jobs.steps import pages_of
from subgame.web.messages import Message
from subgame.web.voice import SOLVING_VIEWS, PageVoice, without_flags


def show(request: Fields) -> Iterator[Message]:
    question, look = request.part("question"), request.part("look")
    view = question.get("view", "")
    with speaking(PageVoice(view)):
        described = Described(question)
        yield {"outline": described.outline()}
        game = described.game()
        offer = offer_for(game, question)
    playing = view == "play" and view in offer.views
    yield {"offer": {**offer.to_dict(), "identity": described.identity() if playing else None}}
    with speaking(offer.voice(view)):
        bare = figure_of(None, game, look)
        yield {"bare": bare and bare.to_dict()}
        if view in offer.views and not playing:
            yield {"result": _shown(result_of(game, question, offer), game, view, look)}


def _shown(result: Report, game: Game, view: str, look: Fields) -> Message:
    def html(blocks: Sequence[Block]) -> str:
        return render(without_flags(blocks, getattr(result, "stopped", None)), "html", result._notation)

    pages = pages_of(result) if look.get("stepped", False) else []
    figure, page = figure_at(pages, result, game, look), page_at(pages, look)
    blocks = _answer_blocks(result) if pages or view in SOLVING_VIEWS else result.blocks()
    count = len(result.equilibria) if isinstance(result, Answer) else 0
    return {
        "html": html(blocks),
        "figure": figure and figure.to_dict(),
        "count": count,
        "chosen": chosen_in(result, look),
        "pinned": page is not None and (page.equilibrium is not None or page.drawn is not None),
        "listed": _lists_equilibria(blocks, count),
        "steps": [{"title": page.title, "html": html(page.blocks)} for page in pages],
        "range": _range(result),
        "cut": _was_cut_short(result),
    }


def _range(result: Report) -> list[str] | None:
    """The ends of the range that a parameter was varied over. An infinite one is empty."""
    if isinstance(result, Varied) and result.regions:
        ends = result.regions[0].stretch.low, result.regions[-1].stretch.high
        return ["" if end is None else point_text(end) for end in ends]
    if isinstance(result, Answer) and (regions := getattr(result, "regions", None)):  # of a continuous game
        return ["" if end is None else str(end) for end in (regions[0].span.low, regions[-1].span.high)]
    return None


def _was_cut_short(result: Report) -> bool:
    """Whether another try, with more time, could find more."""
    return kind_of(getattr(result, "stopped", None)) in ("interrupted", "time")


def _answer_blocks(result: Any) -> list[Block]:
    """Without the working, which is shown a step at a time."""
    if isinstance(result, VariedAnswer):
        return tabulated_blocks(result)
    return (replace(result, steps=()) if getattr(result, "steps", ()) else result).blocks()


def _lists_equilibria(blocks: Sequence[Block], count: int) -> bool:
    """Whether the rows of the first table are the equilibria in order, and so can be clicked."""
    grid = next((block for block in blocks if isinstance(block, Grid)), None)
    if grid is None or count < 2:
        return False
    header = list(map(plain, grid.header))
    return "Payoffs" in header and "For" not in header and len(grid.rows) == min(count, 100)
