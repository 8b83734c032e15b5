"""A read-only token reads what a member does, writes nothing, and is shown nothing that would let it write."""

import re

import pytest
from django.apps import apps
from django.db import connection, models
from django.test.utils import CaptureQueriesContext
from rest_framework.test import APIClient

from tests.club import ClubNight
from tests.processes import PASSWORD
from tests.routes import ROUTES, World, visit
from tournaments.clubs.accounts import services
from tournaments.models import Player, Table, Tournament

ORGANIZERS_LISTS = ("/history/", "/doubts/", "/past-imports/", "/tables/unsettled/")


def client(token):
    return APIClient(headers={"Authorization": f"Token {token}"})


@pytest.fixture
def reader(night):
    return client(services.issue_token(account=night.account, read_only=True))


def stored_secrets():
    """Every long random string in the database, whichever model has it, but for the keys that only let one watch."""
    found = {
        value
        for model in apps.get_app_config("tournaments").get_models()
        for field in model._meta.concrete_fields
        if isinstance(field, models.CharField) and field.name != "action"
        for value in model.objects.values_list(field.name, flat=True)
        if re.fullmatch(r"[A-Za-z0-9_-]{16,}", value or "")
    }
    watching = [Tournament.objects.all(), Table.objects.exclude(game=None, tournament=None)]
    return found - {each.key for rows in watching for each in rows}


def test_at_every_route_it_writes_nothing_and_reads_no_secret(night, reader):
    world = World(night)
    Player.objects.update(email="someone@example.org")
    secrets = stored_secrets() | {"someone@example.org"}
    assert {world.ids[each] for each in ("registration", "friendly", "group_link", "replaced_code")} < secrets
    wrong = []
    for route in (each for each in ROUTES if each.in_api and each[:2] != ("/api/tokens/", "delete")):
        with CaptureQueriesContext(connection) as queries:
            reply, content = visit(route, world.ids, night.pages, reader)
        if route.method == "get":
            welcome = route.audience in ("anyone", "link", "club", "tokens") or route.path.endswith(ORGANIZERS_LISTS)
            right = (reply.status_code not in (401, 403, 404)) == welcome
        else:
            right = (reply.status_code, reply.json()["code"]) == (403, "read_only_token")
        # An address that holds a secret is proof enough, whatever token comes with it.
        proven = any(each in route.path.format(**world.ids) for each in secrets)
        leaked = [] if proven else [each for each in secrets if each in content]
        wrote = any(each["sql"].startswith(("INSERT", "UPDATE", "DELETE")) for each in queries)
        if leaked or wrote or not right:
            wrong.append(f"{route.method} {route.path}: {reply.status_code} {leaked}")
    assert not wrong, "\n".join(wrong)


def test_the_api_makes_either_kind_and_says_which(night):
    for asked in ({}, {"read_only": True}):
        made = APIClient().post("/api/tokens/", {"username": "cafe", "password": PASSWORD, **asked})
        api = client(made.json()["token"])
        me = api.get("/api/me/").json()
        assert (me["username"], me["organizes"][0]["slug"], me["read_only"]) == ("cafe", "cafe", bool(asked))
        assert api.patch("/api/clubs/cafe/", {"name": "Café"}).status_code == (403 if asked else 200)


def test_the_account_page_makes_one_and_marks_it(night):
    page = night.pages.post("/account/", {"read_only": ""}).text
    assert client(re.search(r'id="new-token">(\w+)', page)[1]).get("/api/me/").json()["read_only"]
    assert re.findall(r'class="tag">(Read[^<]+)', page) == ["Read-only", "Reads and writes"]


def test_it_is_told_why_it_cannot_read_the_archive(reader):
    assert reader.get("/api/clubs/cafe/archive.zip").json()["code"] == "read_only_token"


def test_it_opens_no_page_and_no_other_club(night, reader):
    rival = ClubNight("rival")
    key = rival.tournament().key
    assert reader.get(f"/t/{night.tournament().key}/desk/").status_code == 403
    assert reader.get("/api/clubs/rival/").status_code == 404
    assert reader.get(f"/api/tournaments/{key}/history/").status_code == 403
    assert [each["club"] for each in reader.get("/api/tournaments/").json()["results"]] == ["cafe"]


def test_it_loses_a_club_with_its_organizer(night, reader):
    rival = ClubNight("rival")
    rival.club.organizers.add(night.account)
    assert reader.get("/api/clubs/rival/").status_code == 200
    services.remove_organizer(club=rival.club, account=night.account)
    assert reader.get("/api/clubs/rival/").status_code == 404


def test_it_can_revoke_itself(night, reader):
    assert [reader.delete("/api/tokens/").status_code, reader.get("/api/me/").status_code] == [204, 401]
    assert night.api.get("/api/me/").status_code == 200
