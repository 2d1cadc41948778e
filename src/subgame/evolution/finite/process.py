"""The rule by which a finite population changes, one individual at a time."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from subgame.base.errors import GameError, did_you_mean
from subgame.base.numbers import ZERO, number_text
from subgame.base.options import count_option
from subgame.base.voice import option
from subgame.evolution.population_game import PopulationGame, Tensor
from subgame.evolution.trajectories import background_fitness

PROCESSES = ("moran", "imitation")
MAX_SIZE = 1_000_000
_STRONGEST = 10**290  # selection times payoff; sums over a population must stay within floating point


@dataclass(frozen=True, eq=False)
class Process:
    """Everyone plays everyone else, and never themselves.

    moran: a parent is chosen in proportion to its fitness 1 - w + w × payoff, and its offspring replaces
    anyone (Nowak, Sasaki, Taylor and Fudenberg, 2004). imitation: someone copies another with probability
    1 / (1 + exp(-β × the other's lead)) (Traulsen, Nowak and Pacheco, 2006). `selection` is w or β.
    """

    population_game: PopulationGame
    name: str
    size: int
    selection: Fraction
    background: Fraction = ZERO
    notes: tuple[str, ...] = ()

    @property
    def is_moran(self) -> bool:
        return self.name == "moran"

    def scores(self, payoffs: Tensor) -> Tensor:
        """Fitness in the Moran process, or β × payoff above the lowest under imitation."""
        if self.is_moran:
            return (payoffs + self.background) * self.selection + (1 - self.selection)
        return (payoffs - payoffs.min()) * self.selection


def process_of(
    population_game: PopulationGame, name: str, size: int, selection: Fraction, background: Fraction | None
) -> Process:
    """`selection` is not negative."""
    if name not in PROCESSES:
        raise GameError(f"there is no process '{name}'", did_you_mean(name, PROCESSES, "processes"))
    if not population_game.single:
        raise GameError(
            "a finite population needs a symmetric table played within one population",
            f"Leave out {option('size')}.",
        )
    size = count_option(option("size"), size, max(2, population_game.group_size), MAX_SIZE)
    payoffs = population_game.encounters[0].payoffs
    if name == "imitation":
        if selection * (payoffs.max() - payoffs.min()) > _STRONGEST:
            raise GameError(
                f"{option('selection')} is {number_text(selection):.40}",
                "Give a number whose product with the payoffs is below 1e290.",
            )
        if background is not None:
            raise GameError(
                "a background changes nothing under imitation", f"Leave out {option('background')}."
            )
        return Process(population_game, name, size, selection)
    if selection > 1:
        raise GameError(
            f"{option('selection')} is {number_text(selection):.40}",
            "In the Moran process it lies from 0 to 1. For stronger selection, use "
            f"{option('process', 'imitation')}.",
        )
    if selection == 0 or (background is None and 1 - selection + selection * payoffs.min() >= 0):
        return Process(population_game, name, size, selection)
    # A given background may leave payoffs negative, as long as it leaves fitness non-negative.
    slack = ZERO if background is None else (1 - selection) / selection
    return Process(
        population_game, name, size, selection, *background_fitness(payoffs.min() + slack, background)
    )
