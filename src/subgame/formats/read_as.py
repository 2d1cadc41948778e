"""What a user can say about a file that the file leaves open."""

from __future__ import annotations

from dataclasses import dataclass

from subgame.model.errors import GameError

DECIMAL_MARKS = ("point", "comma")
DATE_ORDERS = ("month/day", "day/month")


@dataclass(frozen=True, kw_only=True)
class ReadAs:
    """How to read a file. Each field is the command-line flag of the same name."""

    zero_sum: bool = False  # a cell is the row player's payoff, and the column player's loss
    symmetric: bool = False  # a cell is the row player's payoff, and the column player's is its mirror image
    decimal: str | None = None  # "point": 3,4 is a pair and 1,000 a thousand; "comma": 3,4 is 3.4
    dates: str | None = None  # "month/day" or "day/month": the fraction that a date was typed as
    sheet: str | None = None  # a workbook's sheet or a Markdown page's table, by name or number
    encoding: str | None = None

    def __post_init__(self) -> None:
        for name, choices in (("decimal", DECIMAL_MARKS), ("dates", DATE_ORDERS)):
            if (value := getattr(self, name)) not in (None, *choices):
                raise GameError(f"{name} is {value!r}", f"Choose {' or '.join(choices)}.")

    @property
    def one_number(self) -> bool:
        return self.zero_sum or self.symmetric

    def require_sheet_free(self) -> None:
        """For games that come from anywhere but a spreadsheet, on which these flags would do nothing."""
        for name in ("zero_sum", "symmetric", "decimal", "dates", "sheet"):
            if getattr(self, name):
                raise GameError(
                    f"--{name.replace('_', '-')} is for tables in CSV, TSV, xlsx or Markdown", "Leave it out."
                )


PLAIN = ReadAs()
