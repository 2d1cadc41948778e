"""The flag --vary, which several commands share."""

from __future__ import annotations

from argparse import Action, ArgumentParser, Namespace


def add_vary(parser: ArgumentParser, help: str) -> None:
    parser.add_argument("--vary", action=_Once, metavar="NAME=LOW..HIGH", help=help)


class _Once(Action):
    """Keeping the last of two, as argparse would, answers another question than the one asked."""

    def __call__(
        self, parser: ArgumentParser, found: Namespace, text: object, flag: str | None = None
    ) -> None:
        if found.vary is not None:
            parser.error("one parameter can vary at a time: fix the other with --set, or use subgame sweep")
        found.vary = text
