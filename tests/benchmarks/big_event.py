"""Tables of four with a move every 2 s, and two people a table watching the standings, on one `serve`."""

import asyncio
import gzip
import re
import tempfile
import time
from contextlib import ExitStack
from random import Random
from statistics import quantiles

import psutil
import uvloop
from websockets.asyncio.client import connect

from tests import servers
from tests.operations.playing import Room
from tests.processes import Server, eventually

SECONDS, PACE = 40, 2
CSRF = "b" * 32
rng = Random()


class Page:
    """Does what live.js does: listens, and refetches its view unless it shows that move already."""

    def __init__(self, event, path, token="", shared=False):
        self.event, self.path, self.seq, self.connection = event, path, 0, None
        self.busy = asyncio.Lock()
        self.headers = (
            f"Host: 127.0.0.1\r\nHX-Request: true\r\nAccept-Encoding: gzip\r\nX-CSRFToken: {CSRF}\r\n"
            f"Cookie: csrftoken={CSRF}; trickbook_device={token}\r\n" + "Trickbook-Shared: en\r\n" * shared
        )

    async def fetch(self, method="GET", suffix="", form=""):
        if self.connection is None or self.connection[0].at_eof():
            self.connection = await asyncio.open_connection("127.0.0.1", self.event.port)
        reader, writer = self.connection
        form_headers = f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(form)}\r\n"
        writer.write(f"{method} {self.path}{suffix} HTTP/1.1\r\n{self.headers}{form_headers}\r\n{form}".encode())
        try:
            head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
        except (OSError, asyncio.IncompleteReadError):
            # The server closed an idle connection just then. A browser tries again too.
            self.connection = None
            return await self.fetch(method, suffix, form)
        self.body = await reader.readexactly(int(re.search(r"content-length: (\d+)", head)[1]))
        self.event.errors += not head.startswith("http/1.1 200")
        if seq := re.search(r"trickbook-seq: (\d+)", head):
            self.seq, self.shown_at = int(seq[1]), time.perf_counter()

    @property
    def text(self):
        return gzip.decompress(self.body).decode()

    async def listen(self, ready):
        await self.fetch()
        address = f"ws://127.0.0.1:{self.event.port}" + re.search(r'data-socket="([^"]+)"', self.text)[1]
        async with connect(address, proxy=None, ping_interval=None, compression=None) as socket:
            ready.set_result(None)
            async for notice in socket:
                seq = notice.partition(" ")[2]
                async with self.busy:
                    if notice != "alive" and not (seq and int(seq) <= self.seq):
                        await self.fetch()
                        self.changed.set()


class Event:
    def __init__(self, room):
        self.room, self.port, self.errors, self.delays = room, room.server.port, 0, []

    async def open(self, page):
        page.changed, ready = asyncio.Event(), asyncio.Future()
        self.listening.append(asyncio.create_task(page.listen(ready)))
        await asyncio.wait_for(ready, 30)
        return page

    async def play(self, pages, until):
        await asyncio.sleep(rng.random() * PACE)
        while (start := time.perf_counter()) < until:
            turn = re.search(r'id="seat-(\d)" class="plate k\d on-turn', pages[0].text)
            if not turn:
                return
            mover = pages[int(turn[1])]
            move = rng.choice(re.findall(r'name="move" value="(\w+)" ?>', mover.text))
            seq = mover.seq
            async with mover.busy:
                await mover.fetch("POST", "move/", f"move={move}&seq={seq}")
            for page in pages:
                while page.seq <= seq:
                    page.changed.clear()
                    await asyncio.wait_for(page.changed.wait(), 60)
            self.delays.append(max(page.shown_at for page in pages) - start)
            await asyncio.sleep(start + PACE - time.perf_counter())

    async def finish_games(self, until):
        """A table ends every four seconds, and each time the standings change for all who watch."""
        for table in list(self.room.tokens)[self.playing :]:
            await asyncio.sleep(4)
            if time.perf_counter() < until:
                await asyncio.to_thread(self.room.server.api, "POST", f"tables/{table}/end/", None, self.room.organizer)

    async def run(self, tables):
        self.listening, self.playing = [], tables
        seated = [
            await asyncio.gather(*(self.open(Page(self, f"/g/{table}/", token)) for token in tokens))
            for table, tokens in list(self.room.tokens.items())[:tables]
        ]
        await asyncio.gather(*(self.open(Page(self, f"/t/{self.room.key}/", shared=True)) for _ in range(2 * tables)))
        serve = psutil.Process(self.room.server.process.pid)
        processes, until = [serve, *serve.children()], time.perf_counter() + SECONDS
        web = [each for each in processes if "site.worker" not in " ".join(each.cmdline())]
        before, own = sum(sum(each.cpu_times()[:2]) for each in web), time.process_time()
        await asyncio.gather(self.finish_games(until), *(self.play(pages, until) for pages in seated))
        cpu = (sum(sum(each.cpu_times()[:2]) for each in web) - before) / SECONDS
        memory = sum(each.memory_info().rss for each in processes) / 1e6
        self.errors += sum(task.done() for task in self.listening)
        for task in self.listening:
            task.cancel()
        cuts = quantiles(self.delays, n=100)
        print(
            f"  {tables} tables: {len(self.delays) / SECONDS:.0f} moves/s; "
            f"on all four screens in {cuts[49] * 1e3:.0f} ms, "
            f"95% in {cuts[94] * 1e3:.0f}, 99% in {cuts[98] * 1e3:.0f}; {self.errors} errors; {memory:.0f} MB; "
            f"CPU {cpu:.0%} for the web, {(time.process_time() - own) / SECONDS:.0%} for the load",
            flush=True,
        )
        return cuts[94] <= 0.15 and not self.errors


def holds(tables, *arguments, **settings):
    with tempfile.TemporaryDirectory() as data, Server(data, *arguments, **settings) as server:
        room = Room(server, tables=tables + SECONDS // 4)
        eventually(server.healthy)
        return uvloop.run(Event(room).run(tables))


def run(sizes=(100, 150, 200, 250, 300), clusters=(False, True)):
    for cluster in clusters:
        print("  PostgreSQL and Redis, two web processes" if cluster else "  SQLite")
        for tables in sizes:
            with ExitStack() as stack:
                arguments, settings = ("--workers", "2") * cluster, {}
                if cluster:
                    settings["DATABASE_URL"] = stack.enter_context(servers.postgresql(durable=True))
                    settings["REDIS_URL"] = stack.enter_context(servers.redis_server())
                if not holds(tables, *arguments, **settings):
                    break
