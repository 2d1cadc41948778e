"""Wording that the presenters of populations share."""

from __future__ import annotations

from collections.abc import Sequence

from subgame.base.numbers import Number
from subgame.evolution.points import Reason, RestPoint
from subgame.evolution.population_game import PopulationGame
from subgame.render.words import listing, mix_text

_NAMED_INVADERS = 3

# A few words for the table, and a sentence for the working.
REASONS = {
    Reason.INVADED: ("", "So it is not a Nash equilibrium, and neither an ESS nor stable."),
    Reason.STRICT: ("strict equilibrium", "Every mutant earns less and dies out: an ESS, and stable."),
    Reason.ESS: (
        "it outdoes every mutant that ties",
        "Every other mix that earns as much against the residents does worse against itself than they do "
        "against it: an ESS, and so stable.",
    ),
    Reason.NOT_ISOLATED: (
        "on a continuum",
        "Other rest points lie as near as one likes, so a population that is nudged need not return.",
    ),
    Reason.REPELS: (
        "small changes grow",
        "The linearised dynamic has an eigenvalue with a positive real part, so it is unstable.",
    ),
    Reason.ATTRACTS: (
        "small changes fade",
        "Yet every eigenvalue of the linearised dynamic has a negative real part, so it is stable.",
    ),
    Reason.CENTRE: (
        "orbits circle it",
        "Among the strategies in use, the eigenvalues are imaginary. In two dimensions that means closed "
        "orbits, which circle the point for ever without approaching it.",
    ),
    Reason.CONSERVED: (
        "some orbits keep their distance",
        "Linearisation says nothing, but some nearby orbits conserve their entropy relative to this point, "
        "so they never approach it.",
    ),
    Reason.LYAPUNOV: (
        "by a Lyapunov function",
        "Linearisation says nothing, but the entropy relative to this point never rises, and no other orbit "
        "keeps it constant. So it is stable, by LaSalle's principle.",
    ),
    Reason.TIES_GROW: (
        "mutants that tie gain ground",
        "Some mix of the mutants that tie pulls ahead as it spreads, so it is unstable.",
    ),
    Reason.TIES_FADE: (
        "mutants that tie slowly die out",
        "Yet every mix in which the mutants that tie could persist falls behind as it spreads, so it "
        "is stable.",
    ),
    Reason.NOT_STRICT: (
        "not a strict equilibrium",
        "A player has another best reply. Between separate populations, only a strict equilibrium is an ESS "
        "or stable.",
    ),
    Reason.PUSHED_AWAY: (
        "small changes do not fade",
        "On one side, the strategy that has become more common earns no less than the other: neither an ESS "
        "nor stable.",
    ),
    Reason.PULLED_BACK: (
        "small changes fade",
        "Whichever of the two best replies becomes more common earns less: an ESS, and stable.",
    ),
    Reason.UNDECIDED: (
        "linearisation says nothing",
        "Linearisation says nothing, and no other test applies, so its stability is undecided.",
    ),
}


def mixes(population_game: PopulationGame, shares: Sequence[Number]) -> list[str]:
    pairs = zip(population_game.populations, population_game.slices, strict=True)
    return [mix_text(own.strategies, shares[places]) for own, places in pairs]


def state_text(population_game: PopulationGame, shares: Sequence[Number]) -> str:
    """'1/5 stag + 4/5 rabbit', or '(swerve; straight)' for several populations."""
    text = "; ".join(mixes(population_game, shares))
    return text if population_game.single else f"({text})"


def strategy_name(population_game: PopulationGame, place: int) -> str:
    """ "stag", or "Row's stag" among several populations."""
    if population_game.single:
        return population_game.labels[place]
    own, places = next(
        pair
        for pair in zip(population_game.populations, population_game.slices, strict=True)
        if place < pair[1].stop
    )
    return f"{own.name}'s {own.strategies[place - places.start]}"


def invasion_text(population_game: PopulationGame, point: RestPoint) -> str:
    names = [strategy_name(population_game, i) for i in point.invaders]
    if len(names) > _NAMED_INVADERS + 1:
        names[_NAMED_INVADERS:] = [f"{len(names) - _NAMED_INVADERS} more"]
    return f"invaded by {listing(names)}"


def yes_no(verdict: bool | None) -> str:
    return "undecided" if verdict is None else "yes" if verdict else "no"
