"""Fitting logit quantal response to observed choices."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from subgame.api.loading import Source, as_game
from subgame.concepts.fitting import Fit, fit_counts
from subgame.formats.choices.naming import Naming
from subgame.formats.choices.reader import records_of_sheet
from subgame.formats.choices.tally import records_of_mapping, tally
from subgame.formats.read_as import PLAIN, ReadAs
from subgame.formats.sheets.sheet import read_sheet
from subgame.model.budget import DEFAULT_TIME_LIMIT, Budget
from subgame.model.errors import GameError, located
from subgame.model.expressions import as_number

__all__ = ["fit"]


def fit(
    game: Source,
    data: str | os.PathLike[str] | Mapping[Any, Any],
    *,
    observations: int | None = None,
    confidence: float = 0.95,
    read_as: ReadAs = PLAIN,
    explain: bool = False,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
) -> Fit:
    """The maximum-likelihood precision of logit quantal response, with a likelihood-ratio interval.

    `data` is a CSV, TSV, xlsx or Markdown file, read as `read_as` says, or player → (information set →)
    action → count. With `observations`, it holds shares of so many choices at each move.
    """
    if not 0 < confidence < 1:
        raise GameError(f"the confidence is {confidence:g}", "Give a share between 0 and 1, like 0.95.")
    total = None if observations is None else as_number(observations)
    if total is not None and total <= 0:
        raise GameError(f"the number of observations is {observations}", "Give a positive number.")
    naming = Naming(loaded := as_game(game))
    if isinstance(data, Mapping):
        counts = tally(loaded, records_of_mapping(naming, data, total))
    elif isinstance(data, str | os.PathLike):
        sheet = read_sheet(Path(data).expanduser(), read_as)
        with located(os.fspath(data)):
            counts = tally(loaded, records_of_sheet(naming, sheet, read_as, total))
    else:
        raise GameError(f"the data are a {type(data).__name__}", "Give a file, or {player: {action: count}}.")
    pooled = f"The game is symmetric, so choices that name no player are counted under {loaded.players[0]}."
    return fit_counts(loaded, counts, confidence, Budget(time_limit), explain, [pooled] * naming.pooled)
