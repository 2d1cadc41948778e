"""Reads and writes 'game: coalitions'."""

from __future__ import annotations

import re

from subgame.base.errors import GameError, located
from subgame.base.expressions import formula_text
from subgame.formats.game_header import Header
from subgame.formats.game_lines import Line, key_and_value, label, payoff_texts, split
from subgame.formats.game_writer import head_lines, parameter_lines, player_labels
from subgame.formats.setting_lines import read_settings, refuse_moves
from subgame.games import assembler
from subgame.games.coalitions import Coalition, CoalitionGame, coalition_of, voting_game
from subgame.games.pool import PoolBuilder

_WORTH = re.compile(r"worth\b\s*(\S.*)", re.IGNORECASE)


def read(header: Header) -> CoalitionGame:
    refuse_moves(header, CoalitionGame.noun)
    if not header.players:
        raise GameError("the players are not named", "Add: players: Ann, Bob, Cy", line=header.body[0].number)
    players, pool = assembler.player_labels(header.players), PoolBuilder(header.parameters)
    about = {"title": header.title, "description": header.description}
    worths = [line for line in header.body if line.text[:5].lower() == "worth"]
    others = (line for line in header.body if line.text[:5].lower() != "worth")
    settings = read_settings(others, ("game", "worth", "votes", "quota"))
    if bool(worths) == (len(settings) > 1) or len(settings) == 2:
        raise GameError(
            "the coalitions need either worths, or votes and a quota",
            f"Write lines like 'worth {', '.join(players[:2])}: 12', or else both 'votes:' and 'quota:'.",
            line=header.body[-1].number,
        )
    if worths:
        listed = _listed(worths, players, pool)
        return CoalitionGame(players=players, listed=listed, pool=pool.finish(), **about)  # type: ignore[arg-type]
    votes, quota = settings["votes"], settings["quota"]
    with located(line=quota.number):
        if "%" in quota.text and "%" not in votes.text:
            raise GameError("the quota is a percentage", "Give the least number of votes that wins.")
        pool.add(quota.text)
    with located(line=votes.number):
        return voting_game(players, payoff_texts(votes.text), quota.text, pool, **about)


def _listed(lines: list[Line], players: tuple[str, ...], pool: PoolBuilder) -> dict[Coalition, int]:
    listed: dict[Coalition, int] = {}
    for line in lines:
        pool.place = f"line {line.number}"
        with located(line=line.number):
            key, value = key_and_value(line) or ("", "")
            if not (match := _WORTH.fullmatch(key)) or line.children:
                raise GameError("this is not a coalition and its worth", "Write it like 'worth A, B: 12'.")
            if (coalition := coalition_of(_names(match[1], players), players)) in listed:
                raise GameError(f"the coalition {match[1][:60]} is listed twice", "Keep one.")
            listed[coalition] = pool.add(value)
    return listed


def _names(text: str, players: tuple[str, ...]) -> list[str]:
    """'A, B', '{A, B}', 'A + B' or 'A and B'. A player's own name is never taken apart."""
    if text[0] + text[-1] in ("{}", "()") and text not in players:
        text = text[1:-1]
    pieces = filter(None, split(text, "[,;，]"))
    joint = r"\+|&|(?:^|\s)and\s"
    return [label(x) for own in pieces for x in ([own] if label(own) in players else split(own, joint)) if x]


def write(game: CoalitionGame) -> str:
    names, texts = player_labels(game), list(map(formula_text, game.pool.formulas))
    lines = [*head_lines(game), "game: coalitions", f"players: {', '.join(names)}", *parameter_lines(game)]
    if game.quota is not None:
        lines += [f"votes: {', '.join(texts[k] for k in game.votes)}", f"quota: {texts[game.quota]}"]
    for coalition, index in game.listed.items():
        members = ", ".join(names[k] for k in game.members(coalition))
        lines.append(f"worth {{{members}}}: {texts[index]}")
    return "\n".join(lines) + "\n"
