import json

import pytest

from games.models import Event
from games.records import FORMAT
from tests.club import Phone, finish_deal, game_of, play_moves
from tests.reviews import do_all_jobs
from tests.spreadsheets import upload
from tournaments.common import limits
from tournaments.models import Analysis, Table
from tournaments.tables.friendlies import practice


def record(last_hand):
    """Ala holds the three top trumps, and bids nothing."""
    hands = ["2H 3H 4H", "AS KS QS", last_hand]
    first, second, third = last_hand.split()
    deal = {"hands": hands, "turned": "2S", "moves": f"0 0 0 AS {first} 2H KS {second} 3H QS {third} 4H"}
    return {
        "format": FORMAT,
        "game": "planowanie",
        "rules": {"max_hand": 3},
        "players": ["Sam", "Ala", "Omar"],
        "first": 0,
        "deals": [deal],
    }


def imported(night, last_hand="2C 3C 4C"):
    return upload(night, "clubs/cafe/imports/", json.dumps(record(last_hand))).json()["added"][0]["key"]


def analysed(night, key):
    path = f"/api/tables/{key}/deals/1/analysis/"
    assert night.api.post(path).json()["decisions"] == []
    do_all_jobs()
    return night.api.get(path).json()


def test_a_blunder_is_named_with_the_better_move_and_equal_cards_are_not(night):
    found = analysed(night, imported(night))
    assert found["finished"]
    assert len(found["decisions"]) == found["total"] == 9
    (blunder,) = (each for each in found["decisions"] if each["mistake"])
    assert (blunder["seat"], blunder["move"], blunder["estimates"][0], blunder["loss"]) == (
        1,
        "0",
        {"move": "3", "points": 13, "error": 0},
        13,
    )
    assert found["players"][1] == {
        "seat": 1,
        "decisions": 3,
        "average_loss": pytest.approx(13 / 3),
        "costliest": [blunder],
    }


def test_it_does_not_change_with_cards_that_the_player_had_not_seen(night):
    one, other = (analysed(night, imported(night, hand))["decisions"] for hand in ("2C 3C 4C", "2C 3C AC"))
    assert [each for each in one if each["seat"] != 2] == [each for each in other if each["seat"] != 2]
    assert one != other


def test_an_unfinished_deal_can_be_neither_analysed_nor_played_on(night):
    table, phones = night.table(max_hand=2)
    finish_deal(table, phones)
    play_moves(table, phones, 5)
    root = f"/api/tables/{table.key}/deals"
    assert (
        night.api.post(f"{root}/2/analysis/").status_code
        == night.api.post(f"{root}/2/practice/", {"move": 0}).status_code
        == 404
    )
    assert night.api.post(f"{root}/1/analysis/").status_code == 202


def test_the_queue_is_bounded(night, monkeypatch):
    monkeypatch.setattr(limits, "ANALYSES", 1)
    keys = [imported(night, hand) for hand in ("2C 3C 4C", "2C 3C AC")]
    assert [night.api.post(f"/api/tables/{key}/deals/1/analysis/").status_code for key in (*keys, keys[0])] == [
        202,
        429,
        202,
    ]
    assert Analysis.objects.count() == 1


def test_playing_on_copies_the_position_and_leaves_the_game_alone(night):
    (table,) = night.play_round(night.tournament("trix", kingdoms=1))
    events = Event.objects.filter(game=table.game_id).count()
    position = night.api.get(f"/api/tables/{table.key}/deals/3/?move=7").json()
    reply = night.api.post(f"/api/tables/{table.key}/deals/3/practice/", {"move": 7, "level": "medium"}).json()
    copy, phone = reply["table"], Phone(token=reply["token"])
    assert (copy["me"], copy["view"]["hand"]) == (position["view"]["turn"], position["hands"][position["view"]["turn"]])
    assert copy["progress"]["deals_finished"] == 2
    own = Table.objects.get(key=copy["key"])
    while (game := game_of(own)).deal == 3:
        if game.turn == copy["me"]:
            phone.move(own)
        else:
            practice.think(table=Table.objects.get(pk=own.pk), seq=game.seq)
            assert game_of(own).seq > game.seq
    assert phone.api.post(f"/api/tables/{own.key}/end/").status_code == 200
    assert Event.objects.filter(game=table.game_id).count() == events
