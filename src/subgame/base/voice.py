"""Advice names options and commands as data, and the front that is in use spells them.

The terminal says `--concept qre`, Python says `concept="qre"`, and the page names its control.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_READ_AS = ("zero-sum", "symmetric", "decimal", "dates", "sheet", "encoding", "payoff-columns")
_SWITCHES = ("pure", "explain", "weak", "reduced", "ess", "retry", "floats", "zero-sum", "symmetric")
_NOT_KEYWORDS = {"json": "to_dict()", "export": "export_strategy()", "after": "subgame_after()"}
_BARE_VALUE = re.compile(r"[-+.0-9e]+|[A-Z]+")  # a number, or a placeholder for one


class Voice:
    """How Python spells things. An option goes by its flag without the dashes."""

    def option(self, name: str, value: str) -> str:
        keyword = name.replace("-", "_")
        if name in _NOT_KEYWORDS:
            return _NOT_KEYWORDS[name]
        if name == "set":
            return f"load(game, {value or 'NAME=VALUE'})"
        if name == "option":
            return value
        if name == "grid" and value:
            return 'grid={{"{}": "{}"}}'.format(*value.split("=", 1))
        if name not in _SWITCHES and not value:
            return f"ReadAs({keyword}=...)" if name in _READ_AS else f"`{keyword}`"
        literal = "None" if value == "inf" else value if _BARE_VALUE.fullmatch(value) else f'"{value}"'
        setting = f"{keyword}={literal if value else True}"
        return f"ReadAs({setting})" if name in _READ_AS else setting

    def topic(self, name: str) -> str:
        return f'topics="{name}"'

    def command(self, name: str, options: tuple[str, ...]) -> str:
        function = "list_games" if name == "list" else name
        return f"subgame.{function}({', '.join(['game', *options]) if options else ''})"


class TerminalVoice(Voice):
    def option(self, name: str, value: str) -> str:
        return f"--{name} {value}".rstrip()

    def topic(self, name: str) -> str:
        return f"--{name}"

    def command(self, name: str, options: tuple[str, ...]) -> str:
        return " ".join(["subgame", name, *["GAME"] * bool(options), *options])


_voice: ContextVar[Voice] = ContextVar("voice", default=Voice())  # noqa: B039  (a voice has no state)


def current_voice() -> Voice:
    return _voice.get()


@contextmanager
def speaking(voice: Voice) -> Iterator[None]:
    """Word the errors, notes and documents that are made inside for this front."""
    token = _voice.set(voice)
    try:
        yield
    finally:
        _voice.reset(token)


def option(name: str, value: object = "") -> str:
    """An option, perhaps with its value, as the user would give it."""
    return _voice.get().option(name, str(value))


def topic(name: str) -> str:
    """A topic of `analyse`, as the user would ask for it."""
    return _voice.get().topic(name)


def command(name: str, *options: str) -> str:
    """A command, with any options that `option` has spelt."""
    return _voice.get().command(name, options)
