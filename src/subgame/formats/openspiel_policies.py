"""Strategies to and from OpenSpiel's policies."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from subgame.base.errors import GameError, import_extra
from subgame.formats.openspiel import their_game
from subgame.games.finite import LEAF
from subgame.games.game import Game
from subgame.games.profile import Profile
from subgame.games.tree import Tree


def policy_of(profile: Profile) -> Any:
    """A `TabularPolicy`, or a `Policy` by history if play differs where OpenSpiel sees only one state."""
    tree = profile.game
    game = their_game(tree)
    if not isinstance(tree, Tree):
        raise GameError("this strategy is for a table", "Solve the game as OpenSpiel gives it.")
    policies = import_extra("open_spiel.python.policy", "openspiel")
    table, rows = policies.TabularPolicy(game), dict[int, list[float]]()
    for infoset, state in _decisions(tree, game, each_set_once=True):
        row, mix = table.state_index(state), profile.floats[tree.slots(infoset)].tolist()
        if rows.setdefault(row, mix) != mix:
            return _by_history(policies.Policy, game, profile)
        table.action_probability_array[row] = 0
        table.action_probability_array[row, state.legal_actions()] = mix
    return table


def _by_history(base: Any, game: Any, profile: Profile) -> Any:
    tree = profile.game
    assert isinstance(tree, Tree)
    sets = {tuple(state.history()): infoset for infoset, state in _decisions(tree, game)}

    class HistoryPolicy(base):  # type: ignore[misc]
        def action_probabilities(self, state: Any, player_id: int | None = None) -> dict[int, float]:
            mix = profile.floats[tree.slots(sets[tuple(state.history())])].tolist()
            return dict(zip(state.legal_actions(), mix, strict=True))

    return HistoryPolicy(game, list(range(game.num_players())))


def sampled_policy(source: Game, mixes: Sequence[Mapping[str, Sequence[float]]]) -> Any:
    """`mixes` is, for each player, information state → probabilities. A state left out stays uniform."""
    game = their_game(source)
    if not game.get_type().provides_information_state_string:
        raise GameError(
            "OpenSpiel has no names for this game's information states",
            "Solve its tree, which subgame.load makes.",
        )
    policy = import_extra("open_spiel.python.policy", "openspiel").TabularPolicy(game)
    for own, states in zip(mixes, policy.states_per_player, strict=True):
        for state in states:
            if state in own:
                row = policy.state_lookup[state]
                policy.action_probability_array[row, policy.legal_actions_mask[row] > 0] = own[state]
    return policy


def mixes_of(policy: Any, tree: Game) -> dict[int, list[float]]:
    """What any OpenSpiel policy plays at each information set."""
    game = their_game(tree)
    if not isinstance(tree, Tree):
        raise GameError("a policy is for the game's tree", "Check it in the game as OpenSpiel gives it.")
    # A policy for simultaneous moves is asked about the states of the game as it was before its conversion.
    theirs = getattr(policy, "game", game)
    if theirs.get_type().dynamics != game.get_type().dynamics:
        asked = _simultaneous_decisions(tree, game, theirs)
    else:
        asked = ((infoset, state, state.current_player()) for infoset, state in _decisions(tree, game))
    mixes: dict[int, list[float]] = {}
    for infoset, state, player in asked:
        place = f"{tree.players[player]} at {tree.infoset_label(infoset)!r:.80}"
        try:
            own = [player] if state.is_simultaneous_node() else []
            chances, legal = dict(policy.action_probabilities(state, *own)), state.legal_actions(player)
        except (LookupError, RuntimeError):
            raise GameError("the policy has no move here", "Give a policy for this game.", place) from None
        mix = [float(chances.get(action, 0)) for action in legal]
        if mixes.setdefault(infoset, mix) != mix:
            raise GameError(
                "the policy depends on what this player cannot see", "Give one that does not.", place
            )
    return mixes


def _decisions(tree: Tree, game: Any, each_set_once: bool = False) -> Iterator[tuple[int, Any]]:
    """The players' moves in the tree, each with its information set and OpenSpiel's state."""
    pending, seen = [game.new_initial_state()], set()
    for infoset in tree.infoset.tolist():  # depth first, as the pending states are
        state = pending.pop()
        legal = sorted(state.legal_actions()) if state.is_chance_node() else state.legal_actions()
        if len(legal) != (0 if infoset == LEAF else tree.widths[infoset]):
            raise GameError("this is not the whole game as OpenSpiel gives it", "Use that game.")
        if 0 <= infoset < tree.infoset_count and not (each_set_once and infoset in seen):
            seen.add(infoset)
            yield infoset, state
        pending += map(state.child, reversed(legal))


def _simultaneous_decisions(tree: Tree, game: Any, original: Any) -> Iterator[tuple[int, Any, int]]:
    for infoset, in_turn in _decisions(tree, game):
        state, chosen = original.new_initial_state(), {}
        for move in in_turn.full_history():
            if not state.is_simultaneous_node():
                state.apply_action(move.action)
                continue
            chosen[move.player] = move.action
            players = range(original.num_players())
            if all(player in chosen or not state.legal_actions(player) for player in players):
                state.apply_actions([chosen.pop(player, 0) for player in players])
        yield infoset, state, in_turn.current_player()
