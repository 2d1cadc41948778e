"""The picture beside a result."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from subgame.answers.answer import Answer
from subgame.api.pictures import pictures_of
from subgame.base.errors import GameError
from subgame.games.game import Game
from subgame.render.display import Shown
from subgame.render.pictures.picture import Picture
from subgame.render.pictures.style import Style
from subgame.web.fields import Fields
from subgame.web.jobs.steps import Page
from subgame.web.messages import Message


class Figure(NamedTuple):
    picture: Picture
    kind: str
    kinds: list[str]
    refusal: str  # why this is not the kind that was asked for

    def to_dict(self) -> Message:
        return {"svg": self.picture.to_svg(), "kind": self.kind, "kinds": self.kinds, "refusal": self.refusal}


def figure_of(result: Shown | None, game: Game | None, look: Fields) -> Figure | None:
    """The kind asked for if it applies, or else the result's first, or else a picture of the game."""
    style = Style(subgames=look.get("subgames", False))
    wanted = look.get("kind", "") or "poker"  # a poker tree is too fine to read at a glance
    refusal = ""
    for subject in filter(None, (result, getattr(result, "game", game))):
        with suppress(GameError):
            kinds = pictures_of(subject, replace(style, equilibrium=chosen_in(subject, look)))
            for kind in sorted(kinds, key=lambda kind: kind != wanted):
                try:
                    return Figure(kinds[kind](), kind, list(kinds), refusal)
                except GameError as error:
                    refusal = error.cause if kind == look.get("kind", "") else refusal
    return None


def figure_at(pages: Sequence[Page], result: Shown, game: Game, look: Fields) -> Figure | None:
    """As `figure_of`, for the step that is being looked at."""
    page = page_at(pages, look)
    if page and page.equilibrium is not None:
        look = Fields({**look.values, "equilibrium": page.equilibrium})
    return figure_of(page.drawn if page and page.drawn else result, game, look)


def page_at(pages: Sequence[Page], look: Fields) -> Page | None:
    """None for the answer, which comes after the last step."""
    step = max(0, look.get("step", 0))
    return pages[step] if step < len(pages) else None


def chosen_in(result: object, look: Fields) -> int | None:
    """The position of the equilibrium to draw. After an edit, the one asked for may be gone."""
    if not isinstance(result, Answer) or not result.equilibria:
        return None
    position = look.get("equilibrium", 0)
    return position if 0 <= position < len(result.equilibria) else 0
