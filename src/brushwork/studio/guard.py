"""Keeps other web sites out. Any page that the user visits can make their browser call a loopback port."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

# Any port, so that the studio works through an SSH tunnel. The name is what defeats DNS rebinding.
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?", re.IGNORECASE)
_RESPONSE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # Or a removed photo would live on in the browser's cache, and Back would show a study's closed sitting.
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_RESPONSE_HEADERS)
            await send(message)

        app = self._app
        if scope["type"] != "lifespan" and not _is_own_page(Headers(scope=scope), scope["path"]):
            refusal = PlainTextResponse("the studio answers only its own page, at 127.0.0.1 or localhost", 403)
            app = refusal if scope["type"] == "http" else WebSocketClose()
        await app(scope, receive, send_with_headers)


def _is_own_page(headers: Headers, path: str) -> bool:
    host = headers.get("host", "")
    # An <img> on another site sends no Origin, but does say that it is foreign. A link to the page itself is fine.
    foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site") and path != "/"
    return bool(_LOOPBACK.fullmatch(host)) and headers.get("origin") in (None, f"http://{host}") and not foreign
