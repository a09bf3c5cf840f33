"""Keeps other sites and oversized requests away from the API."""

import re
from dataclasses import dataclass

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LARGEST_REQUEST = 30_000_000  # bytes, which holds a document of 20 MB in base64
# Any other name that leads here belongs to a site that has pointed its DNS at this computer.
_LOOPBACK = re.compile(r"(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


@dataclass
class Guard:
    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = _refusal(scope["method"], Headers(scope=scope)) if scope["type"] == "http" else None
        respond = JSONResponse({"detail": refusal[1]}, refusal[0]) if refusal else self.app
        await respond(scope, receive, send_with_headers)


def _refusal(method: str, headers: Headers) -> tuple[int, str] | None:
    host = headers.get("host", "")
    if not _LOOPBACK.fullmatch(host) or headers.get("origin", f"http://{host}") != f"http://{host}":
        return 403, "only this computer's own page may use this server"
    if method in ("GET", "HEAD"):
        return None
    # Another site can send a form without asking first, but not JSON.
    if headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        return 415, "send JSON, with Content-Type: application/json"
    if "transfer-encoding" in headers or not headers.get("content-length", "").isdecimal():
        return 411, "send a Content-Length"
    if int(headers["content-length"]) > LARGEST_REQUEST:
        return 413, f"the request is past the limit of {LARGEST_REQUEST:,} bytes; use the command for this"
    return None
