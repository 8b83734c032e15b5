"""How a message gets from any process to every web process: through Redis, or else as a loopback datagram."""

import asyncio
import logging
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, Final

from django.conf import settings

from tournaments.config import data

logger = logging.getLogger(__name__)

# The one web process writes here the port on which it listens.
_PORT_FILE: Final = "live-port"
_CHANNEL: Final = f"{settings.REDIS_PREFIX}live"
_RETRY_SECONDS: Final = 2
_PING_SECONDS: Final = 2
_EVERYONE: Final = "*"

redis_is_down = threading.Event()
Hear = Callable[[str], None]


def send(message: str) -> None:
    """Send a message to every web process.

    A failure is not raised, since a lost message must not fail the move that was just committed.
    """
    if settings.REDIS_URL:
        from redis import RedisError

        try:
            if not redis_is_down.is_set():
                _redis().publish(_CHANNEL, message)
        except RedisError:
            lose_redis()
    elif port := data.read(settings.DATA_FOLDER / _PORT_FILE):
        with suppress(OSError):
            _sender().sendto(message.encode(), ("127.0.0.1", int(port)))


def lose_redis() -> None:
    """Mark Redis as down, and start a thread that waits for it to return.

    Nothing else waits for Redis until it answers. Then every page is told to refresh.
    """
    if not redis_is_down.is_set():
        redis_is_down.set()
        threading.Thread(target=_await_redis, daemon=True).start()


def _await_redis() -> None:
    from redis import RedisError

    while redis_is_down.is_set():
        time.sleep(_RETRY_SECONDS / 2)
        with suppress(RedisError):
            _redis().ping()
            redis_is_down.clear()
    send(_EVERYONE)


async def listen(hear: Hear, missed: Callable[[], None]) -> None:
    """Call `hear` with each message, until cancelled. `missed` is called whenever messages may have been lost."""
    await (_subscribe(hear, missed) if settings.REDIS_URL else _receive_datagrams(hear))


@cache
def _sender() -> socket.socket:
    return socket.socket(type=socket.SOCK_DGRAM)


@cache
def _redis() -> Any:
    from redis import Redis

    return Redis.from_url(settings.REDIS_URL, **settings.REDIS_TIMEOUTS)


async def _subscribe(hear: Hear, missed: Callable[[], None]) -> None:
    from redis import RedisError
    from redis.asyncio import Redis

    heard = True
    timeouts: dict[str, Any] = settings.REDIS_TIMEOUTS
    while True:
        try:
            async with Redis.from_url(settings.REDIS_URL, **timeouts) as redis, redis.pubsub() as ear:
                await ear.subscribe(_CHANNEL)
                silences = 0
                while silences < 2:
                    message = await ear.get_message(timeout=_PING_SECONDS)
                    silences = 0 if message else silences + 1
                    if not message:
                        await ear.ping()
                    elif message["type"] == "subscribe" or message["data"] == _EVERYONE.encode():
                        heard = True
                        missed()
                    elif message["type"] == "message":
                        hear(message["data"].decode())
        except (RedisError, OSError) as error:
            if heard:
                logger.warning("Redis is out of reach, so pages poll, and bots and clocks wait: %s", error)
            heard = False
        missed()
        await asyncio.sleep(_RETRY_SECONDS)


async def _receive_datagrams(hear: Hear) -> None:
    class Ear(asyncio.DatagramProtocol):
        def datagram_received(self, data: bytes, addr: object) -> None:
            hear(data.decode(errors="replace"))

    ear, port_file = socket.socket(type=socket.SOCK_DGRAM), settings.DATA_FOLDER / _PORT_FILE
    ear.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 22)
    ear.bind(("127.0.0.1", 0))
    port_file.write_text(str(ear.getsockname()[1]))
    transport, _ = await asyncio.get_running_loop().create_datagram_endpoint(Ear, sock=ear)
    try:
        await asyncio.Future()
    finally:
        port_file.unlink(missing_ok=True)
        transport.close()
