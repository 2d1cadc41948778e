"""Equilibria over a range, and the conditions for pure ones."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from subgame.answers.presenters.paths import path_text
from subgame.base.labels import counted
from subgame.base.voice import option
from subgame.exact.formulas import readable
from subgame.games.finite import FiniteGame
from subgame.games.forms import profile_name
from subgame.games.profile import strategy_text
from subgame.games.tree import Tree
from subgame.parametric.presenters.beliefs import beliefs_blocks, signals_blocks
from subgame.parametric.presenters.ranges import (
    SHOWN_ROWS,
    first_shown,
    framed,
    intervals_first,
    mix_text,
    values_text,
    where,
    working,
)
from subgame.render.document import Block, Bullets, Grid, Paragraph, Span
from subgame.render.words import SETS_IN_A_ROW, abridged, listing

if TYPE_CHECKING:
    from subgame.parametric.conditions import Conditions
    from subgame.parametric.equilibria import EquilibriumRegion, PlacedAction, VariedAnswer, VariedEquilibrium


_SIDE_BY_SIDE = 3
_ORDINALS = ("the first", "the second", "the third")  # so many equilibria can be told in a sentence
_NAMED_MOVES = 3
_SHOWN_PLAYS = 32  # information sets times equilibria


def varied_answer_blocks(answer: VariedAnswer) -> list[Block]:
    regions = intervals_first(answer, lambda region: _region(answer, region))
    if any(_is_by_outcome(answer.game, region) for region in answer.regions):
        regions.append(
            Paragraph(f"The equilibria of one row differ only off the path; {option('json')} lists them all.")
        )
    derived = [block for step in answer.steps for block in step.blocks()]
    if derived:  # it comes before what is worked at one value of each region
        derived += [block for region in answer.regions for block in _working(answer, region)]
    return framed(answer, [*signals_blocks(answer), *regions]) + derived


def tabulated_blocks(answer: VariedAnswer) -> list[Block]:
    """The same answer for a projector: tables and lists in place of prose, and no working."""

    def tabulated(region: EquilibriumRegion) -> list[Block]:
        opening = Span(where(region.stretch, answer.parameter), "bold"), _finding(answer, region)
        remarks = _remarks(answer.game, region, _numbers(region))
        listed = [*_equilibria(answer.game, region), *[Bullets(remarks)] * bool(remarks)]
        return [Paragraph(opening), *listed, *_beliefs(answer, region)]

    return framed(answer, [*signals_blocks(answer), *intervals_first(answer, tabulated)])


def _region(answer: VariedAnswer, region: EquilibriumRegion) -> list[Block]:
    game, opening = answer.game, where(region.stretch, answer.parameter) + _finding(answer, region)
    if _fits_a_sentence(game, region):
        told = listing(_profile(game, found) for found in region.equilibria)
        remarks = _remarks(game, region, _ORDINALS if region.equilibria[1:] else ["it"])
        blocks: list[Block] = [Paragraph(" ".join([f"{opening} {told}.", *remarks]))]
    else:
        remarks = _remarks(game, region, _numbers(region))
        blocks = [Paragraph(opening), *_equilibria(game, region)]
        blocks += [Paragraph(" ".join(remarks))] * bool(remarks)
    return blocks + _beliefs(answer, region) + ([] if answer.steps else _working(answer, region))


def _working(answer: VariedAnswer, region: EquilibriumRegion) -> list[Block]:
    return working(region.steps, region.stretch, answer.parameter)


def _beliefs(answer: VariedAnswer, region: EquilibriumRegion) -> list[Block]:
    return [] if _is_by_outcome(answer.game, region) else beliefs_blocks(answer, region)


def _numbers(region: EquilibriumRegion) -> list[str]:
    count = len(region.equilibria)
    return ["it"] if count == 1 else [f"#{k + 1}" for k in range(count)]


def _fits_a_sentence(game: FiniteGame, region: EquilibriumRegion) -> bool:
    if (
        region.beliefs
        or region.stretch.is_point
        or region.stopped
        or not 0 < len(region.equilibria) <= len(_ORDINALS)
    ):
        return False
    return _fits_rows(game) and all(found.strategy.is_pure for found in region.equilibria)


def _fits_rows(game: FiniteGame) -> bool:
    return all(len(game.infosets_of(player)) <= SETS_IN_A_ROW for player in range(len(game.players)))


def _profile(game: FiniteGame, found: VariedEquilibrium) -> str:
    strategies = [_strategy(game, found, player) for player in range(len(game.players))]
    equal = len(found.payoffs) > 1 and len(set(found.payoffs)) == 1
    paid = f"{values_text(found.payoffs[:1])} each" if equal else f"({values_text(found.payoffs)})"
    return f"{profile_name(strategies)} paying {paid}"


def _remarks(game: FiniteGame, region: EquilibriumRegion, names: Sequence[str]) -> list[str]:
    """`names` says how to refer to each equilibrium."""
    sentences = []
    if _is_by_outcome(game, region):  # no equilibrium has a number of its own there
        spanned = counted(len(region.continua), "continuum", "continua")
        sentences += [f"they are the corners of {spanned}."] * bool(region.continua)
        names = ()
    elif region.continua:
        groups = [listing(names[k] for k in span) for span in region.continua[:SHOWN_ROWS]]
        sentences.append(f"every mixture of {', or of '.join(groups)}{',' * bool(groups[1:])} is one too.")
    users: dict[tuple[PlacedAction, ...], list[str]] = {}
    for name, found in zip(names, region.equilibria[:SHOWN_ROWS], strict=False):
        if found.dominated_moves:
            users.setdefault(found.dominated_moves, []).append(name)
    for moves, own in users.items():
        rest, are = ("rest", "are") if own[1:] else ("rests", "is")
        what = "weakly dominated moves" if moves[1:] else "a weakly dominated move"
        sentences.append(
            f"{listing(own)} {rest} on {what} ({_moves(game, moves)}) and {are} not trembling-hand perfect."
        )
    if region.pure_nash_count is not None:
        count = counted(region.pure_nash_count, "pure Nash equilibrium", "pure Nash equilibria")
        sentences.append(f"the game has {count} here.")
    return [sentence[0].upper() + sentence[1:] for sentence in sentences]


def _moves(game: FiniteGame, moves: Sequence[PlacedAction]) -> str:
    def text(move: PlacedAction) -> str:
        only_set = len(game.infosets_of(game.players.index(move.player))) == 1
        return f"{move.player}'s {move.action}" + ("" if only_set else f" [{move.infoset}]")

    return abridged([text(move) for move in moves], _NAMED_MOVES)


def _finding(answer: VariedAnswer, region: EquilibriumRegion) -> str:
    """The rest of the sentence that starts with where the region is."""
    kind = ("pure " if answer.pure else "extreme " if region.continua else "") + answer.concept_title
    count = len(region.equilibria)
    found = counted(count, f"{kind} equilibrium", f"{kind} equilibria")
    if region.stopped:
        return f", {found} found. Not complete: {region.stopped}."
    if not count:
        return f" there is no {kind} equilibrium."
    return f" there {'is' if count == 1 else 'are'} exactly {found}:"


def _equilibria(game: FiniteGame, region: EquilibriumRegion) -> list[Block]:
    shown = region.equilibria[:SHOWN_ROWS]
    if not shown:
        return []
    if _is_by_outcome(game, region):
        return _outcomes(game, region)
    players = range(len(game.players))
    in_rows, remarked = _fits_rows(game), any(found.dominated_moves for found in shown)
    numbers = ["#"] if region.continua or region.beliefs or remarked or not in_rows else []
    rows = [
        [str(k)] * len(numbers)
        + [_strategy(game, found, player) for player in players if in_rows]
        + [values_text(found.payoffs)]
        for k, found in enumerate(shown, 1)
    ]
    blocks: list[Block] = [Grid([*numbers, *game.players * in_rows, "Payoffs"], rows)]
    blocks += [] if in_rows else _by_infoset(game, shown)
    return blocks + first_shown(len(region.equilibria))


def _is_by_outcome(game: FiniteGame, region: EquilibriumRegion) -> bool:
    """Whether whole strategies would fill pages."""
    return not _fits_rows(game) and game.infoset_count * len(region.equilibria) > _SHOWN_PLAYS


def _outcomes(game: FiniteGame, region: EquilibriumRegion) -> list[Block]:
    assert isinstance(game, Tree)
    counts = Counter(
        (path_text(found.strategy, mix_text), values_text(found.payoffs)) for found in region.equilibria
    )
    rows = [[play, paid, f"{count:,}"] for (play, paid), count in counts.items()]
    return [Grid(["Play", "Payoffs", "Equilibria"], rows[:SHOWN_ROWS]), *first_shown(len(rows))]


def _strategy(game: FiniteGame, found: VariedEquilibrium, player: int) -> str:
    return ", ".join(_mix(game, found, k) for k in game.infosets_of(player)) or "(no move)"


def _mix(game: FiniteGame, found: VariedEquilibrium, infoset: int) -> str:
    chances: Any = found.strategy.mix(infoset)
    return mix_text(game.actions(infoset), chances)


def _by_infoset(game: FiniteGame, shown: Sequence[VariedEquilibrium]) -> list[Block]:
    places = [(name, k) for player, name in enumerate(game.players) for k in game.infosets_of(player)]
    blocks: list[Block] = []
    for start in range(0, len(shown), _SIDE_BY_SIDE):
        group = dict(enumerate(shown[start : start + _SIDE_BY_SIDE], start + 1))
        rows = [
            [name, game.infoset_label(k), *(_mix(game, x, k) for x in group.values())] for name, k in places
        ]
        blocks.append(Grid(["Player", "At", *(f"#{number}" for number in group)], rows))
    return blocks


def conditions_blocks(report: Conditions) -> list[Block]:
    game, kind = report.game, f"pure {report.concept_title}"
    players = range(len(game.players))
    joint = ", " if game.infoset_count <= len(players) else "; "
    lines = [
        joint.join(strategy_text(candidate.strategy, player) for player in players)
        + (f" if {listing(map(readable, candidate.conditions))}" if candidate.conditions else " always")
        + f" (payoffs {', '.join(map(readable, candidate.payoffs))})"
        for candidate in report.candidates
    ]
    unset = f"{listing(game.pool.unset)} have no value."
    if game.pool.assumptions:
        unset += f" It is assumed that {listing(readable(str(own)) for own in game.pool.assumptions)}."
    blocks: list[Block] = [game.heading()]
    if lines:
        blocks += [Paragraph(f"{unset} The {kind} equilibria are:"), Bullets(lines)]
    else:
        blocks.append(Paragraph(f"{unset} No profile was found that is ever a {kind} equilibrium."))
    if report.assuming:
        blocks.append(
            Paragraph(f"The probabilities of chance need {listing(map(readable, report.assuming))}.")
        )
    if report.stopped:
        blocks.append(Paragraph(f"Not complete: {report.stopped}."))
    blocks.append(
        Paragraph(f"Give all but one a value with {option('set', 'NAME=VALUE')} to see mixed equilibria too.")
    )
    return blocks
