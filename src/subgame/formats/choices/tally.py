"""Adding up counts, and turning shares into counts."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from subgame.base.errors import GameError, located
from subgame.base.expressions import as_number
from subgame.base.numbers import ONE, ZERO
from subgame.base.voice import option
from subgame.formats.choices.naming import Naming
from subgame.formats.warning import warn
from subgame.games.finite import FiniteGame

MAX_OBSERVATIONS = 10**12
_ROUNDING = Fraction(1, 200)  # of each share that is given to two decimals


class Record(NamedTuple):
    """`amount` is a count; or, with a `total`, a share, a percentage or a count out of it."""

    infoset: int
    slot: int
    amount: Fraction
    total: Fraction | None = None
    place: str = ""
    unit: str = ""  # "count", "share" or "percent", where the file says so


def tally(game: FiniteGame, records: Iterable[Record]) -> list[Fraction]:
    """How often each slot was chosen."""
    counts = [ZERO] * game.slot_count
    by_set = defaultdict(list)
    for record in records:
        if not 0 <= record.amount <= MAX_OBSERVATIONS or not 0 <= (record.total or 0) <= MAX_OBSERVATIONS:
            raise GameError(
                f"a count is below 0 or above {MAX_OBSERVATIONS:.0e}", "Correct it.", record.place
            )
        by_set[record.infoset].append(record)
    for infoset, own in by_set.items():
        totalled = any(record.total is not None for record in own)
        for slot, count in _from_shares(game, infoset, own) if totalled else _plain(own):
            counts[slot] += count
    if not any(counts):
        raise GameError("no choice is recorded", "Give rows like: player, action, count.")
    return counts


def _plain(records: list[Record]) -> list[tuple[int, Fraction]]:
    if broken := [record for record in records if record.amount.denominator > 1]:
        if max(record.amount for record in records) <= 1:
            raise GameError(
                "these are shares, and the likelihood needs counts", needs_total(), broken[0].place
            )
        warn(
            f"{broken[0].place}: {float(broken[0].amount):g} was read as a count, though it is not whole; "
            f"for percentages, give {option('observations', 'N')}"
        )
    return [(record.slot, record.amount) for record in records]


def _from_shares(game: FiniteGame, infoset: int, records: list[Record]) -> list[tuple[int, Fraction]]:
    """If one action is left out, it gets the rest."""
    place, unit = records[0].place, records[0].unit
    totals = {record.total for record in records if record.total is not None}
    amounts = {record.slot: record.amount for record in records}
    whole = all(record.amount.denominator == 1 for record in records)
    missing = [slot for slot in game.slots(infoset) if slot not in amounts]
    if len(totals) > 1 or len(amounts) < len(records):
        if whole and unit == "count" and not missing:
            return _plain(records)  # several sessions, each with its total
        raise GameError("one move is given several times", "Give only counts, which are added up.", place)
    total, given = totals.pop(), sum(amounts.values(), ZERO)
    if (whole and unit == "count") or (not unit and given == total):
        scale = total
    elif given <= 1 + _ROUNDING * len(amounts):
        scale = ONE
    else:
        scale = Fraction(100)
    slack = 0 if scale == total and whole and unit == "count" else _ROUNDING * len(amounts) * scale
    doubtful = scale == 100 != total and not unit
    if len(missing) == 1 and given < scale and not doubtful:
        amounts[missing[0]], given = scale - given, scale
    if abs(given - scale) > slack:
        raise GameError(
            f"the numbers for this move add up to {float(given):g}, not to 1, 100% or {float(total):g}",
            "Give a number for every action, and the number of choices at this move as the total.",
            place,
        )
    if doubtful:
        warn(f"{place}: the numbers for this move were read as percentages of {float(total):g} choices")
    return [(slot, x / (given or 1) * total) for slot, x in amounts.items()]


def records_of_mapping(naming: Naming, data: Mapping[Any, Any], total: Fraction | None) -> list[Record]:
    """Player → (information set →) action → count."""
    records = []
    for player, own in data.items():
        name = (
            naming.game.players[naming.game.player_index(player)] if isinstance(player, int) else str(player)
        )
        if not isinstance(own, Mapping):
            raise GameError(f"expected counts, but found {own!r:.40}", "Write {action: count}.", name)
        for key, inner in own.items():
            infoset, counts = (str(key), inner) if isinstance(inner, Mapping) else ("", {key: inner})
            for action, count in counts.items():
                with located(place := f"{name}, {action}"):
                    records.append(
                        Record(*naming.choice(name, infoset, str(action)), as_number(count), total, place)
                    )
    return records


def needs_total() -> str:
    return (
        "Give counts, or say how many choices there were with a column 'total' or "
        f"{option('observations', 'N')}."
    )
