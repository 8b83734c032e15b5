"""A Trix Swiss of two rounds with real cards, then a knockout for half the field. Milliseconds."""

from tests.benchmarks.timing import tabulate, timed
from tests.processes import Server, manage

SIZES = (32, 1000, 10_000)
# Playing 2,500 games a round would take most of the time, and only their results matter here.
FINISH = """
from random import randrange
from django.db import transaction
from django.utils import timezone
from games.models import Game
with transaction.atomic():
    for pk in list(Game.objects.filter(finished_at=None).values_list("pk", flat=True)):
        totals = [randrange(-300, 300, 5) for _ in range(4)]
        Game.objects.filter(pk=pk).update(totals=totals, deals_counted=20, turn=None, finished_at=timezone.now())
"""


def measure(server, players):
    token = server.new_organizer("bench")
    stages = [{"format": "swiss", "rounds": 2}, {"format": "knockout", "cut": players // 2}]
    key = server.api(
        "POST",
        "tournaments/",
        {"club": "bench", "name": "B", "game": "trix", "stages": stages, "real_cards": True},
        token,
    )["key"]
    root = f"/api/tournaments/{key}"

    def call(method, path, body=None, repeats=1):
        took, (status, content) = timed(lambda: server.request(method, path, body, token), repeats)
        assert status < 300, content
        return took

    call("POST", f"{root}/entrants/", {"names": [f"Player {number}" for number in range(players)]})
    yield "Templates", call("GET", f"{root}/templates/", repeats=3)
    for number, name in enumerate(("", "Drawing Swiss round 2", "Drawing the knockout"), 1):
        drawing, starting = call("POST", f"{root}/rounds/"), call("POST", f"{root}/rounds/{number}/start/")
        if number == 2:
            yield from during_play(server, call, key)
        assert manage(server.data, "shell", "-c", FINISH).returncode == 0
        if name:
            yield name, drawing
        if number == 2:
            yield "Starting it", starting
            yield "Standings page, Swiss", call("GET", f"/t/{key}/", repeats=3)
    yield "Standings page, knockout", call("GET", f"/t/{key}/", repeats=3)
    yield "Bracket page", call("GET", f"/t/{key}/bracket/", repeats=3)
    yield "Tables page", call("GET", f"/t/{key}/rounds/", repeats=3)
    yield "Publishing", call("POST", f"{root}/publish/")
    table = server.api("GET", f"tournaments/{key}/rounds/2/tables/")["results"][0]["key"]
    penalty = {"kind": "penalty", "seat": 0, "points": 500, "reason": "Timing"}
    yield "A correction's consequences", call("POST", f"/api/tables/{table}/corrections/", {**penalty, "dry_run": True})
    yield "Making it", call("POST", f"/api/tables/{table}/corrections/", penalty)


def during_play(server, call, key):
    table = server.api("GET", f"tournaments/{key}/rounds/2/tables/")["results"][0]["key"]
    tally = {"contract": "diamonds", "taken": [5, 0, 8, 0], "first": 2}
    yield "Entering a deal", call("POST", f"/api/tables/{table}/scorepad/", {"deal": 1, "tally": tally})
    yield "Scorepad page", call("GET", f"/g/{table}/pad/", repeats=3)
    yield "Projector page", call("GET", f"/t/{key}/projector/", repeats=3)
    yield "Score sheets to print", call("GET", f"/t/{key}/print/sheets/", repeats=3)
    call("POST", f"/api/tables/{table}/end/")
    call("POST", f"/api/tournaments/{key}/confirm/")


def on_a_server(data, players):
    with Server(data) as server:
        yield from measure(server, players)


def run(sizes=SIZES):
    tabulate(on_a_server, sizes)
