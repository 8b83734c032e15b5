"""A member is signed in on several devices, sees them, and signs them out."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.club import Phone, enter, takes_all
from tests.kitchen import Kitchen, verdict
from tournaments.clubs.devices.selectors import label_of
from tournaments.clubs.members import services as members_services
from tournaments.common import limits
from tournaments.models import Player, SignIn, Table

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) "
SAFARI = IPHONE + "Version/17.5 Mobile/15E148 Safari/604.1"
CHROME = "AppleWebKit/537.36 (KHTML, like Gecko) Chrome/126.0.0.0"


@pytest.fixture
def ala(night):
    return members_services.find_or_add(club=night.club, names=["Ala"]).popitem()[1]


def signed_in(*phones):
    return [phone.api.get("/api/me/").status_code == 200 for phone in phones]


def listed(api, player):
    return api.get(f"/api/players/{player.pk}/devices/").json()["results"]


def id_of(phone):
    return SignIn.objects.active().get(device=phone.visitor.device).pk


def practise(phone):
    key = phone.api.post("/api/practice/", {"game": "planowanie"}).json()["table"]["key"]
    return Table.objects.get(key=key)


def games_on(phone):
    return [each["key"] for each in phone.api.get("/api/me/tables/").json()["results"]]


@pytest.mark.parametrize(
    ("agent", "browser", "label"),
    [
        (SAFARI, True, "iPhone, Safari"),
        (IPHONE + "Mobile/15E148", True, "iPhone, an app’s browser"),
        (f"Mozilla/5.0 (Linux; Android 10; K) {CHROME} Mobile Safari/537.36", True, "Android, Chrome"),
        (f"Mozilla/5.0 (Windows NT 10.0; Win64; x64) {CHROME} Safari/537.36 Edg/126.0.0.0", True, "Windows, Edge"),
        ("curl/8.5.0", False, "A program, curl"),
        ("", True, "Unknown device"),
    ],
)
def test_a_device_has_a_name_that_its_owner_knows(agent, browser, label):
    assert label_of(SignIn(user_agent=agent, browser=browser)) == label


def test_a_member_sees_their_devices_with_this_one_first(ala):
    phone, laptop = Phone(ala), Phone(ala)
    phone.pages.get("/", headers={"User-Agent": SAFARI + "\0<b>" * 500})
    assert signed_in(phone, laptop) == [True, True]
    assert [(each["name"], each["current"]) for each in listed(laptop.api, ala)] == [
        ("Unknown device", True),
        ("iPhone, Safari", False),
    ]
    assert f"/members/{ala.pk}/devices/" in laptop.pages.get("/").text
    assert "iPhone, Safari" in laptop.pages.get(f"/members/{ala.pk}/devices/").text


def test_use_is_noted_now_and_then_and_never_on_a_move(night):
    table, phones = night.table()
    phone = phones[phones[0].sees(table).game.turn]
    detail, long_ago = phone.sees(table), timezone.now() - timedelta(hours=1)
    SignIn.objects.update(used_at=long_ago)
    move = {"move": detail.view.legal[0], "seq": detail.game.seq}
    assert phone.api.post(f"/api/tables/{table.key}/moves/", move).status_code == 201
    phone.pages.get(table.get_absolute_url(), headers={"HX-Request": "true"})
    assert not SignIn.objects.exclude(used_at=long_ago).exists()
    phone.pages.get("/")
    assert SignIn.objects.exclude(used_at=long_ago).get().pk == id_of(phone)
    with CaptureQueriesContext(connection) as queries:
        phone.pages.get("/")
        phone.api.get("/api/me/")
    assert not [each for each in queries if each["sql"].startswith("UPDATE")]


@pytest.mark.parametrize(
    ("who", "route", "left", "why"),
    [
        ("laptop", "devices/{id}/", [False, True, True], "from another of your devices"),
        ("laptop", "devices/", [False, True, False], "from another of your devices"),
        ("organizer", "devices/{id}/", [False, True, True], "An organizer signed this device out"),
        ("organizer", "devices/", [False] * 3, "An organizer signed this device out"),
        ("organizer", "links/", [False] * 3, "revoked your links"),
    ],
)
@pytest.mark.parametrize("by_api", [False, True])
def test_a_device_that_is_signed_out_is_told_why(night, ala, who, route, left, why, by_api):
    phone, laptop, _ = devices = [Phone(ala) for _ in range(3)]
    practise(phone)
    actor, route = laptop if who == "laptop" else night, route.format(id=id_of(phone))
    if by_api:
        assert actor.api.delete(f"/api/players/{ala.pk}/{route}").status_code == 204
    else:
        actor.pages.post(f"/members/{ala.pk}/{'revoke/' if route == 'links/' else route + 'sign-out/'}")
    assert signed_in(*devices) == left
    assert why in phone.api.get("/api/me/").json()["detail"]
    assert why in phone.pages.get("/").text
    assert why not in phone.sign_in(ala).pages.get("/").text


def test_signing_out_here_leaves_the_others_and_needs_no_explanation(ala):
    phone, laptop, program = (Phone(ala) for _ in range(3))
    assert phone.pages.post(f"/members/{ala.pk}/devices/{id_of(phone)}/sign-out/")["Location"] == "/"
    program.api.delete("/api/tokens/")
    assert signed_in(phone, laptop, program) == [False, True, False]
    assert "To sign in again" not in phone.pages.get("/").text


def test_nobody_reaches_another_members_devices(night):
    kitchen = Kitchen(night, 2)
    (ala, other), (own, theirs) = kitchen.ids, kitchen.phones
    assert own.api.get(f"/api/players/{other}/devices/").status_code == 404
    for player in (ala, other):
        assert own.api.delete(f"/api/players/{player}/devices/{id_of(theirs)}/").status_code == 404
    assert signed_in(theirs) == [True]


def test_at_the_limit_the_device_unused_for_longest_makes_room_unless_it_is_playing(night):
    table, phones = night.table()
    player = table.seats.first().player
    spares = [Phone().sign_in(player) for _ in range(limits.DEVICES - 1)]
    for days, phone in enumerate((spares[3], phones[0]), 1):
        SignIn.objects.filter(pk=id_of(phone)).update(used_at=timezone.now() - timedelta(days=days))
    Phone().sign_in(player)
    assert [each["playing"] for each in listed(night.api, player)] == [False] * (limits.DEVICES - 1) + [True]
    assert signed_in(phones[0], spares[0], spares[3]) == [True, True, False]
    assert "to make room" in spares[3].pages.get(table.get_absolute_url()).text


def test_only_so_many_signed_out_devices_are_remembered(ala):
    for _ in range(limits.DEVICES + 2):
        Phone(ala).api.delete("/api/tokens/")
    assert ala.sign_ins.count() == limits.DEVICES


def test_removing_an_organizer_leaves_the_members_other_devices(night, ala):
    shared, own = Phone(ala), Phone(ala)
    leaver = night.club.organizers.create(username="leaver")
    leaver.devices.create(device=shared.visitor.device)
    assert night.api.delete(f"/api/clubs/cafe/organizers/{leaver.pk}/").status_code == 204
    assert signed_in(shared, own) == [False, True]


def test_a_practice_game_follows_the_member(ala):
    phone, laptop = Phone(ala), Phone(ala)
    table = practise(phone)
    cards = phone.sees(table).view.hand
    assert table.get_absolute_url() in laptop.pages.get("/").text
    assert laptop.sees(table).view.hand == cards
    left_open = phone.pages.get(table.get_absolute_url(), headers={"HX-Request": "true"}).text
    assert ("Play here" in left_open, 'id="hand"' in left_open) == (True, False)
    assert 'id="hand"' in phone.pages.post(f"/g/{table.key}/play-here/", headers={"HX-Request": "true"}).text
    assert Phone().sees(table).view.hand == ()


def test_practice_from_before_signing_in_is_kept_and_never_passes_to_the_next_member(night, ala):
    phone = Phone()
    phone.pages.get("/practice/")
    table = Table.objects.get(key=phone.pages.post("/practice/", {"game": "trix", "level": "easy"})["Location"][3:-1])
    phone.sign_in(ala).sign_in(members_services.find_or_add(club=night.club, names=["Omar"]).popitem()[1])
    assert (games_on(phone), games_on(Phone(ala))) == ([], [table.key])
    assert phone.sees(table).me is None


def test_merging_keeps_both_records_devices_and_practice(night, ala):
    twin = members_services.find_or_add(club=night.club, names=["Alla"]).popitem()[1]
    phone, laptop = Phone(ala), Phone(twin)
    table = practise(laptop)
    assert night.api.post(f"/api/players/{twin.pk}/merge/", {"into": ala.pk}).status_code == 200
    assert [each["name"] for each in laptop.api.get("/api/me/").json()["plays_as"]] == ["Ala"]
    assert (len(listed(phone.api, ala)), games_on(phone), twin.sign_ins.count()) == (2, [table.key], 0)


def test_erasure_leaves_nothing_of_a_members_devices(night, ala):
    phone, laptop = Phone(ala), Phone(ala)
    table = practise(phone)
    assert night.api.post(f"/api/players/{ala.pk}/erase/").status_code < 300
    assert signed_in(phone, laptop) == [False, False]
    assert (SignIn.objects.count(), table.owners.count(), Player.objects.get().devices) == (0, 0, [])


def test_any_device_writes_on_the_scorepad_and_all_count_as_one_side(night):
    kitchen = Kitchen(night)
    laptop, tablet = Phone(kitchen.members[0]), Phone(kitchen.members[0])
    table = kitchen.table(rules={"max_hand": 2})
    for deal, device in enumerate((kitchen.phones[0], laptop), 1):
        assert enter(device.api, table, deal, takes_all(0, 3 - deal)).status_code == 201
    assert verdict(tablet.api, table).status_code == 403
    assert verdict(tablet.sign_in(kitchen.members[1]).api, table).status_code == 403
    assert verdict(Phone(kitchen.members[1]).api, table).json()["verdict"] == "confirmed"


def test_an_organizer_is_a_player_at_a_kitchen_table_through_any_of_that_players_devices(night):
    kitchen = Kitchen(night)
    night.account.devices.create(device=kitchen.phones[0].visitor.device)
    table = kitchen.finished(Phone(kitchen.members[0]).api)
    assert verdict(night.api, table).status_code == 403
