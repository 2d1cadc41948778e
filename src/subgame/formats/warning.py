"""Telling the user of a guess made in reading, or of something lost in writing."""

import warnings

from subgame.base.errors import GameWarning
from subgame.base.labels import printable


def warn(text: str) -> None:
    warnings.warn(printable(text), GameWarning, stacklevel=3)
