"""Random small games, against the definitions."""

import itertools
import random
from fractions import Fraction
from unittest import mock

import belief_definitions as definitions
import brute_force
import pytest
from hulls import in_hull
from hypothesis import assume, given, settings
from random_games import random_tree, seeds, tables, trees

import subgame
from subgame.base.budget import Budget
from subgame.beliefs.solvers.consistency import trembles_for
from subgame.beliefs.solvers.intuitive import Criterion
from subgame.beliefs.solvers.quasi_perfect import (
    cautious_induction,
    perfect_in_table,
    quasi_perfect,
    upset_player,
)
from subgame.beliefs.solvers.stages import one_sequential
from subgame.exact.linear_programs import LinearProgram
from subgame.judge.assessments import Assessment, Play, Tremble
from subgame.judge.signalling import signalling
from subgame.judge.trembles import withstands
from subgame.solvers.sequence_form import sequence_form

fewer = settings(max_examples=settings().max_examples // 3)
any_trees = seeds.map(lambda seed: random_tree(seed, players=2 + seed % 2))
SLACK = Fraction(1, 10**9)


def listed(game, concept, **options):
    answer = subgame.solve(game, concept, **options)
    assert answer.complete
    return {found.strategy.listed for found in answer.equilibria}


def covers(answer, profile):
    spans = [*answer.continua, *((k,) for k in range(len(answer.equilibria)))]
    return any(
        in_hull(profile.listed, [answer.equilibria[k].strategy.listed for k in span]) for span in spans
    )


def points_of(answer, rng):
    """The corners, and points on the edges and inside the continua, where nobody moves twice."""
    yield from (found.strategy for found in answer.equilibria[:12])
    for span in answer.continua[:4]:
        for size in (2, 2, 3, len(span)):
            chosen = [answer.equilibria[rng.choice(span)].strategy.listed for _ in range(size)]
            weights = [rng.randint(1, 5) for _ in chosen]
            columns = zip(*chosen, strict=True)
            mixed = (sum(w * p for w, p in zip(weights, own, strict=True)) / sum(weights) for own in columns)
            yield subgame.Profile(answer.game, tuple(mixed))


@given(any_trees)
def test_the_concepts_nest(tree):
    nash, spne, pbe, sequential = (listed(tree, c, pure=True) for c in ("nash", "spne", "pbe", "sequential"))
    assert sequential <= pbe <= nash
    assert sequential <= spne <= nash
    perfect = subgame.solve(tree, "perfect", pure=True)
    assert {found.strategy.listed for found in perfect.equilibria} <= sequential


@fewer
@given(any_trees)
def test_mixed_sequential_equilibria_exist_and_meet_the_weaker_concepts(tree):
    answer = subgame.solve(tree, "sequential")
    assert answer.equilibria
    for found in answer.equilibria[:4]:
        verdict = subgame.check(tree, found.to_dict())
        assert all(verdict.concepts[concept].holds for concept in ("spne", "pbe", "sequential"))
        assert all(brute_force.regret(found.strategy, root) <= 1e-6 for root in tree.subgame_roots)


@fewer
@given(any_trees)
def test_pure_weak_equilibria_are_those_of_the_definition(tree):
    def has_belief(rows, belief, size):
        if belief:
            return definitions.is_rational(rows, belief)
        program = LinearProgram(size)
        program.equal([1] * size, 1)
        for row in rows:
            program.at_most(row, 0)
        return program.maximize() is not None

    nash = (subgame.Profile(tree, own) for own in listed(tree, "nash", pure=True))
    assert listed(tree, "pbe", pure=True) == {
        profile.listed
        for profile in nash
        if all(
            has_belief(definitions.gains(profile, k), belief, len(tree.members(k)))
            for k, belief in enumerate(definitions.bayes(profile))
        )
    }


@fewer
@given(any_trees)
def test_pure_sequential_equilibria_agree_with_tiny_trembles(tree):
    assume(all(tree.chance_probabilities) and not tree.is_perfect_information)
    rng = random.Random(0)
    found = {own.strategy.listed: own for own in subgame.solve(tree, "sequential", pure=True).equilibria}
    for own in sorted(listed(tree, "spne", pure=True))[:10]:
        profile = subgame.Profile(tree, own)
        rows = [definitions.gains(profile, k) for k in range(tree.infoset_count)]

        def supports(trembles, profile=profile, rows=rows):
            slips = (trembles.get(slot, Tremble()) for slot in range(tree.slot_count))
            sizes = [slip.weight * definitions.TINY**slip.order for slip in slips]
            beliefs = definitions.bayes(definitions.trembled(profile, sizes))
            return all(map(definitions.is_rational, rows, beliefs, itertools.repeat(SLACK)))

        if own in found:
            assert supports(found[own]._support.assessment.trembles)
        else:
            for _ in range(15):
                guess = [Tremble(rng.randint(1, 3), Fraction(rng.randint(1, 4))) for _ in own]
                assert not supports(dict(enumerate(guess)))


@given(seeds)
def test_any_limit_of_trembles_is_found_consistent(seed):
    rng, tree = random.Random(seed), random_tree(seed, players=3, moves=14)
    play = Play(
        subgame.Profile.from_choices(tree, (rng.randrange(w) for w in tree.widths[: tree.infoset_count]))
    )
    trembles = {s: Tremble(rng.randint(1, 2), Fraction(rng.randint(1, 9))) for s in range(tree.slot_count)}
    beliefs = Assessment.from_trembles(play, trembles).beliefs
    found = Assessment(play, beliefs, trembles_for(play, dict(enumerate(beliefs)), Budget()))
    assert found.trembles is not None
    assert all(found._is_derived(k, belief) for k, belief in enumerate(beliefs))


@given(seeds)
def test_every_tree_gets_a_sequential_equilibrium(seed):
    tree = random_tree(seed, players=2 + seed % 3, moves=12, top=9)
    assert one_sequential(tree, Budget(20)).holds()


@pytest.mark.parametrize("zero_sum", [False, True])
@fewer
@given(seeds)
def test_vanishing_trembles_give_a_quasi_perfect_equilibrium(zero_sum, seed):
    tree = random_tree(seed, moves=12, zero_sum=zero_sum)
    with mock.patch("subgame.beliefs.solvers.quasi_perfect._PROGRAMMED_FROM", 0):
        found = quasi_perfect(tree, Budget())
    assert found.holds() or not all(tree.chance_probabilities)
    assert upset_player(sequence_form(tree), found.play.profile, Budget()) is None


@fewer
@given(trees())
def test_what_withstands_trembles_is_listed_as_perfect(tree):
    assume(all(tree.chance_probabilities))
    rng, perfect = random.Random(0), listed(tree, "perfect", pure=True)
    for own in listed(tree, "spne", pure=True):
        play = Play(subgame.Profile(tree, own))
        guesses = (
            {s: Tremble(rng.randint(1, 3), Fraction(rng.randint(1, 6))) for s in range(len(own))}
            for _ in range(10)
        )
        assert own in perfect or not any(withstands(play, guess) for guess in guesses)


@given(seeds)
def test_cautious_induction_withstands_even_trembles(seed):
    rng, builder = random.Random(seed), subgame.TreeBuilder(["A", "B", "C"])
    ends = [builder.root]
    for _ in range(9):
        node, mover = ends.pop(rng.randrange(len(ends))), rng.choice("ABC-")
        ends += (
            builder.chance(node, {"l": "1/3", "r": "2/3"})
            if mover == "-"
            else builder.move(node, mover, "xyz")
        )
    for node in ends:
        builder.payoffs(node, *(rng.randint(0, 2) for _ in range(3)))
    tree = builder.build()
    profile, tied = cautious_induction(tree, Budget())
    assert withstands(Play(profile), {})
    assert tied or listed(tree, "spne", pure=True) == {profile.listed}


@fewer
@given(tables(top=2), seeds)
def test_perfect_equilibria_of_a_table_are_those_that_stay_best_against_trembles(table, seed):
    answer, form = subgame.solve(table, "perfect"), sequence_form(table)
    assert answer.complete and covers(answer, perfect_in_table(table, Budget()))
    for profile in points_of(subgame.solve(table), random.Random(seed)):
        assert covers(answer, profile) == (upset_player(form, profile, Budget()) is None)


@fewer
@given(seeds)
def test_the_listed_signalling_equilibria_cover_exactly_those_that_pass(seed):
    tree = definitions.random_signalling(seed, messages=2, top=2 + seed % 3)
    sequential, intuitive = subgame.solve(tree, "sequential"), subgame.solve(tree, "intuitive")
    assert sequential.complete and intuitive.complete and intuitive.equilibria
    assert listed(tree, "pbe") == {found.strategy.listed for found in sequential.equilibria}
    criterion, rng = Criterion(signalling(tree), Budget()), random.Random(seed)
    for profile in (*points_of(subgame.solve(tree), rng), *points_of(intuitive, rng)):
        is_sequential = subgame.check(tree, profile).concepts["sequential"].holds
        assert covers(sequential, profile) == is_sequential
        assert covers(intuitive, profile) == (is_sequential and not criterion.objection(profile))


@fewer
@given(seeds)
def test_a_belief_is_in_the_range_exactly_when_it_supports_the_equilibrium(seed):
    tree, rng = definitions.random_signalling(seed, messages=2), random.Random(seed)
    for found in subgame.solve(tree, "sequential").equilibria[:4]:
        for allowed in found._support.ranges:
            rows = definitions.gains(found.strategy, allowed.infoset)
            for _ in range(5):
                weights = [rng.randint(0, 3) + Fraction(1, 7) for _ in allowed.vertices[0]]
                belief = [w / sum(weights) for w in weights]
                supports = definitions.is_rational(rows, belief)
                assert in_hull(belief, allowed.vertices) == supports
                assert allowed.facets is None or definitions.is_rational(allowed.facets, belief) == supports


@fewer
@given(seeds)
def test_starting_from_signalling_outcomes_loses_nothing(seed):
    tree = definitions.random_signalling(seed, messages=2 + seed % 2)
    by_outcome = [listed(tree, concept, pure=True) for concept in ("sequential", "intuitive")]
    with mock.patch("subgame.beliefs.sequential.suits_outcomes_first", return_value=False):
        assert [listed(tree, concept, pure=True) for concept in ("sequential", "intuitive")] == by_outcome


@fewer
@given(any_trees)
def test_starting_from_nash_equilibria_loses_nothing(tree):
    backwards = [listed(tree, concept, pure=True) for concept in ("pbe", "sequential")]
    with mock.patch("subgame.beliefs.solvers.pure._suits_nash_first", return_value=True):
        assert [listed(tree, concept, pure=True) for concept in ("pbe", "sequential")] == backwards
