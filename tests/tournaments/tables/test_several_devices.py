"""Which of a player's devices holds their seat in an online game."""

from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from rest_framework.test import APIClient

from games.models import Game
from tests.club import NAMES, Phone, finish_deal, game_of, latest_history, play_moves
from tournaments.clubs.members import services as members_services
from tournaments.common import limits
from tournaments.competition.draw.stages import StagePlan
from tournaments.models import Handover

HTMX = {"HX-Request": "true"}


class Round:
    """A round that starts with everyone signed in on a phone and a laptop, and no table opened."""

    def __init__(self, night, **setup):
        tournament = night.tournament(**(setup or {"max_hand": 3}))
        devices = {each.player: (Phone(each.player), Phone(each.player)) for each in tournament.entrants.all()}
        self.table, *self.others = night.start(tournament)
        self.players = [seat.player for seat in self.table.seats.exclude(player=None)]
        self.phones, self.laptops = (list(each) for each in zip(*map(devices.get, self.players), strict=True))
        self.at, self.url = f"/api/tables/{self.table.key}/", self.table.get_absolute_url()

    def seen(self, device):
        return device.api.get(self.at).json()

    def hand(self, device):
        return (self.seen(device)["view"] or {}).get("hand", [])

    def play_here(self, device):
        return device.api.post(f"{self.at}play-here/")

    def answer(self, device, agree=True):
        handover = Handover.objects.filter(state="asked").last()
        return device.api.post(f"{self.at}handovers/{handover.pk}/", {"agree": agree}).status_code


@pytest.fixture
def started(night):
    return Round(night)


@pytest.fixture
def playing(started):
    play_moves(started.table, started.phones, 4)
    return started


def sign_in_by_api(player, **more):
    (link,) = members_services.issue_links(players=[player])
    return Phone(token=APIClient().post("/api/devices/", {"link": link, **more}).json()["token"])


@pytest.mark.parametrize("first", [0, 1])
def test_the_first_device_to_open_the_table_has_the_seat_and_nobody_is_asked(started, first):
    devices = [started.phones[0], started.laptops[0]]
    opener, other = devices[first], devices[1 - first]
    assert 'id="hand"' in opener.pages.get(started.url).text
    page, seen = other.pages.get(started.url).text, started.seen(other)
    assert ('id="hand"' in page, "Play here" in page, "the others must agree" in page) == (False, True, True)
    assert [seen[each] for each in ("me", "elsewhere", "withheld", "handovers")] == [0, True, True, []]
    assert "device" not in latest_history(started.table.tournament)


def test_a_page_that_was_left_open_takes_no_seat(started):
    laptop = started.laptops[0]
    for page in (laptop.pages.get(f"{started.url}?called"), laptop.pages.get(started.url, headers=HTMX)):
        assert ('id="hand"' in page.text, "Play here" in page.text, "must agree" in page.text) == (False, True, False)
    seen = started.play_here(started.phones[0]).json()
    assert (len(seen["view"]["hand"]), seen["handovers"]) == (3, [])


@pytest.mark.parametrize(("minutes", "seated"), [(0, True), (limits.BETWEEN_GAMES_MINUTES + 1, False)])
def test_the_device_that_has_just_played_needs_no_tap_in_the_next_round(night, minutes, seated):
    first = Round(night, max_hand=1)
    while not game_of(first.table).finished_at:
        finish_deal(first.table, first.phones)
    Game.objects.update(finished_at=F("finished_at") - timedelta(minutes=minutes))
    (table,) = night.start(first.table.tournament)
    pages = [each.pages.get(f"{table.get_absolute_url()}?called").text for each in (first.laptops[0], first.phones[0])]
    assert ['id="hand"' in page for page in pages] == [False, seated]


def test_a_turn_is_signalled_on_every_device_only_until_one_is_chosen(started):
    turn = game_of(started.table).turn

    def signalled():
        devices = (started.phones[turn], started.laptops[turn], started.phones[turn - 1])
        return ["status mine" in each.pages.get(f"{started.url}?called").text for each in devices]

    assert signalled() == [True, True, False]
    started.play_here(started.phones[turn])
    assert signalled() == [True, False, False]


def test_a_browser_signed_in_after_the_deal_is_told_that_an_earlier_one_needs_no_consent(started):
    (link,) = members_services.issue_links(players=started.players[:1])
    page = Phone().pages.post(link, follow=True).text
    assert ('id="hand"' in page, "needs no agreement" in page) == (False, True)
    assert len(started.hand(started.phones[0])) == 3


def test_with_one_device_a_call_to_the_table_shows_the_hand(started):
    started.laptops[0].api.delete("/api/tokens/")
    assert 'id="hand"' in started.phones[0].pages.get(f"{started.url}?called").text


def test_even_a_refused_move_takes_the_seat(started):
    game = game_of(started.table)
    reply = started.laptops[game.turn].api.post(f"{started.at}moves/", {"move": "9", "seq": game.seq})
    assert (reply.status_code, started.hand(started.phones[game.turn])) == (400, [])


def test_signing_in_on_a_laptop_does_not_disturb_the_phone(playing):
    turn, history = game_of(playing.table).turn, latest_history(playing.table.tournament)
    (link,) = members_services.issue_links(players=[playing.players[turn]])
    laptop = Phone()
    assert "Play here" in laptop.pages.post(link, follow=True).text
    move = {"move": playing.hand(playing.phones[turn])[0], "seq": game_of(playing.table).seq}
    assert laptop.api.post(f"{playing.at}moves/", move).json()["code"] == "withheld"
    assert (Handover.objects.count(), latest_history(playing.table.tournament)) == (0, history)
    finish_deal(playing.table, playing.phones)
    assert (len(playing.hand(playing.phones[turn])), playing.hand(laptop)) == (2, [])


def test_a_hand_that_has_been_seen_moves_only_with_consent_from_the_devices_that_play(playing):
    phone, laptop = playing.phones[0], playing.laptops[0]
    cards = playing.hand(phone)
    assert playing.play_here(laptop).json()["handovers"][0]["waiting_for"] == [1, 2, 3]
    assert [playing.answer(each) for each in (phone, laptop, playing.laptops[1])] == [403] * 3
    assert "Yes, show the hand" not in playing.laptops[1].pages.get(playing.url).text
    for voter in playing.phones[1:]:
        assert playing.hand(phone) == playing.hand(laptop) == []
        assert playing.answer(voter) == 200
    assert (playing.hand(phone), playing.hand(laptop)) == ([], cards)


def test_the_phone_takes_its_hand_back_without_asking(playing):
    playing.play_here(playing.laptops[0])
    playing.answer(playing.phones[1], agree=False)
    assert playing.play_here(playing.phones[0]).json()["view"]["hand"]
    assert not playing.seen(playing.phones[0])["seats"][0]["bot"]


def test_signing_the_phone_out_does_not_free_its_hand(playing):
    laptop = playing.laptops[0]
    laptop.api.delete(f"/api/players/{playing.players[0].pk}/devices/")
    assert playing.hand(laptop) == playing.play_here(laptop).json()["view"]["hand"] == []
    assert "from another of your devices" in playing.phones[0].pages.get(playing.url).text


def test_a_device_that_signs_in_after_the_deal_must_ask_and_does_not_keep_the_player_out(started):
    late = Phone().sign_in(started.players[0])
    assert started.hand(late) == started.play_here(late).json()["view"]["hand"] == []
    assert (len(started.hand(started.phones[0])), started.hand(late)) == (3, [])


def test_only_a_latecomers_first_device_sits_down_without_asking(night):
    (table,) = night.start(night.tournament(max_hand=3))
    player = table.seats.get(number=0).player
    first, second = Phone().sign_in(player), Phone().sign_in(player)
    at = f"/api/tables/{table.key}/"
    assert second.api.get(at).json()["view"]["hand"] == second.api.post(f"{at}play-here/").json()["view"]["hand"] == []
    assert (len(first.api.get(at).json()["view"]["hand"]), second.api.get(at).json()["view"]["hand"]) == (3, [])


def test_a_link_that_was_borrowed_before_the_deal_is_found_out_and_signed_out(started):
    borrower, real = started.laptops[0], started.phones[0]
    assert started.hand(borrower)
    assert started.play_here(real).json()["handovers"][0]["redeal"]
    assert [started.answer(voter) for voter in started.phones[1:]] == [200] * 3
    assert (game_of(started.table).events.filter(type="gathered").count(), len(started.hand(real))) == (1, 3)
    assert "a hand that it saw was voided" in borrower.pages.get("/").text


def test_no_other_device_of_a_substitute_gets_round_the_question(night, started):
    substitute = members_services.find_or_add(club=night.club, names=["Late"]).popitem()[1]
    phone, laptop = Phone(substitute), Phone(substitute)
    finish_deal(started.table, started.phones)
    night.api.post(f"{started.at}seats/0/forfeit/", {"then": "substitute", "substitute": "Late"})
    assert started.hand(phone) == started.hand(laptop) == started.play_here(phone).json()["view"]["hand"] == []
    assert [started.answer(voter) for voter in started.phones[1:]] == [200] * 3
    assert [len(started.hand(each)) for each in (phone, laptop, started.phones[0])] == [2, 0, 0]


def test_a_substitute_must_ask_even_for_a_hand_that_nobody_has_seen(night):
    substitute = members_services.find_or_add(club=night.club, names=["Late"]).popitem()[1]
    devices, started = (Phone(substitute), Phone(substitute)), Round(night)
    night.api.post(f"{started.at}seats/0/forfeit/", {"then": "substitute", "substitute": "Late"})
    assert [started.play_here(each).json()["view"]["hand"] for each in (*devices, *devices)] == [[]] * 4


def test_in_duplicate_a_second_device_sees_no_cards_and_cannot_borrow_a_seat_at_another_table(night):
    started = Round(night, names=NAMES[:8], settings={"stages": [StagePlan(duplicate=True)]})
    phone, laptop = started.phones[0], started.laptops[0]
    assert started.hand(phone)
    assert (started.seen(laptop)["view"], "Play here" in laptop.pages.get(started.url).text) == (None, True)
    (other,) = started.others
    phone.claim(other.seats.get(number=1).player)
    assert phone.sees(other).view is None


def test_with_only_bots_at_the_table_play_here_asks_nobody_but_has_a_limit(night):
    started = Round(night, game="trix", names=NAMES[:1], settings={"fill_with_bots": True})
    phone, laptop = started.phones[0], started.laptops[0]
    cards = started.hand(phone)
    assert (started.hand(laptop), started.play_here(laptop).json()["view"]["hand"]) == ([], cards)
    for _ in range(limits.CLAIMS - 1):
        started.play_here(phone), started.play_here(laptop)
    assert [started.play_here(each).status_code for each in (phone, laptop)] == [200, 429]


def test_a_program_that_signs_in_again_asks_for_its_seat(playing):
    cards, again = playing.hand(playing.phones[0]), sign_in_by_api(playing.players[0])
    assert [playing.answer(voter) for voter in playing.phones[1:]] == [200] * 3
    assert (playing.hand(playing.phones[0]), playing.hand(again)) == ([], cards)


def test_a_program_that_is_still_playing_keeps_its_seat(playing):
    second = sign_in_by_api(playing.players[0])
    finish_deal(playing.table, playing.phones)
    assert (len(playing.hand(playing.phones[0])), playing.hand(second)) == (2, [])


@pytest.mark.parametrize("browser", [False, True])
def test_a_program_leaves_the_seat_alone_if_told_to_or_if_the_player_uses_a_browser(playing, browser):
    if browser:
        playing.phones[0].pages.get(playing.url)
    sign_in_by_api(playing.players[0], carry_on=browser)
    assert not Handover.objects.exists()


def test_a_move_takes_no_more_queries_with_more_devices(playing):
    counts = []
    for _ in range(2):
        phone = playing.phones[game_of(playing.table).turn]
        seen = playing.seen(phone)
        with CaptureQueriesContext(connection) as queries:
            reply = phone.api.post(f"{playing.at}moves/", {"move": seen["view"]["legal"][0], "seq": seen["seq"]})
        counts.append((reply.status_code, len(queries)))
        for player in playing.players:
            Phone().sign_in(player)
    assert counts[0] == counts[1]
    assert counts[0][0] == 201
