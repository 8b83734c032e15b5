from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client
from rest_framework.test import APIClient

from tests.club import ClubNight, Phone
from tests.processes import PASSWORD
from tests.routes import last_part
from tournaments.clubs.accounts import services as accounts_services
from tournaments.clubs.members import services as members_services
from tournaments.common import limits, throttle
from tournaments.models import Attempt
from tournaments.tables.friendlies import services as friendlies_services

NEW_PASSWORD = "quite another phrase"


def sign_in(name, password=PASSWORD, browser=None, address="192.0.2.1"):
    reply = (browser or Client()).post("/sign-in/", {"username": name, "password": password}, REMOTE_ADDR=address)
    return {302: "in", 200: "wrong", 429: "later"}[reply.status_code]


def test_wrong_passwords_stop_the_guesser_but_not_the_room_or_the_owner(night):
    ClubNight("other")
    laptop = Client()
    assert sign_in("cafe", browser=laptop) == "in"
    assert [sign_in("Cafe", "guess") for _ in range(11)] == ["wrong"] * 10 + ["later"]
    refused = APIClient().post("/api/tokens/", {"username": "cafe", "password": PASSWORD}, REMOTE_ADDR="192.0.2.1")
    assert (refused.status_code, 800 < int(refused["Retry-After"]) <= 900) == (429, True)
    assert [sign_in("cafe"), sign_in("other"), sign_in("cafe", browser=laptop)] == ["later", "in", "in"]
    assert sign_in("cafe", address="192.0.2.2") == "in"
    Attempt.objects.update(at=F("at") - timedelta(minutes=15))
    assert sign_in("cafe") == "in"
    throttle.forget_old_attempts()
    assert not Attempt.objects.exists()


def test_guessing_from_many_addresses_is_limited_too(night, monkeypatch):
    monkeypatch.setattr(limits, "WRONG_PASSWORDS", 1)
    assert [sign_in("cafe", "guess", address=f"2001:db8::{each}") for each in (1, 2)] == ["wrong", "later"]
    assert [sign_in("cafe", "guess", address=f"192.0.2.{each}") for each in range(10)] == ["wrong"] * 9 + ["later"]


def test_signing_in_leads_on_only_within_the_site(night):
    places = [
        Client().post("/sign-in/", {"username": "cafe", "password": PASSWORD, "next": onward})["Location"]
        for onward in ("/c/cafe/", "//other.example/", "https://other.example/", "account")
    ]
    assert places == ["/c/cafe/", "/", "/", "/"]


def test_wrong_links_are_limited_while_good_ones_still_work(night):
    night.tournament()
    (link,) = members_services.issue_links(players=[night.club.players.first()])
    assert [Client().get(f"/p/{each}/").status_code for each in range(31)] == [404] * 30 + [429]
    claims = [APIClient().post("/api/devices/", {"link": link}).status_code for _ in range(21)]
    assert claims == [201] * 20 + [429]


@pytest.mark.parametrize("through", ["page", "api"])
def test_a_removed_organizer_loses_the_club_and_any_invitation(night, through):
    other = ClubNight("other")
    night.club.organizers.add(other.account)
    kept = accounts_services.invite(club=night.club)

    def remove(account):
        if through == "page":
            return night.pages.post(f"/c/cafe/organizers/{account.pk}/remove/")
        return night.api.delete(f"/api/clubs/cafe/organizers/{account.pk}/")

    remove(other.account)
    assert [other.pages.get(path).status_code for path in ("/c/cafe/", f"/welcome/{last_part(kept)}/")] == [404, 404]
    remove(night.account)
    assert [each["username"] for each in night.api.get("/api/clubs/cafe/organizers/").json()["results"]] == ["cafe"]


def test_changing_a_password_needs_the_old_one_and_signs_other_browsers_out(night):
    phone = Client()
    sign_in("cafe", browser=phone)
    change = {"old_password": "guess", "password": NEW_PASSWORD}
    assert "not your present password" in night.pages.post("/account/password/", change).text
    assert night.pages.post("/account/password/", {**change, "old_password": PASSWORD}).status_code == 302
    assert [browser.get("/account/").status_code for browser in (night.pages, phone)] == [200, 302]
    assert night.api.put("/api/me/password/", {"old_password": NEW_PASSWORD, "password": PASSWORD}).status_code == 204
    assert [sign_in("cafe", each) for each in (NEW_PASSWORD, PASSWORD)] == ["wrong", "in"]


def test_a_reset_link_works_once_and_revokes_browsers_and_tokens(night):
    other = ClubNight("other")
    assert "/reset/" not in other.pages.post("/account/", {"reset": "", "username": "cafe"}).text
    assert "/reset/" in night.pages.post("/account/", {"reset": "", "username": "other"}).text
    link = night.api.post("/api/password-resets/", {"username": "Other"}).json()["link"]
    path, browser = f"/reset/{last_part(link)}/", Client()
    assert "too short" in browser.post(path, {"password": "x"}).text
    assert browser.post(path, {"password": NEW_PASSWORD}).status_code == 302
    assert [each.get("/account/").status_code for each in (browser, other.pages)] == [200, 302]
    assert other.api.get("/api/me/").status_code == 401
    assert APIClient().put("/api/password-resets/", {"link": link, "password": PASSWORD}).json()["code"] == "dead_link"


def test_a_replaced_viewing_link_shuts_outsiders_out_and_lets_play_go_on(night):
    table, phones = night.table()
    old = [table.tournament.get_absolute_url(), table.get_absolute_url()]
    new = night.api.post(f"/api/tournaments/{table.tournament.key}/key/").json()
    assert [Client().get(path).status_code for path in (*old, f"/t/{new['key']}/")] == [404, 404, 200]
    assert new["url"] in night.pages.get(f"/t/{new['key']}/links/").text
    move = {"move": "0", "seq": 2}
    assert phones[1].api.post(f"/api/tables/{table.key}/moves/", move).status_code == 201


def test_a_guest_keeps_their_seat_when_a_friendly_tables_link_is_replaced(night):
    _, (host, *_) = night.table()
    table, guest = (
        friendlies_services.open_table(club=night.club, visitor=host.visitor, game="trix", options={}),
        Phone(),
    )
    friendlies_services.sit_down(table=table, number=1, visitor=guest.visitor, name="Guest")
    host.pages.post(f"/g/{table.key}/key/")
    assert [each.get(f"/g/{table.key}/lobby/").status_code for each in (guest.pages, Client())] == [200, 404]
