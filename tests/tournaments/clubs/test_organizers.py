"""Inviting and removing organizers, and what others learn of them."""

import re

import pytest
from django.test import Client
from rest_framework.test import APIClient

from tests.club import ClubNight, Phone, correct, finish_deal
from tests.processes import PASSWORD
from tournaments.clubs.members import services as members_services
from tournaments.models import Player


@pytest.fixture
def leaver(night):
    """A second organizer of the club, who also has a club of their own."""
    other = ClubNight("other")
    night.club.organizers.add(other.account)
    return other


@pytest.fixture(params=["page", "api"])
def remove(request, night, leaver):
    def remove(**options):
        if request.param == "page":
            return night.pages.post(f"/c/cafe/organizers/{leaver.account.pk}/remove/", options)
        return night.api.delete(f"/api/clubs/cafe/organizers/{leaver.account.pk}/", query_params=options)

    return remove


def works(link):
    return Client().get(link).status_code == 200


def link_from(organizer, player):
    return organizer.api.post(f"/api/players/{player.pk}/links/").json()["link"]


def links_in(reply, kind="p"):
    return sorted(set(re.findall(rf"/{kind}/\w+/", reply.text)))


def test_removal_revokes_the_links_that_they_made_in_this_club(night, leaver, remove):
    key, player = night.tournament().key, night.club.players.first()
    leaver.tournament()
    theirs = [
        *links_in(leaver.api.post(f"/api/tournaments/{key}/links/")),
        *links_in(leaver.api.post(f"/api/players/{player.pk}/links/")),
        *links_in(leaver.pages.post(f"/t/{key}/links/")),
        *links_in(leaver.pages.post(f"/members/{player.pk}/link/")),
    ]
    kept = [
        link_from(night, player),
        link_from(leaver, leaver.club.players.first()),
        *members_services.issue_links(players=[player]),
    ]
    remove()
    assert ([*map(works, theirs)], [*map(works, kept)]) == ([False] * 10, [True] * 3)
    assert [leaver.pages.get("/c/other/").status_code, leaver.api.get("/api/clubs/other/").status_code] == [200, 200]


def test_removal_offers_to_revoke_the_links_whose_maker_is_not_known(night, leaver, remove):
    night.tournament()
    leaver.tournament()
    assert "whose maker is not known" not in night.pages.get("/c/cafe/settings/").text
    here, elsewhere = (members_services.issue_links(players=[each.club.players.first()])[0] for each in (night, leaver))
    mine = link_from(night, night.club.players.first())
    assert "Also revoke 1 personal link whose maker is not known" in night.pages.get("/c/cafe/settings/").text
    listed = night.api.get("/api/clubs/cafe/organizers/").json()["results"]
    assert [(each["links"], each["unknown_links"]) for each in listed] == [(1, 1), (0, 1)]
    remove(revoke_unknown_links="true")
    assert [*map(works, (here, elsewhere, mine))] == [False, True, True]


def test_removal_signs_out_the_devices_that_used_the_account_and_no_players(night, leaver, remove):
    night.tournament(names=["This is me", "Signed out first", "Signed in later", "By token", "Open tab", "Player"])
    leaver.tournament(names=["At home"])
    people = {each.name: each for each in Player.objects.all()}
    link = {name: link_from(leaver, player) for name, player in people.items()}
    credentials = {"username": "other", "password": PASSWORD}
    for name in ("This is me", "At home"):
        leaver.pages.post(f"/members/{people[name].pk}/play/")
    browser = Client()
    browser.post("/sign-in/", credentials)
    browser.post("/sign-out/")
    browser.post(link["Signed out first"])
    Phone(people["Signed in later"]).pages.post("/sign-in/", credentials)
    leaver.api.post("/api/devices/", {"link": link["By token"]})
    # As for a browser that signed in before devices were recorded.
    open_tab = Phone(people["Open tab"]).pages
    open_tab.force_login(leaver.account)
    open_tab.get("/")
    APIClient().post("/api/devices/", {"link": link["Player"]})
    assert not Player.objects.filter(devices=[]).exists()
    remove()
    assert {each.name for each in Player.objects.exclude(devices=[])} == {"Player", "At home"}
    assert leaver.pages.get("/c/cafe/").status_code == 404


def test_removal_from_their_only_club_ends_their_sessions_and_tokens(night, leaver, remove):
    leaver.club.organizers.set([night.account])
    remove()
    assert [each.pages.get("/account/").status_code for each in (leaver, night)] == [302, 200]
    assert [each.api.get("/api/me/").status_code for each in (leaver, night)] == [401, 200]


@pytest.mark.parametrize(("username", "shown"), [("ola@example.org", "the organizer"), ("ola", "ola")])
def test_an_email_never_names_an_organizer_to_outsiders(night, username, shown):
    night.account.username = username
    night.account.save()
    table, phones = night.table(max_hand=2)
    finish_deal(table, phones)
    correct(night, table, "penalty", seat=1, points=5)
    key = table.tournament.key
    pages = [f"/t/{key}/corrections/", *(f"/g/{table.key}/{page}" for page in ("", "sheet/", "pad/"))]
    assert not any("example.org" in each.get(path).text for path in pages for each in (Client(), phones[0].pages))
    for path in (f"/api/tournaments/{key}/corrections/", f"/api/tables/{table.key}/corrections/"):
        assert [each["author"] for each in APIClient().get(path).json()["results"]] == [shown]
    assert username in night.pages.get(f"/t/{key}/history/").text


def test_inviting_again_leaves_an_invitation_working_until_it_is_cancelled(night):
    sent = [links_in(night.pages.post("/c/cafe/settings/", {"invite": ""}), "welcome")[0] for _ in range(2)]
    assert [*map(works, sent)] == [True, True]
    assert "Cancel 2 unused invitations" in night.pages.get("/c/cafe/settings/").text
    night.pages.post("/c/cafe/settings/", {"cancel_invitations": ""})
    assert [*map(works, sent)] == [False, False]


def test_sending_replace_this_link_again_leaves_the_new_link_working(night):
    tournament = night.tournament()
    friendly = night.api.post("/api/clubs/cafe/tables/", {"game": "trix", "name": "Host"}).json()["lobby"]["key"]
    for path in (f"/t/{tournament.key}/key/", f"/g/{friendly}/key/"):
        new = night.pages.post(path)["Location"].removesuffix("links/")
        night.pages.post(path)
        assert Client().get(new, follow=True).status_code == 200
