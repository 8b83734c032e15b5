"""A tournament with fixtures, driven through the API."""

from tests.club import Phone, numbered
from tournaments.competition.draw.stages import StagePlan
from tournaments.models import Table

# One Kingdom of Trix adds up to 0.
PAIRS = {"game": "trix", "partners": True, "kingdoms": 1}


def groups(count, rounds=3):
    return StagePlan("rotation", rounds, count, seeding="hand", fixtures=True)


def knockout(cut=2, **plan):
    return StagePlan(
        **{"format": "knockout", "cut": cut, "cut_per_group": True, "seeding": "previous", **plan}, fixtures=True
    )


class Cup:
    """Entrants go by the number in their name, which is also their seed. Unless told, the lower number wins."""

    def __init__(self, night, size, *stages, rules=PAIRS, publish=True, **settings):
        self.night, self.api = night, night.api
        settings = {"stages": list(stages), "real_cards": True, **settings}
        self.tournament = night.tournament(names=numbered(size, pairs="partners" in rules), settings=settings, **rules)
        self.path = f"/api/tournaments/{self.tournament.key}/"
        self.ids = {}
        self.learn_ids()
        assert self.api.put(self.path + "seeds/", {"entrants": list(self.ids.values())}).status_code == 204
        if publish:
            assert self.api.post(self.path + "fixtures/").status_code == 201

    def learn_ids(self):
        self.ids = {int(each.player.name[1:]): each.pk for each in self.tournament.entrants.all()}
        self.numbers = {pk: number for number, pk in self.ids.items()}

    def fixtures(self, **only):
        found = self.api.get(self.path + "fixtures/?page_size=1000").json()["results"]
        return [each for each in found if only.items() <= each.items()]

    def sides(self, fixture):
        return [self.numbers[each] for each in fixture["entrants"]]

    def match(self, *named):
        """The latest fixture between these numbers, or the one with this title."""
        return [each for each in self.fixtures() if {*self.sides(each)} == {*named} or (each["title"],) == named][-1]

    def at(self, fixture, route=""):
        return f"{self.path}fixtures/{fixture['id']}/{route}"

    def start(self, fixture, api=None):
        return (api or self.api).post(self.at(fixture, "start/"))

    def play(self, fixture, winner=None, api=None):
        """Start the match if need be, and enter or correct a win by 100."""
        started = self.start(fixture, api)
        assert started.status_code in (200, 201), started.json()
        seated = [self.numbers[seat["entrant"]] for seat in started.json()["seats"][:2]]
        totals = [50 if each == (winner or min(seated)) else -50 for each in seated]
        reply = (api or self.api).post(f"/api/tables/{started.json()['key']}/result/", {"totals": totals})
        assert reply.status_code in (200, 201), reply.json()
        return Table.objects.get(key=started.json()["key"])

    def play_all(self, **only):
        while ready := self.fixtures(status="ready", **only):
            for fixture in ready:
                self.play(fixture)

    def walkover(self, fixture, winner):
        return self.api.post(self.at(fixture, "walkover/"), {"winner": self.ids[winner]})

    def set_status(self, number, status):
        assert self.api.patch(f"{self.path}entrants/{self.ids[number]}/", {"status": status}).status_code == 200

    def standings(self, query=""):
        rows = self.api.get(f"{self.path}standings/{query}").json()["results"]
        return {self.numbers[row["entrant"]]: row for row in rows}

    def points(self):
        return {number: row["points"] for number, row in self.standings("?stage=1").items()}

    def conflicts(self):
        return self.api.get(self.path + "doubts/").json()["results"]

    def phone(self, number):
        return Phone(self.tournament.entrants.get(pk=self.ids[number]).player)

    def page(self, route="", client=None):
        reply = (client or self.night.pages).get(f"/t/{self.tournament.key}/{route}")
        assert reply.status_code == 200
        return reply.text
