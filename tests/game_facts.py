"""Everything that a game means, as plain values that compare, and what must hold of any input at all."""

import warnings
from contextlib import suppress

import numpy as np

import subgame
from subgame.base.expressions import formula_text
from subgame.formats.games import write_game


def cells(table):
    """The payoffs as text, a cell at a time along the rows."""
    indexes = np.moveaxis(table.cells, 0, -1).reshape(-1, len(table.players))
    return [" ".join(map(table.pool.text, cell)) for cell in indexes.tolist()]


def structure(game):
    """The moves and the numbers, without labels."""
    values = np.array(game.values or [None], dtype=object)
    if isinstance(game, subgame.Table):
        return values[game.cells].tolist()
    index, rows = game.leaf_payoffs
    sets = [k if k < game.infoset_count else "chance" for k in game.infoset.tolist()]
    chances = [game.chance_probabilities[k - game.slot_count] for k in game.edge if k >= game.slot_count]
    owners = game.owner[: game.infoset_count].tolist()
    return game.parent.tolist(), sets, owners, chances, [rows[k] for k in index]


def labels(game):
    sets = [(game.infoset_label(k), tuple(game.actions(k))) for k in range(game.infoset_count)]
    edges = list(map(game.slot_label, game.edge[1:])) if isinstance(game, subgame.Tree) else []
    return game.title, game.description, game.players, sets, edges


def facts(game):
    """Unset parameters get distinct values, so that formulas are compared by what they are worth."""
    parameters = {name: x is not None and formula_text(x) for name, x in game.pool.parameters.items()}
    try:
        filled = game.with_parameters(
            **{name: f"1/{k + 7}" for k, name in enumerate(sorted(game.pool.unset))}
        )
        return labels(game), parameters, structure(filled)
    except subgame.GameError:
        return labels(game), parameters


def written_and_read(game, ending):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", subgame.GameWarning)
        content = write_game(game, ending)
        return subgame.parse(content.encode() if isinstance(content, str) else content, f"game.{ending}")


def check_any_input(data, ending, how=None):
    """Input is refused with a GameError, or gives a game that survives every format that can hold it."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", subgame.GameWarning)
            game = subgame.parse(data, f"game.{ending}", how or subgame.ReadAs())
    except subgame.GameError:
        return
    if game.kind != "finite":  # these are written only as the lines of a .game file
        text = subgame.to_text(game)
        assert subgame.to_text(subgame.parse(subgame.to_text(game, "json"))) == text
        return
    expected = facts(game)
    fits_a_sheet = isinstance(game, subgame.Table) and not game.pool.assumptions
    for other in ["game", "json", *["csv", "md"] * fits_a_sheet]:
        assert facts(written_and_read(game, other)) == expected, other
    numbers = None
    with suppress(subgame.GameError):
        numbers = structure(game)
    if numbers:
        assert (
            structure(written_and_read(game, "nfg" if isinstance(game, subgame.Table) else "efg")) == numbers
        )
