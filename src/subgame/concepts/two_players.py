"""Exact Nash equilibria of two players: all of them where that is within reach, and otherwise one."""

from __future__ import annotations

from subgame.build.plans import count_reduced_plans
from subgame.model.budget import Budget, OutOfTime
from subgame.model.errors import GameError
from subgame.model.game import Game
from subgame.model.request import Findings, Request
from subgame.model.tree import Tree
from subgame.solvers.double_description import TooManyRays
from subgame.solvers.extreme_equilibria import MAX_CORNERS, extreme_equilibria
from subgame.solvers.sequence_form import SequenceForm, sequence_form

TWO_PLAYER_METHODS = ("enumerate", "lp", "lemke")

# Past these sizes a tree is not enumerated unless the user asks for that method.
_ENUMERATED_PLANS = 5_000
_ENUMERATED_SEQUENCES = 300
_ENUMERATED_CORNERS = 40_000
_SHARE_FOR_ENUMERATION = 0.85  # of the time; the rest is kept for finding one equilibrium


def find_two_player(game: Game, request: Request, findings: Findings) -> None:
    if len(game.players) > 2:
        raise GameError(f"the method '{request.method}' is for two players", "Leave out --method.")
    if request.method == "lp" and len(game.players) == 2 and not game.is_constant_sum:
        raise GameError("the method 'lp' needs payoffs with a constant sum", "Use --method lemke.")
    findings.method = "vertex enumeration"
    form = sequence_form(game)
    if request.method in ("lp", "lemke"):
        findings.stopped = "this method finds one equilibrium"
    elif request.method is None and _is_large_tree(game):
        findings.stopped = "the game is too large to list all equilibria (--method enumerate tries anyway)"
    else:
        limited = request.method is None and isinstance(game, Tree)
        budget = request.budget.share(_SHARE_FOR_ENUMERATION)
        try:
            _enumerate(form, budget, _ENUMERATED_CORNERS if limited else MAX_CORNERS, findings)
            return
        except OutOfTime as error:
            findings.stopped = f"{error} before all equilibria were listed"
        except TooManyRays:
            findings.stopped = "the game has too many vertices to list all equilibria"
            findings.stopped += " (--method enumerate tries for longer)" if limited else ""
    if not findings.profiles:
        _find_one(form, request, findings)


def _is_large_tree(game: Game) -> bool:
    return isinstance(game, Tree) and (
        game.slot_count > _ENUMERATED_SEQUENCES
        or any(count_reduced_plans(game, k) > _ENUMERATED_PLANS for k in range(len(game.players)))
    )


def _enumerate(form: SequenceForm, budget: Budget, max_corners: int, findings: Findings) -> None:
    if isinstance(form.game, Tree):
        findings.method = "vertex enumeration in sequence form"
    pairs, findings.continua = extreme_equilibria(form, budget, max_corners)
    for first, second in pairs:
        findings.add(form.profile(first, second))
    findings.complete = True


def _find_one(form: SequenceForm, request: Request, findings: Findings) -> None:
    if request.method != "lemke" and len(form.game.players) == 2 and form.game.is_constant_sum:
        from subgame.solvers.zero_sum import minimax_plans

        findings.method = "linear programming"
        findings.add(form.profile(*minimax_plans(form, request.budget)))
        findings.notes.append("The payoffs have a constant sum, so every equilibrium pays the same.")
    else:
        from subgame.solvers.lemke import lemke_plans

        findings.method = "Lemke's method"
        findings.add(form.profile(*lemke_plans(form, request.budget)))
