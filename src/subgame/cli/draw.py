"""subgame draw"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from subgame.api.drawing import DIRECTIONS, draw
from subgame.api.solving import CONCEPTS, solve
from subgame.cli.game_options import add_game, game_of, output_path
from subgame.cli.output import add_time_limit, status_of
from subgame.cli.progress import ProgressLine
from subgame.cli.vary_option import add_vary
from subgame.model.display import Report
from subgame.model.errors import GameError
from subgame.model.game import Game
from subgame.show.pictures.folding import MAX_SHOWN
from subgame.show.pictures.picture import picture_format

_KINDS = ("tree", "table", "dominance", "replies", "poker", "regret", "parameter", "population")
_SOLVED_KINDS = ("replies", "poker", "regret", "parameter")


def configure(parser: ArgumentParser) -> None:
    add_game(parser)
    flag = parser.add_argument
    flag("-o", "--output", metavar="OUT", help=".svg, .png, .pdf, .tex or .txt; by default, the terminal")
    flag("--kind", choices=_KINDS, help="by default, the game's own tree or table")
    flag("--subgames", action="store_true", help="box the subgames")
    flag("--nodes", type=int, default=MAX_SHOWN, metavar="N", help="fold a tree to about N nodes")
    flag("--direction", choices=DIRECTIONS, help="which way a tree grows")
    flag = parser.add_argument_group("drawing a solution").add_argument
    flag("--concept", metavar="C", help=f"one of: {', '.join(CONCEPTS)}")
    flag("--pure", action="store_true", help="only equilibria in pure strategies")
    flag("--equilibrium", type=int, metavar="N", help="which of those that solve lists, from 1")
    flag("--epsilon", type=float, metavar="E", help="one equilibrium with regret at most E")
    flag("--method", metavar="M", help="use this method instead of choosing one")
    add_vary(parser, "plot the equilibria against a parameter")
    add_time_limit(parser)


def run(arguments: Namespace) -> int:
    path = arguments.output and output_path(arguments, arguments.output)
    if path:
        picture_format(path)
    subject = _subject(game_of(arguments), arguments)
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
    if not (solving or arguments.vary or kind in _SOLVED_KINDS):
        return game
    if kind == "parameter" and not (arguments.vary or game.pool.unset):
        raise GameError("this picture needs a parameter", "Add --vary NAME=LOW..HIGH.")
    if kind == "regret" and arguments.epsilon is None:
        raise GameError("this picture needs a regret to aim at", "Add --epsilon, such as --epsilon 0.001.")
    return solve(
        game,
        arguments.concept or "nash",
        pure=arguments.pure,
        explain=kind == "regret",
        epsilon=arguments.epsilon,
        method=arguments.method,
        vary=arguments.vary,
        time_limit=arguments.time_limit,
    )
