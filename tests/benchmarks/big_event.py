"""Round 2 of a Trix event: a move every 2 s at each table, and two people a table watching the standings."""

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
from tests.processes import Server, eventually, manage
from tests.tournaments.ops.playing import Room

SECONDS, PACE = 40, 2
CSRF = "b" * 32
rng = Random()
ADVANCE = """
from random import randrange
from tournaments.models import Table
from tournaments.tables.play import services as play
for table in list(Table.objects.playing()):
    with play.playing(table) as (writer, _):
        for _ in range({moves}):
            if not writer.progress.over:
                writer.bot_move()
"""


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
        if fresh := self.connection is None or self.connection[0].at_eof():
            self.connection = await asyncio.open_connection("127.0.0.1", self.event.port)
        reader, writer = self.connection
        form_headers = f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(form)}\r\n"
        writer.write(f"{method} {self.path}{suffix} HTTP/1.1\r\n{self.headers}{form_headers}\r\n{form}".encode())
        try:
            head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
        except (OSError, asyncio.IncompleteReadError):
            # If the server closed an idle connection just then, a browser tries again too.
            self.event.errors += fresh
            self.connection = None
            return await self.fetch(method, suffix, form)
        self.body = await reader.readexactly(int(re.search(r"content-length: (\d+)", head)[1]))
        self.event.errors += not head.startswith("http/1.1 200")
        self.shown_at = time.perf_counter()
        if seq := re.search(r"trickbook-seq: (\d+)", head):
            self.seq = int(seq[1])

    @property
    def text(self):
        return gzip.decompress(self.body).decode()

    async def listen(self, ready):
        await self.fetch()
        address = f"ws://127.0.0.1:{self.event.port}" + re.search(r'data-socket="([^"]+)"', self.text)[1]
        async with connect(address, proxy=None, ping_interval=None, compression=None) as socket:
            ready.set_result(None)
            async for message in socket:
                seq = message.partition(" ")[2]
                async with self.busy:
                    if message != "alive" and not (seq and int(seq) <= self.seq):
                        await self.fetch()
                        self.changed.set()


class Event:
    def __init__(self, room):
        self.room, self.port, self.errors, self.delays = room, room.server.port, 0, []
        self.standings_delays, self.memory = [], 0

    async def open(self, page):
        page.changed, ready = asyncio.Event(), asyncio.Future()
        self.listening.append(asyncio.create_task(page.listen(ready)))
        await asyncio.wait_for(ready, 30)
        return page

    async def play(self, pages, until):
        await asyncio.sleep(rng.random() * PACE)
        while (start := time.perf_counter()) < until:
            turn = re.search(r'id="seat-(\d)" class="plate k\d on-turn', pages[0].text)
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

    async def finish_games(self, watchers, until):
        """A table ends every four seconds, and each time the standings change for all who watch."""
        for table in list(self.room.tokens)[self.playing :]:
            if (start := time.perf_counter()) < until:
                await asyncio.to_thread(self.room.server.api, "POST", f"tables/{table}/end/", None, self.room.organizer)
                while min(page.shown_at for page in watchers) < start:
                    assert time.perf_counter() < start + 60, "the standings never changed"
                    await asyncio.sleep(0.05)
                self.standings_delays.append(time.perf_counter() - start)
                self.memory = max(self.memory, sum(each.memory_info().rss for each in self.processes) / 1e6)
                await asyncio.sleep(start + 4 - time.perf_counter())

    async def run(self, tables):
        self.listening, self.playing = [], tables
        seated = [
            await asyncio.gather(*(self.open(Page(self, f"/g/{table}/", token)) for token in tokens))
            for table, tokens in list(self.room.tokens.items())[:tables]
        ]
        standings = f"/t/{self.room.key}/"
        watchers = await asyncio.gather(*(self.open(Page(self, standings, shared=True)) for _ in range(2 * tables)))
        serve = psutil.Process(self.room.server.process.pid)
        self.processes = [serve, *serve.children()]
        others = set(psutil.Process().children(recursive=True)) - set(self.processes)
        groups = {"serve": self.processes, "other servers": others, "the load": [psutil.Process()]}
        before, until = {name: cpu_of(group) for name, group in groups.items()}, time.perf_counter() + SECONDS
        work = (self.finish_games(watchers, until), *(self.play(pages, until) for pages in seated))
        self.errors += sum(map(bool, await asyncio.gather(*work, return_exceptions=True)))
        took = time.perf_counter() - until + SECONDS
        cpu = ", ".join(f"{(cpu_of(group) - before[name]) / took:.0%} {name}" for name, group in groups.items())
        self.errors += sum(task.done() for task in self.listening)
        for task in self.listening:
            task.cancel()
        cuts, rate = [each * 1e3 for each in quantiles(self.delays, n=100)], len(self.delays) / SECONDS
        print(
            f"  {tables} tables: {rate:.0f} moves/s; received by all four in {cuts[49]:.0f} ms, 95% in {cuts[94]:.0f}, "
            f"99% in {cuts[98]:.0f}; standings in {max(self.standings_delays):.1f} s at most; {self.errors} errors; "
            f"serve's memory {self.memory:.0f} MB; CPU {cpu}",
            flush=True,
        )
        return cuts[94] <= 150 and rate >= 0.97 * tables / PACE and not self.errors


def cpu_of(processes):
    return sum(sum(each.cpu_times()[:2]) for each in processes if each.is_running())


def holds(tables, *arguments, **settings):
    with tempfile.TemporaryDirectory() as data, Server(data, *arguments, **settings) as server:
        room = Room(server, tables=tables + SECONDS // 4, rounds=2)
        assert manage(data, "shell", "-c", ADVANCE.format(moves=2000), **settings).returncode == 0
        room.start_round()
        assert manage(data, "shell", "-c", ADVANCE.format(moves="randrange(60, 990)"), **settings).returncode == 0
        eventually(server.healthy)
        return uvloop.run(Event(room).run(tables))


def run(sizes=range(100, 301, 25), clusters=(False, True)):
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
