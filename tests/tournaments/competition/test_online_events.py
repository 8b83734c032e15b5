from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from tests.club import NAMES, Phone, entrant, game_of
from tournaments.clubs.hosting import services as hosting
from tournaments.common import limits
from tournaments.competition.rounds import autopilot
from tournaments.models import MoveClock
from tournaments.ops import tasks
from tournaments.tables.play import services as play_services


@pytest.fixture
def wait(monkeypatch):
    """Lets seconds pass, with the worker running unless it is down."""
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])
    for task in (tasks.time_out, tasks.take_step):
        monkeypatch.setattr(task, "delay", task.run)

    def wait(seconds, down=False):
        for _ in range(seconds):
            now[0] += timedelta(seconds=1)
            if not down:
                tasks.tick()

    return wait


def timeouts(table):
    return list(game_of(table).events.filter(data__timeout=True, by_bot=True).values_list("seat", flat=True))


def test_slow_moves_spend_the_bank_and_then_the_bot_moves(night, wait):
    table, phones = night.table(settings={"move_seconds": 5, "bank_seconds": 10})
    wait(3 + 5 + 4)
    phones[1].move(table)
    wait(5)
    phones[2].move(table)
    assert MoveClock.objects.get().banks == [10, 6, 10, 10]
    wait(14)
    assert timeouts(table) == []
    wait(1)
    assert timeouts(table) == [3]
    assert phones[0].api.get(f"/api/tables/{table.key}/").json()["clock"]["banks"] == [10, 6, 10, 0]
    assert "data-bank" in phones[0].pages.get(f"/g/{table.key}/").text


def test_after_three_in_a_row_the_bot_plays_on_until_the_player_returns(night, wait):
    table, phones = night.table(settings={"move_seconds": 2, "bank_seconds": 0})

    def round_to_seat_zero():
        while (turn := game_of(table).turn) != 0:
            phones[turn].move(table)

    for present in (False, False, True, False, False, False):
        assert not table.seats.get(number=0).bot
        round_to_seat_zero()
        phones[0].move(table) if present else wait(2)
    assert (timeouts(table), table.seats.get(number=0).bot) == ([0] * 5, True)
    round_to_seat_zero()
    assert MoveClock.objects.get().deadline is None
    phones[0].api.patch(f"/api/tables/{table.key}/seats/0/", {"bot": False})
    wait(2)
    assert (len(timeouts(table)), table.seats.get(number=0).bot) == (6, False)


@pytest.mark.parametrize("worker_first", [True, False])
def test_downtime_is_charged_to_nobody(night, wait, worker_first):
    table, phones = night.table(settings={"move_seconds": 5, "bank_seconds": 10})
    wait(3 + 5 + 2)
    wait(3600, down=True)
    if worker_first:
        wait(1)
    phones[1].move(table)
    assert (timeouts(table), MoveClock.objects.get().banks[1]) == ([], 8)


def scheduled(night, **more):
    settings = {"starts_at": timezone.now() + timedelta(seconds=20), "check_in": True, "grace_minutes": 1, **more}
    return night.tournament(names=NAMES[:5], round_count=2, max_hand=1, settings=settings)


def check_in(tournament, names):
    for name in names:
        Phone(entrant(tournament, name).player).pages.post(f"/t/{tournament.key}/check-in/")


def test_the_start_waits_for_no_shows_and_the_rest_follows_by_itself(night, wait):
    tournament = scheduled(night, break_seconds=10)
    check_in(tournament, NAMES[:4])
    assert "4 of 5 have checked in" in night.pages.get(tournament.get_absolute_url()).text
    for number, seconds in enumerate((80, 10), 1):
        wait(seconds - 1)
        assert tournament.rounds.count() == number - 1
        wait(1)
        (table,) = tournament.tables.playing()
        assert table.seats.count() == 4
        play_services.play_out(table=table)
    wait(10)
    assert tournament.editions.count() == 1
    night.api.post(f"/api/tournaments/{tournament.key}/reopen/")
    wait(15)
    assert tournament.editions.count() == 1


def test_with_everyone_there_it_starts_on_time_and_no_further_unless_asked(night, wait):
    tournament = scheduled(night)
    check_in(tournament, NAMES[:5])
    wait(20)
    play_services.play_out(table=tournament.tables.get())
    wait(30)
    assert tournament.rounds.count() == 1


def test_a_start_that_is_impossible_says_why_and_is_tried_again(night, wait):
    tournament = scheduled(night, grace_minutes=0)
    wait(22)
    assert "Too few have checked in" in night.pages.get(f"/t/{tournament.key}/desk/").text
    check_in(tournament, NAMES[:2])
    wait(1)
    assert tournament.tables.playing().count() == 1
    assert night.api.get(f"/api/tournaments/{tournament.key}/").json()["holdup"] is None


def test_the_start_is_typed_in_the_clubs_time(night):
    night.api.patch("/api/clubs/cafe/", {"time_zone": "Asia/Amman"})
    tournament = night.tournament()
    path, form = f"/t/{tournament.key}/settings/", {"name": "Online", "table_size": 4}
    assert "has passed" in night.pages.post(path, {**form, "starts_at": "2020-01-01T20:00"}).text
    night.pages.post(path, {**form, "starts_at": "2100-01-01T20:00"})
    assert night.api.get(f"/api/tournaments/{tournament.key}/").json()["starts_at"] == "2100-01-01T17:00:00Z"
    assert 'value="2100-01-01T20:00"' in night.pages.get(path).text


def test_a_wait_is_lengthened_by_downtime_and_not_begun_again(night, wait):
    tournament = scheduled(night)
    check_in(tournament, NAMES[:4])
    wait(50)
    wait(99, down=True)
    wait(30)
    assert not tournament.rounds.exists()
    wait(1)
    assert tournament.rounds.exists()


@pytest.mark.parametrize(
    ("status", "previewed", "cause"),
    [("suspended", False, "is suspended"), ("suspended", True, "is suspended"), ("trial", False, "up to 0 games")],
)
def test_a_club_that_may_add_no_games_is_told_why_and_goes_on_once_approved(
    night, wait, monkeypatch, status, previewed, cause
):
    monkeypatch.setattr(limits, "ON_TRIAL", {**limits.ON_TRIAL, "games": 0})
    tournament = scheduled(night)
    check_in(tournament, NAMES[:5])
    if previewed:
        night.api.post(f"/api/tournaments/{tournament.key}/rounds/")
    hosting.set_status(club=night.club, status=status)
    wait(22)
    assert not tournament.tables.playing().exists()
    assert cause in Client().get(tournament.get_absolute_url()).text
    hosting.set_status(club=night.club, status="approved")
    wait(1)
    assert tournament.tables.playing().count() == 1


@pytest.mark.parametrize("previewed", [False, True])
def test_a_club_on_trial_goes_on_once_the_disk_has_room_again(night, wait, monkeypatch, previewed):
    tournament = scheduled(night)
    check_in(tournament, NAMES[:5])
    if previewed:
        night.api.post(f"/api/tournaments/{tournament.key}/rounds/")
    hosting.set_status(club=night.club, status="trial")
    monkeypatch.setattr(limits, "RESERVED_BYTES", 2**62)
    wait(22)
    assert "no more room" in Client().get(tournament.get_absolute_url()).text
    assert not autopilot.piloted().exists()
    monkeypatch.setattr(limits, "RESERVED_BYTES", 0)
    wait(1)
    assert tournament.tables.playing().count() == 1
