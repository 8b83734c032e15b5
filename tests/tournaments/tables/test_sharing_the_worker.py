"""The strong bot and analyses never hold up an automatic round, and strangers get only a share of their time."""

import random
import time
from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Game
from tests.club import NAMES, Phone, game_of
from tests.processes import Server, eventually, migrated
from tests.reviews import known_verdicts
from tournaments.clubs.quotas import Requester
from tournaments.models import Analysis, Table
from tournaments.ops import tasks
from tournaments.tables.analysis import job_queue
from tournaments.tables.analysis import services as analysis_services
from tournaments.tables.friendlies import practice
from tournaments.tables.play import bots

CROWD, VISITOR, MEMBER = Requester("address 1", True), Requester("address 2", True), Requester("member 1", False)


def waiting_for_the_bot(by, level="medium"):
    phone = Phone()
    table = practice.start_practice(device=phone.visitor.device, game="planowanie", options={}, level=level, by=by)
    bots.set_bot(table=table, number=0, visitor=phone.visitor, bot=True)
    Game.objects.update(moved_at=timezone.now() - timedelta(minutes=1))
    return table


def test_members_get_most_of_the_time_and_no_address_takes_the_rest(db, monkeypatch):
    monkeypatch.setattr(job_queue, "random", random.Random(1))
    askers = {waiting_for_the_bot(by).pk: by for by in [CROWD] * 12 + [VISITOR, MEMBER]}
    turns = Counter(askers[job_queue.next_job().table] for _ in range(200))
    assert turns[MEMBER] > 130
    assert turns[VISITOR] > turns[CROWD] / 2 > 0


def test_a_call_that_waited_is_dropped_and_a_fresh_one_does_the_work(night):
    (played,) = night.play_round(night.tournament(max_hand=2))
    analysis_services.request_analysis(table=played, deal=2, by=VISITOR)
    table = waiting_for_the_bot(VISITOR)
    seq = game_of(table).seq
    tasks.think_next((time.time() - 5) * 1000)
    assert (game_of(table).seq, Analysis.objects.get().decisions) == (seq, [])
    with known_verdicts():
        while job_queue.next_job():
            tasks.think_next(time.time() * 1000)
    assert game_of(table).seq > seq
    assert Analysis.objects.get().pending == []


def test_the_sweep_sends_no_task_for_each_game_of_the_strong_bot(db):
    easy, hard, _ = (waiting_for_the_bot(CROWD, level) for level in ("easy", "hard", "easy"))
    for table in (easy, hard):
        table.seats.exclude(number=game_of(table).turn).update(bot=False)
    assert [Table.objects.get(pk=pk) for pk, _ in bots.overdue_bots()] == [easy]


@pytest.mark.thorough
def test_a_scheduled_round_starts_while_strangers_keep_the_hard_bot_busy(tmp_path):
    with Server(migrated(tmp_path)) as server:
        organizer = server.new_organizer("cafe")
        key = server.api("POST", "tournaments/", {"club": "cafe", "name": "Cup", "game": "trix"}, organizer)["key"]
        server.api("POST", f"tournaments/{key}/entrants/", {"names": NAMES[:4]}, organizer)
        for _ in range(150):
            game = server.api("POST", "practice/", {"game": "trix", "level": "hard"})
            server.api("PATCH", f"tables/{game['table']['key']}/seats/0/", {"bot": True}, game["token"])
        start = timezone.now() + timedelta(seconds=1)
        server.api("PATCH", f"tournaments/{key}/", {"starts_at": start.isoformat()}, organizer)
        eventually(lambda: server.request("GET", f"/api/tournaments/{key}/rounds/1/tables/")[0] == 200, 15)


def test_a_practice_game_left_to_the_bots_gives_way_too_and_needs_no_pause(db, settings):
    settings.BOT_PAUSE = 600
    table = waiting_for_the_bot(CROWD, "easy")
    seq = game_of(table).seq
    tasks.bot_move(table.pk, seq)
    assert game_of(table).seq == seq
    while job_queue.next_job():
        tasks.think_next(time.time() * 1000)
    assert game_of(table).finished_at
