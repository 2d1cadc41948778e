"""The class that users derive their agents from, and the agents whose strategy can be read."""

from __future__ import annotations

import itertools
import random
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar

from subgame.base.errors import GameError, located
from subgame.base.numbers import Number
from subgame.formats.profiles import mix_from_labels
from subgame.games.game import Game
from subgame.games.profile import Profile
from subgame.judge.responses import best_response
from subgame.play.arena import Arena
from subgame.play.observation import Observer, Outcome, View

_ASKED_AGAIN = 20  # turns at which a fixed agent must repeat its answer


class Agent:
    """A player of your own: derive from this and write `act`.

    Attributes:
        fixed: Set it to True if `act` depends on nothing but the view, so that matches are computed exactly.
        game: The game, set before `begin` is called.
        rng: A seeded source of chance, set before `begin` is called.

    Examples:
        >>> class First(subgame.Agent):
        ...     fixed = True
        ...     def act(self, view):
        ...         return view.actions[0]
        >>> len(subgame.match("kuhn", First, "equilibrium").meetings)
        1
    """

    fixed: ClassVar[bool] = False
    game: Game
    rng: random.Random

    def begin(self) -> None:
        """Called before the first hand of a match."""

    def act(self, view: View) -> str | Mapping[str, Any]:
        """One of `view.actions`, or a mapping from actions to probabilities."""
        raise NotImplementedError("it has no method act(self, view)")

    def observe(self, outcome: Outcome) -> None:
        """Called after each hand with what this seat saw of it."""


class Planner:
    """An agent of ours. It settles on a whole strategy before each deal, which the coach can read."""

    fixed = False
    seats: Collection[int] | None = None  # where it can sit, if not everywhere

    def plan(self, seat: int) -> Profile:
        """A profile whose part for the seat is the strategy for the coming hand."""
        raise NotImplementedError

    def observe(self, outcome: Outcome) -> None:
        """Learn from a hand that was played by the latest plan."""


class Fixed(Planner):
    fixed = True

    def __init__(self, strategy: Profile, seats: Collection[int] | None = None) -> None:
        self.strategy, self.seats = strategy, seats

    def plan(self, seat: int) -> Profile:
        return self.strategy


class BestResponder:
    """Is told the others' strategies, never their cards, before each hand, and plays a best response."""

    fixed = True

    def __init__(self, arena: Arena) -> None:
        self.arena = arena

    def reply(self, seat: int, others: Profile) -> Profile:
        return self.arena.with_choices(seat, best_response(others, seat).choices, others.exact)


class Guest:
    """A user's agent. Its answers are checked, and its faults become messages that name it."""

    fixed = False

    def __init__(self, agent: Agent, game: Game, name: str, seed: str) -> None:
        self.agent, self.name = agent, name
        agent.game, agent.rng = game, random.Random(seed)
        with blamed(name, "begin"):
            agent.begin()

    def mix(self, view: View) -> Sequence[Number]:
        with blamed(self.name, "act"):
            answer = self.agent.act(view)
        with located(f"the agent {self.name} at '{view.infoset}'"):
            if not isinstance(answer, str | Mapping):
                raise GameError(
                    f"act returned {answer!r:.40}", "Return one of view.actions, or {action: probability}."
                )
            return mix_from_labels(answer, view.actions, view.player)

    def observe(self, outcome: Outcome) -> None:
        with blamed(self.name, "observe"):
            self.agent.observe(outcome)


class Tabulated(Planner):
    """A user's fixed agent, asked at each information set of a seat that it takes."""

    fixed = True

    def __init__(self, guest: Guest, observer: Observer) -> None:
        self.guest, self.observer = guest, observer
        self._plans: dict[int, Profile] = {}

    def plan(self, seat: int) -> Profile:
        if seat not in self._plans:
            arena = self.observer.arena
            answers = self._answers(arena.tree.infosets_of(seat))
            mixes = (answers.get(k) or arena.uniform.mix(k) for k in range(arena.tree.infoset_count))
            self._plans[seat] = Profile.from_mixes(arena.tree, mixes)
        return self._plans[seat]

    def _answers(self, infosets: range) -> dict[int, Sequence[Number]]:
        """An agent that draws its moves would be frozen at one draw, and that result called exact."""
        guest, view = self.guest, self.observer.view
        unused = guest.agent.rng.getstate()
        answers = {}
        for done, infoset in enumerate(infosets):
            self.observer.arena.budget.check(f"asking {guest.name}", done / len(infosets))
            answers[infoset] = guest.mix(view(infoset))
        again = itertools.islice(itertools.cycle(infosets), _ASKED_AGAIN)
        if any(guest.mix(view(k)) != answers[k] for k in again) or guest.agent.rng.getstate() != unused:
            raise GameError(
                f"the agent {guest.name} says that it is fixed, but it draws or changes its moves",
                "Return {action: probability} from act, or remove fixed = True.",
            )
        return answers


Player = Planner | BestResponder | Guest


@contextmanager
def blamed(name: str, method: str) -> Iterator[None]:
    """Turn a fault in a user's code into a message with its file and line."""
    try:
        yield
    except GameError:
        raise
    except Exception as error:
        import traceback

        frames = traceback.extract_tb(error.__traceback__)
        theirs = next((frame for frame in frames if frame.name == method), frames[-1])
        ours = Path(theirs.filename).parent == Path(__file__).parent
        place, line = ("", None) if ours else (theirs.filename, theirs.lineno)
        raise GameError(
            f"the agent {name} failed in {method}: {type(error).__name__}: {error}",
            "Correct its code.",
            place,
            line,
        ) from error
