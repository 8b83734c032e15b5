from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client
from rest_framework.test import APIClient

from tests.club import Phone, by_number, entrant, finish_tables, numbered, ranks_of
from tests.processes import PASSWORD
from tests.registering import open_registration, register, statuses
from tournaments.clubs import services as clubs_services
from tournaments.competition.rounds import previews
from tournaments.competition.setup import services as setup_services
from tournaments.models import Player


def test_beyond_the_cap_people_wait_and_move_up_in_order(night):
    tournament = night.tournament(names=["A"], settings={"cap": 2})
    link = open_registration(night, tournament)
    phones = {name: register(link, name=name) for name in "BCDE"}
    assert "You are 2nd on the waiting list" in phones["D"].pages.get("/").text
    assert list(ranks_of(tournament)) == ["A", "B"]
    phones["B"].pages.post(f"/t/{tournament.key}/cancel/")
    phones["B"].pages.post(link)
    setup_services.change_tournament(tournament=tournament, by=None, cap=3)
    assert statuses(tournament) == {"A": "present", "C": "present", "D": "present", "E": "waiting", "B": "waiting"}


def test_typing_a_members_name_takes_over_nothing_until_an_organizer_approves(night):
    tournament = night.tournament(names=["Łucja Żak"])
    owner = Phone(entrant(tournament, "Łucja Żak").player)
    link, desk = open_registration(night, tournament), f"/t/{tournament.key}/desk/"
    for approve in (False, True):
        other = register(link, name=" łucja  ŻAK ")
        assert Player.objects.get().devices == [owner.visitor.device]
        assert other.pages.get("/c/cafe/").status_code == 404
        assert "signed in on another device" in night.pages.get(desk).text
        night.api.post(
            f"/api/tournaments/{tournament.key}/applications/{tournament.applications.get().pk}/", {"approve": approve}
        )
    assert {*Player.objects.get().devices} == {owner.visitor.device, other.visitor.device}
    assert tournament.entrants.count() == 1


def test_changing_the_name_while_the_organizer_looks_needs_a_new_approval(night):
    tournament = night.tournament(names=["A", "B"])
    link = open_registration(night, tournament)
    phone = register(link, name="A")
    seen = tournament.applications.get().pk
    phone.pages.post(link, {"name": "B"})
    assert (
        night.api.post(f"/api/tournaments/{tournament.key}/applications/{seen}/", {"approve": True}).status_code == 404
    )


def test_a_pair_registers_by_api_and_a_member_as_partner_needs_approval(night):
    tournament = night.tournament("trix", ["A / B"], partners=True)
    body = {"link": open_registration(night, tournament), "name": "C"}
    assert APIClient().post("/api/registrations/", {**body, "partner": "a"}).json()["status"] == "pending"
    token = APIClient().post("/api/registrations/", {**body, "partner": "D"}).json()["token"]
    again = APIClient(headers={"Authorization": f"Token {token}"}).post("/api/registrations/", {**body, "partner": "E"})
    assert (again.status_code, list(statuses(tournament))) == (201, ["A / B", "C / D"])


def test_the_registration_link_is_for_organizers_and_dies_when_closed(night):
    tournament = night.tournament()
    link = open_registration(night, tournament)
    pages = [f"/t/{tournament.key}/{page}/" for page in ("projector", "print/poster")]
    assert ["Scan to register" in client.get(page).text for client in (night.pages, Client()) for page in pages] == [
        True,
        True,
        False,
        False,
    ]
    night.pages.post(f"/t/{tournament.key}/registration/")
    assert (open_registration(night, tournament) != link, Client().get(link).status_code) == (True, 404)


def test_the_clock_is_right_across_a_clock_change_and_tables_keep_their_extra_time(night, monkeypatch):
    clubs_services.change_club(club=night.club, time_zone="Europe/Warsaw")
    monkeypatch.setattr("django.utils.timezone.now", lambda: datetime(2026, 10, 25, 0, 40, tzinfo=UTC))
    tournament = night.tournament(names=numbered(8), settings={"round_minutes": 45})
    one, two = night.start(tournament)
    night.api.patch(f"/api/tables/{one.key}/direction/", {"more_minutes": 10})
    night.api.post(f"/api/tournaments/{tournament.key}/clock/", {"minutes": 5, "more": True})
    desk = night.pages.get(f"/t/{tournament.key}/desk/").text
    assert all(time in desk for time in ("25 Oct 2026, 02:40 CEST", "02:30 CET", "until 02:40 CET"))
    night.api.post(f"/api/tournaments/{tournament.key}/stop/")
    for table in (one, two):
        table.refresh_from_db()
    assert (one.ends_at - two.ends_at, bool(one.stop_at), bool(two.stop_at)) == (timedelta(minutes=10), False, True)


def test_an_unknown_time_zone_is_refused(night):
    assert "time_zone" in night.api.patch("/api/clubs/cafe/", {"time_zone": "../etc"}).json()["fields"]


def test_a_call_shows_on_the_desk_until_it_is_answered(night):
    table, phones = night.table()
    desk, call = f"/t/{table.tournament.key}/desk/", f"/g/{table.key}/call/"
    assert Phone().pages.post(call, {"call": ""}).status_code == 403
    phones[0].pages.post(call, {"call": ""})
    assert "Table 1 is calling" in night.pages.get(desk).text
    night.pages.post(call)
    assert "is calling" not in night.pages.get(desk).text


def test_an_announcement_reaches_every_page_as_text(night):
    table, phones = night.table()
    key = table.tournament.key
    night.pages.post(f"/t/{key}/announce/", {"text": "<b>Tea"})
    for page in ("/", f"/g/{table.key}/", f"/g/{table.key}/pad/", f"/t/{key}/", f"/t/{key}/projector/"):
        assert "&lt;b&gt;Tea" in phones[0].pages.get(page).text


def test_a_second_organizer_is_invited_and_cannot_rename_the_club_on_joining(night):
    tournament, other = night.tournament(), Client()
    link = night.api.post("/api/clubs/cafe/invitations/").json()["link"]
    other.post(link, {"username": "ola", "password": PASSWORD, "club_name": "Mine"})
    assert other.get(f"/t/{tournament.key}/desk/").status_code == 200
    assert night.api.get("/api/clubs/cafe/").json()["name"] == "Cafe"


def test_a_tables_choice_of_cards_in_the_preview_outlives_a_new_draw(night):
    tournament = night.tournament(names=numbered(8), settings={"real_cards": True})
    table = previews.draw_round(tournament=tournament).tables.get(number=2)
    assert Client().post(f"/g/{table.key}/real-cards/").status_code == 404
    night.pages.post(f"/g/{table.key}/real-cards/")
    assert [table.game.turn is None for table in night.start(tournament)] == [True, False]


def test_the_projector_pages_through_every_name_by_itself(night):
    tournament = night.tournament("trix", numbered(45))
    finish_tables(night.start(tournament)[:1], by_number)
    path = f"/t/{tournament.key}/projector/?width=23&height=12&since=1"
    slides = [Client().get(f"{path}&slide={slide}").text for slide in range(6)]
    assert [text.count("your table") for text in slides] == [1, 1, 0, 0, 0, 1]
    assert [sum(f"<bdi>{name}<" in text for text in slides) for name in numbered(45)] == [2] * 45


@pytest.mark.parametrize("game", ["planowanie", "trix"])
def test_every_layout_has_everyone_and_a_preview_prints_only_for_organizers(night, game):
    tournament = night.tournament(game, numbered(8))
    previews.draw_round(tournament=tournament)
    for layout in ("names", "tables", "sheets", "standings"):
        path = f"/t/{tournament.key}/print/{layout}/"
        assert all(name in night.pages.get(path).text for name in numbered(8))
        assert ("P01" in Client().get(path).text) == (layout == "standings")
