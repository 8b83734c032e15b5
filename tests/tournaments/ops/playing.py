"""Several tables in play at once on a real server, with a note of every move that it acknowledged."""

import http.client
import threading
import time
import uuid
from contextlib import contextmanager

from tests.processes import eventually, sql


class Room:
    def __init__(self, server, tables=3, slug="cafe", **settings):
        self.server, self.acknowledged, self.surprises = server, [], []
        self.organizer = organizer = server.new_organizer(slug)
        body = {"club": slug, "name": "Thursday", "game": "trix", "rounds": 1, **settings}
        self.key = server.api("POST", "tournaments/", body, organizer)["key"]
        root = f"tournaments/{self.key}"
        server.api("POST", f"{root}/entrants/", {"names": [f"P{each}" for each in range(4 * tables)]}, organizer)
        self._token_of = {
            each["player"]["id"]: server.api("POST", "devices/", {"link": each["link"]})["token"]
            for each in server.api("POST", f"{root}/links/", None, organizer)["results"]
        }
        self.start_round()

    def start_round(self):
        rounds = f"tournaments/{self.key}/rounds/"
        round = f"{rounds}{self.server.api('POST', rounds, None, self.organizer)['number']}"
        self.server.api("POST", f"{round}/start/", None, self.organizer)
        self.tokens = {
            table["key"]: [self._token_of[seat["player"]] for seat in table["seats"]]
            for table in self.server.api("GET", f"{round}/tables/?page_size=1000")["results"]
        }

    def next_move(self, table, server=None):
        """The mover's token and request, unless the game is over."""
        server = server or self.server
        if view := server.api("GET", f"tables/{table}/")["view"]:
            token = self.tokens[table][view["turn"]]
            detail = server.api("GET", f"tables/{table}/", token=token)
            return token, {"move": detail["view"]["legal"][0], "seq": detail["seq"], "request_id": uuid.uuid4().hex}

    def move(self, table, server=None, chosen=None):
        token, body = chosen or self.next_move(table, server)
        (server or self.server).api("POST", f"tables/{table}/moves/", body, token)
        self.acknowledged.append((table, body["seq"] + 1, body["move"]))
        return body["seq"] + 1

    @contextmanager
    def playing(self):
        stop = threading.Event()
        threads = [threading.Thread(target=self._play, args=(table, stop)) for table in self.tokens]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            stop.set()
            for thread in threads:
                thread.join()
        assert self.surprises == []

    def await_moves(self, count=20, seconds=20):
        target = len(self.acknowledged) + count
        eventually(lambda: len(self.acknowledged) >= target or self.surprises, seconds)

    def stored(self):
        return sql(
            self.server.data,
            "SELECT key, seq, move FROM games_event JOIN tournaments_table USING (game_id) WHERE move > ''",
        )

    def _play(self, table, stop):
        chosen = None
        while not stop.wait(0.01):
            try:
                # A move whose answer was lost is sent again, as a phone would.
                if not (chosen := chosen or self.next_move(table)):
                    return
                self.move(table, chosen=chosen)
                chosen = None
            except (OSError, http.client.HTTPException):
                time.sleep(0.1)
            except AssertionError as error:
                return self.surprises.append(error)
