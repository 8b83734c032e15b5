"""A club's members round a kitchen table, each with a phone."""

from tests.club import NAMES, Phone, enter, game_of, takes_all
from tournaments.clubs.members import services as members_services
from tournaments.models import Rating, Table
from tournaments.ratings import job

ONE_CARD = {"game": "planowanie", "rules": {"max_hand": 1}}


class Kitchen:
    def __init__(self, night, count=4):
        self.night, self.club = night, night.club
        members_services.find_or_add(club=night.club, names=NAMES[:count])
        self.members = [night.club.players.get(name=name) for name in NAMES[:count]]
        self.ids = [member.pk for member in self.members]
        self.phones = [Phone(member) for member in self.members]

    def ask(self, api=None, **more):
        body = {**ONE_CARD, "real_cards": True, "players": self.ids[:4], "rated": True, **more}
        return (api or self.phones[0].api).post(f"/api/clubs/{self.club.slug}/tables/", body)

    def table(self, api=None, **more):
        reply = self.ask(api, **more)
        assert reply.status_code == 201, reply.json()
        return Table.objects.get(key=reply.json()["key"])

    def finished(self, api=None, winner=0, **more):
        """A game that one device has opened and scored to its end."""
        table = self.table(api, **more)
        fill(api or self.phones[0].api, table, winner)
        return table

    def ratings(self, pool="planowanie"):
        """Each rated player's number of games, by name, once the worker has caught up."""
        job.update_ratings(self.club.pk, pool)
        assert not job.ratings_differ(self.club.pk, pool)
        return dict(Rating.objects.filter(pool=pool).values_list("player__name", "games"))

    def leader(self):
        self.ratings()
        return Rating.objects.order_by("-ordinal")[0].player.name


def fill(api, table, winner=0):
    pad = api.get(f"/api/tables/{table.key}/scorepad/").json()
    for deal in pad["deals"][len(pad["sheet"]) :]:
        reply = enter(api, table, deal["number"], takes_all(winner, deal["size"], len(pad["seats"])))
        assert reply.status_code == 201, reply.json()


def verdict(api, table, agree=True):
    return api.post(f"/api/tables/{table.key}/scorepad/verdict/", {"seq": game_of(table).seq, "agree": agree})
