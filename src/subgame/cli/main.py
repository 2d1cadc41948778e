"""The `subgame` command: picks the subcommand, and turns every failure into a message and a status."""

from __future__ import annotations

import argparse
import errno
import gc
import importlib
import io
import os
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn, TextIO

import subgame
from subgame.base.budget import reporting_progress
from subgame.base.errors import GameError, GameWarning, did_you_mean
from subgame.base.labels import printable
from subgame.base.voice import TerminalVoice, speaking
from subgame.cli.progress import ProgressLine

# Each is a module here, with `configure(parser)` and `run(arguments) -> status`, loaded on use.
COMMANDS = {
    "solve": "find a game's equilibria",
    "info": "show a game's size and properties",
    "check": "judge a strategy profile",
    "dominance": "eliminate dominated strategies, round by round",
    "analyse": "best replies, maximin, Pareto efficiency, commitment, normal form, subgames",
    "evolve": "find where a population leads",
    "learn": "let players learn by repeated play",
    "fit": "fit logit quantal response to observed choices",
    "sweep": "run an analysis over a grid of parameters or a folder of games",
    "play": "play against the computer",
    "match": "let agents play each other",
    "review": "go over the log of a match with the coach",
    "repeat": "analyse a game that is played again and again",
    "draw": "draw a game or its solution",
    "convert": "write a game in another format",
    "list": "list the games of the catalog",
    "serve": "open the page in a browser",
}
BAD_INPUT, INTERRUPTED, OUR_FAULT = 2, 130, 1
_OUTPUT_FAILURES = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF, errno.EIO)


def run() -> NoReturn:
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115
    if sys.stdout is None:
        sys.exit(_fail("standard output is closed. Send it to a file, or to /dev/null.", BAD_INPUT))
    if isinstance(raw := getattr(sys.stdout, "buffer", None), io.RawIOBase):
        # Unbuffered, Python drops whatever a single write could not take, and says nothing.
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(raw), sys.stdout.encoding, line_buffering=True)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A file or a pipe gets UTF-8, since escapes would change the labels of a converted game.
            redirected = stream is sys.stdout and not stream.isatty() and "PYTHONIOENCODING" not in os.environ
            stream.reconfigure(encoding="utf-8" if redirected else None, errors="backslashreplace")
    gc.set_threshold(100_000, 50, 100)  # large games make many lasting objects, and next to no cycles
    status = main(sys.argv[1:])
    gc.freeze()  # or the exit would search every loaded module for garbage
    sys.exit(status)


def main(argv: Sequence[str]) -> int:
    progress = ProgressLine()
    try:
        with (
            warnings.catch_warnings(),
            reporting_progress(progress.update),
            progress,
            speaking(TerminalVoice()),
        ):
            warnings.simplefilter("default", GameWarning)
            warnings.showwarning = lambda message, *_, **__: progress.say(f"warning: {message}")
            status = _dispatch(argv)
            sys.stdout.flush()
            return status
    except GameError as error:
        return _fail(str(error), BAD_INPUT)
    except KeyboardInterrupt:
        return _fail("interrupted", INTERRUPTED)
    except MemoryError:
        return _fail("there is not enough memory for this game. Try a smaller one.", BAD_INPUT)
    except BrokenPipeError:  # the reader, such as `head`, has what it wanted
        _discard(sys.stdout)
        return 0
    except Exception as error:
        if isinstance(error, OSError) and error.errno in _OUTPUT_FAILURES:
            _discard(sys.stdout)
            cause = f"{error.filename or 'the output is cut short'}: {error.strerror}"
            return _fail(f"{cause}. Free some space, or write it elsewhere.", BAD_INPUT)
        if os.environ.get("SUBGAME_DEBUG"):
            raise
        return _fail(
            f"a fault in subgame itself ({type(error).__name__}: {error}). "
            "Please report it, with the output of the same command under SUBGAME_DEBUG=1.",
            OUR_FAULT,
        )


def _fail(message: str, status: int) -> int:
    try:
        print(f"subgame: {printable(message)}", file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr)
    return status


def _discard(stream: TextIO) -> None:
    """Or Python would try once more, on exit, to write what the stream still holds."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _dispatch(argv: Sequence[str]) -> int:
    if not argv or argv[0] in ("-h", "--help", "help"):
        print(_overview())
        return 0
    if argv[0] == "--version":
        print(f"subgame {subgame.__version__}")
        return 0
    name = "analyse" if argv[0] == "analyze" else argv[0]
    if name not in COMMANDS:
        raise GameError(f"there is no command '{name}'", did_you_mean(name, COMMANDS, "commands"))
    command = importlib.import_module(f"subgame.cli.{name}")
    parser = argparse.ArgumentParser(prog=f"subgame {name}", description=COMMANDS[name], allow_abbrev=False)
    command.configure(parser)
    try:
        arguments = parser.parse_intermixed_args(argv[1:])
    except SystemExit as done:
        return int(done.code or 0)
    return int(command.run(arguments))


def _overview() -> str:
    commands = "\n".join(f"  {name:<10} {summary}" for name, summary in COMMANDS.items())
    return (
        f"usage: subgame COMMAND GAME [options]\n\n{commands}\n\n"
        "Start with:  subgame solve entry --concept spne --explain\n"
        "Options:     subgame COMMAND --help"
    )
