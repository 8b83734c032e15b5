"""An event's description, venue, dates and prizes."""

import pytest
from django.test import Client

from tournaments.competition.registration import services as registration_services
from tournaments.maintenance.erasure import erase
from tournaments.models import Tournament

DETAILS = {
    "description": "Bring <b>cards</b>.\r\n\r\n\r\n\r\nAsk Ala Nowak\u202e.",
    "venue": " Ala Nowak’s \n café ",
    "prizes": "A cup from Ala Nowak",
    "starts_on": "2027-03-06",
    "ends_on": "2027-03-20",
}


@pytest.fixture
def event(night):
    tournament = night.tournament(names=["Ala Nowak", "Omar"])
    assert night.api.patch(f"/api/tournaments/{tournament.key}/", DETAILS).status_code == 200
    tournament.refresh_from_db()
    return tournament


def test_they_are_shown_as_text_on_the_events_page_and_at_registration(night, event):
    registration_services.set_open(tournament=event, by=night.account, open=True)
    for path in (event.get_absolute_url(), f"/join/{event.registration}/"):
        page = Client().get(path, follow=True).text
        assert "Bring &lt;b&gt;cards&lt;/b&gt;.\n\nAsk Ala Nowak." in page
        assert all(text in page for text in ("6 Mar 2027 to 20 Mar 2027", "Ala Nowak’s café", "A cup from"))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"description": "a" * 2001}, "2000 characters"),
        ({"prizes": "a" * 501}, "500 characters"),
        ({"venue": "a" * 161}, "160 characters"),
        ({"ends_on": "2027-03-05"}, "before the first"),
    ],
)
def test_the_page_and_the_api_refuse_the_same(night, event, change, cause):
    reply = night.api.patch(f"/api/tournaments/{event.key}/", change)
    page = night.pages.post("/c/cafe/new/", {"name": "Cup", "game": "trix", "round_count": 3, **DETAILS, **change})
    assert (reply.status_code, cause in reply.text, cause in page.text) == (400, True, True)
    assert [each.prizes for each in Tournament.objects.all()] == [DETAILS["prizes"]]


def test_a_copy_keeps_the_texts_but_not_the_dates(night, event):
    copy = night.api.post(f"/api/tournaments/{event.key}/copy/", {}).json()
    assert [copy[name] for name in DETAILS] == [event.description, event.venue, event.prizes, None, None]
    page = night.pages.get(f"/t/{event.key}/copy/").text
    assert "A cup from" in page and "2027-03-06" not in page


def test_erasing_a_member_takes_their_name_out(night, event):
    erase(player=night.club.players.get(name="Ala Nowak"), by=night.account)
    event.refresh_from_db()
    assert (event.description[-6:], event.venue, event.prizes) == ("Ask ….", "…’s café", "A cup from …")
