"""Clocks, when the server's own is set back or its disk is full."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.club import game_of
from tournaments.competition.desk import round_clock
from tournaments.config import disk
from tournaments.ops import tasks
from tournaments.tables.play import bots
from tournaments.tables.play import services as play_services


class ServerClock:
    def __init__(self):
        self.now = timezone.now()

    def set_back(self, seconds):
        self.now -= timedelta(seconds=seconds)

    def run(self, seconds):
        for _ in range(seconds):
            self.now += timedelta(seconds=1)
            tasks.tick()


@pytest.fixture
def time(monkeypatch):
    time = ServerClock()
    monkeypatch.setattr(timezone, "now", lambda: time.now)
    for task in (tasks.time_out, tasks.take_step):
        monkeypatch.setattr(task, "delay", task.run)
    return time


def runs_out_after(time, seconds, table):
    """Within a second or two, which is as well as a change of the clock can be measured."""
    timeouts = game_of(table).events.filter(data__timeout=True)
    time.run(seconds - 1)
    early = timeouts.exists()
    time.run(3)
    return (early, timeouts.count()) == (False, 1)


@pytest.mark.parametrize("seconds", [6, 15, 3600])
def test_a_move_keeps_the_time_that_it_had_left(night, time, seconds):
    table, phones = night.table(settings={"move_seconds": 20, "bank_seconds": 0})
    phones[1].move(table)
    time.run(12)
    time.set_back(seconds)
    assert runs_out_after(time, 8, table)


@pytest.mark.parametrize("seconds", [6, 3600])
def test_a_turn_that_begins_before_the_change_is_noticed_loses_nothing(night, time, seconds):
    table, phones = night.table(settings={"move_seconds": 10, "bank_seconds": 0})
    time.run(2)
    time.set_back(seconds)
    phones[1].move(table)
    assert runs_out_after(time, 10, table)


def test_an_automatic_round_ends_on_time_and_a_called_last_deal_stays_called(night, time):
    table, _ = night.table(settings={"round_minutes": 10, "break_seconds": 10})
    time.run(2)
    round_clock.set_stopping(table=table, by=None, stopping=True)
    time.set_back(3600)
    time.run(1)
    table.refresh_from_db()
    assert ((table.ends_at - time.now).total_seconds(), table.stop_at) == (598, time.now)


def test_a_bot_whose_task_was_put_off_is_asked_again(night, time):
    table, _ = night.table()
    bots.set_bot(table=table, number=game_of(table).turn, visitor=night.visitor, bot=True)
    assert bots.overdue_bots() == []
    time.set_back(3600)
    assert bots.overdue_bots() == [(table.pk, game_of(table).seq)]


def test_a_clock_waits_while_the_disk_has_no_room_for_moves(night, time, monkeypatch):
    table, phones = night.table(settings={"move_seconds": 10, "bank_seconds": 0})
    phones[1].move(table)
    time.run(4)
    with monkeypatch.context() as full:
        full.setattr(disk, "database_can_grow", lambda: False)
        time.run(30)
    assert runs_out_after(time, 6, table)


@pytest.mark.parametrize("during_the_break", [True, False])
def test_a_break_keeps_its_length(night, time, during_the_break):
    table, _ = night.table(max_hand=1, settings={"break_seconds": 20})
    time.run(1)
    time.set_back(0 if during_the_break else 3600)
    time.run(1)
    play_services.play_out(table=table)
    time.run(10)
    time.set_back(3600 if during_the_break else 0)
    time.run(9)
    assert table.tournament.rounds.count() == 1
    time.run(3)
    assert table.tournament.rounds.count() == 2
