"""Rest points and their stability as formulas in one parameter, which may be the assortment."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from subgame.base.budget import Budget
from subgame.base.errors import GameError
from subgame.base.expressions import Expression, as_formula
from subgame.base.voice import command, option
from subgame.evolution.points import Survey
from subgame.evolution.population_game import PopulationGame, linear_matrix, population_game_of
from subgame.evolution.rest_points import one_population
from subgame.evolution.surveys import in_order, survey_population_game
from subgame.exact.formulas import Value, value_text
from subgame.games.finite import FiniteGame
from subgame.games.pool import Pool
from subgame.parametric.cells import Outcome
from subgame.parametric.domain import domain_of
from subgame.parametric.ranges import parse_vary
from subgame.parametric.regions import Region, Varied, first_gap
from subgame.render.document import Block
from subgame.render.pictures.style import Style

if TYPE_CHECKING:
    from subgame.render.pictures.picture import Kinds


ASSORTMENT_NAMES = ("assortment", "r", "R")  # unless the game has a parameter of that name


class VariedRestPoint(NamedTuple):
    shares: tuple[Value, ...]
    nash: bool
    ess: bool | None
    stable: bool | None


class VariedContinuum(NamedTuple):
    """The positions of its corners, and the corners of its Nash part."""

    corners: tuple[int, ...]
    nash_part: tuple[tuple[Value, ...], ...]


@dataclass(frozen=True)
class PopulationRegion(Region):
    """`strategies` has the labels of each population, whose shares follow one another in a rest point."""

    strategies: tuple[tuple[str, ...], ...]
    labels: tuple[str, ...]
    rest_points: tuple[VariedRestPoint, ...]
    continua: tuple[VariedContinuum, ...]

    def _fields(self, game: FiniteGame, parameter: str) -> dict[str, Any]:
        return {
            "populations": len(self.strategies),
            "rest_points": [p._asdict() | {"shares": self._labelled(p.shares)} for p in self.rest_points],
            "continua": [
                {"corners": list(own.corners), "nash_part": list(map(self._labelled, own.nash_part))}
                for own in self.continua
            ],
        }

    def _labelled(self, shares: tuple[Value, ...]) -> dict[str, str]:
        return dict(zip(self.labels, map(value_text, shares), strict=True))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class VariedEvolution(Varied[PopulationRegion]):
    assortment: str  # a number, or a formula in the parameter
    only_ess: bool

    def blocks(self) -> list[Block]:
        from subgame.parametric.presenters.populations import varied_evolution_blocks

        return varied_evolution_blocks(self)

    def pictures(self, style: Style) -> Kinds:
        from subgame.parametric.presenters.plots import rest_points_plot
        from subgame.render.pictures.picture import Picture

        return {"parameter": lambda: Picture(rest_points_plot(self))}

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"assortment": self.assortment, "only_ess": self.only_ess}


def vary_evolution(
    game: FiniteGame,
    vary: str | None,
    assortment: object,
    budget: Budget,
    populations: int | None = None,
    only_ess: bool = False,
) -> VariedEvolution:
    """`assortment` may be a formula. It is the parameter itself when `vary` names it."""
    formula = as_formula(assortment)
    name = vary and parse_vary(vary)[0]
    if name in ASSORTMENT_NAMES and name not in game.pool.parameters and not isinstance(formula, Expression):
        if formula:
            raise GameError(
                "the assortment is both fixed and varied",
                f"Leave out {option('assortment')} or {option('vary')}.",
            )
        formula = as_formula(name)
    letters = dict.fromkeys(formula.names if isinstance(formula, Expression) else ())
    pool = Pool((*game.pool.formulas, formula), letters | dict(game.pool.parameters))
    domain = domain_of(replace(game, pool=pool), vary, budget, {"the assortment": len(pool.formulas) - 1})
    tabled = domain.tabled(budget, reduced=True)

    def analyse(value: Any) -> Outcome:
        chance = domain.game.pool.evaluate({domain.name: value})[-1]
        population_game = population_game_of(tabled.at(value), chance, populations)
        return _outcome(population_game, _survey(population_game, budget, only_ess), only_ess)

    found, stopped = domain.regions(analyse, budget)
    regions = tuple(PopulationRegion(cell.stretch, *cell.found[1:], stopped=cell.found[0]) for cell in found)
    return VariedEvolution(
        game=domain.game,
        parameter=domain.name,
        regions=regions,
        stopped=stopped or first_gap(domain.name, regions),
        notes=tabled.notes,
        assortment=str(formula),
        only_ess=only_ess,
    )


def _survey(population_game: PopulationGame, budget: Budget, only_ess: bool) -> Survey:
    survey = Survey()
    if not population_game.single:
        survey_population_game(population_game, survey, budget, only_ess)
    elif (matrix := linear_matrix(population_game.populations[0])) is not None:
        one_population(matrix, survey, budget)
    else:
        raise GameError(
            "fitness is not linear in the shares, so rest points are not rational functions of a parameter",
            "Solve for chosen values with: "
            + command("sweep", option("analysis", "evolve"), option("grid", "NAME=LOW..HIGH:STEP")),
        )
    return in_order(survey)


def _outcome(population_game: PopulationGame, survey: Survey, only_ess: bool) -> Outcome:
    points = tuple(
        VariedRestPoint(p.shares, p.nash, p.ess, p.stable) for p in survey.points if p.ess or not only_ess
    )
    continua = (
        () if only_ess else tuple(VariedContinuum(c.corners, c.nash_part or ()) for c in survey.continua)
    )
    # With the counts, formulas that run together at the end of a region make that value a region of its own.
    spans = frozenset(
        (frozenset(points[k] for k in c.corners), len(c.nash_part), frozenset(c.nash_part)) for c in continua
    )
    strategies = tuple(population.strategies for population in population_game.populations)
    return Outcome(
        (survey.gap, strategies, population_game.labels, points, continua),
        (survey.gap, strategies, len(points), frozenset(points), spans),
    )
