"""What is said beside the equilibria. Each remark is proved, or else left out."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

import sympy

from subgame.continuous.agents import values_text
from subgame.continuous.finding import Finder
from subgame.continuous.notation import when_text
from subgame.continuous.optimum import joint_optima
from subgame.continuous.replies import Best, supremum
from subgame.continuous.result import ContinuousAnswer, ContinuousEquilibrium, Optimum
from subgame.continuous.stretches import regions_of
from subgame.exact.symbolic.algebra import reduced, slope
from subgame.exact.symbolic.cases import always, at, compared, neatened, weighted
from subgame.exact.symbolic.conditions import (
    ZERO,
    Condition,
    any_of,
    both,
    compare,
    defined,
    negation,
    signs_within,
)
from subgame.exact.symbolic.printing import text_of, tidy
from subgame.exact.symbolic.prover import Undecided
from subgame.exact.symbolic.regions import pinned, simplified
from subgame.exact.symbolic.stopping import attempt
from subgame.games.continuous_model import Model
from subgame.render.words import listing

_SECONDS = 8.0  # for each remark
_TRENDS = {"==": "constant", ">": "rises", "<": "falls", ">=": "never falls", "<=": "never rises"}


@contextmanager
def if_possible() -> Iterator[None]:
    with suppress(Undecided), attempt(_SECONDS):
        yield


def additions(answer: ContinuousAnswer, finder: Finder) -> Iterator[ContinuousAnswer]:
    """The answer again and again, each time with more said."""
    for notes in (_ties, _dead_ends, _unreached, _cases, _active):
        with if_possible():
            answer = replace(answer, notes=(*answer.notes, *notes(answer, finder)))
        yield answer
    with if_possible():
        answer = replace(answer, equilibria=tuple(replace(x, trends=trends(x)) for x in answer.equilibria))
    yield answer
    if len(answer.game.pool.unset) == 1 and answer.equilibria:
        with if_possible():
            answer = replace(answer, regions=regions_of(answer))
        yield answer
    if len(answer.game.players) > 1 and not answer.game.types:
        with if_possible():
            answer = _with_optimum(answer)
        yield answer


def readable(model: Model, when: Condition) -> str:
    return when_text(model, when).replace("==", "=").replace("**", "^")


def _ties(answer: ContinuousAnswer, finder: Finder) -> Iterator[str]:
    for worked in finder.induction.idle[-1:] if answer.equilibria else ():
        after = f"After {values_text(finder.model, worked.fixed)}, the" if worked.fixed else "The"
        moves = listing(move.name for move in answer.game.stages[worked.stage])
        yield f"{after} choice of {moves} changes no payoff, so one value stands for all."
    if finder.induction.tied and answer.equilibria:
        yield (
            "After some moves a later mover has several best replies. "
            "Equilibria that differ only off the path are listed once."
        )


def _dead_ends(answer: ContinuousAnswer, finder: Finder) -> Iterator[str]:
    for worked, when in finder.induction.dead_ends[:1] if not answer.equilibria else ():
        history = [
            values_text(finder.model, worked.fixed),
            "" if when is True else readable(finder.model, when),
        ]
        where = " and ".join(filter(None, history))
        names = " and ".join(agent.name for agent in worked.form.agents)
        lacks = "has no best reply" if len(worked.form.agents) == 1 else "have no pure equilibrium"
        yield f"{f'When {where}' if where else 'Whatever went before'}, {names} {lacks}."


def _unreached(answer: ContinuousAnswer, finder: Finder) -> Iterator[str]:
    """Why a lone first mover has no best choice."""
    first = finder.work[-1] if finder.work and not answer.equilibria and not finder.gap else None
    if first and first.stage == 0 and len(first.search.unknowns) == 1:
        agent = first.form.agents[0]
        for best in supremum(agent.payoff, agent.domains[0], first.search.prover):
            where = "" if best.when is True else f" if {readable(finder.model, best.when)}"
            yield f"{agent.name} has no best choice{where}: {approach_text(best, agent.symbols[0].name)}."


def approach_text(best: Best, name: str) -> str:
    moves = "rises" if (best.side > 0) == bool(best.choice.is_infinite) else "falls"
    toward = "without end" if best.choice.is_infinite else f"toward {text_of(best.choice)}"
    pays = (
        "grows without bound"
        if best.value.is_infinite
        else f"nears {text_of(best.value)} but never reaches it"
    )
    return f"as {name} {moves} {toward}, the payoff {pays}".replace("**", "^")


def _is_by_cases(answer: ContinuousAnswer, finder: Finder) -> bool:
    listed = answer.equilibria
    return bool(finder.model.letters and listed and not finder.gap and not any(x.free for x in listed))


def _cases(answer: ContinuousAnswer, finder: Finder) -> Iterator[str]:
    model, conditions = finder.model, [found.condition for found in answer.equilibria]
    if not _is_by_cases(answer, finder):
        return
    apart = all(model.prover.refutes(both(x, y)) for x, y in itertools.combinations(conditions, 2))
    missing = simplified(negation(any_of(conditions)), model.prover)
    if apart and len(conditions) > 1:
        how_many = "Exactly" if missing is False else "At most"
        yield f"{how_many} one of the {len(conditions)} equilibria holds at any value of the letters."
    if missing is not False:
        kind = "subgame-perfect " * (len(answer.game.stages) > 1)
        yield f"There is no pure {kind}equilibrium when {readable(model, missing)}."


def _active(answer: ContinuousAnswer, finder: Finder) -> Iterator[str]:
    """'Two chooses q2 > 0 only if a + c1 > 2*c2'."""
    model, game = finder.model, answer.game
    for move in game.moves if _is_by_cases(answer, finder) and not game.types else ():
        low = model.domains[move.name].low
        if low is not None and low.is_number:
            above = (
                both(x.condition, compared(x.path[move.name], ">", always(low))) for x in answer.equilibria
            )
            prover = model.prover.given(any_of(x.condition for x in answer.equilibria))
            if not isinstance(when := simplified(any_of(above), prover), bool):
                who = game.players[move.player or 0]
                yield f"{who} chooses {move.name} > {text_of(low)} only if {readable(model, when)}."


def trends(found: ContinuousEquilibrium) -> dict[str, dict[str, str]]:
    """The sign of each choice's slope in each letter, where it is the same throughout this case."""
    model, signs = found.model, dict[str, dict[str, str]]()
    prover = model.within(one.name for one in model.game.types).given(found.condition)
    fixed = {
        x for sign in signs_within(found.condition) if sign.signs == ZERO for x in sign.formula.free_symbols
    }
    for move in model.game.moves if not found.free else ():
        cases = found.path[move.name]
        if not move.interval or any(
            sign.formula.has(*model.letters) for x in cases for sign in signs_within(x.when)
        ):
            continue
        for letter in (letter for letter in model.letters if letter not in fixed):
            rises = [(when, reduced(slope(value, letter))) for when, value in cases]
            for relation, word in _TRENDS.items():
                if all(
                    prover.given(when).proves(both(defined(x), compare(x, relation))) for when, x in rises
                ):
                    signs.setdefault(move.name, {})[letter.name] = word
                    break
    return signs


def _with_optimum(answer: ContinuousAnswer) -> ContinuousAnswer:
    model = answer.game.model
    prover = model.within(model.domains)
    total = weighted(((sympy.S.One, payoff) for payoff in model.payoffs), prover)
    values = {reduced(case.value) for case in total}
    if len(values) == 1 and not (constant := values.pop()).has(*(d.symbol for d in model.domains.values())):
        return replace(
            answer, notes=(*answer.notes, f"The payoffs always add up to {text_of(tidy(constant))}.")
        )
    search = joint_optima(answer.game)
    if not search.solutions and not search.gap:
        note = "There is no joint optimum: whatever is chosen, other choices give a larger total."
        return replace(answer, notes=(*answer.notes, note))
    optima = (
        Optimum(one, neatened(at(at(total, one.point), pinned(one.when)), model.prover.given(one.when)))
        for one in search.solutions
    )
    return replace(answer, optima=tuple(optima))
