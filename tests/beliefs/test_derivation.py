"""The candidates of a signalling game, worked as in an exam, must agree with the enumeration."""

import itertools

import pytest
from signalling_games import random_signalling

import subgame
from subgame.answers.presenters.algebra import Algebra
from subgame.base.budget import Budget
from subgame.beliefs.derivation.candidates import Candidate, candidates
from subgame.beliefs.derivation.receiver import Receiver
from subgame.judge.signalling import signalling


def senders_supports(answer, roles):
    """Those of the extreme equilibria, and of every mixture within a continuum."""
    slots = answer.game.slots_of(roles.sender)
    used = [frozenset(k for k in slots if found.strategy.listed[k]) for found in answer.equilibria]
    groups = [{used[k] for k in span} for span in answer.continua]
    parts = (part for own in groups for size in (2, 3, 4) for part in itertools.combinations(own, size))
    return {*used, *(frozenset().union(*part) for part in parts)}


@pytest.mark.parametrize("pure", [False, True])
@pytest.mark.parametrize("shape", [(2, 2, 2), (2, 2, 3), (2, 3, 2), (3, 2, 2)])
def test_each_verdict_is_that_of_the_enumeration(shape, pure):
    for seed in range(6):
        game = random_signalling(seed, *shape)
        roles = signalling(game)
        found = senders_supports(subgame.solve(game, "pbe", pure=pure), roles)
        for signals in candidates(roles, pure):
            trial = Candidate(Receiver(roles, Algebra(), Budget()), signals, pure).trial()
            assert trial.holds == (frozenset(itertools.chain(*signals.values())) in found), (seed, signals)


def working(game, concept="pbe", **settings):
    answer = subgame.solve(subgame.load(game, **settings), concept, explain=True)
    return " ".join(str(answer).split())


def test_beer_and_quiche_solves_for_the_half():
    text = working("beer-quiche")
    assert "duel is best when 1 - μ ≥ μ, that is when μ ≤ 1/2" in text
    assert "The type weak gets 1 from quiche but 2 from beer, so it would deviate" in text
    assert "2 ≥ 3 - 2r ⇒ r ≥ 1/2" in text
    assert "that is, if weak has probability at least 1/2" in text
    assert text.count("So this is an equilibrium") == 2


def test_a_partly_separating_equilibrium_is_solved_for_both_mixes():
    text = working("beer-quiche", p="1/5")
    assert "By Bayes' rule above, that means x = 1/4" in text
    assert "Receiver plays duel with probability r = 1/2 after beer, and duel after quiche" in text


def test_mixing_that_is_not_worked_through_is_owned_up_to():
    text = str(subgame.solve(random_signalling(1, types=3), "sequential", explain=True))
    assert "not worked through here" in " ".join(text.split())
    assert "Why equilibrium 1 holds" in text
