"""The pictures of anything that can be drawn."""

from __future__ import annotations

from subgame.answers.answer import Answer, Equilibrium
from subgame.answers.pictures.profiles import both_forms, profile_pictures
from subgame.base.errors import GameError
from subgame.base.labels import counted
from subgame.games.finite import FiniteGame
from subgame.games.profile import Profile
from subgame.render.display import Shown
from subgame.render.pictures.picture import Kinds
from subgame.render.pictures.style import Style


def pictures_of(subject: Shown | Equilibrium | Profile, style: Style) -> Kinds:
    """By kind, the default first. A finite game can also be drawn in its other form."""
    if style.equilibrium is not None:
        if not isinstance(subject, Answer):
            raise GameError("there are no equilibria here to pick from", "Draw the answer of solve.")
        if not 0 <= style.equilibrium < len(subject.equilibria):
            found = counted(len(subject.equilibria), "equilibrium", "equilibria")
            raise GameError(
                f"there is no such equilibrium: the answer has {found}", "Pick one that it lists."
            )
    if isinstance(subject, Shown):
        return both_forms(subject, style) if isinstance(subject, FiniteGame) else subject.pictures(style)
    profile = subject.strategy if isinstance(subject, Equilibrium) else subject
    return profile_pictures(profile, style) if isinstance(profile, Profile) else {}
