import pytest
from django.core.exceptions import PermissionDenied

from tests.club import Phone, finish_deal, game_of
from tests.friendlies import SHORT, deal, hand_to_bot, let_time_pass, lobby_of, members, open_table, run_bots, send
from tournaments.common.visitors import Visitor
from tournaments.models import Club, RatedGame, Table
from tournaments.ops import tasks
from tournaments.ratings.job import update_ratings
from tournaments.tables.friendlies import leaving
from tournaments.tables.kitchen.voiding import set_void


@pytest.fixture
def phones(night):
    return members(night)


@pytest.fixture
def rated(phones):
    return deal(phones, rated=True)


def is_rated(table):
    update_ratings(table.club_id, "planowanie")
    return RatedGame.objects.filter(table=table).exists()


def vote(phone, table, agree=True):
    return send(phone, table, "end/vote/", {"agree": agree})


def test_a_host_who_leaves_before_the_deal_is_followed_by_the_next_player(phones):
    table = open_table(phones[0], 3)
    send(phones[1], table, "lobby/2/")
    assert phones[0].pages.post(f"/g/{table.key}/leave/").url == "/"
    send(phones[2], table, "lobby/0/")
    assert [send(phone, table, "lobby/1/bot/").status_code for phone in (phones[2], phones[1])] == [403, 200]
    assert send(phones[0], alone := open_table(phones[0], 3), "leave/").status_code == 204
    assert not Table.objects.filter(pk=alone.pk).exists()


def test_a_host_is_replaced_only_if_they_do_not_answer(phones):
    host, other, outsider = phones
    table = open_table(host, 3)
    send(other, table, "lobby/1/")
    assert send(outsider, table, "lobby/host/").status_code == 403
    assert [send(other, table, "lobby/host/").json()["host"] for _ in range(2)] == [0, 0]
    assert "I am here" in host.pages.get(f"/g/{table.key}/lobby/").text
    send(host, table, "lobby/host/")
    let_time_pass(minutes=3)
    assert send(other, table, "lobby/host/").json()["host"] == 0
    let_time_pass(minutes=3)
    assert "Take over as host" in other.pages.get(f"/g/{table.key}/lobby/").text
    assert send(other, table, "lobby/host/").json()["host"] == 1
    assert send(other, table, "lobby/0/", method="delete").status_code == 204
    assert [seat["empty"] for seat in lobby_of(other, table)["seats"]] == [True, False, True]


def test_after_the_deal_the_next_player_acts_for_a_host_who_has_left(phones):
    table = deal(phones)
    assert send(phones[1], table, "end/").status_code == 403
    assert hand_to_bot(phones[2], table, 2).json()["seats"][2]["bot"]
    assert send(phones[0], table, "leave/").status_code == 204
    assert [send(phone, table, "end/").status_code for phone in phones[:0:-1]] == [403, 200]


def test_a_rated_table_says_so_first_and_takes_only_members(night, phones):
    table, guest = open_table(phones[0], 3, rated=True), Phone()
    assert lobby_of(guest, table)["rated"]
    assert ">Rated<" in phones[1].pages.get(f"/g/{table.key}/lobby/").text
    assert "Sit here" not in guest.pages.get(f"/g/{table.key}/lobby/").text
    assert send(guest, table, "lobby/1/", {"name": "Visitor"}).status_code == 400
    assert send(phones[0], table, "lobby/1/bot/").status_code == 409
    assert send(phones[0], table, "lobby/", {"rated": False}, "patch").json()["rated"] is False
    assert send(phones[0], table, "lobby/", {"rated": True}, "patch").status_code == 400
    assert send(guest, table, "lobby/1/", {"name": "Visitor"}).status_code == 200
    assert night.api.post("/api/clubs/cafe/tables/", {**SHORT, "rated": True, "name": "Ola"}).status_code == 400
    assert list(Table.objects.all()) == [table]


def test_a_club_can_turn_rated_tables_off(phones):
    table = open_table(phones[0], 3, rated=True)
    Club.objects.update(rated_games=False)
    assert phones[0].api.post("/api/clubs/cafe/tables/", {**SHORT, "rated": True}).status_code == 409
    assert 'name="rated"' not in phones[0].pages.get("/c/cafe/games/new/").text
    assert send(phones[1], table, "lobby/1/").json()["lobby"]["rated"] is False
    Club.objects.update(rated_games=True)
    assert send(phones[2], table, "lobby/2/").json()["lobby"]["rated"] is False


def test_a_table_that_fills_hours_later_is_not_rated(phones):
    table = open_table(phones[0], 2, rated=True)
    let_time_pass(hours=2)
    assert send(phones[1], table, "lobby/1/").json()["lobby"]["rated"] is False


def test_leaving_before_a_single_move_does_not_escape_the_rating(phones, rated):
    for phone in phones:
        send(phone, rated, "leave/")
    run_bots(rated)
    assert (game_of(rated).ended_early, is_rated(rated)) == (False, True)
    changes = send(phones[0], rated, "", method="get").json()["outcome"]["ratings"]
    assert [each["rating"] - each["change"] for each in changes] == [1000] * 3
    assert "Your rating" in phones[0].pages.get(rated.get_absolute_url()).text
    assert send(Phone(), rated, "", method="get").json()["outcome"] is None


def test_the_host_of_a_rated_game_can_neither_end_it_nor_unseat_a_rival(night, phones, rated):
    phones[0].pages.force_login(night.account)
    assert phones[0].pages.post(f"/g/{rated.key}/end/").status_code == 403
    with pytest.raises(PermissionDenied):
        set_void(table=rated, visitor=Visitor(night.account, phones[0].visitor.device), void=True)
    assert "every player agrees" in send(phones[0], rated, "end/").text
    assert hand_to_bot(phones[0], rated, 1).status_code == 403
    send(phones[1], rated, "leave/")
    assert hand_to_bot(phones[0], rated, 1, bot=False).status_code == 403
    assert [vote(phones[number], rated).json()["view"] is None for number in (0, 2)] == [False, False]


def test_it_ends_once_all_agree_during_one_deal_and_is_rated_as_it_stands(phones, rated):
    vote(phones[0], rated)
    finish_deal(rated, phones)
    vote(phones[1], rated)
    assert [seat["would_end"] for seat in vote(phones[2], rated).json()["seats"]] == [False, True, True]
    assert "offer to end the game" in phones[0].pages.get(rated.get_absolute_url()).text
    assert not any(seat["would_end"] for seat in vote(phones[0], rated, agree=False).json()["seats"])
    for phone in phones:
        assert not game_of(rated).finished_at
        vote(phone, rated)
    assert (game_of(rated).deals_counted, is_rated(rated)) == (1, True)
    assert vote(phones[0], deal(phones)).status_code == 400


@pytest.mark.parametrize("rated_game", [True, False])
def test_a_player_who_holds_up_the_table_is_moved_for(phones, rated_game):
    table = deal(phones, rated=rated_game)
    while game_of(table).turn:
        phones[game_of(table).turn].move(table)
    let_time_pass(seconds=110)
    assert hand_to_bot(phones[1], table, 0).status_code == 403
    let_time_pass(seconds=10)
    assert "seems to be away" in phones[1].pages.get(table.get_absolute_url()).text
    assert [hand_to_bot(*each).status_code for each in ((Phone(), table, 0), (phones[1], table, 2))] == [401, 403]
    seq = game_of(table).seq
    assert hand_to_bot(phones[1], table, 0).json()["seq"] == seq + 1
    assert not hand_to_bot(phones[0], table, 0, bot=False).json()["seats"][0]["bot"]
    assert hand_to_bot(phones[1], table, 0).status_code == 403


def test_the_bot_finishes_a_rated_game_that_everyone_has_abandoned(phones, rated, monkeypatch):
    monkeypatch.setattr(tasks.finish_abandoned, "delay", tasks.finish_abandoned)
    unrated = deal(phones)
    let_time_pass(hours=23)
    leaving.finish_abandoned(table=rated)
    assert not rated.seats.filter(bot=True).exists()
    let_time_pass(hours=1)
    tasks.sweep_tables()
    run_bots(rated)
    assert (is_rated(rated), game_of(unrated).seq) == (True, 2)


@pytest.mark.parametrize("path", ["/", "/practice/"])
def test_every_page_calls_a_player_to_a_rated_game(phones, rated, path):
    unrated, strip = deal(phones), phones[1].pages.get(path).text
    assert (f'data-call="{rated.pk}"' in strip, f'data-call="{unrated.pk}"' in strip) == (True, False)
    assert "data-call" not in phones[1].pages.get(rated.get_absolute_url()).text


def test_an_erased_member_is_not_dealt_into_a_game(night, phones):
    table = open_table(phones[0], 3, rated=True)
    send(phones[1], table, "lobby/1/")
    assert night.api.post(f"/api/players/{table.seats.first().player_id}/erase/").status_code < 300
    lobby = send(phones[2], table, "lobby/2/").json()["lobby"]
    assert (lobby["started"], lobby["host"]) == (False, 1)
