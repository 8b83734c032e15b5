"""A league of invented people, and short ways to play in it through the API."""

from datetime import date

from tests.club import Phone, numbered
from tournaments.competition.draw.stages import StagePlan
from tournaments.models import Table

FINAL = StagePlan("knockout", cut=4, seeding="previous")
DAY = date(2030, 3, 10)


class SmallLeague:
    """Its entrants are known by their numbers, from 1."""

    def __init__(self, night, count=6, *later, pairs=False, settings=None, max_hand=7, **plan):
        settings = {"stages": [StagePlan("league", **plan), *later], "real_cards": True, **(settings or {})}
        rules = {"game": "trix", "partners": True} if pairs else {"max_hand": max_hand}
        self.night, self.api = night, night.api
        self.tournament = night.tournament(names=numbered(count, pairs), settings=settings, **rules)
        self.path, self.page = f"/api/tournaments/{self.tournament.key}/", self.tournament.get_absolute_url()
        self.phones = {}

    def entrant(self, number):
        return self.tournament.entrants.get(player__name=f"P{number:02}")

    def ids(self, *numbers):
        return [self.entrant(number).pk for number in numbers]

    def phone(self, number):
        if number not in self.phones:
            self.phones[number] = Phone(self.entrant(number).player)
        return self.phones[number]

    def ask(self, *numbers, by=None, **more):
        api = self.phone(by).api if by else self.api
        return api.post(self.path + "tables/", {"entrants": self.ids(*numbers), **more})

    def start(self, *numbers, **more):
        reply = self.ask(*numbers, **more)
        assert reply.status_code == 201, reply.json()
        return Table.objects.get(key=reply.json()["key"])

    def at(self, table, route, body=None, by=None):
        return (self.phone(by).api if by else self.api).post(f"/api/tables/{table.key}/{route}/", body or {})

    def play(self, *numbers, totals=None, by=None):
        """Play a game that these entrants finish in this order, unless `totals` says otherwise."""
        table = self.start(*numbers, by=by)
        reply = self.at(table, "result", {"totals": totals or [-seat for seat in range(len(numbers))]}, by)
        assert reply.status_code == 201, reply.json()
        return table

    def answer(self, table, by, agree=True):
        seq = self.api.get(f"/api/tables/{table.key}/scorepad/").json()["seq"]
        return self.at(table, "scorepad/verdict", {"agree": agree, "seq": seq}, by)

    def rows(self, query=""):
        return self.api.get(self.path + "standings/" + query).json()["results"]

    def standings(self):
        """Return (number, mean, games) for each entrant with a result, best first."""
        found = [row for row in self.rows() if any(each["kind"] for each in row["rounds"])]
        return [(int(row["name"][1:3]), round(row["points"], 3), row["games"]) for row in found]

    def begin_final(self):
        assert self.api.post(self.path + "rounds/").json()["number"] == 2
        assert self.api.post(self.path + "rounds/2/start/").status_code == 200
        return self.tournament.tables.get(league=False)
