"""Receives a request's body whole before Django sees any of it, so that a slow sender holds no thread."""

import asyncio
from contextlib import AsyncExitStack, suppress
from tempfile import SpooledTemporaryFile
from typing import Final

from games.records.files import MAX_FILE_BYTES
from tournaments.ops.connections import limits
from tournaments.ops.connections.sockets import Application, Message, Receive, Send

# With room for the form around a file.
MOST_BYTES: Final = MAX_FILE_BYTES + 10_000
# A larger body is kept in a temporary file.
SMALL_BYTES: Final = 1 << 18
# Where the scope holds the error that kept a body from being received.
FAILURE: Final = "trickbook.body_failure"
# Below this, after five stalls' worth of grace, a trickle counts as a stall.
_SLOWEST_BYTES_A_SECOND: Final = 5000


def stated_length(scope: Message) -> int:
    """Return a request's Content-Length, or 0 if it has none."""
    return int(dict(scope["headers"]).get(b"content-length", 0))


class WholeBodies:
    """ASGI middleware that receives a request's whole body before passing the request on.

    It sets a Content-Length, without which Django takes a body to be empty.
    """

    def __init__(self, application: Application) -> None:
        self._application = application
        # This bounds what uploads can put on the disk.
        self._large = asyncio.Semaphore(16)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        length = stated_length(scope)
        if length > MOST_BYTES or not (length or b"transfer-encoding" in dict(scope["headers"])):
            return await self._application(scope, receive, send)
        body, failure = SpooledTemporaryFile(SMALL_BYTES), None  # noqa: SIM115

        async def replay() -> Message:
            piece = body.read(SMALL_BYTES)
            return {"type": "http.request", "body": piece, "more_body": len(piece) == SMALL_BYTES}

        async def send_and_close(message: Message) -> None:
            await send({**message, "headers": [*message.get("headers", ()), (b"connection", b"close")]})

        try:
            async with AsyncExitStack() as held:
                try:
                    length = await self._receive(receive, body, held)
                except ConnectionResetError:
                    return
                except OSError as error:
                    length, failure = 0, error
                headers = [
                    each for each in scope["headers"] if each[0] not in (b"content-length", b"transfer-encoding")
                ]
                scope = {**scope, "headers": [*headers, (b"content-length", b"%d" % length)], FAILURE: failure}
                await self._application(scope, replay, send_and_close if isinstance(failure, TimeoutError) else send)
        finally:
            # On a full disk, closing fails as the last write did.
            with suppress(OSError):
                body.close()

    async def _receive(self, receive: Receive, body: "SpooledTemporaryFile[bytes]", held: AsyncExitStack) -> int:
        """Read the request's body into `body`, and return its length.

        It stops as soon as the length is over the limit. A stall raises TimeoutError.
        """
        now, stall = asyncio.get_running_loop().time, limits.STALL_SECONDS
        length, more, began = 0, True, now()
        while more and length <= MOST_BYTES:
            async with asyncio.timeout_at(min(now() + stall, began + 5 * stall + length / _SLOWEST_BYTES_A_SECOND)):
                message = await receive()
            if message["type"] == "http.disconnect":
                raise ConnectionResetError
            piece, more = message.get("body", b""), message.get("more_body", False)
            if length <= SMALL_BYTES < length + len(piece):
                await held.enter_async_context(self._large)
                began = now()
            length += body.write(piece)
        body.seek(0)
        return length
