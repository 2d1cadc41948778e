"""Telling the user of a guess made in reading, or of something lost in writing."""

import warnings

from subgame.model.errors import GameWarning
from subgame.model.labels import printable


def warn(text: str) -> None:
    warnings.warn(printable(text), GameWarning, stacklevel=3)
