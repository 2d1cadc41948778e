"""In a table with a row for each profile: which columns hold strategies, and which hold whose payoffs."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from subgame.base.errors import GameError, located
from subgame.base.labels import counted, find_label
from subgame.base.voice import option
from subgame.formats.read_as import ReadAs
from subgame.formats.sheets.layout import is_payoff, is_sure_tuple, is_tuple, mentions
from subgame.formats.sheets.sheet import Row, Sheet
from subgame.formats.warning import warn

PAYOFF_WORD = re.compile(r"pay-?offs?|utilit|^u[_( ]|^u\d", re.IGNORECASE)
_GAINS = {"profit", "profits", "pi", "π", "npv", "earnings", "gain", "gains", "reward", "rewards"}
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+|[0-9]+")
_MOST_COLUMNS = 200  # that are searched for strategies


@dataclass
class Columns:
    sheet: Sheet
    heading: Row
    body: list[Row]
    columns: list[int]
    _values: dict[int, list[str]] = field(default_factory=dict)

    @property
    def as_written(self) -> bool:
        """Whether this is the writer's own heading, which leaves no doubt whatever the players are called."""
        names, half = self.titles(self.columns), len(self.columns) // 2
        return names[half:] == [f"Payoff to {name}" for name in names[:half]]

    def titles(self, columns: list[int]) -> list[str]:
        return [self.heading.at(column) for column in columns]

    def clearly_lists_profiles(self) -> bool:
        """Whether some columns list every combination, and they hold words or the headings name payoffs."""
        if len(self.columns) > _MOST_COLUMNS or any(map(is_payoff, self.titles(self.columns))):
            return False
        choosing = self._product(self._others(worded := self._worded()))
        return len(choosing) > 1 and (len(worded) >= len(choosing) or all(map(self._is_text, choosing)))

    def roles(self, how: ReadAs) -> tuple[list[int], list[int]]:
        """The columns of strategies, and those of payoffs in the same order of players."""
        if how.payoff_columns:
            return self._as_named(list(how.payoff_columns))
        half = len(self.columns) // 2
        if self.as_written:
            return self.columns[:half], self.columns[half:]
        together = how.one_number or is_sure_tuple(self.body[0].at(self.columns[-1]))
        last = self.columns[-1:] if together or len(self.columns) % 2 else self.columns[half:]
        splits = [paying for paying in (self._worded(), last) if self._can_be_all_payoffs(paying, how)]
        for paying in splits:
            choosing = self._others(paying)
            varying = sum(len(set(self.values(column))) > 1 for column in choosing)
            # A column that never varies is seldom a player, unless the payoffs name it.
            doubtful = 1 < varying < len(choosing) == len(paying) and not self._owned(choosing, paying)
            if self._is_product(choosing) and not doubtful:
                return choosing, self._in_order(choosing, paying)
        if len(choosing := self._product(self._others(self._worded()))) > 1:
            return choosing, self._among_further_columns(choosing, how)
        # Rows are missing or repeated, which is reported once the strategies are known.
        texts = list(filter(self._is_text, self._others(self._worded())))
        if 1 < len(texts) <= half:
            return texts, self._others(texts)[: len(texts)]
        return self._others(paying := (splits or [last])[0]), paying

    def _as_named(self, names: list[str]) -> tuple[list[int], list[int]]:
        titles = self.titles(self.columns)
        with located(self.sheet.place(self.heading.number)):
            paying = [self.columns[find_label(name, titles, "column", "the heading")] for name in names]
            if len(set(paying)) < len(paying) or not self.body or not (others := self._others(paying)):
                raise GameError("these are not the payoffs of a table of profiles", "Name each column once.")
            leading = others[: max(2, len(paying))]
            choosing = leading if self._is_product(leading) else self._product(others) or leading
            if len(paying) not in (1, len(choosing)):
                raise GameError(
                    f"{option('payoff-columns')} names {counted(len(paying), 'column')}, but the strategies "
                    f"are those of {', '.join(self.titles(choosing))[:80]}",
                    "Name one for each player.",
                )
        if len(paying) > 1 and self._owned(choosing, paying) not in (None, paying):
            warn(
                f"{self._reading(choosing, paying)}, as was asked, though the headings suggest another order"
            )
        return choosing, paying

    def _others(self, columns: list[int]) -> list[int]:
        return sorted(set(self.columns) - set(columns))

    def _worded(self) -> list[int]:
        """The columns whose headings speak of payoffs, or else of profits and the like."""
        titles = dict(zip(self.columns, self.titles(self.columns), strict=True))
        return [k for k, title in titles.items() if PAYOFF_WORD.search(title)] or [
            k for k, title in titles.items() if _words(title) & _GAINS and not self._is_text(k)
        ]

    def _can_be_all_payoffs(self, paying: list[int], how: ReadAs) -> bool:
        if len(paying) == 1 and len(self.columns) > 2:
            return how.one_number or len(self.columns) == 3 or is_tuple(self.body[0].at(paying[0]))
        return 2 * len(paying) == len(self.columns)

    def values(self, column: int) -> list[str]:
        """An empty or merged cell repeats the one above it."""
        if column not in self._values:
            above = ""
            self._values[column] = [above := row.at(column) or above for row in self.body]
        return self._values[column]

    def _is_text(self, column: int) -> bool:
        return not any(map(is_payoff, self.values(column)[:100]))

    def _combinations(self, columns: list[int]) -> int:
        """How many there are of these columns' values, if the rows have them all equally often; else 0."""
        counts, possible = Counter(zip(*map(self.values, columns), strict=True)), 1
        for column in columns:
            possible *= len(set(self.values(column)))
        return possible if len(counts) == possible and len(set(counts.values())) == 1 else 0

    def _is_product(self, columns: list[int]) -> bool:
        return self._combinations(columns) == len(self.body)

    def _product(self, columns: list[int]) -> list[int]:
        """The first columns, words before numbers, that have a row for each combination of their values."""
        found: list[int] = []
        for column in sorted(columns[:_MOST_COLUMNS], key=lambda column: not self._is_text(column)):
            if 1 < len(set(self.values(column))) < len(self.body) and self._combinations([*found, column]):
                found.append(column)
                if self._is_product(found):
                    return sorted(found)
        return []

    def _among_further_columns(self, choosing: list[int], how: ReadAs) -> list[int]:
        rest, worded = self._others(choosing), self._worded()
        if len(rest) == len(choosing) and not how.one_number:
            return self._in_order(choosing, rest)
        paying = self._owned(choosing, worded)
        if len(worded) == 1 and (how.one_number or is_tuple(self.body[0].at(worded[0]))):
            paying = worded
        if paying is None:
            raise self._unclear(choosing, rest)
        left_out = ", ".join(self.titles([column for column in rest if column not in paying]))
        warn(
            f"{self._reading(choosing, paying)}, and {left_out[:100]} left out; "
            f"if that is wrong, give {option('payoff-columns')}"
        )
        return paying

    def _in_order(self, choosing: list[int], paying: list[int]) -> list[int]:
        """By the names in the headings; or as they stand, unless a heading names another player."""
        if len(paying) != len(choosing) or len(paying) == 1:
            return paying
        if owned := self._owned(choosing, paying):
            return owned
        by_name, by_word, *_ = _owners(self.titles(paying), self.titles(choosing))
        if any(owner not in (None, k) for owners in (by_name, by_word) for k, owner in enumerate(owners)):
            raise self._unclear(choosing, paying)
        if 0 < len(set(paying) & set(self._worded())) < len(paying):
            warn(f"{self._reading(choosing, paying)}, though not all are headed as payoffs")
        return paying

    def _owned(self, choosing: list[int], columns: list[int]) -> list[int] | None:
        """Each player's column, if the headings give everyone exactly one."""
        players = list(range(len(choosing)))
        for owners in _owners(self.titles(columns), self.titles(choosing)):
            if sorted(owner for owner in owners if owner is not None) == players:
                return [columns[owners.index(player)] for player in players]
        return None

    def _reading(self, choosing: list[int], paying: list[int]) -> str:
        paid, players = ", ".join(self.titles(paying))[:100], ", ".join(self.titles(choosing))[:100]
        return f"{self.sheet.place(self.heading.number)}: the payoffs of {players} were read from {paid}"

    def _unclear(self, choosing: list[int], others: list[int]) -> GameError:
        return GameError(
            f"it is unclear which of {', '.join(self.titles(others))[:200]} are the payoffs of "
            f"{', '.join(self.titles(choosing))[:100]}",
            f"Name them, in that order, with {option('payoff-columns')}.",
            self.sheet.place(self.heading.number),
        )


def _words(title: str) -> set[str]:
    """'profitB_2' is profit, b and 2."""
    return {word.casefold() for word in _WORD.findall(title[:200])}


def _distinctive(titles: list[str]) -> list[set[str]]:
    words = list(map(_words, titles))
    shared = set.intersection(*words) if words else set()
    return [own - shared for own in words]


def _owners(titles: list[str], players: list[str]) -> Iterator[list[int | None]]:
    """The player that each title speaks of: by full name, by a word of it, by its initial, and by number."""

    def only(fitting: list[int]) -> int | None:
        return fitting[0] if len(fitting) == 1 else None

    named = ([k for k, name in enumerate(players) if mentions(title, name)] for title in titles)
    yield [max(own, key=lambda k: len(players[k]), default=None) for own in named]
    names, words = list(enumerate(_distinctive(players))), _distinctive(titles)
    yield [only([k for k, name in names if name & own]) for own in words]
    yield [only([k for k, name in names if any(x.startswith(tuple(own)) for x in name)]) for own in words]
    yield [only([int(word) - 1 for word in own if re.fullmatch("[0-9]{1,2}", word)]) for own in words]
