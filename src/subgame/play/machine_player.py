"""An automaton of a repeated game, seated at the table."""

from __future__ import annotations

from fractions import Fraction

from subgame.base.numbers import ONE, ZERO
from subgame.games.profile import Profile
from subgame.play.agents import Planner
from subgame.play.arena import Arena
from subgame.play.observation import Outcome
from subgame.repeated.machines import Machine, Roles, next_state


class MachinePlayer(Planner):
    """A machine at the table. Any action but the cooperative one counts as defecting."""

    def __init__(self, arena: Arena, machine: Machine, roles: Roles, noise: Fraction) -> None:
        self.arena, self.machine, self.roles, self.noise = arena, machine, roles, noise
        self.state = machine.start

    def plan(self, seat: int) -> Profile:
        tree = self.arena.tree
        defection = self.machine.defection(self.state, self.noise)
        chances = [ZERO] * tree.slot_count
        for first, cooperate, defect in zip(tree.offsets.tolist(), *self.roles, strict=False):
            chances[first + cooperate] += ONE - defection
            chances[first + defect] += defection
        return Profile(tree, tuple(chances))

    def observe(self, outcome: Outcome) -> None:
        game = self.arena.game
        defected = [
            move.action != game.actions(seat)[self.roles.cooperate[seat]]
            for seat, move in enumerate(outcome.moves)
        ]
        self.state = next_state(self.machine, self.state, outcome.seat, defected)
