"""What the answers over a range share: formulas, and where the answer changes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from subgame.base.voice import option
from subgame.exact.formulas import (
    Value,
    digits_text,
    equation_text,
    point_text,
    readable,
    surd_text,
    value_text,
)
from subgame.parametric.ranges import Stretch
from subgame.parametric.regions import R, Varied
from subgame.render.display import Step
from subgame.render.document import Block, Heading, Paragraph
from subgame.render.words import listing

SHOWN_ROWS = 40  # of one region


def values_text(values: Sequence[Value]) -> str:
    return ", ".join(readable(value_text(value)) for value in values)


def mix_text(actions: Sequence[str], chances: Sequence[Value]) -> str:
    """'hawk', or 'V/6 hawk + (6 - V)/6 dove'."""
    used = [(action, values_text([p])) for action, p in zip(actions, chances, strict=True) if p]
    if len(used) == 1:
        return used[0][0]
    return " + ".join(
        f"{f'({p})' if ' ' in p and '/' not in p else p} {f'[{a}]' if a[:1].isdigit() else a}"
        for a, p in used
    )


def where(stretch: Stretch, name: str) -> str:
    """The start of a sentence: 'At K = 1', 'For K > 1'."""
    return f"{'At' if stretch.is_point else 'For'} {stretch.text(name)}"


def first_shown(count: int) -> list[Block]:
    return [Paragraph(f"The first {SHOWN_ROWS} are shown; {option('json')} lists them all.")] * (
        count > SHOWN_ROWS
    )


def working(steps: Sequence[Step], stretch: Stretch, name: str) -> list[Block]:
    if not steps:
        return []
    heading = Heading(f"Working at {name} = {point_text(stretch.sample)}")
    return [heading, *(block for step in steps for block in step.blocks())]


def intervals_first(varied: Varied[R], blocks: Callable[[R], list[Block]]) -> list[Block]:
    """The answer on the intervals is the story; the ties at single values come after it."""
    wide = [block for region in varied.regions if not region.stretch.is_point for block in blocks(region)]
    single = [block for region in varied.regions if region.stretch.is_point for block in blocks(region)]
    return [*wide, *[Heading("At the boundaries")] * bool(wide and single), *single]


def framed(varied: Varied[Any], body: list[Block]) -> list[Block]:
    """The heading and the breakpoints, then the regions' own blocks, then the notes."""
    blocks: list[Block] = [varied.game.heading(), Paragraph(_overview(varied))]
    for root in varied.roots:
        equation = readable(equation_text(root, varied.parameter))
        named = f"{surd} = {digits_text(root)}" if (surd := surd_text(root)) else digits_text(root)
        blocks.append(Paragraph(f"{named} is a root of {equation} = 0."))
    return [*blocks, *body, *map(Paragraph, varied.notes)]


def _overview(varied: Varied[Any]) -> str:
    name, unfinished = varied.parameter, f" Not complete: {varied.stopped}." if varied.stopped else ""
    if not varied.regions:
        return f"No value of {name} was solved.{unfinished}"
    whole = varied.regions[0].stretch.joined(varied.regions[-1].stretch)
    scope = f"As {name} varies" if whole.low is None and whole.high is None else where(whole, name)
    if points := varied.breakpoints:
        changes = listing(f"at {name} = {point_text(point)}" for point in points)
        return f"{scope}, the answer changes {changes}.{unfinished}"
    if varied.stopped and len(varied.regions) == 1 and whole.is_point:
        return unfinished.strip()
    ends = "" if len(varied.regions) == 1 else " but at the edge"
    return f"{scope}, one answer holds throughout{ends}.{unfinished}"
