"""A tournament that runs by itself goes on with whoever is here, or tells them why it cannot."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.club import Phone, by_number, entrant, finish_tables, numbered
from tournaments.common.snapshots import differences
from tournaments.competition.desk.selectors import describe_entries, history_of
from tournaments.competition.draw.stages import StagePlan
from tournaments.competition.entrants import attendance
from tournaments.models import Tournament
from tournaments.ops import tasks
from tournaments.tables.play import services as play_services
from tournaments.tables.selectors import tables_of

SWISS, DUPLICATE = StagePlan("swiss", 2), StagePlan(round_count=2, duplicate=True)
TOP_8 = StagePlan("knockout", cut=8, seeding="previous")
GROUPS = StagePlan(round_count=1, groups=2)


def scheduled(night, game, stages, here=7, entered=8):
    settings = {"starts_at": timezone.now() - timedelta(seconds=5), "check_in": True, "grace_minutes": 0}
    options = {"max_hand": 1} if game == "planowanie" else {}
    settings |= {"break_seconds": 0, "stages": stages}
    tournament = night.tournament(game, numbered(entered), settings=settings, **options)
    for name in numbered(here):
        mark(tournament, name, "present")
    return tournament


def mark(tournament, name, status):
    attendance.set_status(entrant=entrant(tournament, name), by=None, status=status)


def step(tournament):
    """Lets the worker look, and finishes any round that it starts. Gives the sizes of that round's tables."""
    before = tournament.rounds.count()
    tasks.take_step.run(tournament.pk)
    tables = list(tables_of(tournament.rounds.last())) if tournament.rounds.count() > before else []
    finish_tables(tables, by_number)
    return sorted((len(table.seats.all()) for table in tables), reverse=True)


def run_to_the_end(tournament):
    rounds = list(iter(lambda: step(tournament), []))
    assert tournament.editions.count() == 1
    assert list(differences(Tournament.objects.get(pk=tournament.pk))) == []
    return rounds


def history(tournament):
    return " | ".join(each.text for each in describe_entries(history_of(tournament)))


@pytest.mark.parametrize(
    ("game", "stages", "here", "rounds", "recorded"),
    [
        ("planowanie", [DUPLICATE], 7, [[3, 3]] * 2, "tables of 3"),
        ("planowanie", [DUPLICATE], 5, [[5]] * 2, "stage 1 is not duplicate"),
        ("planowanie", [DUPLICATE, StagePlan(round_count=1, cut=4)], 7, [[4, 3], [4, 3], [4]], "not duplicate"),
        ("trix", [DUPLICATE], 7, [[4]] * 2, "stage 1 is not duplicate"),
        ("planowanie", [SWISS, TOP_8], 7, [[4, 3], [4, 3], [4], [4]], "the cut of 8"),
        ("trix", [SWISS, TOP_8], 7, [[4]] * 4, "the cut of 8"),
        ("trix", [SWISS, StagePlan(round_count=1, cut=8)], 7, [[4]] * 3, "the cut of 8"),
        ("trix", [SWISS, StagePlan(round_count=1, cut=8, duplicate=True)], 7, [[4]] * 3, "stage 2 is not duplicate"),
        ("trix", [GROUPS, StagePlan(round_count=1, cut=2, cut_per_group=True)], 7, [[4], [4]], "groups reduced to 1"),
        ("trix", [SWISS, StagePlan(round_count=2, groups=2)], 7, [[4]] * 4, "groups reduced to 1"),
    ],
)
def test_a_no_show_does_not_stop_it(night, game, stages, here, rounds, recorded):
    tournament = scheduled(night, game, stages, here)
    assert run_to_the_end(tournament) == rounds
    assert history(tournament).count(recorded) == 1


def test_a_latecomer_fills_the_cut_after_all(night):
    tournament = scheduled(night, "trix", [SWISS, TOP_8])
    assert step(tournament) == [4]
    mark(tournament, "P08", "present")
    assert run_to_the_end(tournament) == [[4, 4], [4, 4], [4]]
    assert "Too few" not in history(tournament)


def test_nothing_is_changed_while_the_format_can_be_played(night):
    tournament = scheduled(night, "planowanie", [DUPLICATE, TOP_8], here=9, entered=10)
    assert run_to_the_end(tournament) == [[4, 4]] * 3 + [[4]]
    assert "Too few" not in history(tournament)


def test_duplicate_goes_on_at_smaller_tables_after_withdrawals(night):
    tournament = scheduled(night, "planowanie", [StagePlan(round_count=3, duplicate=True)], here=8)
    assert step(tournament) == [4, 4]
    mark(tournament, "P08", "withdrawn")
    assert step(tournament) == [3, 3]
    for name in ("P06", "P07"):
        mark(tournament, name, "withdrawn")
    assert run_to_the_end(tournament) == [[2, 2]]


def readings(phone, tournament):
    root = tournament.get_absolute_url()
    pages = [phone.pages.get(path).text for path in ("/", root, f"{root}rounds/")]
    return [*pages, phone.api.get(f"/api/tournaments/{tournament.key}/").json()["holdup"] or ""]


def test_players_are_told_why_it_cannot_start(night):
    tournament = scheduled(night, "trix", [DUPLICATE], here=3)
    phone = Phone(entrant(tournament, "P01").player)
    assert step(tournament) == []
    assert tournament.plans == [DUPLICATE]
    assert all("Still to check in: 5" in text and "a moment" not in text for text in readings(phone, tournament))
    mark(tournament, "P04", "present")
    assert step(tournament) == [4]
    assert not any("Still to check in" in text for text in readings(phone, tournament))


def test_a_postponed_start_counts_down_again(night):
    tournament = scheduled(night, "trix", [SWISS], here=3)
    phone = Phone(entrant(tournament, "P01").player)
    step(tournament)
    night.api.patch(f"/api/tournaments/{tournament.key}/", {"starts_at": "2100-01-01T20:00:00Z"})
    assert not any("Still to check in" in text for text in readings(phone, tournament))
    assert "Starts at" in phone.pages.get("/").text


def test_players_are_told_why_a_later_round_waits(night):
    tournament = scheduled(night, "trix", [DUPLICATE], here=8)
    phone = Phone(entrant(tournament, "P01").player)
    step(tournament)
    mark(tournament, "P08", "withdrawn")
    assert step(tournament) == []
    assert all("Duplicate needs two full tables" in text for text in readings(phone, tournament))
    mark(tournament, "P08", "present")
    assert run_to_the_end(tournament) == [[4, 4]]


def test_the_page_of_a_finished_game_says_so_too(night):
    tournament = scheduled(night, "planowanie", [SWISS], here=2)
    phone = Phone(entrant(tournament, "P01").player)
    tasks.take_step.run(tournament.pk)
    play_services.play_out(table=(table := tournament.tables.get()))
    mark(tournament, "P02", "withdrawn")
    assert step(tournament) == []
    assert "Planowanie needs at least 2 players" in phone.pages.get(table.get_absolute_url()).text
