"""Which pictures each result has. The first of its kinds is the one drawn by default."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from subgame.concepts.approximate import Convergence
from subgame.model.answer import Answer
from subgame.model.errors import GameError
from subgame.model.game import Game
from subgame.model.labels import counted
from subgame.model.numbers import Number
from subgame.model.profile import Profile
from subgame.model.table import Table
from subgame.model.tree import Tree
from subgame.show.answers import CONCEPT_NAMES
from subgame.show.pictures.games import Style, game_picture, poker_picture
from subgame.show.pictures.picture import Picture
from subgame.show.pictures.reply_diagram import reply_diagram
from subgame.show.pictures.scene import brief_number, framed, tiled
from subgame.show.pictures.table_scene import TableOverlay, table_scene
from subgame.show.pictures.time_charts import regret_chart, shares_chart

if TYPE_CHECKING:
    from subgame.concepts.dominance import Dominance
    from subgame.evolution.learning import Learning
    from subgame.evolution.outcome import Evolution

Kinds = dict[str, Callable[[], Picture]]


def game_kinds(game: Game, style: Style, profile: Profile | None = None, caption: str = "") -> Kinds:
    from subgame.build.forms import as_tree, normal_form

    kinds: Kinds = {_own_kind(game): lambda: game_picture(game, style, profile, caption)}
    if profile is None and isinstance(game, Table):
        kinds["tree"] = lambda: game_picture(as_tree(game), style)
    elif profile is None:
        kinds["table"] = lambda: game_picture(normal_form(game), style)
    elif _is_poker(game):
        kinds["poker"] = lambda: poker_picture(game, profile, caption)
    if isinstance(game, Table) and game.shape == (2, 2) and not game.pool.unset:
        kinds["replies"] = lambda: Picture(reply_diagram(game, []))
    return kinds


def _own_kind(game: Game) -> str:
    return "table" if isinstance(game, Table) else "tree"


def _is_poker(game: Game) -> bool:
    return isinstance(game, Tree) and game.title.startswith(("Kuhn poker", "Leduc poker"))


def answer_kinds(answer: Answer, position: int | None, style: Style) -> Kinds:
    game, count = answer.game, len(answer.equilibria)
    if position is not None and not 0 <= position < count:
        found = counted(count, "equilibrium", "equilibria")
        raise GameError(f"there is no such equilibrium: the answer has {found}", "Pick one that it lists.")
    if not count:
        verdict = "exists" if answer.complete else "was found"
        return game_kinds(game, style, None, f"No {_concept_name(answer)} {verdict}.")
    chosen = answer.equilibria[position or 0]
    caption = _caption(answer, position or 0)
    if distribution := getattr(chosen, "distribution", None):
        return {"table": lambda: _correlated_picture(chosen.strategy.game, distribution, caption)}
    kinds = game_kinds(game, style, chosen.strategy, caption)
    if isinstance(game, Tree) and (labelled := getattr(chosen, "beliefs", None)):
        held = [belief and list(belief.values()) for own in labelled.values() for belief in own.values()]
        kinds["tree"] = lambda: game_picture(game, style, chosen.strategy, caption, held)
    if "replies" in kinds:
        marked = answer.equilibria if position is None else [chosen]
        kinds["replies"] = lambda: Picture(reply_diagram(game, [found.strategy for found in marked]))
    for step in answer.steps:
        if isinstance(step, Convergence):
            kinds["regret"] = partial(_regret_picture, answer, step)
    return kinds


def _regret_picture(answer: Answer, run: Convergence) -> Picture:
    chart = regret_chart(run.points, "iteration", run.epsilon)
    return Picture(framed(chart, "Regret", answer.game.title, f"By {answer.method}."))


def _correlated_picture(table: Game, distribution: Mapping[tuple[str, ...], Number], caption: str) -> Picture:
    if not isinstance(table, Table):
        raise GameError("a correlated equilibrium is drawn on a table", "Solve the game's normal form.")
    joint = {
        tuple(own.index(label) for own, label in zip(table.strategies, cell, strict=True)): chance
        for cell, chance in distribution.items()
    }
    return Picture(table_scene(table, TableOverlay(caption=caption, joint=joint)))


def _concept_name(answer: Answer) -> str:
    return f"{'pure ' * answer.pure}{CONCEPT_NAMES.get(answer.concept, answer.concept)} equilibrium"


def _caption(answer: Answer, position: int) -> str:
    found, count = answer.equilibria[position], len(answer.equilibria)
    name = _concept_name(answer)
    if found.regret and answer.concept != "qre":
        name = f"profile with regret {float(found.regret):.2g}"
    if answer.continua and (answer.complete or len(answer.game.players) <= 2):
        name = f"extreme {name}"
    if count > 1:
        name += f" {position + 1} of {count}{' found' * (not answer.complete)}"
    else:
        name = f"{'the only' if answer.complete else 'one'} {name}"
    return f"{name[0].upper()}{name[1:]}. Payoffs: {', '.join(map(brief_number, found.payoffs))}."


def dominance_kinds(result: Dominance) -> Kinds:
    table, struck = result.table, {}
    for number, eliminations in enumerate(result.rounds, 1):
        for gone in eliminations:
            player = table.players.index(gone.player)
            struck[player, table.strategies[player].index(gone.strategy)] = number
    how = "weakly" if result.weak else "strictly"
    caption = f"Strategies that are {how} dominated, struck out round by round."
    if not struck:
        caption = f"No strategy is {how} dominated{' by a pure one' * result.pure}."
    if result.stopped:
        caption = f"Not complete: {result.stopped}."
    return {
        "dominance": lambda: Picture(table_scene(table, TableOverlay(None, struck, caption)), str(result))
    }


def evolution_kinds(result: Evolution) -> Kinds:
    from subgame.show.pictures.phase_line import phase_line
    from subgame.show.pictures.portrait import fits_a_plane, portrait

    title, series = result.game.title, result.trajectory
    gap = f"Not complete: {result.stopped}." if result.stopped else ""
    caption = f"Assortment {brief_number(result.contest.assortment)}." if result.contest.assortment else ""
    kinds: Kinds = {}
    if not result.only_ess and result.phase_line:
        parts = [shares_chart(series)] if series else []
        kinds["population"] = lambda: Picture(
            framed(tiled([phase_line(result), *parts], gap=24), "Phase line", title, caption, alert=gap)
        )
    elif not result.only_ess and fits_a_plane(result):
        kinds["population"] = lambda: Picture(
            framed(portrait(result), "Population", title, caption, alert=gap)
        )
    if series is not None:
        kinds["shares"] = lambda: Picture(framed(shares_chart(series), "Shares over time", title, caption))
    if not kinds:
        raise GameError(
            "the flow can be drawn for all rest points of two or three strategies, or two populations of two",
            "Add --start to draw the shares over time.",
        )
    return kinds


def learning_kinds(result: Learning) -> Kinds:
    series, title, caption = result.series, result.game.title, f"Learning rule: {result.rule}."
    regrets = list(zip(series.times, series.regret or (), strict=False))
    return {
        "shares": lambda: Picture(framed(shares_chart(series), "Play over time", title, caption)),
        "regret": lambda: Picture(framed(regret_chart(regrets, "round"), "Regret", title, caption)),
    }
