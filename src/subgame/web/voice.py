"""How the page names options and commands: by its controls."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from subgame.base.voice import TerminalVoice
from subgame.concepts import CONCEPTS
from subgame.render.document import Block, Bullets, Paragraph, plain
from subgame.render.handout import handout_blocks

_APPROXIMATE_LABEL = "Nash, approximate"
APPROXIMATE = "approximate"
SOLVING_VIEWS = ("equilibria", "working")

_ELSEWHERE = " (on the command line)"

_OF_ANSWERS = {"json": "“Download, JSON”", "set": "its slider", "time-limit": "“Time limit”"}
_VARY = {"vary": "“Every value”"}
_SOLVING = {
    **_OF_ANSWERS,
    **_VARY,
    "concept": "“Concept”",
    "epsilon": f"“{_APPROXIMATE_LABEL}”",
    "pure": "“Pure only”",
    "explain": "“Working”",
}
# The controls of each view, of the dialog that opens a file, and of the hold'em page.
_CONTROLS = {
    "equilibria": _SOLVING,
    "working": _SOLVING,
    "dominance": {**_OF_ANSWERS, **_VARY, "weak": "“Weakly dominated too”"},
    "analysis": _OF_ANSWERS,
    "population": {**_OF_ANSWERS, **_VARY, "start": "“Start”", "assortment": "“Assortment”"},
    "repeated": {
        **_OF_ANSWERS,
        "explain": "“Working”",
        "cooperate": "“Cooperate”",
        "punish": "“Punish”",
        "punish-for": "“Punish for”",
        "sustain": "“Sustain”",
        "discount": "“Discount factor”",
        "rounds": "“Rounds”",
        "noise": "“Noise”",
        "test": "“Test a strategy”",
        "payoff-set": "“The folk theorem”",
        "tournament": "“A tournament”",
    },
    "play": {"set": "its slider", "opponent": "“Opponent”", "seat": "“Your seat”"},
    "open": {
        "zero-sum": "“Zero sum”",
        "symmetric": "“Symmetric”",
        "sheet": "“Sheet”",
        "payoff-columns": "“Payoff columns”",
    },
    "holdem": {"epsilon": "“Regret”", "time-limit": "“Time limit”", "export": "“Download CSV”"},
}
_MENUS = {"decimal": "Decimal mark", "dates": "Dates"}
_VIEWS = {
    "solve": "equilibria",
    "dominance": "dominance",
    "analyse": "analysis",
    "evolve": "population",
    "repeat": "repeated",
    "play": "play",
}


def concept_labels() -> dict[str, str]:
    return {name: one.label for name, one in CONCEPTS.items()} | {APPROXIMATE: _APPROXIMATE_LABEL}


def without_flags(blocks: Iterable[Block], stopped: str | None = None) -> list[Block]:
    """A report without its hints on what only the command line can do. An error keeps them, as its remedy."""
    kept: list[Block] = []
    for block in blocks:
        texts = (
            block.items if isinstance(block, Bullets) else [block.text] if type(block) is Paragraph else []
        )
        hinted = any(_ELSEWHERE in plain(text) for text in texts)
        kept += handout_blocks([block], stopped) if hinted else [block]
    return kept


class PageVoice(TerminalVoice):
    """Speaks from one `place`. What has no control there, or is `absent`, is left to the command line."""

    def __init__(
        self, place: str = "equilibria", absent: Collection[str] = (), views: Collection[str] = SOLVING_VIEWS
    ) -> None:
        self._place, self._absent, self._views = place, absent, views

    def option(self, name: str, value: str) -> str:
        if name == "concept" and value in CONCEPTS and value not in self._absent and self._place != "holdem":
            return f"“{concept_labels()[value]}”" + " under “Equilibria”" * (self._place not in SOLVING_VIEWS)
        if name in _MENUS or name in _CONTROLS["open"]:
            control = _CONTROLS["open"].get(name) or f"“{': '.join(filter(None, [_MENUS[name], value]))}”"
            return control + " under “Open or paste”" * (self._place != "open")
        own = _CONTROLS.get(self._place, {})
        if name in own and name not in self._absent and not (name == "concept" and value):
            return own[name]
        return super().option(name, value) + _ELSEWHERE

    def topic(self, name: str) -> str:
        return super().topic(name) + _ELSEWHERE

    def command(self, name: str, options: tuple[str, ...]) -> str:
        if name == "list":
            return "the catalog"
        named = f"“{_VIEWS[name].capitalize()}”" if _VIEWS.get(name) in self._views else ""
        if named and not any(option.endswith(_ELSEWHERE) for option in options):
            return f"{named} with {' and '.join(options)}" if options else named
        flags = tuple(option.removesuffix(_ELSEWHERE) for option in options if option.endswith(_ELSEWHERE))
        return super().command(name, flags) + _ELSEWHERE
