"""Short ways to reach a point at an online friendly table, through the API."""

from datetime import timedelta

from django.db.models import F
from rest_framework.test import APIClient

from games.models import Game
from tests.club import NAMES, Phone, game_of
from tournaments.clubs.members import services as members_services
from tournaments.common.api.authentication import is_device
from tournaments.models import Table
from tournaments.tables.play import bots

# Three players have six deals under these rules, and two have four.
SHORT = {"game": "planowanie", "rules": {"max_hand": 2}}


def members(night, count=3):
    players = members_services.find_or_add(club=night.club, names=NAMES[:count])
    return [Phone(players[name]) for name in NAMES[:count]]


def send(phone, table, route, body=None, method="post"):
    """As a client would, a phone that the site does not know sends no token, and keeps the one that it is given."""
    api = phone.api if is_device(phone.visitor.device) else APIClient()
    reply = getattr(api, method)(f"/api/tables/{table.key}/{route}", body)
    if token := (reply.data or {}).get("token"):
        phone.__init__(token=token)
    return reply


def lobby_of(phone, table):
    return send(phone, table, "lobby/", method="get").json()


def open_table(host, size, **more):
    reply = host.api.post("/api/clubs/cafe/tables/", {**SHORT, "table_size": size, **more})
    assert reply.status_code == 201, reply.json()
    return Table.objects.get(key=reply.json()["lobby"]["key"])


def deal(phones, **more):
    """A table that has been dealt. A phone that is no member's sits as a guest, and None is a bot."""
    table = open_table(phones[0], len(phones), **more)
    for number, phone in list(enumerate(phones))[1:]:
        route, body = ("", {"name": f"Guest {number}"}) if phone else ("bot/", None)
        assert send(phone or phones[0], table, f"lobby/{number}/{route}", body).status_code == 200
    return Table.objects.get(pk=table.pk)


def hand_to_bot(phone, table, number, bot=True):
    return send(phone, table, f"seats/{number}/", {"bot": bot}, "patch")


def run_bots(table):
    """Does the worker's part, until it is a person's turn or the game is over."""
    seq = None
    while seq != (seq := game_of(table).seq):
        bots.bot_move(table=table, seq=seq)


def let_time_pass(**length):
    passed = timedelta(**length)
    Game.objects.filter(finished_at=None).update(moved_at=F("moved_at") - passed)
    Table.objects.update(opened_at=F("opened_at") - passed, host_asked_at=F("host_asked_at") - passed)
