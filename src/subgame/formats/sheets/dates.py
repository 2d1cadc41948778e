"""Fractions that a spreadsheet took for dates: type 1/2, and it stores the 2nd of January."""

from __future__ import annotations

import re

from subgame.base.errors import GameError
from subgame.base.voice import option

# English first, then the German, French, Spanish, Italian, Portuguese and Dutch names that differ.
_MONTH_NAMES = (
    "jan january januar janv ene gen",
    "feb february februar févr fév fev",
    "mar march mär märz mrz mars mrt",
    "apr april avr abr",
    "may mai mag mei",
    "jun june juni juin giu",
    "jul july juli juil lug",
    "aug august août ago",
    "sep sept september set",
    "oct october okt oktober ott out",
    "nov november",
    "dec december dez dezember déc dic",
)
_MONTHS = {name: month for month, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_MONTH = "|".join(_MONTHS)
_YEAR = r"(?:[-./ ]+[0-9]{2,4})?"
_TIME = r"(?:[T ][0-9]{1,2}:[0-9:.]+ ?(?:[AP]M|Z)?)?"
_FORMS = [
    re.compile(form + _TIME, re.IGNORECASE)
    for form in (
        rf"(?P<day>[0-9]{{1,2}})(?:[-/ ]|\. ?)(?P<month>{_MONTH})\.?{_YEAR}",
        rf"(?P<month>{_MONTH})\.?[-/ ](?P<day>[0-9]{{1,2}}){_YEAR}",
        r"[0-9]{4}([-/.])(?P<month>[0-9]{1,2})\1(?P<day>[0-9]{1,2})",
        r"(?P<month>[0-9]{1,2})月(?P<day>[0-9]{1,2})日",
        r"(?P<first>[0-9]{1,2})([-/.])(?P<second>[0-9]{1,2})\2(?:[0-9]{2}){1,2}",
    )
]


def undated(text: str, order: str | None) -> str:
    """The fraction that became this date, where dates are typed in `order`. Other text is unchanged."""
    if not (match := next(filter(None, (form.fullmatch(text) for form in _FORMS)), None)):
        return text
    if "first" in match.groupdict():  # shown in the order in which it was typed
        if order is None:
            raise GameError(
                f"'{text}' is a date, which a spreadsheet may have made of "
                f"{match['first']}/{match['second']}",
                f"Retype it, or give {option('dates', 'month/day')} or {option('dates', 'day/month')} to "
                "read it as that fraction.",
            )
        return f"{int(match['first'])}/{int(match['second'])}"
    name, day = match["month"].lower(), int(match["day"])
    month = int(name) if name.isdigit() else _MONTHS.get(name, 0)
    if not (1 <= day <= 31 and 1 <= month <= 12):
        raise GameError(f"'{text}' is a date, not a payoff", "Format the cell as text, and retype it.")
    if order is None:
        raise GameError(
            f"'{text}' is a date, which a spreadsheet may have made of a fraction",
            f"Give {option('dates', 'month/day')} if it was {month}/{day}, or "
            f"{option('dates', 'day/month')} if it was {day}/{month}.",
        )
    return f"{month}/{day}" if order == "month/day" else f"{day}/{month}"
