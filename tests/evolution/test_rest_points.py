import itertools
import json
import subprocess
import sys
from fractions import Fraction as F

import numpy as np
import pytest
from hulls import in_hull
from hypothesis import given
from hypothesis import strategies as st
from symmetric_games import circulant, matrices, symmetric

import subgame
from subgame.base.budget import Budget, reporting_progress
from subgame.evolution.ess_search import all_ess
from subgame.evolution.points import Reason, Survey
from subgame.exact.linear_algebra import Spectrum, spectrum


def evolve(matrix, **options):
    return subgame.evolve(symmetric(matrix), samples=0, **options)


def where(result, flag):
    return {point.shares for point in result.rest_points if getattr(point, flag)}


def lattice(count, steps):
    for chosen in itertools.combinations_with_replacement(range(count), steps):
        yield np.array([F(chosen.count(i), steps) for i in range(count)])


def test_stag_hunts_basins_meet_at_a_fifth():
    result = subgame.evolve("stag-hunt")
    assert [point.shares for point in result.rest_points] == [(1, 0), (0, 1), (F(1, 5), F(4, 5))]
    assert [(own.low, own.high, own.towards) for own in result.phase_line] == [
        (0, F(1, 5), 1),
        (F(1, 5), 1, 0),
    ]
    assert [basin.share for basin in result.basins] == [F(4, 5), F(1, 5)]
    assert result.complete and result.exact


def test_chicken_in_one_population_and_in_two():
    assert where(subgame.evolve("chicken"), "stable") == {(F(9, 10), F(1, 10))}
    two = subgame.evolve("chicken", populations=2)
    assert where(two, "stable") == where(two, "ess") == {(1, 0, 0, 1), (0, 1, 1, 0)}
    assert [basin.interval[0] < 0.5 < basin.interval[1] for basin in two.basins] == [True, True]


@pytest.mark.parametrize(
    ("r", "stable", "invades"),
    [("199/1000", False, False), ("201/1000", True, False), ("3/7", True, False), ("3001/7000", True, True)],
)
def test_assortment_in_the_prisoners_dilemma(r, stable, invades):
    silent, confess = subgame.evolve("prisoners-dilemma", assortment=r).rest_points[:2]
    assert (silent.stable, confess.invaders == (0,)) == (stable, invades)


@pytest.mark.parametrize(("r", "coexist"), [("1/3", False), ("0.334", True), ("0.499", True), ("1/2", False)])
def test_assortment_lets_two_types_coexist(r, coexist):
    (stable,) = where(evolve([[3, 0], [5, 1]], assortment=r), "stable")
    assert all(stable) == coexist


def test_the_centre_of_rock_paper_scissors():
    centre = subgame.evolve("rock-paper-scissors").rest_points[-1]
    assert (centre.shares, centre.nash, centre.ess, centre.stable) == ((F(1, 3),) * 3, True, False, False)


@pytest.mark.parametrize(
    ("row", "count"), [((0, 1, 5, 8, 8, 5, 1), 14), ((0, 1, 5, 10, 13, 13, 10, 5, 1), 30)]
)
def test_circulants_with_many_ess(row, count):
    found = where(evolve(circulant(row)), "ess")
    assert len(found) == count
    assert found == where(evolve(circulant(row), ess=True), "ess")


@pytest.mark.parametrize(
    ("matrix", "shares", "reason"),
    [
        ([[1, 0], [1, 1]], (0, 1), Reason.STRICT),
        ([[1, 1], [1, 0]], (1, 0), Reason.ESS),
        ([[1, 0], [1, 2]], (1, 0), Reason.TIES_GROW),
        ([[1, 2], [1, 2]], (1, 0), Reason.NOT_ISOLATED),
        # Each mutant alone is repelled, but together they invade.
        ([[0, 0, 0], [0, -1, 2], [0, 2, -1]], (1, 0, 0), Reason.TIES_GROW),
        ([[0, 0, 0], [0, -1, 1], [0, 1, -1]], (1, 0, 0), Reason.NOT_ISOLATED),
        # Not definite, yet copositive.
        ([[0, 0, 0], [0, -1, -5], [0, -5, -1]], (1, 0, 0), Reason.ESS),
        ([[0, 0, 0], [0, -1, 9], [0, 0, -1]], (1, 0, 0), Reason.TIES_FADE),
        # Zeeman's attractor that is not an ESS.
        ([[0, 6, -4], [-3, 0, 5], [-1, 3, 0]], (F(1, 3),) * 3, Reason.ATTRACTS),
        ([[0, -1, 2], [3, 0, -6], [-6, 6, 0]], None, Reason.CENTRE),
        (circulant((0, 1, 0, 0)), (F(1, 4),) * 4, Reason.LYAPUNOV),
        (circulant((0, 1, 0, 0, 0)), (F(1, 5),) * 5, Reason.REPELS),
        (circulant((0, 1, -1, 1, -1)), (F(1, 5),) * 5, Reason.CONSERVED),
    ],
)
def test_borderline_stability(matrix, shares, reason):
    points = evolve(matrix).rest_points
    (point,) = [p for p in points if p.shares == shares or (shares is None and all(p.shares))]
    assert point.reason is reason


def test_a_neutral_edge_is_listed_by_its_ends_with_its_nash_part():
    result = evolve([[1, 1, 0], [1, 1, 0], [2, -1, 1]])
    edge = next(own for own in result.continua if own.corners == (0, 1))
    assert set(edge.nash_part) == {(0, 1, 0), (F(2, 3), F(1, 3), 0)}
    everything = evolve([[7] * 4] * 4)
    assert [own.corners for own in everything.continua] == [(0, 1, 2, 3)]
    assert len(everything.rest_points) == 4 and not where(everything, "stable")


@given(matrices())
def test_against_the_definitions(matrix):
    result, payoffs = evolve(matrix), np.array(matrix, dtype=object)
    listed = [point.shares for point in result.rest_points]
    assert len(set(listed)) == len(listed) and result.complete
    mixes = list(lattice(len(matrix), 6))
    for x in mixes:
        at_rest = not any(x * (payoffs @ x - x @ payoffs @ x))
        spanned = [own for own in result.continua if in_hull(x, [listed[k] for k in own.corners])]
        assert at_rest == (tuple(x) in listed or bool(spanned))
        for own in spanned:
            assert (max(payoffs @ x) == x @ payoffs @ x) == bool(own.nash_part and in_hull(x, own.nash_part))
    for point in result.rest_points:
        x = np.array(point.shares)
        assert not any(x * (payoffs @ x - x @ payoffs @ x))
        assert point.nash == (max(payoffs @ x) == x @ payoffs @ x)

        def repelled(y, x=x):
            return ((x - y) @ payoffs @ x, (x - y) @ payoffs @ y) > (0, 0)

        if point.ess:
            assert all(repelled(y) for y in mixes if any(y != x))
        elif point.nash:
            mutant = np.array(point.mutant)
            assert min(mutant) >= 0 and sum(mutant) == 1 and any(mutant != x) and not repelled(mutant)


@given(matrices(), st.sampled_from([F(10**60), F(1, 10**60), F(10**400)]))
def test_scale_and_shift_change_nothing(matrix, factor):
    def verdicts(result):
        field = result.flow.velocity(result.flow.uniform()).tolist()
        return [(p.shares, p.nash, p.ess, p.stable) for p in result.rest_points], result.basins, field

    moved = [[entry * factor + 10**70 for entry in row] for row in matrix]
    plain, scaled = (subgame.evolve(symmetric(own), samples=0) for own in (matrix, moved))
    assert verdicts(plain) == verdicts(scaled)


@given(matrices(5))
def test_routh_agrees_with_eigenvalues(matrix):
    rightmost = np.linalg.eigvals(np.array(matrix, dtype=float)).real.max()
    side = spectrum([[F(entry) for entry in row] for row in matrix])
    assert rightmost * side.value > 1e-9 if side is not Spectrum.ON_AXIS else abs(rightmost) < 1e-2


NEAR_TIES = st.builds(lambda big, small: big * 10**60 + small, st.integers(-2, 2), st.integers(-2, 2))


@given(matrices(6) | matrices(6, st.integers(-50, 50)) | matrices(5, NEAR_TIES), st.integers(0, 3))
def test_the_sieve_loses_no_ess(matrix, crowding):
    exact = [
        [F(entry - crowding * (i == j), 3) for j, entry in enumerate(row)] for i, row in enumerate(matrix)
    ]
    sieved = Survey()
    all_ess(exact, sieved, Budget(), compiled_from=1)
    assert {point.shares for point in sieved.points} == where(evolve(exact), "ess")


def test_ess_of_a_large_table_that_is_not_a_symmetric_matrix():
    random = np.random.default_rng(1)
    mutual = random.integers(-9, 10, (13, 13))
    matrix = mutual + mutual.T + random.integers(-2, 3, (13, 13))
    plain = Survey()
    all_ess([[F(int(entry)) for entry in row] for row in matrix], plain, Budget(), compiled_from=99)
    assert (
        where(evolve(matrix.tolist(), ess=True), "ess") == {point.shares for point in plain.points} != set()
    )


@given(st.lists(st.integers(0, 2), min_size=12, max_size=12))
def test_two_populations_against_the_definition(entries):
    first, second = np.array(entries, dtype=object).reshape(2, 2, 3)
    result = subgame.evolve(subgame.table_from_arrays(first, second), samples=0)
    listed = [point.shares for point in result.rest_points]
    for x, y in itertools.product(lattice(2, 4), lattice(3, 4)):
        at_rest = not any([*x * (first @ y - x @ first @ y), *y * (x @ second - x @ second @ y)])
        spanned = any(in_hull((*x, *y), [listed[k] for k in own.corners]) for own in result.continua)
        assert at_rest == ((*x, *y) in listed or spanned)
    strict = subgame.evolve(subgame.table_from_arrays(first, second), ess=True)
    assert where(strict, "ess") == where(result, "ess")


def test_a_mix_of_two_populations_is_a_saddle_or_a_centre():
    assert subgame.evolve("chicken", populations=2, samples=0).rest_points[-1].reason is Reason.REPELS
    assert subgame.evolve("matching-pennies").rest_points[-1].reason is Reason.CENTRE


def test_a_cut_list_keeps_every_ess(monkeypatch):
    monkeypatch.setattr("subgame.evolution.rest_points.MAX_LISTED", 30)
    matrix = circulant((0, 1, 5, 9, 13, 15, 16, 16, 15, 13, 9, 5, 1))
    cut = evolve(matrix)
    assert not cut.complete and "none of those is missing" in str(cut)
    assert where(cut, "ess") == where(evolve(matrix, ess=True), "ess") != set()


def test_symmetry_is_about_payoffs_not_labels():
    payoffs = np.array([[5, 0], [1, 1]])
    renamed = subgame.table_from_arrays(payoffs, payoffs.T, strategies=[["U", "D"], ["L", "R"]])
    assert subgame.evolve(renamed).population_game.labels == ("U", "D")
    shuffled = subgame.table_from_arrays(payoffs[:, ::-1], payoffs.T[:, ::-1], strategies=["ab", "ba"])
    assert subgame.evolve(shuffled).rest_points[2].shares == (F(1, 5), F(4, 5))


def test_the_order_of_the_columns_does_not_make_a_table_symmetric():
    battle = subgame.table_from_arrays([[0, 2], [1, 0]], [[0, 1], [2, 0]], strategies=["of", "fo"])
    result = subgame.evolve(battle, samples=0)
    assert result.labels[2].endswith(": f")
    assert {point.shares for point in result.rest_points if point.ess} == {(1, 0, 0, 1), (0, 1, 1, 0)}


def test_estimated_basins_cover_the_true_shares():
    result = subgame.evolve(symmetric(np.eye(3, dtype=int).tolist()), samples=3000)
    assert [basin.rest_point for basin in result.basins] == [0, 1, 2]
    for basin in result.basins:
        low, high = basin.interval
        assert low < basin.share < high and abs(basin.share - 1 / 3) < high - low < 0.04
    starts = np.random.default_rng(0).dirichlet([1, 1, 1], 500)
    assert result.destinations(starts).tolist() == starts.argmax(axis=1).tolist()
    assert result.destinations(np.array([[0.2, 0.5, 0.3], [0.4, 0.0, 0.6]])).tolist() == [1, 2]
    (cycling,) = subgame.evolve(symmetric(circulant((0, -2, 1))), samples=20).basins
    assert (cycling.rest_point, cycling.continuum, cycling.share) == (None, None, 1)


def test_ctrl_c_keeps_the_basins_estimated_so_far():
    def interrupt(text, done):
        if text == "estimating basins" and done:
            raise KeyboardInterrupt

    with reporting_progress(interrupt):
        result = subgame.evolve("chicken", populations=2, samples=10**6)
    assert result.stopped == "interrupted" and 0 < result.samples < 10**6
    assert sum(basin.share for basin in result.basins) == pytest.approx(1)


def test_a_search_cut_short_is_not_called_complete():
    matrix = np.random.default_rng(0).integers(-99, 99, (24, 24)).tolist()
    result = evolve(matrix, time_limit=0.2)
    assert not result.complete and "time limit" in result.stopped
    assert "there may be more" in str(result)
    assert all(isinstance(share, F) for point in result.rest_points for share in point.shares)


def test_a_table_that_is_not_symmetric_says_so(cli):
    assert "not symmetric, so it is treated as two populations" in cli("evolve", "matching-pennies").out
    document = json.loads(cli("evolve", "matching-pennies", "--json").out)
    assert document["populations"] == 2
    assert document["rest_points"][-1]["strategy"]["Row"] == {"heads": "1/2", "tails": "1/2"}
    assert "reduced normal form" in cli("evolve", "entry", "--samples", 0).out


def test_explain_says_who_invades(cli):
    assert (
        "When rare, paper earns 1: more, so it invades."
        in cli("evolve", "rock-paper-scissors", "--explain").out
    )


def test_a_small_table_loads_nothing_heavy():
    script = (
        "import sys; from subgame.cli.main import main; main(['evolve', 'stag-hunt']);"
        "sys.exit(bool({'numba', 'scipy'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0
