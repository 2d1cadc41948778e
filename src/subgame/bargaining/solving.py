"""The three concepts for a bargaining problem.

The judge works in numbers. So an answer in letters, which rests on a theorem or on a proof, is also judged at
a few values of them.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from subgame.answers.request import Request
from subgame.bargaining.answer import BargainingAnswer, OffersEquilibrium
from subgame.bargaining.offers import Offers
from subgame.bargaining.terms import Terms
from subgame.bargaining.working import DivisionStep, OffersStep
from subgame.base.errors import GameError, SolverFault
from subgame.base.numbers import ZERO, Number
from subgame.base.real_values import real_value
from subgame.base.reasons import Reason
from subgame.games.bargaining import BargainingGame
from subgame.judge import bargaining as judge

_GRID = 200
_UNPROVED = "the utilities are not proved to be smooth, rising and concave, so there may be another"


def solve(game: BargainingGame, request: Request) -> BargainingAnswer:
    find = _offers if request.concept == "spne" else _division
    answer = BargainingAnswer(game=game, concept=request.concept, method="algebra", stopped=None)
    with request.budget.guard() as stop:
        if game.pool.unset or game.utilities:
            from subgame.bargaining.letters import LetterTerms
            from subgame.exact.symbolic.stopping import stoppable

            with stoppable(request.budget):
                answer = find(answer, _checked(LetterTerms(game)), request)
        else:
            answer = find(answer, _checked(Terms(game)), request)
    return replace(answer, stopped=stop.reason or answer.stopped)


def _checked(terms: Terms) -> Terms:
    terms.require(0, "<", terms.pie, f"the pie is {terms.result(terms.pie)}", "Give a positive size.")
    for own in terms.outside:
        terms.require(0, "<=", own, f"an outside option is {terms.result(own)}", "Give 0 or more.")
    if not terms.proves(sum(terms.outside), "==", terms.pie):
        cause = "the outside options add up to more than the pie, so no division suits both"
        terms.require(
            sum(terms.outside), "<", terms.pie, cause, "There is nothing to bargain over; lower them."
        )
    return terms


def _refuse_falling_utilities(terms: Terms, from_outside: bool) -> None:
    game = terms.game
    for player in (0, 1) if game.utilities and not game.pool.unset else ():
        low, other = (game.pool.values[game.outside[k]] * from_outside for k in (player, 1 - player))
        high = game.pool.values[game.pie] - other
        worths = [game.utility(player, low + (high - low) * k / _GRID) for k in range(_GRID + 1)]
        if any(a > b for a, b in itertools.pairwise(worths)) or (low < high and worths[0] == worths[-1]):
            remedy = "Write it in the player's own share, so that more is better."
            raise GameError(f"{game.players[player]}'s utility does not rise with x", remedy)


def _judge(terms: Terms, found: Sequence[Any], test: Callable[[BargainingGame, list[Number]], bool]) -> None:
    for instance in terms.instances():
        if not test(instance, [real_value(own, instance.known) for own in found]):
            raise SolverFault(f"the judge rejects a bargain: {', '.join(map(str, found))[:200]}")


def _settled(answer: BargainingAnswer, terms: Terms, shares: Sequence[Any]) -> BargainingAnswer:
    return replace(
        answer,
        allocations=(tuple(map(terms.result, shares)),),
        utilities=tuple(terms.result(terms.utility(k, own)) for k, own in enumerate(shares)),
        assumed=tuple(terms.assumed),
    )


def _rest(terms: Terms, share: Any) -> Any:
    return float(terms.pie) - share if isinstance(share, float) else terms.pie - share


def _offers(answer: BargainingAnswer, terms: Terms, request: Request) -> BargainingAnswer:
    game = answer.game
    _refuse_falling_utilities(terms, False)
    rounds = (solver := Offers(terms, request.budget)).rounds()
    offers = [terms.result(own.offer) for own in rounds]
    _judge(terms, offers, judge.is_equilibrium)
    answer = _settled(answer, terms, (_rest(terms, rounds[0].offer), rounds[0].offer))
    strategy: dict[str, dict[str, Any]] = {name: {} for name in game.players}
    for now, offer in enumerate(offers):
        when = f"round {now + 1}" if solver.count else ("odd rounds", "even rounds")[now]
        strategy[game.players[now % 2]][when] = {"offer": offer}
        strategy[game.players[1 - now % 2]][when] = {"accept": offer}
    stopped = None if solver.unique else Reason(_UNPROVED)
    costless = len(rounds) > 1 and any(terms.proves(own, "==", 1) for own in terms.discounts)
    if costless or terms.proves(sum(terms.outside), "==", terms.pie):
        stopped = stopped or Reason("ties may allow other strategies, which have the same payoffs")
    waiting = [terms.result(own.waiting) for own in rounds] if request.explain else []
    outside = list(map(terms.result, terms.outside))
    regret = ZERO if answer.exact else float(judge.offers_regret(game, offers))
    return replace(
        answer,
        method="backward induction" if solver.count else "finding the two offers that answer each other",
        stopped=stopped,
        equilibria=(OffersEquilibrium(strategy, answer.utilities, regret),),
        offers=tuple(
            (x, terms.result(_rest(terms, own.offer))) for x, own in zip(offers, rounds, strict=True)
        ),
        steps=(OffersStep(game, waiting, offers, outside),) * request.explain,
    )


def _division(answer: BargainingAnswer, terms: Terms, request: Request) -> BargainingAnswer:
    game, nash = answer.game, request.concept == "nash-bargaining"
    _refuse_falling_utilities(terms, True)
    surplus = terms.pie - sum(terms.outside)
    share, equation, unique = terms.outside[0] + surplus / 2, None, True
    if game.utilities and not terms.proves(surplus, "==", 0):
        from subgame.bargaining.divisions import divide

        share, equation, unique = divide(terms, nash)  # type: ignore[arg-type]
    test = judge.is_nash_solution if nash else judge.is_kalai_smorodinsky
    _judge(terms, [terms.result(share)], lambda instance, found: test(instance, found[0]))
    answer = _settled(answer, terms, (share, _rest(terms, share)))
    if request.explain:
        threat = [terms.result(terms.utility(k, own)) for k, own in enumerate(terms.outside)]
        ideal = [terms.result(terms.utility(k, own + surplus)) for k, own in enumerate(terms.outside)]
        shown = None if equation is None else terms.result(equation)
        step = DivisionStep(game, nash, threat, ideal, terms.result(surplus), shown, answer.allocations[0][0])
        answer = replace(answer, steps=(step,))
    notes = ["No agreement leaves each with their outside option."] * any(own != 0 for own in terms.outside)
    notes += ["The discount and the rounds play no part."] * bool(game.discounts or game.rounds is not None)
    notes += ["Only sure divisions count, and no lotteries over them."] * bool(game.utilities)
    method = (
        "maximising the product of the gains" if nash else "giving each the same part of their ideal gain"
    )
    return replace(answer, method=method, stopped=None if unique else Reason(_UNPROVED), notes=tuple(notes))
