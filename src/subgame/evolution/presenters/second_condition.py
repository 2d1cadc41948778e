"""The algebra of Maynard Smith's second condition, for a Nash point that has other best replies."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from subgame.base.expressions import parse_symbolic
from subgame.base.numbers import number_text
from subgame.evolution.invasion import resistance
from subgame.evolution.points import RestPoint
from subgame.evolution.population_game import PopulationGame
from subgame.exact.linear_algebra import support_of
from subgame.render.document import Block, Equations, Math, Paragraph, Text
from subgame.render.words import listing

_MOST_REPLIES = 4


def second_condition(population_game: PopulationGame, point: RestPoint) -> list[Block]:
    """Nothing unless one population plays in pairs, and the first condition leaves the matter open."""
    support = support_of(point.shares)
    best = [i for i, earned in enumerate(point.fitness) if earned == point.fitness[support[0]]]
    in_pairs = population_game.single and population_game.group_size == 2
    if not (in_pairs and point.nash and 1 < len(best) <= _MOST_REPLIES):
        return []
    matrix, names = population_game.populations[0].payoffs.tolist(), population_game.labels
    opening = Paragraph(
        f"Any mutant y that mixes {listing(names[i] for i in best)} earns as much against the residents x "
        "as they "
        "do, so the second condition decides: u(x, y) must be more than u(y, y), for each such y other "
        "than x."
    )
    if len(best) == 2:
        return [opening, *_two_replies(matrix, names, best, point.shares[best[0]])]
    base = support[-1]
    others = [i for i in best if i != base]
    form, letters = resistance(matrix, base, others), [f"d{k + 1}" for k in range(len(others))]
    terms = [
        (form[a][b] / 2, f"{letters[a]}^2") if a == b else (form[a][b], f"{letters[a]}*{letters[b]}")
        for a in range(len(others))
        for b in range(a, len(others))
    ]
    shifts = listing(f"{letter} more on {names[i]}" for letter, i in zip(letters, others, strict=True))
    signs = [letter for letter, i in zip(letters, others, strict=True) if i not in support]
    bounds = f" Only {listing(f'{letter} ≥ 0' for letter in signs)} is possible." * bool(signs)
    verdict = "That is positive for every such y" if point.ess else "That is not positive for every such y"
    return [
        opening,
        Paragraph(f"Let y put {shifts} than x does, at the cost of {names[base]}.{bounds} Then"),
        Equations([_equation("u(x, y) - u(y, y)", terms)]),
        Paragraph(f"{verdict}."),
    ]


def _two_replies(matrix: Any, names: Sequence[str], best: Sequence[int], share: Any) -> list[Block]:
    i, j = best
    a, b, c, d = matrix[i][i], matrix[i][j], matrix[j][i], matrix[j][j]
    curve = b + c - a - d
    residents = [(share * (a - b) + (1 - share) * (c - d), "q"), (share * b + (1 - share) * d, "")]
    mutants = [(-curve, "q^2"), (b + c - 2 * d, "q"), (d, "")]
    square = f"(q - {number_text(share)})^2" if share else "q^2"
    sign = "positive" if curve > 0 else "negative" if curve < 0 else "0"
    lines = [("u(x, y)", residents), ("u(y, y)", mutants), ("u(x, y) - u(y, y)", [(curve, square)])]
    return [
        Paragraph(f"Let y play {names[i]} with probability q, and otherwise {names[j]}. Then"),
        Equations([_equation(*line) for line in lines]),
        Paragraph(f"That is {sign} for every q other than {number_text(share)}."),
    ]


def _equation(left: str, terms: Sequence[tuple[Any, str]]) -> Text:
    return f"{left} = ", Math(parse_symbolic(sum_of_products(terms)))


def sum_of_products(terms: Sequence[tuple[Any, str]]) -> str:
    """'3*q^2 - 1/2', in the syntax of formulas, from coefficients and what each multiplies."""
    text = ""
    for factor, letters in (term for term in terms if term[0]):
        product = [number_text(abs(factor))] * (abs(factor) != 1 or not letters) + [letters] * bool(letters)
        text += ((" + ", " - ") if text else ("", "-"))[factor < 0] + "*".join(product)
    return text or "0"
