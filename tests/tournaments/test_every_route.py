"""Six kinds of visitor try every address in tests/routes.txt."""

import asyncio
import re
from urllib.parse import urlencode

import pytest
from django.core.cache import cache
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver, resolve
from rest_framework.test import APIClient

from tests.club import ClubNight
from tests.processes import ROOT
from tests.routes import ROUTES, World, visit
from tournaments.common import live
from tournaments.competition.share_links import services as share_links_services
from tournaments.models import Club, FormerKey, Player, Round, Table, Tournament
from tournaments.ops.connections.sockets import Hub

AUDIENCES = {
    "anyone": "stranger spectator rival neighbour seated organizer",
    "link": "spectator rival neighbour seated organizer",
    "tokens": "rival neighbour seated organizer",
    "club": "neighbour seated organizer",
    "players": "neighbour seated",
    "table": "seated organizer",
    "accounts": "rival organizer",
    "seat": "seated",
    "organizer": "organizer",
}
# The kinds of socket topic that each is given an address for.
TOPICS = {
    "stranger": "",
    "spectator": "table valuation round tournament",
    "rival": "table valuation round tournament account",
    "neighbour": "table valuation round tournament club player",
    "seated": "table valuation round tournament club player dailydeal reaction",
    "organizer": "table valuation round tournament club account",
}


def patterns(resolver, prefix=""):
    for each in resolver.url_patterns:
        if hasattr(each, "url_patterns"):
            yield from patterns(each, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern), each.callback


def test_the_table_has_every_route_and_method():
    listed = {(resolve(re.sub(r"{\w+}", "1", each.path.partition("?")[0])).route, each.method) for each in ROUTES}
    served = {
        (route, method)
        for route, view in patterns(get_resolver())
        for method in ("get", "post", "put", "patch", "delete")
        if (hasattr(view.cls, method) if hasattr(view, "cls") else method in ("get", "post"))
    }
    assert listed == served


@pytest.mark.parametrize("role", TOPICS)
def test_only_the_right_people_get_in(night, role):
    world, rival, sockets = World(night), ClubNight("rival"), set()
    Player.objects.update(email="someone@example.org")
    if role == "stranger":
        for tournament in Tournament.objects.all():
            share_links_services.replace_tournament_link(tournament=tournament)
        share_links_services.replace_table_links(tables=list(Table.objects.filter(tournament=None)))
        assert FormerKey.objects.filter(key=world.ids["table"]).exists()
    visitor = {"rival": rival, "neighbour": world.neighbour, "seated": world.seated, "organizer": night}.get(role)
    pages, api = (visitor.pages, visitor.api) if visitor else (Client(), APIClient())
    wrong = []
    for route in ROUTES:
        reply, content = visit(route, world.ids, pages, api)
        refused = reply.status_code in (401, 403, 404, 405) or reply.get("Location", "").startswith("/sign-in/")
        welcome = route.audience != "-" and role in AUDIENCES[route.audience].split()
        broken = reply.status_code >= 500 and route.path != "/health/"
        if refused == welcome or broken or (role != "organizer" and "someone@example.org" in content):
            wrong.append(f"{route.method} {route.path}: {reply.status_code}")
        if refuses_frames(reply) == route.path.endswith("/embed/"):
            wrong.append(f"{route.method} {route.path}: only the embed may be framed, and it must be")
        sockets.update(re.findall(r"/live/[^\"?]+", content))
    assert not wrong, "\n".join(wrong)
    topics = {topic for socket in sockets for topic in live.topics_in(socket)}
    assert_topics(role, topics, world)
    assert all(map(opens, sockets))
    # Neither the bare name of any other topic opens its socket, nor a signature that was given for something else.
    subjects = (Club, Tournament, Round, Table, Player)
    others = {f"{model._meta.model_name}:{each.pk}" for model in subjects for each in model.objects.all()} - topics
    signatures = ["", *(socket.rpartition(":")[2] for socket in sorted(sockets)[:3])]
    assert others
    assert not any(opens(f"/live/{topic}:{each}".rstrip(":")) for topic in others for each in signatures)


def refuses_frames(reply):
    return reply.get("X-Frame-Options") == "DENY" and "frame-ancestors 'none'" in reply["Content-Security-Policy"]


def opens(path):
    replies, received = [], iter(("websocket.connect", "websocket.disconnect"))

    async def receive():
        return {"type": next(received)}

    async def send(message):
        replies.append(message["type"])

    asyncio.run(Hub().websocket({"path": path, "headers": []}, receive, send))
    return replies[0] == "websocket.accept"


def assert_topics(role, topics, world):
    """A socket needs a signed address, which only a page or a reply gives out."""
    kinds = {topic.partition(":")[0] for topic in topics}
    assert kinds == set(TOPICS[role].split())
    own = {"seated": world.seated, "neighbour": world.neighbour}.get(role)
    mine = (
        {f"player:{each.pk}" for each in Player.objects.filter(sign_ins__device=own.visitor.device)} if own else set()
    )
    assert {topic for topic in topics if topic.startswith("player:")} <= mine


@pytest.mark.thorough
def test_no_pages_query_count_grows_with_the_club(db):
    """Downloads of games take a few more for every 25."""
    counts = []
    for players, past_games in ((16, 5), (40, 60)):
        with transaction.atomic():
            world = World(night := ClubNight(), players, past_games)
            counts.append({})
            for route in (each for each in ROUTES if each.method == "get"):
                for role, visitor in (("organizer", night), ("player", world.seated)):
                    cache.clear()
                    with CaptureQueriesContext(connection) as queries:
                        visit(route, world.ids, visitor.pages, visitor.api)
                    counts[-1][route.path, role] = len(queries)
            transaction.set_rollback(True)
    few, many = counts
    assert {key: (few[key], count) for key, count in many.items() if count > few[key]} == {}


@pytest.mark.thorough
@pytest.mark.parametrize("value", ["a\0b", "9" * 15, "9" * 30, "-1", ""], ids=repr)
def test_no_page_breaks_on_odd_fields(night, value):
    source = "".join(
        path.read_text()
        for path in ROOT.glob("tournaments/**/*.py")
        if path.stem.endswith(("views", "forms", "responses"))
    )
    names = re.findall(r'(?:GET|POST)\.get(?:list)?\("(\w+)"|^    (\w+) = \S*[Ff]ield\(', source, re.MULTILINE)
    world, fields = World(night), {"".join(name): value for name in (*names, "after", "stage")}
    assert {"q", "page", "name", "seq"} <= fields.keys()
    for route in ROUTES:
        if not route.path.startswith(("/api/", "/health/")):
            odd = route._replace(path=f"{route.path}?{urlencode(fields)}", body={})
            for visitor in (night, world.seated):
                assert visit(odd, world.ids, visitor.pages, None, fields)[0].status_code < 500, route


@pytest.mark.parametrize("settings", [{}, {"move_seconds": 30}])
def test_setting_up_and_starting_a_round_take_no_more_queries_for_more_players(night, settings):
    counts = []
    for players in (8, 40):
        root = f"/api/tournaments/{night.tournament(names=[f'P{players}'], settings=settings).key}"
        names = {"names": [f"P{players} {each}" for each in range(1, players)]}
        with CaptureQueriesContext(connection) as queries:
            for step in ("entrants", "links", "rounds", "rounds/1/start"):
                assert night.api.post(f"{root}/{step}/", names if step == "entrants" else None).status_code < 300
        counts.append(len(queries))
    assert counts[1] <= counts[0]
