"""One tournament under test, as its organizer and its players' phones see it through the API."""

from collections import Counter
from contextlib import suppress
from io import StringIO
from itertools import count

from django.core.management import call_command

from tests.processes import PASSWORD
from tests.stateful.client import Client, Refusal
from tests.stateful.setups import FORMATS, KNOCKOUTS, PAIRS, random_scoring, random_settings


class NothingToDo(Exception):
    """An action has nobody, or no table, to act on just now."""


class Event:
    def __init__(self, rng, worker):
        self.rng, self.worker, self.api = rng, worker, Client()
        self.numbers = count(1)
        # Device tokens by player id, and what succeeded by action.
        self.phones, self.done = {}, Counter()
        # Each group link's path, and the token of a device that has asked by it.
        self.asking = []
        self.table_codes = []
        self._read, self._read_at = {}, None

    def create(self, format, game):
        self.pairs, self.club = game == PAIRS, f"club-{self.rng.getrandbits(32)}"
        printed = StringIO()
        call_command("create_club", self.club, stdout=printed, stderr=StringIO())
        link = next(word for word in printed.getvalue().split() if word.startswith("http"))
        account = {"link": link, "username": self.club, "password": PASSWORD}
        self.api.token = self.api.send("POST", "invitations/", account)["token"]
        settings = {"club": self.club, **random_settings(self.rng, format, game)}
        self.path = f"tournaments/{self.api.send('POST', 'tournaments/', settings)['key']}/"
        # Duplicate takes no ranking but its own.
        with suppress(Refusal):
            self.send("PATCH", "", random_scoring(self.rng))
        entrants = self.rng.randint(*(FORMATS[format].pairs if self.pairs else FORMATS[format].people))
        self.send("POST", "entrants/", {"names": [self.new_entry() for _ in range(entrants)]})

    def send(self, method, path, body=None, **who):
        return self.api.send(method, self.path + path, body, **who)

    def at(self, table, method, path, body=None, **who):
        return self.api.send(method, f"tables/{table['key']}/{path}", body, **who)

    def get(self, path=""):
        """Reads from the tournament, once for as long as nothing has happened."""
        if self._read_at != len(self.api.log):
            self._read, self._read_at = {}, len(self.api.log)
        if path not in self._read:
            self._read[path] = self.api.get(self.path + path)
        return self._read[path]

    def note(self, what):
        """Logs something that changes the tournament without a request."""
        self.api.log.append(what)

    def work(self):
        self.note("the worker runs")
        self.worker.work()

    def new_name(self):
        return f"Player {next(self.numbers):02}"

    def new_entry(self):
        return " / ".join(self.new_name() for _ in range(1 + self.pairs))

    def pick(self, choices):
        if not (choices := list(choices)):
            raise NothingToDo
        return self.rng.choice(choices)

    def entrant(self, *statuses):
        return self.pick(each for each in self.get("entrants/") if not statuses or each["status"] in statuses)

    def member(self):
        return self.pick(self.api.get(f"clubs/{self.club}/players/"))

    def rounds(self):
        """The numbers of those that have started."""
        return [round["number"] for round in self.get("rounds/") if round["started_at"]]

    def preview(self):
        return next((round for round in self.get("rounds/") if not round["started_at"]), None)

    def tables(self, round):
        return self.get(f"rounds/{round}/tables/")

    def matches(self):
        """The bracket, once its stage has begun."""
        stages = self.get()["stages"]
        begun = any(round["started_at"] and round["stage"] == len(stages) for round in self.get("rounds/"))
        return self.get("bracket/") if begun and stages[-1]["format"] in KNOCKOUTS else []

    def has_fixtures(self):
        return any(stage["fixtures"] for stage in self.get()["stages"])

    def fixtures(self):
        return self.get("fixtures/") if self.has_fixtures() else []

    def playing(self):
        rounds = self.rounds() if self.has_fixtures() else self.rounds()[-1:]
        tables = (table for round in rounds for table in self.tables(round))
        return [table for table in tables if not table["progress"]["finished_at"]]

    def any_table(self):
        """Of any round that has started, most often the latest."""
        return self.pick(self.tables(self.pick(self.rounds() + self.rounds()[-1:])))

    def sign_in(self, player):
        link = self.api.send("POST", f"players/{player}/links/")["link"]
        self.phones[player] = self.api.send("POST", "devices/", {"link": link}, token="")["token"]
        return self.phones[player]

    def phone(self, player):
        return self.phones.get(player) or self.sign_in(player)
