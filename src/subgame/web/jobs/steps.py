"""A result one step at a time, and what the picture shows at each."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from subgame.answers.answer import Answer
from subgame.beliefs.assessed import Reasoning
from subgame.beliefs.derivation.steps import Section
from subgame.dominance.elimination import Dominance, Round
from subgame.exact.formulas import point_text
from subgame.parametric.equilibria import VariedAnswer
from subgame.render.display import Report, Shown, Step
from subgame.render.document import Block, Heading, Paragraph

_MOST_STEPS = 100


class Page(NamedTuple):
    """One step. It may have its own thing to be `drawn`, or be about one `equilibrium` of the result."""

    title: str
    blocks: list[Block]
    drawn: Shown | None = None
    equilibrium: int | None = None


def pages_of(result: Report) -> list[Page]:
    if isinstance(result, Dominance):
        return _rounds(result) if result.rounds else []
    pages = _pages(getattr(result, "steps", ()), result)
    if isinstance(result, VariedAnswer):
        for region in sorted(result.regions, key=lambda region: region.stretch.is_point):  # ties last
            at = f"{result.parameter} = {point_text(region.stretch.sample)}"
            case = f"The case {region.stretch.text(result.parameter)}"
            case += "" if region.stretch.is_point else f", worked at {at}"
            own = _pages(region.steps, result)
            pages += [Page(f"{page.title} ({at})", [Heading(case, 1), *page.blocks]) for page in own]
    return pages


def _rounds(result: Dominance) -> list[Page]:
    kind = "weakly" if result.weak else "strictly"
    question = Paragraph(f"Which strategies are {kind} dominated? Each round removes them.")
    return [Page("The game", [result.game.heading(), question], result.table), *_pages(result.steps, result)]


def _pages(steps: Sequence[Step], result: Report) -> list[Page]:
    """A step without a heading goes on from the one before."""
    pages: list[Page] = []
    for step in steps:
        blocks = step.blocks()
        if blocks and isinstance(blocks[0], Heading) and len(pages) < _MOST_STEPS:
            pages.append(Page(blocks[0].text, blocks, _drawn(step, result), _equilibrium(step, result)))
        elif pages:
            pages[-1].blocks.extend(blocks)
        elif blocks:
            pages.append(Page("Working", blocks))
    return pages


def _drawn(step: Step, result: Report) -> Shown | None:
    if isinstance(step, Section) and isinstance(result, Answer):
        return result.game  # a candidate is being tried, which no listed equilibrium need be
    if isinstance(step, Round) and isinstance(result, Dominance):
        return replace(result, rounds=result.rounds[: step.number])
    return None


def _equilibrium(step: Step, result: Report) -> int | None:
    if not isinstance(result, Answer):
        return None
    if isinstance(step, Reasoning):
        return step.number - 1
    profile = getattr(step, "profile", None)
    return next((k for k, found in enumerate(result.equilibria) if found.strategy is profile), None)
