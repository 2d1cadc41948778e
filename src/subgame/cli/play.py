"""subgame play"""

from __future__ import annotations

import contextlib
import secrets
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace
from typing import TextIO

from subgame.api.playing import play
from subgame.arena.review import Review
from subgame.arena.sitting import Sitting
from subgame.cli.game_options import add_game, game_of
from subgame.cli.output import add_output, emit
from subgame.cli.play_options import AGENTS, add_play_options, chatter_aside, log_of
from subgame.cli.progress import ProgressLine
from subgame.model.budget import INTERRUPTED
from subgame.model.errors import GameError
from subgame.model.labels import counted, printable
from subgame.model.table import Table
from subgame.show.arena.chips import signed
from subgame.show.arena.hands import outcome_lines, turn_lines
from subgame.show.words import listing

_COACH = ("?", "coach", "hint")
_QUIT = ("quit", "exit", "q")
_HELP = "Type a move, its first letters or its number; ? for the coach; quit to stop."
_LISTED_ACTIONS = 30
_SHOWN_CELLS = 100


def configure(parser: ArgumentParser) -> None:
    add_game(parser, subgames=False)
    parser.add_argument("--opponent", default="equilibrium", metavar="AGENT", help=AGENTS)
    parser.add_argument(
        "--seat", help="a player's name, first, second, or alternate (the default in poker; otherwise first)"
    )
    parser.add_argument("--hands", type=int, default=20, metavar="N", help="how many to play (default 20)")
    parser.add_argument("--seed", type=int, help="the same seed gives the same deals")
    add_play_options(parser)
    add_output(parser, "the chips over the match")


def run(arguments: Namespace) -> int:
    with chatter_aside(arguments):
        review, fault = _sit(arguments)
    status = emit(review, arguments)
    if fault:
        raise fault
    return status


def _sit(arguments: Namespace) -> tuple[Review, GameError | None]:
    seed = secrets.randbelow(10**6) if arguments.seed is None else arguments.seed
    sitting = play(
        game_of(arguments),
        arguments.opponent,
        seat=arguments.seat,
        hands=arguments.hands,
        show_cards=arguments.show_cards,
        seed=seed,
        log=log_of(arguments),
    )
    ProgressLine.clear()
    terminal = _Terminal(sitting)
    stopped, fault = None, None
    try:
        terminal.play_match()
    except EOFError:
        stopped = "ended by the player"
    except KeyboardInterrupt:
        stopped = INTERRUPTED
    except GameError as error:  # an agent or the log failed; the hands so far still count
        stopped, fault = "a fault ended the match", error
    terminal.say(*[""] * (2 if stopped else 1), f"For the same deals again: --seed {seed}")
    if arguments.log:
        terminal.say(f"To go over this match later: subgame review {arguments.log}")
    terminal.say("")
    return replace(sitting.review(), stopped=stopped), fault


class _Terminal:
    """The conversation with the person. It knows only what the Sitting tells it."""

    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self.typed = sys.stdin is not None and sys.stdin.isatty()
        self.editable = self.typed and sys.stdout is not sys.stderr
        if self.editable:
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401  (gives input() the arrow keys)

    def say(self, *lines: str, indent: str = "") -> None:
        for line in lines:
            print(f"{indent}{printable(line)}".rstrip(), flush=True)

    def play_match(self) -> None:
        sitting, game = self.sitting, self.sitting.game
        if isinstance(game, Table) and game.cells[0].size <= _SHOWN_CELLS:
            self.say(*game.render().splitlines(), "")
        self.say(
            f"{game.title or 'A match'}: {counted(sitting.hands or 0, 'hand')} against {sitting.opponent}.",
            _HELP,
        )
        while not sitting.over:
            self._play_hand()

    def _play_hand(self) -> None:
        sitting, game = self.sitting, self.sitting.game
        chips = signed(sitting.total)  # read first, since a hand may end without the person's turn
        sitting.deal()
        seat = game.players[sitting.seat]
        self.say("", f"Hand {sitting.hand} of {sitting.hands}. You are {seat}. Chips: {chips}")
        told, hidden = 0, []
        while view := sitting.view:
            if not isinstance(game, Table):
                self.say(*turn_lines(game, view, told), indent="  ")
            told, hidden = len(view.moves), [k for k, move in enumerate(view.moves) if move.action is None]
            sitting.move(self._choose(view.actions))
        assert sitting.outcome
        self.say(*outcome_lines(game, sitting.outcome, told, hidden), indent="  ")

    def _choose(self, actions: Sequence[str]) -> str:
        listed = actions if len(actions) <= _LISTED_ACTIONS else [*actions[:10], "...", actions[-1]]
        while True:
            text = self._read(f"  {printable(listing(listed, 'or'))}? ").strip()
            named = [action for action in actions if action.casefold() == text.casefold()]
            if not named and text.lower() in _COACH:
                self._advise()
            elif not named and text.lower() in _QUIT and not (text.lower() == "q" and _meant("q", actions)):
                raise EOFError
            elif len(meant := [text] if text in actions else named or _meant(text, actions)) == 1:
                return meant[0]
            elif meant:
                self.say(f"'{text}' could be {listing(meant[:_LISTED_ACTIONS], 'or')}.", indent="  ")
            elif text:
                self.say(*[f"'{text[:40]}' is not a move here."] * (text != "help"), _HELP, indent="  ")

    def _advise(self) -> None:
        try:
            self.say("", *self.sitting.advice().render().splitlines(), "")
        except GameError as error:
            self.say(str(error), indent="  ")

    def _read(self, prompt: str) -> str:
        if self.editable:
            with contextlib.suppress(UnicodeDecodeError):
                return input(prompt)
            return "\ufffd"
        print(prompt, end="", flush=True)
        if sys.stdin is None or not (line := _line_of(sys.stdin)):
            raise EOFError
        if not self.typed:
            self.say(line.strip())  # a terminal would have echoed it
        return line


def _line_of(stream: TextIO) -> str:
    return (
        stream.buffer.readline().decode(errors="replace") if hasattr(stream, "buffer") else stream.readline()
    )


def _meant(text: str, actions: Sequence[str]) -> list[str]:
    """The actions that start like the text. A number counts them, unless their own names hold digits."""
    if text.isdecimal() and len(text) < 9 and not any(action[:1].isdigit() for action in actions):
        return list(actions[int(text) - 1 : int(text)]) if int(text) else []
    return [action for action in actions if text and action.casefold().startswith(text.casefold())]
