"""One rendering for everyone who refreshes the same public page at about the same time.

A page asks for this with a header that names its language. The request goes on with no cookies or token, so the reply
holds nothing personal; and it starts only after all who share it have arrived, so it is never older than their own
would have been."""

import asyncio
from typing import Final

from tournaments.ops.connections.sockets import Application, Message, Receive, Send

HEADER: Final = b"trickbook-shared"
_PASSED_ON: Final = (b"host", b"accept-encoding", b"hx-request", b"x-forwarded-proto", b"trickbook-member")
_GATHER_SECONDS: Final = 0.4


class Sharing:
    """ASGI middleware that gathers identical requests for a moment, and answers them all with one rendering."""

    def __init__(self, application: Application) -> None:
        self._application = application
        self._gathering: dict[object, asyncio.Task[list[Message]]] = {}

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        given = dict(scope["headers"])
        headers = [(b"accept-language", given[HEADER]), *((name, given[name]) for name in _PASSED_ON if name in given)]
        key = (scope["path"], scope["query_string"], *headers)
        if key not in self._gathering:
            self._gathering[key] = asyncio.create_task(self._render(key, {**scope, "headers": headers}))
        messages = await asyncio.shield(self._gathering[key])
        if messages[0]["status"] != 200:
            # It may be there for this visitor, though not for a stranger.
            return await self._application(scope, receive, send)
        for message in messages:
            await send(message)

    async def _render(self, key: object, scope: Message) -> list[Message]:
        await asyncio.sleep(_GATHER_SECONDS)
        del self._gathering[key]
        messages: list[Message] = []

        async def nothing() -> Message:
            return {"type": "http.request"}

        async def keep(message: Message) -> None:
            headers = [each for each in message.get("headers", ()) if each[0] != b"set-cookie"]
            messages.append({**message, "headers": headers})

        await self._application(scope, nothing, keep)
        return messages
