"""The working of support enumeration."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from subgame.base.labels import counted
from subgame.games.profile import Profile
from subgame.games.table import Table
from subgame.judge.responses import strategy_payoffs
from subgame.render.document import Block, Bullets, Grid, Heading, Paragraph, Span
from subgame.render.words import listing, short_number
from subgame.solvers.supports.conditions import Support, support_name

if TYPE_CHECKING:
    from subgame.solvers.supports.search import SupportSearch


_WORKED = 12


def search_blocks(search: SupportSearch) -> Iterator[Block]:
    table = search.table
    yield Heading("Trying every support")
    yield Paragraph(
        "A support says which strategies each player uses. In an equilibrium, a player's strategies in it "
        "all pay the same, and none outside pays more. These are polynomial conditions on the others' mixes."
    )
    holding = len({support for support, _ in search.found})
    tally = [
        dominated_text(table, search.within),
        f"Of {counted(search.supports, 'support')}, {search.plausible:,} use no strategy that is dominated "
        "against the others' part of the support.",
        f"Exact algebra settled {search.by_algebra:,} that interval bounds could not."
        * bool(search.by_algebra),
        f"Equilibria were found on {holding:,}.",
    ]
    for supports, verdict in (
        (search.infinite, "Infinitely many solutions"),
        (search.undecided, "Not settled"),
    ):
        if supports:
            names = [support_name(table, support) for support in supports[:3]]
            rest = [f"{len(supports) - 3:,} more"] * (len(supports) > 3)
            tally.append(f"{verdict}: {listing(names + rest)}.")
    yield Bullets([line for line in tally if line])
    for support, profile in search.found[:_WORKED]:
        yield Heading(f"On {support_name(table, support)}", 3)
        yield _indifference(table, profile)
    if len(search.found) > _WORKED:
        yield Paragraph(f"The other {len(search.found) - _WORKED:,} are checked in the same way.")


def _indifference(table: Table, profile: Profile) -> Grid:
    rows = []
    for player, names in enumerate(table.strategies):
        earned = strategy_payoffs(table, profile, player)
        for k, (name, p, x) in enumerate(zip(names, profile.mix(player), earned, strict=True)):
            pays = Span(short_number(x), "bold") if p else short_number(x)
            rows.append(["" if k else table.players[player], name, short_number(p), pays])
    return Grid(["Player", "Strategy", "Probability", "Pays"], rows)


_NAMED_STRATEGIES = 8


def dominated_text(table: Table, within: Support) -> str:
    """A sentence on the strategies that are not `within`, or nothing."""
    parts = []
    for player, names, kept in zip(table.players, table.strategies, within, strict=True):
        gone = [f"'{name}'" for s, name in enumerate(names) if s not in kept]
        if gone:
            named = listing(gone) if len(gone) <= _NAMED_STRATEGIES else f"{len(gone)} strategies"
            parts.append(f"{named} of {player}")
    return f"Iterated strict dominance removes {'; '.join(parts)}." if parts else ""
