"""The routes. They are the page's own, and change with it."""

from __future__ import annotations

import asyncio
import hashlib
import json
import mimetypes
from contextlib import suppress
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from subgame.base.errors import GameError
from subgame.web.fields import Fields
from subgame.web.guard import guarded
from subgame.web.matches import Matches
from subgame.web.messages import DROP, STOP, line_of
from subgame.web.pool import Order, Pool
from subgame.web.voice import concept_labels

MAX_REQUEST_BYTES = 8_000_000
_ASSETS = Path(__file__).with_name("assets")
_JOBS = ("catalog", "open", "show", "download", "play", "holdem")


def application(pool: Pool) -> ASGIApp:
    # The registry of Windows may say otherwise, and a browser refuses a module of another type.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    routes = [
        Route("/job", _Desk(pool).take, methods=["POST"]),
        Route("/js/concepts.js", _concepts),
        Mount("/", StaticFiles(directory=_ASSETS, html=True)),
    ]
    return guarded(Starlette(routes=routes))


class _Desk:
    """Turns requests into orders for the pool."""

    def __init__(self, pool: Pool) -> None:
        self._pool, self._matches = pool, Matches()
        self._running: dict[str, Order] = {}

    async def take(self, request: Request) -> ASGIApp:
        try:
            fields = await _fields(request)
            job, ticket = fields.choice("job", (*_JOBS, "stop")), fields.get("ticket", "")
            if job != "stop":
                return self._reply(self._order(job, fields), ticket)
        except GameError as error:
            return PlainTextResponse(str(error).encode(errors="replace"), 400)
        except ClientDisconnect:
            return Response(status_code=400)
        if order := self._running.get(ticket):
            order.end(STOP)
        return Response(status_code=204)

    def _order(self, job: str, fields: Fields) -> Order:
        if job == "play":
            return self._matches.order(fields)
        question = fields.part("question")
        topic = hashlib.sha256(question.key().encode()).hexdigest()
        return Order(line_of(fields.values), topic, question.time_limit())

    def _reply(self, order: Order, ticket: str) -> ASGIApp:
        async def reply(scope: Scope, receive: Receive, send: Send) -> None:
            async def write(line: bytes) -> None:
                with suppress(OSError):
                    await send({"type": "http.response.body", "body": line, "more_body": bool(line)})

            async def drop_if_left() -> None:
                while (await receive())["type"] != "http.disconnect":
                    pass
                order.end(DROP)

            headers = [(b"content-type", b"application/x-ndjson")]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            self._running[ticket] = order
            watching = asyncio.create_task(drop_if_left())
            try:
                await self._pool.run(order, write)
            finally:
                watching.cancel()
                self._running.pop(ticket, None)
            await write(b"")

        return reply


async def _fields(request: Request) -> Fields:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_REQUEST_BYTES:
            raise HTTPException(413, "This game is too large for the page. Use the command line.")
    with suppress(ValueError, RecursionError):
        if isinstance(values := json.loads(body), dict):
            line_of(values)  # refuses NaN
            return Fields(values)
    raise GameError("the request is not a JSON object", "Reload the page.")


def _concepts(request: Request) -> Response:
    """The concepts' labels, as a module of the page."""
    return Response(f"export default {json.dumps(concept_labels())};", media_type="text/javascript")
