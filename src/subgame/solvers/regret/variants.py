"""The update rules of regret minimisation: those that have names, and the user's own.

CFR is due to Zinkevich, Johanson, Bowling and Piccione; CFR+ to Tammelin; DCFR to Brown and Sandholm; PCFR+
to Farina, Kroer and Sandholm; and PDCFR+ to Xu, Li, Liu, Fu, Fu, Xing and Cheng.
"""

from __future__ import annotations

from collections.abc import Mapping
from math import inf

from subgame.base.errors import GameError, did_you_mean
from subgame.base.options import number_option
from subgame.base.voice import option
from subgame.solvers.regret.arrays import Variant

# Full optimism is best on small and smooth games, and none on poker. A fifth of it is near the best on both.
DEFAULT = "predictive DCFR"
VARIANTS = {
    "CFR": Variant(alpha=inf, beta=inf, optimism=0.0, gamma=0.0),
    "CFR+": Variant(alpha=inf, beta=-inf, optimism=0.0, gamma=1.0),
    "DCFR": Variant(alpha=1.5, beta=0.0, optimism=0.0, gamma=2.0),
    "PCFR+": Variant(alpha=inf, beta=-inf, optimism=1.0, gamma=2.0),
    "PDCFR+": Variant(alpha=2.3, beta=-inf, optimism=1.0, gamma=5.0),
    DEFAULT: Variant(alpha=1.5, beta=0.0, optimism=0.2, gamma=3.0),
}
_LARGEST = 16  # so that no power of the number of iterations overflows
_INFINITE = {"inf": inf, "+inf": inf, "-inf": -inf}


def chosen_variant(name: str, changes: Mapping[str, object] | str | None) -> tuple[str, Variant]:
    """The named rule with some parameters changed, as a mapping or as 'alpha=2, beta=-inf', and its name."""
    if isinstance(changes, str):
        parts = (part.partition("=") for part in changes.split(",") if part.strip())
        given = [(key, value) for key, _, value in parts]
    elif isinstance(changes, Mapping | None):
        given = list((changes or {}).items())  # type: ignore[arg-type]
    else:
        raise GameError(f"{option('update-rule')} is {changes!r:.40}", "Write it like 'alpha=1.5, gamma=2'.")
    numbers = dict(_parameter(str(key).strip().lower(), value) for key, value in given)
    if len(numbers) < len(given):
        raise GameError("a parameter of the update rule is given twice", "Keep one.")
    variant = VARIANTS[name]._replace(**numbers)
    rows = zip(Variant._fields, variant, VARIANTS[name], strict=True)
    changed = ", ".join(f"{key} = {value:.15g}" for key, value, usual in rows if value != usual)
    return f"{name} with {changed}" if changed else name, variant


def _parameter(name: str, value: object) -> tuple[str, float]:
    if name not in Variant._fields:
        remedy = did_you_mean(name, Variant._fields, "parameters")
        raise GameError(f"the update rule has no parameter '{name}'", remedy)
    discounts = name in ("alpha", "beta")
    if discounts and (word := str(value).strip().lower()) in _INFINITE:
        return name, _INFINITE[word]
    return name, float(number_option(name, value, -_LARGEST if discounts else 0, _LARGEST))
