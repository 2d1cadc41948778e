"""subgame play"""

from __future__ import annotations

import contextlib
import secrets
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TextIO

from subgame.api.playing import play
from subgame.base.errors import GameError
from subgame.base.labels import counted, printable
from subgame.base.reasons import INTERRUPTED
from subgame.cli.game_options import add_game
from subgame.cli.output import add_output, emit
from subgame.cli.play_options import AGENTS, add_play_options, chatter_aside, log_of, played_game
from subgame.cli.progress import ProgressLine
from subgame.games.table import Table
from subgame.play.boards.session import BoardSession
from subgame.play.presenters.boards import goal_lines, search_notice, verdict
from subgame.play.presenters.hands import outcome_lines, turn_lines
from subgame.play.session import Session
from subgame.render.chips import signed
from subgame.render.display import Report
from subgame.render.words import listing

if TYPE_CHECKING:
    from subgame.holdem.playing import SpotSession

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


def _sit(arguments: Namespace) -> tuple[Report, GameError | None]:
    seed = secrets.randbelow(10**6) if arguments.seed is None else arguments.seed
    session = play(
        played_game(arguments),
        arguments.opponent,
        seat=arguments.seat,
        hands=arguments.hands,
        show_cards=arguments.show_cards,
        seed=seed,
        log=log_of(arguments),
        move_time=arguments.move_time,
    )
    ProgressLine.clear()
    terminal = _Terminal(session)
    stopped, fault = None, None
    try:
        terminal.play_match()
    except EOFError:
        stopped = "ended by the player"
    except KeyboardInterrupt:
        stopped = INTERRUPTED
    except GameError as error:  # an agent or the log failed; the hands so far still count
        stopped, fault = "a fault ended the match", error
    terminal.say(*[""] * (2 if stopped else 1))
    if not isinstance(session, BoardSession):
        terminal.say(f"For the same deals again: --seed {seed}")
    if arguments.log:
        terminal.say(f"To go over this match later: subgame review {arguments.log}")
    terminal.say("")
    return replace(session.review(), stopped=stopped), fault


class _Terminal:
    """The conversation with the person. It knows only what the Session tells it."""

    def __init__(self, session: Session | BoardSession | SpotSession) -> None:
        self.session = session
        self.typed = sys.stdin is not None and sys.stdin.isatty()
        self.editable = self.typed and sys.stdout is not sys.stderr
        if self.editable:
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401  (gives input() the arrow keys)

    def say(self, *lines: str, indent: str = "") -> None:
        for line in lines:
            print(f"{indent}{printable(line)}".rstrip(), flush=True)

    def play_match(self) -> None:
        session = self.session
        game = session.rules if isinstance(session, BoardSession) else session.game
        if isinstance(game, Table) and game.cells[0].size <= _SHOWN_CELLS:
            self.say(*game.render().splitlines(), "")
        length = counted(session.hands or 0, "game" if isinstance(session, BoardSession) else "hand")
        self.say(f"{game.title or 'A match'}: {length} against {session.opponent}.")
        self.say(*goal_lines(session) if isinstance(session, BoardSession) else (), _HELP)
        while not session.over:
            if isinstance(session, Session):
                self._play_hand(session)
            elif isinstance(session, BoardSession):
                self._play_game(session)
            else:
                self._play_spot(session)

    def _play_spot(self, session: SpotSession) -> None:
        self.say("", f"Hand {session.hand + 1} of {session.hands}. Chips: {session.total:+,.10g}")
        session.deal()
        while view := session.view:
            self.say(*session.news(), indent="  ")
            session.move(self._choose(view.actions))
            ProgressLine.clear()
        self.say(*session.news(), indent="  ")

    def _play_game(self, session: BoardSession) -> None:
        session.deal()
        ProgressLine.clear()
        players, told = session.rules.players, 0
        self.say("", f"Game {session.hand} of {session.hands}. You are {players[session.seat]}.")
        while seen := session.view or session.outcome:
            news = [f"{players[move.seat or 0]}: {move.action}" for move in seen.moves[told:]]
            notice = [search_notice(session)] * bool(news and session.playouts)
            self.say(*news, *notice, "", *session.diagram.lines(), "", indent="  ")
            if not (view := session.view):
                break
            told = len(view.moves) + 1
            session.move(self._choose(view.actions))
            ProgressLine.clear()
        self.say(verdict(session), indent="  ")

    def _play_hand(self, session: Session) -> None:
        game = session.game
        chips = signed(session.total)  # read first, since a hand may end without the person's turn
        session.deal()
        seat = game.players[session.seat]
        self.say("", f"Hand {session.hand} of {session.hands}. You are {seat}. Chips: {chips}")
        told, hidden = 0, []
        while view := session.view:
            if not isinstance(game, Table):
                self.say(*turn_lines(game, view, told), indent="  ")
            told, hidden = len(view.moves), [k for k, move in enumerate(view.moves) if move.action is None]
            session.move(self._choose(view.actions))
        assert session.outcome
        self.say(*outcome_lines(game, session.outcome, told, hidden), indent="  ")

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
            advice = self.session.advice()
            ProgressLine.clear()
            self.say("", *advice.render().splitlines(), "")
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
