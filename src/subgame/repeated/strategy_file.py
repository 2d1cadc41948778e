"""A strategy written in a short file: its states, what it plays in each, and when it moves on.

state calm: play cooperate
  if other plays defect: go to angry
state angry: play defect
  otherwise: go to calm
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from subgame.base.errors import GameError, did_you_mean, located
from subgame.base.labels import counted, find_label
from subgame.base.numbers import ONE
from subgame.base.options import number_option
from subgame.formats.game_lines import cleaned, numbered_lines
from subgame.games.automaton import Cell, Mix
from subgame.games.table import Table
from subgame.repeated.machines import Roles
from subgame.repeated.strategies import MAX_STATES, Strategy, mixed, require_roles

_SETTING = re.compile(r"(format|title|start)\s*:\s*(.+)", re.IGNORECASE)
_STATE = re.compile(r"state\s+([^:]+?)\s*:\s*play\s+(.+)", re.IGNORECASE)
_RULE = re.compile(r"(?:if\s+(.+?)|otherwise|else)\s*:\s*go\s*to\s+(.+)", re.IGNORECASE)
_TEST = re.compile(r"(.+?)\s+(?:(deviates?)|(?:(do(?:es)? not play)|plays?)\s+(.+))", re.IGNORECASE)
_WITH_CHANCE = re.compile(r"(.+?)\s*\(([^()]*)\)")
_LONGEST_LINE = 1_000
_FORMS = "Write 'state NAME: play ACTION', 'if other plays ACTION: go to NAME' or 'otherwise: go to NAME'."

Test = Callable[[int, Cell], bool]  # of the seat and the round's outcome


@dataclass
class _Rule:
    tests: list[Test]
    target: str
    line: int


@dataclass
class _State:
    play: list[Mix]  # in each seat
    rules: list[_Rule] = field(default_factory=list)


def read_strategy(text: str, name: str, table: Table, roles: Roles | None) -> Strategy:
    """`name` is used unless there is a title. Only `cooperate` and `defect` need the roles."""
    return _Reader(table, roles).read(text, name)


class _Reader:
    def __init__(self, table: Table, roles: Roles | None) -> None:
        self.table, self.roles = table, roles
        self.seats = range(len(table.players))
        self.states: dict[str, _State] = {}
        self.settings: dict[str, tuple[str, int]] = {}
        self.uses_roles = False

    def read(self, text: str, name: str) -> Strategy:
        for number, raw in numbered_lines(text):
            with located(line=number):
                if line := " ".join(cleaned(raw).split()):
                    self.take(line, number)
        if not self.states:
            raise GameError("the strategy has no state", _FORMS)
        states = list(self.states.values())
        start = self.position(*self.settings["start"]) if "start" in self.settings else 0
        rules = [[(r.tests, self.position(r.target, r.line)) for r in state.rules] for state in states]

        def after(state: int, seat: int, cell: Cell) -> int:
            met = (target for tests, target in rules[state] if all(test(seat, cell) for test in tests))
            return next(met, state)

        title = self.settings["title"][0] if "title" in self.settings else name
        return Strategy(title, start, lambda state, seat: states[state].play[seat], after, self.uses_roles)

    def position(self, name: str, line: int) -> int:
        with located(line=line):
            return find_label(name, list(self.states), "state", "the strategy")

    def take(self, line: str, number: int) -> None:
        if len(line) > _LONGEST_LINE:
            raise GameError(f"this line has over {_LONGEST_LINE:,} characters", "Shorten it.")
        if found := _SETTING.fullmatch(line):
            if self.settings.setdefault(found[1].lower(), (found[2], number))[1] != number:
                raise GameError(f"'{found[1]}' is given twice", "Keep one.")
            if found[1].lower() == "format" and found[2] != "1":
                raise GameError(
                    f"this is format {found[2][:20]}, and the latest known is 1", "Upgrade subgame."
                )
        elif found := _STATE.fullmatch(line):
            if found[1] in self.states:
                raise GameError(f"the state '{found[1]}' is defined twice", "Rename one.")
            if len(self.states) == MAX_STATES:
                raise GameError(f"the strategy has over {MAX_STATES} states, the limit", "Use fewer.")
            self.states[found[1]] = _State(self.play(found[2]))
        elif found := _RULE.fullmatch(line):
            self.rule(found[1], found[2], number)
        else:
            raise GameError(f"cannot read '{line[:60]}'", _FORMS)

    def rule(self, condition: str | None, target: str, number: int) -> None:
        if not self.states:
            raise GameError("a rule comes before the first state", "Put it under its state.")
        state = self.states[next(reversed(self.states))]
        if state.rules and not state.rules[-1].tests:
            raise GameError("a rule comes after 'otherwise', and so never applies", "Put 'otherwise' last.")
        parts = _split(condition, r"\s+and\s+") if condition else []
        state.rules.append(_Rule([self.test(part, state.play) for part in parts], target, number))

    def play(self, text: str) -> list[Mix]:
        parts = _split(text, r"\s*,\s*")
        if len(parts) not in (1, len(self.seats)):
            raise GameError(
                f"{counted(len(parts), 'action')} are given", "Give one for each player, or one for all."
            )
        return [self.mix(parts[seat % len(parts)], seat) for seat in self.seats]

    def mix(self, text: str, seat: int) -> Mix:
        """'C', or 'C (2/3) or D (1/3)'."""
        parts = [_WITH_CHANCE.fullmatch(part) for part in _split(text, r"\s+or\s+")]
        if text in self.table.strategies[seat] or not any(parts):
            return {self.action(text, seat): ONE}
        remedy = "Write it like: play C (2/3) or D (1/3). A comma separates the players."
        if not all(parts):
            raise GameError("an action has no probability", remedy)
        pairs = [(self.action(m[1], seat), number_option("a probability", m[2], most=1)) for m in parts if m]
        if (total := sum(chance for _, chance in pairs)) != 1:
            raise GameError(f"the probabilities add up to {total}, not 1", remedy)
        return mixed(pairs)

    def role(self, word: str, seat: int) -> str | None:
        """The role that the word names, unless the player has an action of that name."""
        folded = word.casefold()
        is_label = any(folded == label.casefold() for label in self.table.strategies[seat])
        return folded if folded in ("cooperate", "defect") and not is_label else None

    def action(self, word: str, seat: int) -> int:
        if role := self.role(word, seat):
            self.uses_roles = True
            return int(getattr(require_roles(self.roles), role)[seat])
        return find_label(word.strip('"'), self.table.strategies[seat], "action", self.table.players[seat])

    def test(self, text: str, play: Sequence[Mix]) -> Test:
        if not (found := _TEST.fullmatch(text)):
            raise GameError(
                f"cannot read the condition '{text[:60]}'",
                "Write it like 'other plays D', 'I do not play C' or 'anyone deviates', joined by 'and'.",
            )
        watched = self.watched(found[1])
        meant: dict[int, set[int]] = {}
        for seat in {seat for seats in watched for seat in seats}:
            everything = set(range(self.table.shape[seat]))
            if found[2]:
                meant[seat] = everything - set(play[seat])
            elif self.role(found[4], seat) == "defect":
                meant[seat] = everything - {self.action("cooperate", seat)}
            else:
                meant[seat] = {self.action(found[4], seat)}
            meant[seat] = everything - meant[seat] if found[3] else meant[seat]
        return lambda seat, cell: any(cell[k] in meant[k] for k in watched[seat])

    def watched(self, who: str) -> list[list[int]]:
        """For each seat, the players of whom at least one must meet the condition."""
        names, word = [name.casefold() for name in self.table.players], who.strip('"').casefold()
        if word in names:
            return [[self.table.player_index(who.strip('"'))] for _ in self.seats]
        if word == "i":
            return [[seat] for seat in self.seats]
        if word in ("other", "the other", "another", "anyone"):
            return [[k for k in self.seats if k != seat or word == "anyone"] for seat in self.seats]
        known = ("I", "other", "anyone", *self.table.players)
        raise GameError(f"it is unclear who '{who[:40]}' is", did_you_mean(who, known))


def _split(text: str, joint: str) -> list[str]:
    """At each joint that is not inside quotes."""
    return re.split(rf'{joint}(?=(?:[^"]*"[^"]*")*[^"]*$)', text, flags=re.IGNORECASE)
