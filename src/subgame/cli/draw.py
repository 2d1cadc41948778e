"""subgame draw"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from subgame.api.drawing import DIRECTIONS, draw
from subgame.api.loading import as_game
from subgame.api.solving import solve
from subgame.base.errors import GameError
from subgame.cli.game_options import add_game, output_path, source_of
from subgame.cli.output import add_time_limit, status_of
from subgame.cli.progress import ProgressLine
from subgame.cli.vary_option import add_vary
from subgame.concepts import CONCEPTS
from subgame.games.game import Game
from subgame.render.display import Report
from subgame.render.pictures.picture import picture_format
from subgame.render.pictures.style import MAX_SHOWN


def configure(parser: ArgumentParser) -> None:
    add_game(parser)
    flag = parser.add_argument
    flag("-o", "--output", metavar="OUT", help=".svg, .png, .pdf, .tex or .txt; by default, the terminal")
    flag(
        "--kind", metavar="KIND", help="such as tree, table, replies, dominance, population, poker or regret"
    )
    flag("--subgames", action="store_true", help="box the subgames")
    flag("--nodes", type=int, default=MAX_SHOWN, metavar="N", help="fold a tree to about N nodes")
    flag("--direction", choices=DIRECTIONS, help="which way a tree grows")
    flag = parser.add_argument_group("drawing a solution").add_argument
    flag("--concept", metavar="C", help=f"one of: {', '.join(CONCEPTS)}")
    flag("--pure", action="store_true", help="only equilibria in pure strategies")
    flag("--equilibrium", type=int, metavar="N", help="which of those that solve lists, from 1")
    flag("--epsilon", metavar="E", help="one equilibrium with regret at most E")
    flag("--method", metavar="M", help="use this method instead of choosing one")
    add_vary(parser, "plot the equilibria against a parameter")
    add_time_limit(parser)


def run(arguments: Namespace) -> int:
    path = arguments.output and output_path(arguments, arguments.output)
    if path:
        picture_format(path)
    subject = _subject(source_of(arguments), arguments)
    picture = draw(
        subject,
        "parameter" if arguments.vary else arguments.kind,
        equilibrium=None if arguments.equilibrium is None else arguments.equilibrium - 1,
        subgames=arguments.subgames,
        nodes=arguments.nodes,
        direction=arguments.direction,
    )
    ProgressLine.clear()
    if path:
        picture.save(path)
    print(f"Wrote {path}." if path else picture.to_text())
    return status_of(subject)


def _subject(game: Game, arguments: Namespace) -> Game | Report:
    kind = arguments.kind
    asked = [
        arguments.concept,
        arguments.equilibrium,
        arguments.epsilon,
        arguments.method,
        arguments.pure or None,
    ]
    solving = any(option is not None for option in asked)
    if solving and kind in ("dominance", "population"):
        raise GameError(f"--kind {kind} shows no equilibrium", "Leave out the options that ask for one.")
    if arguments.vary and kind not in (None, "parameter", "population"):
        raise GameError(f"--kind {kind} shows one value of a parameter", "Use --set in place of --vary.")
    if kind == "dominance":
        from subgame.api.analysing import dominance

        return dominance(game, time_limit=arguments.time_limit)
    if kind == "population":
        from subgame.api.evolving import evolve

        return evolve(game, vary=arguments.vary, time_limit=arguments.time_limit)
    if not (solving or arguments.vary or kind not in (None, "tree", "table")):
        return game
    if kind in ("tree", "table"):
        game = as_game(game)  # or rules might be solved by position
    if kind == "parameter" and not (arguments.vary or game.pool.unset):
        raise GameError("this picture needs a parameter", "Add --vary NAME=LOW..HIGH.")
    if kind == "regret" and arguments.epsilon is None:
        raise GameError("this picture needs a regret to aim at", "Add --epsilon, such as --epsilon 0.001.")
    return solve(
        game,
        arguments.concept,
        pure=arguments.pure,
        explain=kind == "regret",
        epsilon=arguments.epsilon,
        method=arguments.method,
        vary=arguments.vary,
        time_limit=arguments.time_limit,
    )
