"""How the page names options and commands: by its controls."""

from __future__ import annotations

from subgame.base.voice import TerminalVoice
from subgame.concepts import CONCEPTS

_CONTROLS = {
    "json": "“Download, JSON”",
    "set": "its slider",
    "vary": "“Every value”",
    "epsilon": "“Nash, approximate”",
    "pure": "“Pure only”",
    "weak": "“Weakly dominated too”",
    "explain": "“Working”",
    "time-limit": "the time limit",
    "start": "a start",
    "assortment": "the assortment",
    "zero-sum": "“Zero sum”",
    "symmetric": "“Symmetric”",
    "sheet": "“Sheet”",
    "cooperate": "“Cooperate”",
    "punish": "“Punish”",
    "punish-for": "“Punish for”",
    "sustain": "“Sustain”",
    "discount": "“Discount factor”",
    "rounds": "“Rounds”",
    "noise": "“Noise”",
}
_MENUS = {"decimal": "Decimal mark", "dates": "Dates"}
_VIEWS = {"solve": "“Equilibria”", "list": "the catalog"}


class PageVoice(TerminalVoice):
    """What the page has no control for is named as the command line has it."""

    def option(self, name: str, value: str) -> str:
        if name == "concept" and value in CONCEPTS:
            return f"“{CONCEPTS[value].label}”"
        if name in _MENUS:
            return f"“{': '.join(filter(None, [_MENUS[name], value]))}”"
        return _CONTROLS.get(name) or _elsewhere(super().option(name, value))

    def topic(self, name: str) -> str:
        return _elsewhere(super().topic(name))

    def command(self, name: str, options: tuple[str, ...]) -> str:
        named = _VIEWS.get(name) or _elsewhere(super().command(name, ()))
        return f"{named} with {' and '.join(options)}" if options else named


def _elsewhere(words: str) -> str:
    return f"{words} (on the command line)"
