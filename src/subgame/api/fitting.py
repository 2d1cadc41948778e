"""Fitting logit quantal response to observed choices."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from subgame.api.loading import Source, as_finite
from subgame.base.budget import DEFAULT_TIME_LIMIT, Budget, Seconds
from subgame.base.errors import GameError, located
from subgame.base.expressions import as_number
from subgame.formats.choices.exports import Named, with_known_headings
from subgame.formats.choices.naming import Naming
from subgame.formats.choices.reader import records_of_sheet
from subgame.formats.choices.tally import records_of_mapping, tally
from subgame.formats.read_as import PLAIN, ReadAs
from subgame.formats.sheets.opening import read_sheet
from subgame.quantal.fitting import Fit, fit_counts


def fit(
    game: Source,
    data: str | os.PathLike[str] | Mapping[Any, Any],
    *,
    observations: int | None = None,
    confidence: float = 0.95,
    read_as: ReadAs = PLAIN,
    choice_column: str | None = None,
    role_column: str | None = None,
    treatment: str | int | None = None,
    explain: bool = False,
    time_limit: Seconds = DEFAULT_TIME_LIMIT,
) -> Fit:
    """The maximum-likelihood precision of logit quantal response, with a likelihood-ratio interval.

    Args:
        game: A game, or anything that `load` takes.
        data: A CSV, TSV, xlsx or Markdown file, an export of oTree or z-Tree, or a mapping of
            player → (information set →) action → count.
        observations: The data hold shares of this many choices at each move.
        confidence: The level of the interval.
        read_as: How to read the file.
        choice_column: The heading of the file's column of choices.
        role_column: The heading of the column that says whose each choice was.
        treatment: The part of an export to use: z-Tree's treatment number, or oTree's app or treatment.
        explain: Record the working in the result's `steps`.
        time_limit: Seconds, or None for no limit. At the limit or on Ctrl-C, the result holds what was found.

    Returns:
        A report with `precision`, `interval`, `log_likelihood` and the fitted `strategy`.

    Examples:
        >>> game = subgame.table_from_arrays([1, 0], players=["Ann"], strategies=[["good", "bad"]])
        >>> round(subgame.fit(game, {"Ann": {"good": 30, "bad": 10}}).precision, 3)  # log 3
        1.099
    """
    if not 0 < confidence < 1:
        raise GameError(f"the confidence is {confidence:g}", "Give a share between 0 and 1, like 0.95.")
    total = None if observations is None else as_number(observations)
    if total is not None and total <= 0:
        raise GameError(f"the number of observations is {observations}", "Give a positive number.")
    naming = Naming(loaded := as_finite(game))
    named = Named(choice_column, role_column, None if treatment is None else str(treatment))
    if isinstance(data, Mapping):
        if any(named):
            raise GameError("columns and treatments are for data in a file", "Leave them out.")
        counts = tally(loaded, records_of_mapping(naming, data, total))
    elif isinstance(data, str | os.PathLike):
        sheet = read_sheet(Path(data).expanduser(), read_as)
        with located(os.fspath(data)):
            sheet = with_known_headings(sheet, loaded, named)
            counts = tally(loaded, records_of_sheet(naming, sheet, read_as, total))
    else:
        raise GameError(f"the data are a {type(data).__name__}", "Give a file, or {player: {action: count}}.")
    pooled = f"The game is symmetric, so choices that name no player are counted under {loaded.players[0]}."
    return fit_counts(loaded, counts, confidence, Budget(time_limit), explain, [pooled] * naming.pooled)
