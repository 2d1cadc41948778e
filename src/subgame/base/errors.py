"""What users see when their input cannot be used."""

from __future__ import annotations

import importlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from types import ModuleType


class GameError(ValueError):
    """Bad input, or a request that does not apply. It is a ValueError.

    Args:
        cause: What is wrong.
        remedy: What to do about it.
        place: The file, or the part of the game.
        line: The line of the file.

    Examples:
        >>> try:
        ...     subgame.solve("entry", concept="spen")
        ... except subgame.GameError as error:
        ...     print(error.remedy)
        Did you mean 'spne'?
    """

    def __init__(self, cause: str, remedy: str = "", place: str = "", line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.remedy = remedy
        self.place = place
        self.line = line

    def __str__(self) -> str:
        where = ", ".join(filter(None, [self.place, f"line {self.line}" if self.line else ""]))
        text = f"{where}: {self.cause}" if where else self.cause
        return f"{text}. {self.remedy}" if self.remedy else text


class GameWarning(UserWarning):
    """The input was used, after a repair or a loss that the user should know about.

    Examples:
        >>> import warnings
        >>> with warnings.catch_warnings(record=True, action="always") as caught:
        ...     _ = subgame.to_text("entry", "nfg")
        >>> caught[0].category is subgame.GameWarning
        True
    """


@contextmanager
def located(place: str = "", line: int | None = None) -> Iterator[None]:
    """Give a GameError raised inside the place and line that it does not know yet."""
    try:
        yield
    except GameError as error:
        error.place = ", ".join(filter(None, [place, error.place]))
        error.line = error.line or line
        raise


def near_miss(word: str, choices: Iterable[str]) -> str:
    """'Did you mean ...?' if one of the choices is spelt nearly like the word, or else nothing."""
    import difflib

    folded = {name.casefold(): name for name in list(choices)[:5000]}
    near = difflib.get_close_matches(word.casefold()[:100], folded, n=1)
    return f"Did you mean '{folded[near[0]]}'?" if near else ""


def did_you_mean(word: str, choices: Iterable[str], kind: str = "choices") -> str:
    """A remedy for an unknown name: the nearest known one, or else the first few."""
    known = list(choices)
    if hint := near_miss(word, known):
        return hint
    if not known:
        return f"There are no {kind}."
    return f"The {kind} are: {', '.join(known[:12])}{', ...' if len(known) > 12 else ''}."


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or name the command that installs it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise GameError(
            f"this needs the '{extra}' extra, which is not installed",
            f"In subgame's source folder, run: python -m pip install '.[{extra}]'",
        ) from error


class SolverFault(RuntimeError):
    """A solver offered something that its judge rejects: a fault of ours, never of the input."""
