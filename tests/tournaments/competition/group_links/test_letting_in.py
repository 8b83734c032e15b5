"""An organizer's answers: nothing doubtful or unseen is let in along with the rest."""

from datetime import timedelta

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.club import NAMES, ClubNight, Phone, numbered
from tests.tournaments.competition.group_links.door import Door, who
from tournaments.common import limits
from tournaments.common.address import AddressChange
from tournaments.competition.group_links import panel


def test_letting_all_in_leaves_out_the_doubtful_and_those_who_came_after_the_page(night):
    door = Door(night, night.tournament(names=NAMES))
    tarek, sam = Phone(door.player("Tarek")), Phone(door.player("Sam"))
    phones = [door.pick(name) for name in ("Ala", "Omar", "Ruth", "Nadim", "Zofia", "Zofia", "Tarek")]
    door.pick("Owen", sam)
    drawn = door.button("Let 4 people in")
    phones += [door.pick("Błażej"), door.pick("Ruth")]
    Phone(door.player("Nadim"))
    reply = door.press(drawn)
    assert [name for phone in phones for name in who(phone)] == ["Ala", "Omar"]
    assert (who(tarek), who(sam), "Ruth was not let in" in reply.text) == (["Tarek"], ["Sam"], True)
    assert door.doubts() == [
        ("Ruth", "contested"),
        ("Nadim", "signed_in"),
        ("Zofia", "contested"),
        ("Zofia", "contested"),
        ("Tarek", "signed_in"),
        ("Owen", "other_player"),
        ("Błażej",),
        ("Ruth", "contested"),
    ]
    assert len(door.answer().json()["answered"]) == 1


def test_letting_one_of_two_rivals_in_refuses_the_other_who_then_stays_doubtful(night):
    door = Door(night, night.tournament())
    ala, rival = door.pick("Ala"), door.pick("Ala")
    assert door.answer(despite=["contested"]).status_code == 400
    assert door.press(door.button("Let in")).status_code == 204
    assert (who(ala), who(rival), door.waiting()) == (["Ala"], [], [])
    assert "did not let you in" in rival.pages.get(door.path).text
    door.pick("Omar", rival)
    door.pick("Ala")
    assert door.doubts() == [("Omar", "refused_before"), ("Ala", "refused_before", "signed_in")]
    assert door.answer(despite=["signed_in"]).json()["answered"] == []


def test_rivals_are_seen_across_the_clubs_links(night):
    door, club = Door(night, night.tournament()), Door(night)
    phone = door.pick("Ala")
    club.pick("Ala")
    assert door.doubts() == club.doubts() == [("Ala", "contested")]
    club.pick("Omar", phone)
    assert (door.doubts(), club.doubts()) == ([], [("Ala",), ("Omar",)])


def test_a_room_that_lost_its_cookies_is_back_with_one_tap_of_its_own(night):
    door = Door(night, night.tournament())
    for label in ("Let 4 people in", "Let 4 people in again"):
        phones = [door.pick(name) for name in NAMES[:4]]
        assert door.press(door.button(label)).status_code == 204
        assert [name for phone in phones for name in who(phone)] == NAMES[:4]


def test_refusing_signs_nobody_in_or_out(night):
    door = Door(night, night.tournament())
    ala, stranger = Phone(door.player("Ala")), door.pick("Ala")
    seen = door.waiting()
    door.press(door.button("Refuse"))
    assert (door.answer(seen, despite=["signed_in"]).json()["answered"], who(ala), who(stranger)) == ([], ["Ala"], [])


def test_a_phone_that_was_refused_another_name_goes_on_as_itself(night):
    door = Door(night, night.tournament())
    omar = door.pick("Ala", Phone(door.player("Omar")))
    door.answer(approve=False)
    assert (door.pick("Omar", omar).reply.redirect_chain, door.waiting()) == ([("/", 302)], [])


def test_one_who_cannot_be_signed_in_holds_nobody_else_up(night, monkeypatch):
    door = Door(night, night.tournament())
    Phone(door.player("Ala"))
    monkeypatch.setattr(limits, "CLAIMS", 1)
    monkeypatch.setattr(limits, "DEVICES", 1)
    phones = [door.pick("Ala"), door.pick("Omar")]
    (skipped,) = door.answer(despite=["signed_in"]).json()["skipped"]
    assert ([who(phone) for phone in phones], "Too many" in skipped["reason"]) == ([[], ["Omar"]], True)
    assert door.doubts() == [("Ala", "signed_in")]


def test_a_request_is_answered_only_at_its_own_link(night):
    door, other = Door(night, night.tournament()), Door(ClubNight("rival"))
    phone = door.pick("Ala")
    replies = [other.answer(door.waiting(), approve).json()["answered"] for approve in (True, False)]
    assert (replies, who(phone), door.doubts()) == ([[], []], [], [("Ala",)])
    assert [door.answer([{"id": 10**30}], approve).status_code for approve in (True, False)] == [400, 400]
    assert door.answer([{"id": each} for each in range(limits.REQUESTS_AT_ONCE + 1)]).status_code == 400


def test_the_link_is_a_secret_of_its_own(night):
    door = Door(night, tournament := night.tournament(settings={"listed": True}))
    member, root = Phone(door.player("Ala")), f"/t/{tournament.key}/"
    for client in (Client(), member.pages):
        assert not any(door.path in client.get(root + page).text for page in ("", "projector/", "print/", "rounds/"))
    assert tournament.key not in Client().get(door.path).text + door.pick("Omar").reply.text
    assert Client().get(f"/in/{tournament.key}/").status_code == 404
    copy = night.club.tournaments.get(key=night.api.post(f"/api/tournaments/{tournament.key}/copy/").json()["key"])
    assert len({door.link, Door(night).link, Door(night, copy).link}) == 3


def test_the_desk_and_the_projector_offer_it_until_everyone_is_in_and_after_a_change_of_address(night, monkeypatch):
    door = Door(night, tournament := night.tournament())

    def offered():
        desk, projector = (night.pages.get(f"/t/{tournament.key}/{page}/").text for page in ("desk", "projector"))
        return door.link in desk, "pick your name" in projector

    assert (offered(), door.link in night.pages.get(door.page + "poster/").text) == ((True, True), True)
    for name in NAMES[:4]:
        door.pick(name)
    door.answer()
    assert offered() == (False, False)
    for minutes, expected in ((5, True), (61, False)):
        change = AddressChange("old", "new", timezone.now() - timedelta(minutes=minutes))
        monkeypatch.setattr(panel, "latest_change", lambda change=change: change)
        assert offered() == (expected, expected)


def test_replacing_or_turning_off_drops_requests_and_signs_nobody_out(night):
    door = Door(night, tournament := night.tournament())
    ala = door.pick("Ala")
    door.answer()
    omar, seen = door.pick("Omar"), door.waiting()
    replace = f"{door.page}change/?seen={door.path.split('/')[2]}"
    night.pages.post(replace, {"replace": ""})
    new = Door(night, tournament)
    night.pages.post(replace, {"replace": ""})
    assert (Client().get(door.path).status_code, Client().get(new.path).status_code) == (404, 200)
    assert (new.answer(seen).json()["answered"], who(ala), who(omar)) == ([], ["Ala"], [])
    assert night.api.put(door.api, {"on": False}).json() == {"on": False, "link": None}
    assert Client().get(new.path).status_code == 404
    assert night.api.put(door.api, {"on": True}).json()["link"] not in (None, door.link, new.link)


def test_a_full_room_costs_no_more_queries_than_a_few(night):
    door, counts = Door(night, night.tournament(names=(names := numbered(16)))), []
    for group, despite in ((names[:2], []), (names[2:], []), (names, ["signed_in"])):
        phones, seen = [door.pick(name) for name in group], door.waiting()
        with CaptureQueriesContext(connection) as queries:
            door.answer(seen, despite=despite)
        counts.append(len(queries))
        assert [who(phone) for phone in phones] == [[name] for name in group]
    assert max(counts) == counts[0]
    assert {len(player.devices) for player in night.club.members} == {2}


def test_removing_an_organizer_replaces_the_links_and_signs_out_only_their_own_devices(night):
    doors, other_club = [Door(night), Door(night, night.tournament())], Door(rival := ClubNight("rival"))
    night.club.organizers.add(rival.account)
    own = Phone()
    own.pages.force_login(rival.account)
    doors[1].pick("Ala", own)
    omar = doors[1].pick("Omar")
    assert len(doors[1].answer().json()["answered"]) == 2
    doors[0].pick("Błażej")
    night.api.delete(f"/api/clubs/{night.club.slug}/organizers/{rival.account.pk}/")
    assert (who(own), who(omar), Door(night).waiting()) == ([], ["Omar"], [])
    assert [Client().get(door.path).status_code for door in (*doors, other_club, Door(night))] == [404, 404, 200, 200]
