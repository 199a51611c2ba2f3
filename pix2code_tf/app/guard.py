"""What every request passes first: who may ask, how much they may send, and how many may wait."""

import asyncio
import re

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY_BYTES = 32 * 2**20
MAX_PENDING = 32  # requests being uploaded, waiting or worked on
UPLOAD_SECONDS = 30  # or stalled uploads would keep their places for ever

_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]+)?", re.IGNORECASE)  # any port, for SSH tunnels
# The preview's frame inherits this policy. It is what needs inline styles, data: and `about:`.
_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' blob: data:; base-uri about:; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Guard:
    """ASGI middleware. It runs on the event loop alone, so its count needs no lock."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.pending = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        request = Request(scope, receive)
        try:
            _check_sender(request)
            if request.method == "POST":
                await self._admit(request, send_with_headers)
            else:
                await self.app(scope, receive, send_with_headers)
        except HTTPException as error:
            await refusal(error)(scope, receive, send_with_headers)
        except ClientDisconnect:
            pass  # nobody is left to answer

    async def _admit(self, request: Request, send: Send) -> None:
        if self.pending >= MAX_PENDING:
            message = f"busy with {MAX_PENDING} other requests. Try again in a moment."
            raise HTTPException(503, message, {"Retry-After": "1"})
        self.pending += 1
        try:
            unread: list[Message] = [{"type": "http.request", "body": await _read_body(request)}]

            async def replay() -> Message:
                return unread.pop() if unread else await request.receive()

            await self.app(request.scope, replay, send)
        finally:
            self.pending -= 1


def refusal(error: HTTPException) -> JSONResponse:
    return JSONResponse({"error": error.detail}, error.status_code, error.headers)


def _check_sender(request: Request) -> None:
    """Any site that the user visits can aim requests at loopback, under its own name or from its own origin."""
    host = request.headers.get("host", "")
    if not _LOOPBACK.fullmatch(host):
        raise HTTPException(403, "this server answers only as 127.0.0.1 or localhost")
    if request.headers.get("origin") not in (None, f"http://{host}"):
        raise HTTPException(403, "this server answers only its own page, and clients that send no Origin")


async def _read_body(request: Request) -> bytes:
    _check_size(int(request.headers.get("content-length", 0)))
    body = bytearray()
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            async for chunk in request.stream():  # a chunked body declares no length
                body += chunk
                _check_size(len(body))
    except TimeoutError:
        raise HTTPException(
            408, f"the upload took more than {UPLOAD_SECONDS} seconds. Send it again."
        ) from None
    return bytes(body)


def _check_size(size: int) -> None:
    if size > MAX_BODY_BYTES:
        limit = MAX_BODY_BYTES >> 20
        raise HTTPException(413, f"larger than the limit of {limit} MB. Crop the image or scale it down.")
