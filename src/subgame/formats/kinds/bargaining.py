"""Reads and writes 'game: bargaining'."""

from __future__ import annotations

from subgame.base.errors import located
from subgame.base.expressions import formula_text
from subgame.formats.game_header import Header
from subgame.formats.game_lines import payoff_texts
from subgame.formats.game_writer import head_lines, parameter_lines, player_labels
from subgame.formats.setting_lines import read_settings, refuse_moves
from subgame.games.bargaining import BargainingGame, assemble_bargaining
from subgame.games.pool import PoolBuilder


def read(header: Header) -> BargainingGame:
    refuse_moves(header, BargainingGame.noun)
    given = read_settings(header.body, ("game", "pie", "discount", "rounds", "outside", "utilities"))
    del given["game"]
    settings, lines = {}, {name: line.number for name, line in given.items()}
    for name, line in given.items():
        with located(line=line.number):
            settings[name] = payoff_texts(line.text)
    players, pool = header.players or ["Player 1", "Player 2"], PoolBuilder(header.parameters)
    return assemble_bargaining(
        players, settings, pool, lines, title=header.title, description=header.description
    )


def write(game: BargainingGame) -> str:
    texts = list(map(formula_text, game.pool.formulas))
    settings = {
        "pie": texts[game.pie],
        "discount": ", ".join(texts[k] for k in game.discounts),
        "rounds": "" if game.rounds is None else texts[game.rounds],
        "outside": ", ".join(texts[k] for k in game.outside),
        "utilities": ", ".join(map(str, game.utilities)),
    }
    lines = [*head_lines(game), "game: bargaining", f"players: {', '.join(player_labels(game))}"]
    lines += [*parameter_lines(game), *(f"{name}: {text}" for name, text in settings.items() if text)]
    return "\n".join(lines) + "\n"
