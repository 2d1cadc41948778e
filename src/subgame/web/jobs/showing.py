"""The reply to an edit: the game's outline, its bare picture, and then the result."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from subgame.answers.answer import Answer
from subgame.base.reasons import kind_of
from subgame.exact.formulas import point_text
from subgame.parametric.equilibria import VariedAnswer
from subgame.parametric.presenters.equilibria import tabulated_blocks
from subgame.render.display import Report, Step
from subgame.render.document import Block, Grid, Heading, plain
from subgame.render.formats import render
from subgame.web.fields import Fields
from subgame.web.jobs.figures import chosen_in, figure_of
from subgame.web.jobs.games import Described
from subgame.web.jobs.questions import result_of
from subgame.web.messages import Message

_MOST_STEPS = 100


def show(request: Fields) -> Iterator[Message]:
    question, look = request.part("question"), request.part("look")
    described = Described(question)
    yield {"outline": described.outline()}
    game = described.game()
    bare = figure_of(None, game, look)
    yield {"bare": bare and bare.to_dict()}
    view = question.get("view", "")
    if view == "play":
        return
    result = result_of(game, question)
    figure = figure_of(result, game, look)
    blocks = _answer_blocks(result) if view in ("equilibria", "working") else result.blocks()
    count = len(result.equilibria) if isinstance(result, Answer) else 0
    yield {
        "result": {
            "html": render(blocks, "html", result._notation),
            "figure": figure and figure.to_dict(),
            "count": count,
            "chosen": chosen_in(result, look),
            "listed": _lists_equilibria(blocks, count),
            "steps": _steps(result) if view == "working" else [],
            "cut": _was_cut_short(result),
        }
    }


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


def _steps(result: Report) -> list[Message]:
    if not isinstance(result, VariedAnswer):
        pages = _pages(getattr(result, "steps", ()))
    else:
        pages = _pages(result.steps)  # what is worked in the letter itself
        for region in sorted(result.regions, key=lambda region: region.stretch.is_point):  # ties last
            at = f"{result.parameter} = {point_text(region.stretch.sample)}"
            case = f"The case {region.stretch.text(result.parameter)}"
            case += "" if region.stretch.is_point else f", worked at {at}"
            pages += [(f"{title} ({at})", [Heading(case, 1), *own]) for title, own in _pages(region.steps)]
    return [{"title": title, "html": render(blocks, "html", result._notation)} for title, blocks in pages]


def _pages(steps: Sequence[Step]) -> list[tuple[str, list[Block]]]:
    """Each with its title. A step without a heading goes on from the one before."""
    pages: list[tuple[str, list[Block]]] = []
    for step in steps:
        blocks = step.blocks()
        if blocks and isinstance(blocks[0], Heading) and len(pages) < _MOST_STEPS:
            pages.append((blocks[0].text, blocks))
        elif pages:
            pages[-1][1].extend(blocks)
        elif blocks:
            pages.append(("Working", blocks))
    return pages
