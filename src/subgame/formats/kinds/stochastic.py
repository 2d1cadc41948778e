"""Reads and writes a .game file with a 'discount:' line, in which each 'then' starts a new period."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence

from subgame.base.errors import GameError, located
from subgame.base.labels import counted, find_label, unique_labels
from subgame.formats.game_grids import action_labels, read_grid, starts_table
from subgame.formats.game_header import Header
from subgame.formats.game_lines import Line, key_and_value, label, payoff_texts, split, split_suffix
from subgame.formats.game_parts import THEN
from subgame.formats.setting_lines import read_settings
from subgame.formats.stochastic_writer import write as write
from subgame.formats.warning import warn
from subgame.games.assembler import lottery, player_labels
from subgame.games.pool import PoolBuilder
from subgame.games.states import END, Draw, Outcome, State
from subgame.games.stochastic import StochasticGame, check_state_count
from subgame.games.stochastic_arrays import discount_indexes

_Move = tuple[tuple[tuple[str, ...], ...], tuple[Outcome, ...]]  # a state's actions and outcomes


def read(header: Header) -> StochasticGame:
    opening = [line for line in header.body if line.children or starts_table(line)]
    settings = read_settings((line for line in header.body if line not in opening), ("discount", "start"))
    first = next(iter(settings.values())).number
    if "discount" not in settings:
        remedy = "A game that loops needs one, so that its payoffs add up. Add: discount: 9/10"
        raise GameError("there is a 'start', but no discount factor", remedy, line=first)
    if not header.players:
        raise GameError("the players are not named", "Add: players: Ann, Bob", line=first)
    if header.upfront:
        remedy = "Add it to the payoffs of a first part."
        raise GameError("a game that loops has no 'upfront'", remedy, line=header.upfront.number)
    if opening and "start" in settings:
        remedy = "Indent it under a line like 'part calm:'."
        raise GameError("this move is in no part, so nothing leads to it", remedy, line=opening[0].number)
    if not opening and not header.parts:
        raise GameError("there are no moves", "Write 'part calm:', and indent a move under it.", line=first)
    reader = _Reader(header, opening)
    with located(line=settings["discount"].number):
        discounts = discount_indexes(
            payoff_texts(settings["discount"].text), len(header.players), reader.pool
        )
    start: Draw = ((0, reader.pool.add(1)),)
    if "start" in settings:
        with located(line=settings["start"].number):
            start = reader.draw(settings["start"].text)
    states = reader.states()
    led_to = {target for state in states for own in state.outcomes for target, _ in own.draw}
    if not any(target != END and states[target].opens_period for target in led_to):
        warn("no 'then' leads to another period, so the game is played once and the discount plays no part")
    for name, line in header.parts.items():
        if reader.parts[name] not in led_to.union(dict(start)):
            warn(f"line {line.number}: nothing leads to the part '{name[:40]}'")
    return StochasticGame(
        players=reader.players,
        states=states,
        discounts=discounts,
        start=start,
        pool=reader.pool.finish(),
        title=header.title,
        description=header.description,
    )


class _Reader:
    """States are numbered as they are met, and read in that order: the parts, then the later moves."""

    def __init__(self, header: Header, opening: list[Line]) -> None:
        self.players, self.pool = player_labels(header.players), PoolBuilder(header.parameters)
        self.names: list[str] = []
        self.pending: deque[tuple[Line, bool]] = deque()
        if opening:
            name = unique_labels([*header.parts, "start"])[-1]
            self.add(name, Line(opening[0].number, "", children=opening), True)
        self.parts = {
            name: self.add(name, Line(line.number, "", children=line.children), True)
            for name, line in header.parts.items()
        }

    def add(self, name: str, line: Line, opens_period: bool) -> int:
        """`line` holds the text of a branch, or else the move that is indented under it."""
        self.names.append(name)
        check_state_count(len(self.names))
        self.pending.append((line, opens_period))
        return len(self.names) - 1

    def states(self) -> tuple[State, ...]:
        moves: list[tuple[_Move, bool]] = []
        while self.pending:
            line, opens_period = self.pending.popleft()
            with located(line=line.children[0].number if line.children else line.number):
                moves.append((self.move(self.names[len(moves)], line), opens_period))
        named = zip(unique_labels(self.names), moves, strict=True)
        return tuple(State(name, *move, opens_period) for name, (move, opens_period) in named)

    def move(self, name: str, parent: Line) -> _Move:
        nobody = ((),) * len(self.players)
        if parent.text or not parent.children:
            return nobody, (self.outcome(name, parent),)
        line, *others = parent.children
        if starts_table(line):
            return self.table(name, parent.children, range(len(self.players)))
        if others:
            remedy = "Indent it under the action that leads to it; moves made at once are written 'A x B:'."
            raise GameError("a second move starts here, where only one can", remedy, line=others[0].number)
        if (pair := key_and_value(line)) is None:
            return nobody, (self.outcome(name, line),)
        if pair[1] or not line.children:
            raise GameError(
                f"expected a move, but found '{line.text[:40]}'",
                f"Write the mover, as in '{self.players[0]}:' or 'chance:', and indent the actions.",
            )
        if starts_table(line.children[0]):
            return self.table(name, line.children, list(map(self.player, split(pair[0], r"\s[xX×]\s"))))
        keys, branches = zip(*map(_branch, line.children), strict=True)
        if pair[0].lower() in ("chance", "nature") and pair[0] not in self.players:
            return nobody, (self.chance(name, keys, branches),)
        mover, actions = self.player(pair[0]), unique_labels(action_labels(list(keys), line))
        outcomes = (self.outcome(f"{name} > {own}", x) for own, x in zip(actions, branches, strict=True))
        return tuple(actions * (k == mover) for k in range(len(self.players))), tuple(outcomes)

    def player(self, text: str) -> int:
        if split_suffix(text, "[")[1] is not None:
            raise GameError(
                "a game that loops has no hidden information, so a mover takes no tag",
                "Everyone sees the state. Write moves that are made at once as 'Ann x Bob:'.",
            )
        return find_label(label(text), self.players, "player")

    def table(self, name: str, lines: list[Line], movers: Sequence[int]) -> _Move:
        if len(set(movers)) < len(movers):
            raise GameError("a player appears twice in one table", "Name each mover once.")
        order = sorted(range(len(movers)), key=movers.__getitem__)
        if order != sorted(order):
            listed = ", ".join(self.players)
            warn(
                f"line {lines[0].number}: these cells list payoffs in the order {listed}, not the row's first"
            )
        grid = read_grid(lines, [self.players[k] for k in movers])
        actions = dict(zip(movers, map(unique_labels, grid.actions), strict=True))
        profiles = sorted(grid.cells, key=lambda profile: [profile[k] for k in order])
        outcomes = tuple(self.outcome(name, grid.cells[profile]) for profile in profiles)
        return tuple(actions.get(k, ()) for k in range(len(self.players))), outcomes

    def chance(self, name: str, keys: Sequence[str], branches: Sequence[Line]) -> Outcome:
        names, odds = self.odds(keys)
        targets = (self.add(f"{name} > {own}", x, False) for own, x in zip(names, branches, strict=True))
        return Outcome((self.pool.add(0),) * len(self.players), tuple(zip(targets, odds, strict=True)))

    def outcome(self, name: str, line: Line) -> Outcome:
        """Payoffs, then the next period or a later move of this one, which gets this name."""
        self.pool.place = f"line {line.number}"
        with located(line=line.number):
            paid, *following = split(line.text, THEN)
            if len(following) + bool(line.children) > 1:
                raise GameError("two things follow this action", "Keep one 'then', or the indented move.")
            if not line.text and not line.children:
                raise GameError("nothing follows this", "Give payoffs, a 'then', or an indented move.")
            if paid.lower().split()[-1:] == ["then"]:
                raise GameError("'then' names no part", "Write the next part after it, or leave it out.")
            if paid.endswith(":"):
                raise GameError("a move starts on its action's line", "Put it on the next line, indented.")
            payoffs = payoff_texts(paid.rstrip(",;")) if paid else ["0"] * len(self.players)
            if len(payoffs) != len(self.players):
                raise GameError(
                    f"'{paid[:40]}' has {counted(len(payoffs), 'payoff')}",
                    f"Give one each to {', '.join(self.players)}, with commas between.",
                )
            indexes = self.pool.add_all(payoffs)
            if line.children:
                later = self.add(name, Line(line.number, "", children=line.children), False)
                return Outcome(indexes, ((later, self.pool.add(1)),))
            return Outcome(indexes, self.draw(following[0]) if following else ())

    def draw(self, text: str) -> Draw:
        """'calm', or 'calm (1/4), storm (3/4)'. 'end' stops the game, unless a part is called so."""
        if label(text) in self.parts:
            return ((self.parts[label(text)], self.pool.add(1)),)
        keys = split(text, "[,;]")
        if len(keys) > 1 and not any(key.endswith(")") for key in keys):
            raise GameError("the next parts have no probabilities", "Write: then calm (1/4), storm (3/4)")
        names, odds = self.odds(keys)
        return tuple(zip(map(self.part, names), odds, strict=True))

    def part(self, name: str) -> int:
        if name in self.parts:
            return self.parts[name]
        if name.lower() == "end" and "end" not in map(str.lower, self.parts):
            return END
        return list(self.parts.values())[find_label(name, list(self.parts), "part")]

    def odds(self, keys: Sequence[str]) -> tuple[list[str], tuple[int, ...]]:
        """The names and probabilities of 'calm (1/4)' and its like; equal chances, if none has one."""
        names, odds = zip(*(split_suffix(key, "(") for key in keys), strict=True)
        bare = [name for name, p in zip(names, odds, strict=True) if p is None]
        if bare and len(keys) > 1 and (len(bare) < len(keys) or any(map(_like_a_probability, bare))):
            raise GameError(f"'{bare[0][:40]}' has no probability", "Write it like 'calm (1/4)'.")
        chances = lottery(f"1/{len(keys)}" if p is None else p for p in odds)
        return list(map(label, names)), self.pool.add_all(chances)


def _like_a_probability(name: str) -> bool:
    return any(mark in name for mark in "/%.½⅓⅔¼¾")


def _branch(line: Line) -> tuple[str, Line]:
    if (pair := key_and_value(line)) is None:
        raise GameError("an action needs a colon", "Write it like 'Out: 0, 5'.", line=line.number)
    return pair[0], Line(line.number, pair[1], children=line.children)
