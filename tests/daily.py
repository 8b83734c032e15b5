"""Short ways to begin and finish today's deal."""

from tests.club import game_of
from tests.friendlies import run_bots
from tournaments.models import Table


def begin(phone, game="planowanie", club="cafe"):
    """The phone's table, once it is its turn."""
    reply = phone.api.post(f"/api/clubs/{club}/daily/{game}/")
    assert reply.status_code in (200, 201), reply.json()
    run_bots(table := Table.objects.get(key=reply.json()["key"]))
    return table


def finish(phone, table, choose=lambda view: view.legal[0]):
    while not game_of(table).finished_at:
        phone.move(table, choose(phone.sees(table).view))
        run_bots(table)
    return Table.objects.get(pk=table.pk)


def play(phone, game="planowanie", **how):
    return finish(phone, begin(phone, game), **how)


def today(phone, game="planowanie", club="cafe"):
    return next(each for each in phone.api.get(f"/api/clubs/{club}/daily/").json()["results"] if each["game"] == game)
