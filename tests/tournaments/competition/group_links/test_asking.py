"""Finding a name behind a group link, asking to be it, and the limits on asking."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from rest_framework.test import APIClient

from tests.club import NAMES, Phone, numbered
from tests.registering import open_registration
from tests.tournaments.competition.group_links.posted_link import PostedLink, who
from tournaments.common import limits
from tournaments.models import SignInRequest
from tournaments.ops import tasks


def test_a_pick_waits_with_a_code_and_then_lands_at_home_or_at_the_table(night):
    posted = PostedLink(night, tournament := night.tournament())
    ala = posted.pick("Ala")
    (request,) = posted.waiting()
    code = f">{request['code']}<"
    assert (who(ala), code in ala.reply.text, code in night.pages.get(f"/t/{tournament.key}/desk/").text) == (
        [],
        True,
        True,
    )
    assert ("let you in as" in ala.pages.get("/").text, "1 waiting" in night.pages.get("/").text) == (True, True)
    posted.answer()
    assert (who(ala), ala.pages.get(posted.path).url, "1 waiting" in night.pages.get("/").text) == (["Ala"], "/", False)
    (table,) = night.start(tournament)
    refresh = ala.pages.get(posted.path, headers={"HX-Request": "true", "HX-Target": "live"})
    assert refresh["HX-Redirect"] == table.get_absolute_url()


def test_a_pick_can_be_repeated_changed_and_taken_back(night):
    posted = PostedLink(night, night.tournament())
    phone = posted.pick("Ala")
    first = posted.waiting()
    posted.pick("Ala", phone)
    assert posted.waiting() == first
    posted.pick("Omar", phone)
    assert (posted.answer(first).json()["answered"], who(phone), posted.doubts()) == ([], [], [("Omar",)])
    assert "Who are you?" in phone.pages.post(posted.path, follow=True).text
    assert posted.waiting() == []


def test_both_partners_are_found_by_any_part_of_their_name_or_team(night):
    pairs = ["Zofia Żak / Łucja Wiśniewska", "أحمد الخطيب / Mo", "Aces: Ala / Omar"]
    posted = PostedLink(night, night.tournament("trix", pairs, partners=True))
    assert posted.names() == ["Ala", "Łucja Wiśniewska", "Mo", "Omar", "Zofia Żak", "أحمد الخطيب"]
    found = [posted.names(each) for each in ("wisn LUC", "احمد", "aces", "nobody")]
    assert found == [["Łucja Wiśniewska"], ["أحمد الخطيب"], ["Ala", "Omar"], []]
    assert "with <bdi>Zofia Żak" in Client().get(posted.path, {"q": "lucja"}).text


def test_a_long_list_is_paged_and_searched(night):
    posted = PostedLink(night, night.tournament(names=numbered(130)))
    shown = [Client().get(posted.path, query).text.count('name="player"') for query in ({}, {"page": 3}, {"q": "p129"})]
    assert shown == [64, 2, 1]


def test_only_a_listed_name_can_be_picked(night):
    posted = PostedLink(night, night.tournament())
    night.tournament(names=["Elsewhere"])
    assert "not on the list" in posted.pick("Elsewhere").reply.text
    for odd in ("", "x", "9" * 30, "-1"):
        assert "not on the list" in Client().post(posted.path, {"player": odd}, follow=True).text
    assert not SignInRequest.objects.exists()


def test_someone_not_on_the_list_is_led_to_registration_while_it_is_open(night):
    posted = PostedLink(night, tournament := night.tournament())
    assert "/join/" not in Client().get(posted.path).text
    link = open_registration(night, tournament)
    assert link.partition("/join/")[2] in Client().get(posted.path).text
    assert APIClient().get(posted.open_api).json() == {"club": "Cafe", "tournament": "Thursday", "registration": link}


def test_a_program_picks_polls_and_plays_with_its_token(night):
    posted = PostedLink(night, night.tournament())
    url, ala, omar = posted.open_api + "request/", posted.player("Ala").pk, posted.player("Omar").pk
    token = APIClient(headers={"Authorization": "Token chosen"}).post(url, {"player": omar}).json()["token"]
    api = APIClient(headers={"Authorization": f"Token {token}"})
    assert (token != "chosen", api.delete(url).status_code, api.get(url).json()["status"]) == (True, 204, "none")
    token = api.post(url, {"player": omar}).json()["token"]
    api = APIClient(headers={"Authorization": f"Token {token}"})
    asked = api.post(url, {"player": ala})
    assert (asked.status_code, asked.json()["token"], api.get("/api/me/").status_code) == (202, token, 401)
    assert [each["code"] for each in posted.waiting()] == [asked.json()["code"]]
    posted.answer()
    assert (api.get(url).json()["status"], api.get("/api/me/").json()["plays_as"][0]["id"]) == ("approved", ala)


def test_requests_expire_and_are_swept_away(night):
    posted = PostedLink(night, night.tournament())
    phone, seen = posted.pick("Ala"), posted.waiting()
    SignInRequest.objects.update(asked_at=timezone.now() - timedelta(hours=limits.REQUEST_HOURS, minutes=1))
    assert (posted.waiting(), posted.answer(seen).json()["answered"]) == ([], [])
    assert "Who are you?" in phone.pages.get(posted.path).text
    posted.pick("Omar")
    tasks.sweep_batch()
    assert [each.player.name for each in SignInRequest.objects.all()] == ["Omar"]


def test_a_name_a_device_and_an_address_each_have_a_limit(night, monkeypatch):
    posted = PostedLink(night, night.tournament(names=NAMES))
    phones = [posted.pick("Ala") for _ in range(limits.REQUESTS_FOR_A_NAME + 1)]
    assert "Too many devices" in phones[-1].reply.text
    assert len({each["code"] for each in posted.waiting()}) == limits.REQUESTS_FOR_A_NAME
    monkeypatch.setattr(limits, "REQUESTS_BY_DEVICE", 2)
    for name in ("Omar", "Ruth"):
        posted.pick(name, phones[0])
    assert ("Too many attempts" in phones[0].reply.text, posted.doubts()[-1]) == (True, ("Omar",))
    monkeypatch.setattr(limits, "REQUESTS_BY_ADDRESS", 6)
    assert APIClient().post(posted.open_api + "request/", {"player": posted.player("Sam").pk}).status_code == 429
    night.api.post(posted.api)
    assert "Waiting for the organizer" in PostedLink(night, posted.tournament).pick("Sam").reply.text


@pytest.mark.thorough
def test_a_room_of_200_phones_behind_one_address_gets_in_twice_with_a_tap_each_time(night):
    posted = PostedLink(night, night.tournament(names=(names := numbered(200))))
    for label in ("Let 200 people in", "Let 200 people in again"):
        phones = [posted.pick(name) for name in names]
        assert posted.press(posted.button(label)).status_code == 204
        assert [who(phone) for phone in phones] == [[name] for name in names]


def test_no_preview_of_a_group_link_or_a_personal_link_has_a_name(night):
    posted = PostedLink(night, night.tournament(names=["Zofia", "Tarek"]))
    personal = night.api.post(f"/api/players/{posted.player('Zofia').pk}/links/").json()["link"]
    for link in (posted.link, personal):
        head = Client().get(link).text.partition("</head>")[0]
        assert (re.findall("Zofia|Tarek|og:image", head), "noindex" in head) == ([], True)


def test_links_have_a_message_to_send_in_which_names_stay_text(night):
    posted = PostedLink(night, tournament := night.tournament(names=['Al "<b>" O’Hara']))
    page = night.pages.post(f"/t/{tournament.key}/links/").text
    for_all, personal = re.findall(r'data-send="([^"]*)"', page)
    assert for_all == f"Thursday: open this link, pick your name, and I will let you in. {posted.link}"
    assert personal.startswith("Al &#34;&lt;b&gt;&#34; O’Hara, this is your own link to Cafe.")
    assert "Play on this device" in Client().get(personal.split()[-1]).text


def test_the_front_page_opens_a_pasted_link_and_never_another_site(night):
    posted = PostedLink(night, night.tournament())
    assert 'action="/in/"' in Client().get("/").text
    key = posted.path.split("/")[2]
    for text in (posted.link, f"See http://a.example/x, or http://10.0.0.9:8000/in/{key}.\u200f", f" {key.upper()} "):
        assert Client().post("/in/", {"link": text}).url == posted.path
    assert Client().post("/in/", {"link": "https://other.example/p/abc/?next=//x"}).url == "/p/abc/"
    for text in ("hello", "https://other.example/", "//other.example/sign-out/", "/api/tables/x/", "a\0b", "/" * 1001):
        assert 'id="pasted-error"' in Phone().pages.post("/in/", {"link": text}).text
