"""Slow, plain definitions to test the solvers and the judge against. They share no logic with either."""

import itertools
from fractions import Fraction

import subgame


def payoffs(profile, node=0):
    """Expected payoffs; in a tree, from `node` on."""
    game = profile.game
    players = range(len(game.players))
    if isinstance(game, subgame.Table):
        total = [0] * len(players)
        for cell in itertools.product(*map(range, game.shape)):
            chance = 1
            for player, strategy in enumerate(cell):
                chance *= profile.mix(player)[strategy]
            total = [x + chance * game.payoffs[(k, *cell)] for k, x in enumerate(total)]
        return tuple(total)
    chances = [*profile.listed, *game.chance_probabilities]

    def value(n):
        own = game.outcome[n]
        total = [game.values[game.outcomes[own, k]] if own >= 0 else 0 for k in players]
        for child in game.children(n):
            if p := chances[game.edge[child]]:
                total = [x + p * y for x, y in zip(total, value(child), strict=True)]
        return total

    return tuple(value(node))


def plans(game, player):
    return list(itertools.product(*(range(len(game.actions(k))) for k in game.infosets_of(player))))


def pure_profiles(game):
    for parts in itertools.product(*(plans(game, player) for player in range(len(game.players)))):
        yield subgame.Profile.from_choices(game, itertools.chain(*parts))


def deviation(profile, player, plan):
    game = profile.game
    choices = [0] * game.infoset_count
    owned = game.infosets_of(player)
    choices[owned.start : owned.stop] = plan
    return profile.with_player(player, subgame.Profile.from_choices(game, choices))


def regret(profile, node=0):
    now = payoffs(profile, node)
    return max(
        payoffs(deviation(profile, player, plan), node)[player] - now[player]
        for player in range(len(now))
        for plan in plans(profile.game, player)
    )


def solve_linear(rows):
    """The one solution of these equations (the constant last), or None."""
    rows = [[Fraction(x) for x in row] for row in rows]
    size = len(rows[0]) - 1
    for k in range(size):
        pivot = next((i for i in range(k, len(rows)) if rows[i][k]), None)
        if pivot is None:
            return None
        rows[k], rows[pivot] = rows[pivot], rows[k]
        top = [x / rows[k][k] for x in rows[k]]
        rows = [
            top if i == k else [x - row[k] * y for x, y in zip(row, top, strict=True)]
            for i, row in enumerate(rows)
        ]
    return None if any(row[-1] for row in rows[size:]) else [row[-1] for row in rows[:size]]


def _vertices(replies):
    """The vertices of {(x, v): x a distribution, every reply pays at most v}."""
    size = len(replies[0])
    bounds = [[*(-int(i == j) for j in range(size)), 0] for i in range(size)] + [
        [*row, -1] for row in replies
    ]
    found = set()
    for tight in itertools.combinations(bounds, size):
        point = solve_linear([[*[1] * size, 0, 1], *([*row, 0] for row in tight)])
        if point and all(sum(a * x for a, x in zip(row, point, strict=True)) <= 0 for row in bounds):
            found.add(tuple(point[:size]))
    return found


def extreme_equilibria(table):
    """Every pair of vertices that is an equilibrium, as flat probabilities."""
    first, second = _vertices(table.payoffs[1].T.tolist()), _vertices(table.payoffs[0].tolist())
    return {x + y for x in first for y in second if regret(subgame.Profile(table, x + y)) == 0}
