from random import Random

import pytest
from django.db import IntegrityError, connection, transaction

from engine.rules import PlanowanieRules, TrixRules
from games import audit, log
from games.events import BrokenLog
from games.models import DealResult, Event, Game
from games.services import MoveRefused, start_game, writing
from tests.random_play import random_rules

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    return start_game(rules=PlanowanieRules(max_hand=2), seats=3)


def move(game, seat, text, seen_seq, request_id=""):
    with writing(game.pk) as writer:
        return writer.move(seat=seat, move=text, seen_seq=seen_seq, request_id=request_id)


def finish(game):
    with writing(game.pk) as writer:
        while not writer.state.over:
            writer.bot_move()


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("kind", ["trix", "planowanie"])
def test_a_replayed_log_equals_the_live_game(kind, seed):
    rng = Random(seed)
    rules, seats = random_rules(rng, kind)
    game, moves = start_game(rules=rules, seats=seats, rng=rng), 0
    while not game.finished_at:
        with writing(game.pk, rng) as writer:
            live, game = writer.state, writer.game
            for _ in range(rng.randint(1, 90)):
                if not live.over:
                    writer.move(seat=live.turn, move=rng.choice(live.open.position.legal_moves()), seen_seq=writer.seq)
                    moves += 1
        for replayed in (log.load(game), log.load_recent(game)):
            assert (replayed.turn, replayed.finished_count) == (live.turn, live.finished_count)
            for seat in range(seats if live.open else 0):
                assert replayed.open.position.view(seat) == live.open.position.view(seat)
    assert log.load(game).totals() == game.totals
    assert game.events.count() == 1 + game.deal_count + moves
    assert audit.differences(game.pk) == []


def test_a_move_reads_only_the_last_two_deals_and_the_landmarks():
    game = start_game(rules=TrixRules(), seats=4)
    finish(game)
    game.refresh_from_db()
    assert [deal_record.plan.number for deal_record in log.load_recent(game).deals] == [19, 20]


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE games_event SET move = 'AS'",
        "DELETE FROM games_event",
        "DELETE FROM games_event WHERE seq = 2",
        "REPLACE INTO games_event SELECT * FROM games_event"
        if connection.vendor == "sqlite"
        else "SET CONSTRAINTS ALL IMMEDIATE; TRUNCATE games_event",
    ],
)
def test_raw_sql_cannot_change_events(game, sql):
    with pytest.raises(IntegrityError, match="immutable"), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(sql)
    assert game.events.count() == 2


@pytest.mark.parametrize(("first_id", "second_id"), [("", ""), ("a", "a"), ("a", "b")])
def test_a_double_tap_or_retry_stores_one_event(game, first_id, second_id):
    assert move(game, 1, "0", 2, first_id) is True
    move(game, 2, "1", 3)
    assert move(game, 1, "0", 2, second_id) is False
    assert game.events.count() == 4


def test_a_request_id_cannot_be_used_for_another_move(game):
    move(game, 1, "0", 2, "a")
    with pytest.raises(MoveRefused, match="different move"):
        move(game, 2, "0", 3, "a")


@pytest.mark.parametrize(
    ("seat", "text", "seen_seq", "code"),
    [
        (1, "1", 2, "stale"),
        (2, "0", 2, "stale"),
        (2, "0", 99, "stale"),
        (0, "0", 3, "out_of_turn"),
        (2, "3", 3, "bid_range"),
        (2, "AS", 3, "must_bid"),
        (2, "", 3, "not_a_move"),
    ],
)
def test_a_refused_move_stores_nothing(game, seat, text, seen_seq, code):
    move(game, 1, "0", 2)
    with pytest.raises(MoveRefused) as refusal:
        move(game, seat, text, seen_seq)
    assert refusal.value.code == code
    assert game.events.count() == 3


def test_an_ended_game_takes_no_more_moves(game):
    with writing(game.pk) as writer:
        writer.end()
    with pytest.raises(MoveRefused, match="game is over"):
        move(game, 1, "0", 3)
    assert audit.differences(game.pk) == []


@pytest.mark.parametrize(
    "damage",
    [
        lambda: DealResult.objects.filter(number=1).update(points=[9, 9, 9]),
        lambda: DealResult.objects.all().delete(),
        lambda: Game.objects.update(totals=[1, 2, 3]),
        lambda: Game.objects.update(finished_at=None, seq=4, recent_seq=3),
    ],
)
def test_verify_finds_a_damaged_result_and_rebuild_mends_it(game, damage):
    finish(game)
    before = list(Game.objects.values()), list(DealResult.objects.values_list("number", "tally", "points"))
    damage()
    assert audit.differences(game.pk)
    audit.rebuild(game.pk)
    assert (list(Game.objects.values()), list(DealResult.objects.values_list("number", "tally", "points"))) == before


@pytest.mark.parametrize(
    ("seq", "seat", "text", "cause"), [(3, 1, "7", "must bid"), (3, 0, "0", "turn"), (5, 1, "0", "3 is missing")]
)
def test_verify_finds_a_forged_event(game, seq, seat, text, cause):
    Event.objects.create(game=game, seq=seq, deal=1, type="bid", seat=seat, move=text, at=game.moved_at)
    with pytest.raises(BrokenLog, match=cause):
        audit.differences(game.pk)
