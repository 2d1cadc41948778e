"""subgame serve"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from subgame.base.errors import import_extra

DEFAULT_PORT = 8642


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=int, default=DEFAULT_PORT, metavar="N", help="default %(default)s; 0 picks a free one"
    )
    parser.add_argument("--no-browser", action="store_true", help="print the address, but do not open it")


def run(arguments: Namespace) -> int:
    for module in ("starlette", "uvicorn"):
        import_extra(module, "web")
    from subgame.web.server import serve

    serve(arguments.port, open_browser=not arguments.no_browser)
    return 0
