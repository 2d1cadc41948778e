"""The lines of a game of players who are alike, which docs/alike.md describes."""

from __future__ import annotations

import re

from subgame.base.errors import GameError, did_you_mean, located
from subgame.base.expressions import (
    NAME,
    Expression,
    Formula,
    Term,
    formula_text,
    parse_formula,
    parse_symbolic,
)
from subgame.formats.game_bayesian import listed_numbers
from subgame.formats.game_definitions import split_definitions, written_out
from subgame.formats.game_header import Header
from subgame.formats.game_lines import key_and_value, split
from subgame.formats.game_writer import head_lines, parameter_lines
from subgame.games.alike import EACH, AlikeGame, without_sums
from subgame.games.pool import PoolBuilder

_CHOICE = re.compile(rf"({NAME})\s*(?:=\s*(?P<listed>.+)|\sin\s*(?P<interval>[\[(].+[\])]))")
_EXAMPLES = "Write 'actions: me = call, wait' or 'actions: q in [0, inf)', and 'payoff: ...'."


def read(header: Header) -> AlikeGame:
    lines = _lines(header)
    number, text = lines["actions"]
    if not (choice := _CHOICE.fullmatch(text)):
        raise GameError(f"cannot read '{text[:40]}' as the actions", _EXAMPLES, line=number)
    parameters, parts = split_definitions(header, {choice[1], "others"})
    pool = PoolBuilder(parameters)
    with located("the number of players"):
        pool.add(count := parse_formula(header.players[0][: -len("alike")].strip()))
    with located(line=number):
        if choice[1] in parameters:
            raise GameError(f"the name {choice[1]} is in use already", "Choose another.")
        actions = _actions(choice["listed"], list(parameters)) if choice["listed"] else {}
    known = [choice[1], *pool.finish().parameters, *(name for name, x in actions.items() if x is None)]
    for number, text in (*parts.values(), lines["payoff"]):
        with located(line=number):
            payoff = _formula(written_out(text, parts), known)
    return AlikeGame(
        players=(EACH,),
        pool=pool.finish(),
        title=header.title,
        description=header.description,
        count=count,
        variable=choice[1],
        payoff=payoff,
        actions=tuple(actions),
        values=tuple(actions.values()),
        interval=choice["interval"] or "",
    )


def _lines(header: Header) -> dict[str, tuple[int, str]]:
    found: dict[str, tuple[int, str]] = {}
    for line in header.body:
        key, value = key_and_value(line) or ("", "")
        key = {"action": "actions", "payoffs": "payoff"}.get(key.lower(), key.lower())
        if key not in ("actions", "payoff") or key in found:
            problem = f"'{key}' is given twice" if key in found else f"cannot read '{line.text[:40]}'"
            raise GameError(
                problem, f"Players who are alike share one line of each. {_EXAMPLES}", line=line.number
            )
        found[key] = line.number, " ".join([value, *(more.text for more in line.children)]).strip()
    for key in {"actions", "payoff"} - found.keys():
        raise GameError(f"the line '{key}' is missing", _EXAMPLES, line=header.body[-1].number)
    return found


def _actions(text: str, parameters: list[str]) -> dict[str, Formula | None]:
    listed: list[tuple[str, Formula | None]] = []
    for item in split(text, ","):
        if ".." in item:
            listed += [(formula_text(x), x) for x in listed_numbers(item)]
        elif re.fullmatch(NAME, item) and item not in parameters:
            listed.append((item, None))
        else:
            _formula(item, parameters)
            listed.append((item, parse_formula(item)))
    if len({name if x is None else x for name, x in listed}) < len(listed):
        raise GameError("an action is listed twice", "List each once.")
    return dict(listed)


def _formula(text: str, known: list[str]) -> Expression:
    formula = parse_symbolic(text)
    for name in formula.names:
        if name not in known:
            remedy = f"{did_you_mean(name, known, 'names')} A parameter is declared with 'let {name}'."
            raise GameError(f"'{name}' means nothing here", remedy)
    summands: list[Term] = []
    without_sums(formula.term, summands)
    if any(without_sums(term, []) != term for term in summands):
        raise GameError("others() stands inside others()", "Sum only what one other player does.")
    return formula


def write(game: AlikeGame) -> str:
    choice = f"in {game.interval}" if game.interval else f"= {', '.join(game.actions)}"
    lines = [*head_lines(game), f"players: {formula_text(game.count)} alike", *parameter_lines(game)]
    return "\n".join([*lines, f"actions: {game.variable} {choice}", f"payoff: {game.payoff}", ""])
