"""Inviting a club, creating one with no invitation, and the limits on a club on trial."""

import json
import re
from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client
from rest_framework.test import APIClient

from tests.club import NAMES, ClubNight, Phone
from tests.games.samples import PLANOWANIE
from tests.processes import PASSWORD
from tournaments.clubs import quotas
from tournaments.clubs.hosting import services, trials
from tournaments.common import limits
from tournaments.competition.draw.stages import StagePlan
from tournaments.models import Account, Attempt, Club, Invitation, PersonalLink, Player, Table, Tournament
from tournaments.tables.play import services as play_services

NEWCOMER = {"club_name": "Riverside", "username": "ruth", "password": PASSWORD}


@pytest.fixture(autouse=True)
def whatever_the_disk_has_free(monkeypatch):
    monkeypatch.setattr(limits, "RESERVED_BYTES", 0)


@pytest.fixture
def trial(night):
    """Another club, on trial. `night` owns the site."""
    other = ClubNight("river")
    services.set_status(club=other.club, status="trial")
    return other


def allow(night, who):
    assert night.api.put("/api/site/", {"club_creation": who}).json() == {"club_creation": who}


def invite(night, note=""):
    return night.api.post("/api/site/invitations/", {"note": note}).json()


def sign_up(number=1, address=1, **changes):
    body = {**NEWCOMER, "username": f"ruth{number}", **changes}
    return APIClient().post("/api/clubs/", body, REMOTE_ADDR=f"192.0.2.{address}")


def set_status(night, status):
    assert night.api.put("/api/site/clubs/river/status/", {"status": status}).json()["status"] == status


def stored():
    return [model.objects.count() for model in (Account, Club, Player, PersonalLink, Tournament, Table)]


def test_the_owners_link_makes_an_account_and_an_approved_club_once(night):
    page = night.pages.post("/site/", {"invite": "", "note": "<b>Ruth</b>"}).text
    link = re.search(r"/welcome/\w+/", page)[0]
    later = night.pages.get("/site/").text
    assert (link in later, "&lt;b&gt;Ruth" in later) == (False, True)
    browser = Client()
    assert "Ruth" not in browser.get(link).text
    assert browser.post(link, {**NEWCOMER, "time_zone": "Asia/Amman"}).url == "/c/riverside/"
    club = Club.objects.get(slug="riverside")
    assert (club.status, club.time_zone, club.organizers.get().owns_site) == ("approved", "Asia/Amman", False)
    assert (browser.get("/c/cafe/").status_code, night.pages.get("/c/riverside/").status_code) == (404, 404)
    assert Client().post(link, {**NEWCOMER, "username": "sam"}).status_code == 404


def test_an_organizer_signs_in_and_uses_the_link_with_the_account_that_they_have(night):
    other, link, browser = ClubNight("other"), re.search("/welcome/.*", invite(night)["link"])[0], Client()
    assert f'href="/sign-in/?next={link}"' in browser.get(link).text
    assert browser.post("/sign-in/", {"username": "other", "password": PASSWORD, "next": link}).url == link
    browser.post(link, {"club_name": "Second"})
    assert [club.slug for club in other.account.clubs.all()] == ["other", "second"]


def test_invitations_work_side_by_side_until_revoked_or_expired(night):
    first, second, revoked, old = (invite(night, note) for note in "abcd")
    assert night.api.delete(f"/api/site/invitations/{revoked['id']}/").status_code == 204
    Invitation.objects.filter(pk=old["id"]).update(expires_at=F("expires_at") - timedelta(limits.INVITATION_DAYS))
    assert [each["note"] for each in night.api.get("/api/site/invitations/").json()["results"]] == ["b", "a"]
    replies = [
        APIClient().post("/api/invitations/", {**NEWCOMER, "username": each["note"], "link": each["link"]})
        for each in (first, second, revoked, old)
    ]
    assert [reply.json().get("code") for reply in replies] == [None, None, "dead_link", "dead_link"]
    assert "expired" in replies[3].json()["detail"]


def test_a_refused_form_leaves_the_invitation_working_and_the_page_revokes_it(night):
    invitation, before = invite(night), stored()
    for wrong in ({"club_name": " "}, {"username": "CAFE"}, {"password": "short"}):
        assert 'class="error"' in Client().post(invitation["link"], {**NEWCOMER, **wrong}).text
    assert stored() == before
    night.pages.post(f"/site/invitations/{invitation['id']}/cancel/")
    assert Client().get(invitation["link"]).status_code == 404


def test_the_owner_cannot_revoke_a_clubs_own_invitation(night):
    ClubNight("other").api.post("/api/clubs/other/invitations/")
    theirs = Invitation.objects.get()
    night.pages.post(f"/site/invitations/{theirs.pk}/cancel/")
    assert (night.api.delete(f"/api/site/invitations/{theirs.pk}/").status_code, Invitation.objects.count()) == (404, 1)


@pytest.mark.parametrize(
    ("setting", "statuses"),
    [
        (None, ["approved", None, None, None]),
        ("organizers", ["approved", "approved", None, None]),
        ("anyone", ["approved", "approved", "trial", "trial"]),
    ],
)
def test_who_is_offered_a_new_club_and_gets_one(night, trial, setting, statuses):
    if setting:
        night.pages.post("/site/", {"save": "", "club_creation": setting})
    browsers = (night.pages, ClubNight("other").pages, trial.pages, Client())
    for number, (browser, status) in enumerate(zip(browsers, statuses, strict=True)):
        assert ('href="/new-club/"' in browser.get("/").text) == bool(status)
        reply = browser.post("/new-club/", {**NEWCOMER, "club_name": f"n{number}", "time_zone": "Nowhere"})
        made = Club.objects.filter(slug=f"n{number}").values_list("status", flat=True).first()
        assert (reply.status_code, made) == (302 if status else 403, status)
        assert browser.get(f"/c/n{number}/settings/").status_code == (200 if status else 404)


def test_creating_a_club_through_the_api(night):
    assert sign_up().status_code == 401
    allow(night, "anyone")
    before = stored()
    for wrong in ({"time_zone": "Nowhere"}, {"username": "Cafe"}, {"password": "short"}, {"club_name": "\u200b"}):
        assert sign_up(**wrong).json()["fields"].keys() == wrong.keys()
    assert APIClient().post("/api/clubs/", {"club_name": "Riverside"}).status_code == 400
    assert (night.api.post("/api/clubs/", NEWCOMER).status_code, stored()) == (400, before)
    made = sign_up(time_zone="Europe/Warsaw").json()
    seen = APIClient(headers={"Authorization": f"Token {made['token']}"}).get("/api/clubs/").json()["results"]
    assert (seen, made["club"]["status"], made["club"]["time_zone"]) == ([made["club"]], "trial", "Europe/Warsaw")
    assert night.api.post("/api/clubs/", {"club_name": "Second"}).json()["token"] is None


def test_new_clubs_are_limited_by_address_by_day_and_in_all(night, monkeypatch):
    monkeypatch.setattr(limits, "NEW_CLUBS", (2, 3))
    monkeypatch.setattr(limits, "TRIAL_CLUBS", 4)
    monkeypatch.setattr(limits, "OWN_CLUBS", 1)
    allow(night, "anyone")
    replies = [sign_up(number, address) for number, address in enumerate((1, 1, 1, 2, 3))]
    assert [each.status_code for each in replies] == [201, 201, 429, 201, 429]
    assert (int(replies[2]["Retry-After"]) > 80_000, Account.objects.count()) == (True, 4)
    Attempt.objects.update(at=F("at") - timedelta(days=1))
    assert (sign_up(5).status_code, sign_up(6).json()["code"]) == (201, "site_full")
    for organizer, statuses in ((ClubNight("other"), [201, 429]), (night, [201, 201])):
        assert [organizer.api.post("/api/clubs/", {"club_name": "More"}).status_code for _ in "12"] == statuses
    night.pages.post("/site/clubs/riverside/status/", {"status": "suspended"})
    assert sign_up(6).status_code == 201


def test_tries_at_taken_names_are_limited(night, monkeypatch):
    monkeypatch.setattr(limits, "ACCOUNT_TRIES", 2)
    allow(night, "anyone")
    assert [sign_up(username="cafe").status_code for _ in range(3)] == [400, 400, 429]
    form = Client(REMOTE_ADDR="192.0.2.1").post("/new-club/", NEWCOMER).text
    assert ("Too many attempts" in form, 'value="Riverside"' in form) == (True, True)


def test_the_owner_sees_each_clubs_size_with_those_on_trial_first(night, trial):
    ClubNight("newest")
    trial.tournament()
    trial.tournament(names=NAMES[:5])
    first, *others = night.api.get("/api/site/clubs/").json()["results"]
    sizes = {"members": 5, "tournaments": 2}
    assert first == {"slug": "river", "name": "River", "status": "trial", "organizers": ["river"], **sizes}
    assert [each["slug"] for each in others] == ["newest", "cafe"]
    assert "5 members" in night.pages.get("/site/").text
    assert ["1 club is on trial" in each.pages.get("/").text for each in (night, trial)] == [True, False]


def ways_to_grow(club):
    """Set a club up, and return a request for each way in which it can store more, with what that adds."""
    waiting, league = club.tournament(), club.tournament(settings={"stages": [StagePlan("league", min_games=2)]})
    players = list(club.club.members)
    phone, api, root = Phone(players[0]), club.api, "/api/clubs/river"
    over = phone.api.post(f"{root}/tables/", {"game": "planowanie", "rules": {"max_hand": 1}}).json()["key"]
    for seat in (1, 2, 3):
        assert phone.api.post(f"/api/tables/{over}/lobby/{seat}/bot/").status_code < 300
    play_services.play_out(table=Table.objects.get(key=over), rng=club.rng)
    entrants = list(league.entrants.values_list("pk", flat=True))
    kitchen = {"game": "trix", "real_cards": True, "players": [each.pk for each in players]}
    return [
        ("members", lambda: api.post(f"/api/tournaments/{waiting.key}/entrants/", {"names": ["New"]})),
        ("members", lambda: api.post(f"{root}/roster/", "name\nNewer", content_type="text/csv")),
        ("links", lambda: api.post(f"/api/players/{players[1].pk}/links/")),
        ("tournaments", lambda: api.post("/api/tournaments/", {"club": "river", "name": "Cup", "game": "trix"})),
        ("games", lambda: api.post(f"/api/tournaments/{waiting.key}/rounds/")),
        ("games", lambda: api.post(f"/api/tournaments/{league.key}/tables/", {"entrants": entrants})),
        ("games", lambda: phone.api.post(f"{root}/tables/", {"game": "trix"})),
        ("games", lambda: phone.api.post(f"/api/tables/{over}/rematch/")),
        ("games", lambda: api.post(f"{root}/tables/", kitchen)),
    ]


@pytest.mark.parametrize("cause", ["can have up to", "suspended", "no more room"])
def test_a_club_that_is_full_suspended_or_short_of_disk_stores_no_more_until_approved(night, trial, monkeypatch, cause):
    ways = ways_to_grow(trial)
    if cause == "suspended":
        set_status(night, "suspended")
    elif cause == "no more room":
        monkeypatch.setattr(limits, "RESERVED_BYTES", 1 << 60)
    else:
        monkeypatch.setattr(limits, "ON_TRIAL", {"members": 4, "tournaments": 2, "games": 1, "links": 0})
    before = stored()
    for what, way in ways:
        reply = way().json()
        assert (what, reply.get("code"), cause in reply["detail"]) == (what, "not_approved", True)
    assert (stored(), trial.pages.get("/c/river/archive.zip").status_code) == (before, 200)
    set_status(night, "approved")
    assert [way().status_code < 300 for _, way in ways[::-1]] == [True] * len(ways)


def test_a_page_names_the_limit_that_it_reached(trial, monkeypatch):
    monkeypatch.setattr(limits, "ON_TRIAL", {**limits.ON_TRIAL, "links": 4})
    links = f"/t/{trial.tournament().key}/links/"
    assert trial.pages.post(links).status_code == 200
    reply = trial.pages.post(links)
    assert (reply.status_code, "up to 4 personal links" in reply.text, PersonalLink.objects.count()) == (409, True, 4)


def test_a_suspended_club_is_not_offered_what_it_would_be_refused(night, trial):
    assert "New tournament" in trial.pages.get("/c/river/").text
    set_status(night, "suspended")
    assert "New tournament" not in trial.pages.get("/c/river/").text


def test_importing_games_and_being_public_wait_for_approval(night, trial):
    tournament = trial.tournament(settings={"listed": True})
    sheet = "date,game,player,score\n" + "".join(f"2026-01-01,1,{name},{len(name)}\n" for name in NAMES[:4])

    def tries():
        replies = (
            trial.api.post("/api/clubs/river/imports/", json.dumps(PLANOWANIE), content_type="application/json"),
            trial.api.post("/api/clubs/river/past-imports/?game=planowanie", sheet, content_type="text/csv"),
            trial.api.patch("/api/clubs/river/", {"published": True}),
        )
        return [reply.json().get("code") for reply in replies]

    def found_by_outsiders():
        return [tournament.key in Client().get("/").text, Client().get("/c/river/").status_code == 200]

    assert (tries(), found_by_outsiders()) == (["not_approved"] * 3, [False, False])
    assert Client().get(tournament.get_absolute_url()).status_code == 200
    set_status(night, "approved")
    assert (tries(), found_by_outsiders()) == ([None] * 3, [True, True])
    set_status(night, "suspended")
    assert found_by_outsiders() == [False, False]


def test_its_people_count_as_strangers_until_approval(night, trial):
    trial.tournament()
    visitors = (trial.visitor, Phone(trial.club.members.first()).visitor)
    assert [quotas.requester(each, "192.0.2.1").stranger for each in visitors] == [True, True]
    set_status(night, "approved")
    assert [quotas.requester(each, "192.0.2.1").stranger for each in visitors] == [False, False]


def test_its_organizers_share_a_daily_count_of_changes_that_never_stops_play(night, trial, monkeypatch):
    monkeypatch.setattr(limits, "TRIAL_CHANGES", 2)
    table, phones = trial.table()
    link = trial.api.post("/api/clubs/river/invitations/").json()["link"]
    second = Client()
    second.post(link, NEWCOMER)
    assert not trials.is_trusted(Account.objects.get(username="ruth"))
    assert [second.post("/account/").status_code for _ in "12"] == [200, 429]
    assert trial.api.patch("/api/clubs/river/", {"name": "Other"}).status_code == 429
    assert [night.pages.post("/account/").status_code for _ in "123"] == [200] * 3
    mover = phones[phones[0].sees(table).view.turn]
    mover.pages.force_login(trial.account)
    detail = mover.sees(table)
    mover.pages.post(f"/g/{table.key}/move/", {"move": detail.view.legal[0], "seq": detail.game.seq})
    assert mover.sees(table).game.seq == detail.game.seq + 1
    assert (second.post("/sign-out/").status_code, trial.api.delete("/api/tokens/").status_code) == (302, 204)
