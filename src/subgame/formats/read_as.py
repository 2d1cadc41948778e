"""What a user can say about a file that the file leaves open."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from subgame.base.errors import GameError
from subgame.base.voice import option

DECIMAL_MARKS = ("point", "comma")
DATE_ORDERS = ("month/day", "day/month")


@dataclass(frozen=True, kw_only=True)
class ReadAs:
    """How to read a file. Each field is the command-line flag of the same name.

    Args:
        zero_sum: A cell is the row player's payoff, and the column player's loss.
        symmetric: A cell is the row player's payoff, and the column player's is its mirror image.
        decimal: With "point", 3,4 is a pair and 1,000 a thousand; with "comma", 3,4 is 3.4.
        dates: "month/day" or "day/month": the fraction that a date was typed as.
        sheet: A workbook's sheet or a Markdown page's table, by name or number.
        encoding: The encoding of the text, if it is neither Unicode nor Windows-1252.
        payoff_columns: In a table with a row for each profile, the headings of the payoffs, in the players'
            order: a list, or one text with commas.

    Examples:
        >>> subgame.parse(",L,R\\nU,1,-1\\nD,-1,1", "x.csv", subgame.ReadAs(zero_sum=True)).is_constant_sum
        True
    """

    zero_sum: bool = False
    symmetric: bool = False
    decimal: str | None = None
    dates: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    payoff_columns: str | Sequence[str] | None = None

    def __post_init__(self) -> None:
        for name, choices in (("decimal", DECIMAL_MARKS), ("dates", DATE_ORDERS)):
            if (value := getattr(self, name)) not in (None, *choices):
                raise GameError(f"{name} is {value!r}", f"Choose {' or '.join(choices)}.")
        if self.payoff_columns is not None:  # one hashable form, however it was typed or stored
            given = self.payoff_columns
            names = given.split(",") if isinstance(given, str) else given
            object.__setattr__(self, "payoff_columns", tuple(str(name).strip() for name in names))

    @property
    def one_number(self) -> bool:
        return self.zero_sum or self.symmetric

    def require_sheet_free(self, *allowed: str) -> None:
        """For games that come from anywhere but a spreadsheet, on which these flags would do nothing."""
        for name in ("zero_sum", "symmetric", "decimal", "dates", "sheet", "payoff_columns"):
            if getattr(self, name) and name not in allowed:
                raise GameError(
                    f"{option(name.replace('_', '-'))} is for tables in a spreadsheet or in pasted text",
                    "Leave it out: this game already says what each player gets.",
                )


PLAIN = ReadAs()
