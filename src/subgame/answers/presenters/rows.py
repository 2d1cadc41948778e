"""An equilibrium of a finite game as a row of a table."""

from __future__ import annotations

from subgame.games.profile import Profile, strategy_text
from subgame.render.rows import (
    MOST_COLUMNS,
    Row,
    flattened,
    support_text,
)

_SLOTS_IN_WORDS = 2_000


def strategy_columns(profile: Profile, by_label: bool) -> Row:
    game = profile.game
    if game.slot_count > _SLOTS_IN_WORDS:
        return {}
    players = range(len(game.players))
    row: Row = {f"strategy_{player + 1}": strategy_text(profile, player) for player in players}
    row["support"] = "; ".join(
        ", ".join(support_text(game.actions(k), profile.mix(k)) for k in game.infosets_of(player))
        for player in players
    )
    if by_label and game.slot_count <= MOST_COLUMNS:
        row |= flattened({name: profile[k] for k, name in enumerate(game.players)})
    return row
