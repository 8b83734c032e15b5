"""What someone who came by a registration link sees, and when registration closes."""

import pytest
from django.test import Client
from rest_framework.test import APIClient

from tests.club import Phone, by_number, entrant, finish_tables, numbered
from tests.registering import answer, open_registration, register, statuses
from tests.routes import ROUTES, World, visit
from tournaments.competition.draw.stages import StagePlan
from tournaments.competition.rounds import previews
from tournaments.competition.share_links import services as share_links_services
from tournaments.models import Player, Table


def keys_listed(phone):
    return {each["key"] for each in phone.api.get("/api/tournaments/").json()["results"]}


def is_inside(phone):
    (status,) = {phone.pages.get("/c/cafe/").status_code, phone.api.get("/api/clubs/cafe/").status_code}
    return status == 200


@pytest.fixture
def tournament(night):
    return night.tournament(names=numbered(3), max_hand=1)


@pytest.fixture
def stranger(night, tournament):
    return register(open_registration(night, tournament), name="Stranger")


def test_a_registrant_sees_one_tournament_and_none_once_removed(night, tournament, stranger):
    other, old = night.tournament(), tournament.get_absolute_url()
    share_links_services.replace_tournament_link(tournament=tournament)
    assert (keys_listed(stranger), is_inside(stranger)) == ({tournament.key}, False)
    assert [key in stranger.pages.get("/").text for key in (tournament.key, other.key)] == [True, False]
    assert stranger.pages.get(old).status_code == 200
    assert "/c/cafe/" not in stranger.pages.get("/").text
    night.api.delete(f"/api/tournaments/{tournament.key}/entrants/{entrant(tournament, 'Stranger').pk}/")
    assert (keys_listed(stranger), stranger.pages.get(old).status_code) == (set(), 404)
    assert tournament.key not in stranger.pages.get("/").text


def test_no_route_opens_the_rest_of_the_club_to_a_registrant(night, tournament, stranger):
    world = World(night)
    others = list(night.club.tournaments.exclude(pk=tournament.pk))
    for each in others:
        share_links_services.replace_tournament_link(tournament=each)
    share_links_services.replace_table_links(tables=list(Table.objects.filter(tournament=None)))
    secrets = [*(each.key for each in others), *Table.objects.values_list("key", flat=True)]
    wrong = []
    for route in (each for each in ROUTES if each.audience != "-" and "{registration}" not in each.path):
        reply, content = visit(route, world.ids, stranger.pages, stranger.api)
        refused = reply.status_code in (401, 403, 404, 405) or reply.get("Location", "").startswith("/sign-in/")
        if refused == (route.audience in ("anyone", "tokens")) or any(key in content for key in secrets):
            wrong.append(f"{route.method} {route.path}: {reply.status_code}")
    assert wrong == []


def test_a_round_makes_a_member_once_it_starts_and_while_it_stands(night, tournament, stranger):
    previews.draw_round(tournament=tournament)
    assert not is_inside(stranger)
    night.start(tournament)
    assert is_inside(stranger)
    assert night.api.delete(f"/api/tournaments/{tournament.key}/rounds/1/").status_code == 204
    assert not is_inside(stranger)


def test_sitting_a_round_out_makes_a_member_but_waiting_does_not(night):
    tournament = night.tournament("trix", ["Gone"], settings={"cap": 5})
    night.api.delete(f"/api/tournaments/{tournament.key}/entrants/{tournament.entrants.get().pk}/")
    link = open_registration(night, tournament)
    phones = [register(link, name=name) for name in numbered(6)]
    night.start(tournament)
    assert [*map(is_inside, phones)] == [True] * 5 + [False]


@pytest.mark.parametrize("through", ["page", "api", "roster", "merging", "entering"])
def test_an_organizer_makes_a_registrant_a_member(night, tournament, stranger, through):
    player = Player.objects.get(name="Stranger")
    # Neither of these says anything about one person.
    night.api.post(f"/api/tournaments/{tournament.key}/links/")
    night.api.post(f"/api/tournaments/{tournament.key}/copy/", {"same_entrants": True})
    assert not is_inside(stranger)
    assert night.pages.get("/c/cafe/members/").text.count("registered only") == 1
    listed = night.api.get("/api/clubs/cafe/players/").json()["results"]
    assert [each["name"] for each in listed if not each["member"]] == ["Stranger"]
    if through == "page":
        night.pages.post(f"/members/{player.pk}/", {"make_member": ""})
    elif through == "api":
        assert night.api.patch(f"/api/players/{player.pk}/", {"member": True}).json()["member"] is True
    elif through == "roster":
        night.api.post("/api/clubs/cafe/roster/", "name\nStranger", content_type="text/csv")
    elif through == "merging":
        old = night.club.players.create(name="Old record", name_key="old record")
        night.api.post(f"/api/players/{old.pk}/merge/", {"into": player.pk})
    else:
        night.tournament(names=["stranger"])
    assert is_inside(stranger)
    assert night.api.patch(f"/api/players/{player.pk}/", {"member": False}).status_code == 400


def test_approving_a_pair_makes_no_member_of_its_newcomer(night):
    night.tournament(names=["Ala"])
    pairs = night.tournament("trix", ["A / B"], partners=True)
    stranger = register(open_registration(night, pairs), name="Stranger", partner="Ala")
    answer(night, pairs, "Stranger")
    assert (keys_listed(stranger), is_inside(stranger)) == ({pairs.key}, False)


@pytest.mark.parametrize(
    ("stages", "open_after_each_round"),
    [
        ([StagePlan("swiss", 2)], [True, False]),
        ([StagePlan("knockout")], [False]),
        ([StagePlan("swiss", 2), StagePlan("swiss", 2, cut=4)], [True, False, False]),
        ([StagePlan("swiss", 1), StagePlan("knockout")], [True, False]),
    ],
)
def test_registration_closes_when_nobody_could_still_be_drawn(night, stages, open_after_each_round):
    tournament = night.tournament(names=numbered(8), settings={"stages": stages})
    link, opening = open_registration(night, tournament), f"/api/tournaments/{tournament.key}/registration/"
    for is_open in open_after_each_round:
        finish_tables(night.start(tournament), by_number)
        assert night.api.get(opening).json()["open"] == is_open
        assert Client().get(link).status_code == (200 if is_open else 404)
        assert ("Scan to register" in night.pages.get(f"/t/{tournament.key}/projector/").text) == is_open
    register(link, name="Late")
    refused = APIClient().post("/api/registrations/", {"link": link, "name": "Late"})
    assert (refused.status_code, "nobody new can be drawn" in refused.text) == (404, True)
    assert night.api.put(opening, {"open": True}).status_code == 409
    assert not Player.objects.filter(name="Late").exists()


def test_once_it_is_too_late_approving_only_signs_in_someone_who_is_entered(night):
    night.tournament(names=["Ala"])
    tournament = night.tournament(names=numbered(4), round_count=1)
    link = open_registration(night, tournament)
    entered, late = register(link, name="P01"), register(link, name="Ala")
    night.start(tournament)
    assert [answer(night, tournament, name).status_code for name in ("P01", "Ala")] == [204, 409]
    assert (entered.pages.get(link)["Location"], Player.objects.get(name="Ala").devices) == ("/", [])
    answer(night, tournament, "Ala", approve=False)
    assert "HX-Redirect" in late.pages.get(link, headers={"HX-Request": "true"})
    night.api.patch(f"/api/tournaments/{tournament.key}/", {"rounds": 2})
    Phone(Player.objects.get(name="Ala")).pages.post(link)
    assert statuses(tournament)["Ala"] == "present"
