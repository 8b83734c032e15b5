"""An organizer's answers: nothing doubtful or unseen is let in along with the rest."""

from datetime import timedelta

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.club import NAMES, ClubNight, Phone, numbered
from tests.tournaments.competition.group_links.posted_link import PostedLink, who
from tournaments.common import limits
from tournaments.common.address import AddressChange
from tournaments.competition.group_links import panel


def test_letting_all_in_leaves_out_the_doubtful_and_those_who_came_after_the_page(night):
    posted = PostedLink(night, night.tournament(names=NAMES))
    tarek, sam = Phone(posted.player("Tarek")), Phone(posted.player("Sam"))
    phones = [posted.pick(name) for name in ("Ala", "Omar", "Ruth", "Nadim", "Zofia", "Zofia", "Tarek")]
    posted.pick("Owen", sam)
    drawn = posted.button("Let 4 people in")
    phones += [posted.pick("Błażej"), posted.pick("Ruth")]
    Phone(posted.player("Nadim"))
    reply = posted.press(drawn)
    assert [name for phone in phones for name in who(phone)] == ["Ala", "Omar"]
    assert (who(tarek), who(sam), "Ruth was not let in" in reply.text) == (["Tarek"], ["Sam"], True)
    assert posted.doubts() == [
        ("Ruth", "contested"),
        ("Nadim", "signed_in"),
        ("Zofia", "contested"),
        ("Zofia", "contested"),
        ("Tarek", "signed_in"),
        ("Owen", "other_player"),
        ("Błażej",),
        ("Ruth", "contested"),
    ]
    assert len(posted.answer().json()["answered"]) == 1


def test_letting_one_of_two_rivals_in_refuses_the_other_who_then_stays_doubtful(night):
    posted = PostedLink(night, night.tournament())
    ala, rival = posted.pick("Ala"), posted.pick("Ala")
    assert posted.answer(despite=["contested"]).status_code == 400
    assert posted.press(posted.button("Let in")).status_code == 204
    assert (who(ala), who(rival), posted.waiting()) == (["Ala"], [], [])
    assert "did not let you in" in rival.pages.get(posted.path).text
    posted.pick("Omar", rival)
    posted.pick("Ala")
    assert posted.doubts() == [("Omar", "refused_before"), ("Ala", "refused_before", "signed_in")]
    assert posted.answer(despite=["signed_in"]).json()["answered"] == []


def test_rivals_are_seen_across_the_clubs_links(night):
    posted, club = PostedLink(night, night.tournament()), PostedLink(night)
    phone = posted.pick("Ala")
    club.pick("Ala")
    assert posted.doubts() == club.doubts() == [("Ala", "contested")]
    club.pick("Omar", phone)
    assert (posted.doubts(), club.doubts()) == ([], [("Ala",), ("Omar",)])


def test_a_room_that_lost_its_cookies_is_back_with_one_tap_of_its_own(night):
    posted = PostedLink(night, night.tournament())
    for label in ("Let 4 people in", "Let 4 people in again"):
        phones = [posted.pick(name) for name in NAMES[:4]]
        assert posted.press(posted.button(label)).status_code == 204
        assert [name for phone in phones for name in who(phone)] == NAMES[:4]


def test_refusing_signs_nobody_in_or_out(night):
    posted = PostedLink(night, night.tournament())
    ala, stranger = Phone(posted.player("Ala")), posted.pick("Ala")
    seen = posted.waiting()
    posted.press(posted.button("Refuse"))
    assert (posted.answer(seen, despite=["signed_in"]).json()["answered"], who(ala), who(stranger)) == ([], ["Ala"], [])


def test_a_phone_that_was_refused_another_name_goes_on_as_itself(night):
    posted = PostedLink(night, night.tournament())
    omar = posted.pick("Ala", Phone(posted.player("Omar")))
    posted.answer(approve=False)
    assert (posted.pick("Omar", omar).reply.redirect_chain, posted.waiting()) == ([("/", 302)], [])


def test_one_who_cannot_be_signed_in_holds_nobody_else_up(night, monkeypatch):
    posted = PostedLink(night, night.tournament())
    Phone(posted.player("Ala"))
    monkeypatch.setattr(limits, "CLAIMS", 1)
    monkeypatch.setattr(limits, "DEVICES", 1)
    phones = [posted.pick("Ala"), posted.pick("Omar")]
    (skipped,) = posted.answer(despite=["signed_in"]).json()["skipped"]
    assert ([who(phone) for phone in phones], "Too many" in skipped["reason"]) == ([[], ["Omar"]], True)
    assert posted.doubts() == [("Ala", "signed_in")]


def test_a_request_is_answered_only_at_its_own_link(night):
    posted, other = PostedLink(night, night.tournament()), PostedLink(ClubNight("rival"))
    phone = posted.pick("Ala")
    replies = [other.answer(posted.waiting(), approve).json()["answered"] for approve in (True, False)]
    assert (replies, who(phone), posted.doubts()) == ([[], []], [], [("Ala",)])
    assert [posted.answer([{"id": 10**30}], approve).status_code for approve in (True, False)] == [400, 400]
    assert posted.answer([{"id": each} for each in range(limits.REQUESTS_AT_ONCE + 1)]).status_code == 400


def test_the_link_is_a_secret_of_its_own(night):
    posted = PostedLink(night, tournament := night.tournament(settings={"listed": True}))
    member, root = Phone(posted.player("Ala")), f"/t/{tournament.key}/"
    for client in (Client(), member.pages):
        assert not any(posted.path in client.get(root + page).text for page in ("", "projector/", "print/", "rounds/"))
    assert tournament.key not in Client().get(posted.path).text + posted.pick("Omar").reply.text
    assert Client().get(f"/in/{tournament.key}/").status_code == 404
    copy = night.club.tournaments.get(key=night.api.post(f"/api/tournaments/{tournament.key}/copy/").json()["key"])
    assert len({posted.link, PostedLink(night).link, PostedLink(night, copy).link}) == 3


def test_the_desk_and_the_projector_offer_it_until_everyone_is_in_and_after_a_change_of_address(night, monkeypatch):
    posted = PostedLink(night, tournament := night.tournament())

    def offered():
        desk, projector = (night.pages.get(f"/t/{tournament.key}/{page}/").text for page in ("desk", "projector"))
        return posted.link in desk, "pick your name" in projector

    assert (offered(), posted.link in night.pages.get(posted.page + "poster/").text) == ((True, True), True)
    for name in NAMES[:4]:
        posted.pick(name)
    posted.answer()
    assert offered() == (False, False)
    for minutes, expected in ((5, True), (61, False)):
        change = AddressChange("old", "new", timezone.now() - timedelta(minutes=minutes))
        monkeypatch.setattr(panel, "latest_change", lambda change=change: change)
        assert offered() == (expected, expected)


def test_replacing_or_turning_off_drops_requests_and_signs_nobody_out(night):
    posted = PostedLink(night, tournament := night.tournament())
    ala = posted.pick("Ala")
    posted.answer()
    omar, seen = posted.pick("Omar"), posted.waiting()
    replace = f"{posted.page}change/?seen={posted.path.split('/')[2]}"
    night.pages.post(replace, {"replace": ""})
    new = PostedLink(night, tournament)
    night.pages.post(replace, {"replace": ""})
    assert (Client().get(posted.path).status_code, Client().get(new.path).status_code) == (404, 200)
    assert (new.answer(seen).json()["answered"], who(ala), who(omar)) == ([], ["Ala"], [])
    assert night.api.put(posted.api, {"on": False}).json() == {"on": False, "link": None}
    assert Client().get(new.path).status_code == 404
    assert night.api.put(posted.api, {"on": True}).json()["link"] not in (None, posted.link, new.link)


def test_a_full_room_costs_no_more_queries_than_a_few(night):
    posted, counts = PostedLink(night, night.tournament(names=(names := numbered(16)))), []
    for group, despite in ((names[:2], []), (names[2:], []), (names, ["signed_in"])):
        phones, seen = [posted.pick(name) for name in group], posted.waiting()
        with CaptureQueriesContext(connection) as queries:
            posted.answer(seen, despite=despite)
        counts.append(len(queries))
        assert [who(phone) for phone in phones] == [[name] for name in group]
    assert max(counts) == counts[0]
    assert {len(player.devices) for player in night.club.members} == {2}


def test_removing_an_organizer_replaces_the_links_and_signs_out_only_their_own_devices(night):
    links = [PostedLink(night), PostedLink(night, night.tournament())]
    other_club = PostedLink(rival := ClubNight("rival"))
    night.club.organizers.add(rival.account)
    own = Phone()
    own.pages.force_login(rival.account)
    links[1].pick("Ala", own)
    omar = links[1].pick("Omar")
    assert len(links[1].answer().json()["answered"]) == 2
    links[0].pick("Błażej")
    night.api.delete(f"/api/clubs/{night.club.slug}/organizers/{rival.account.pk}/")
    assert (who(own), who(omar), PostedLink(night).waiting()) == ([], ["Omar"], [])
    statuses = [Client().get(each.path).status_code for each in (*links, other_club, PostedLink(night))]
    assert statuses == [404, 404, 200, 200]
