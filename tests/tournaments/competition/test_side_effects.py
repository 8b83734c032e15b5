"""One action undoes another only where it must, and then says so."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.club import correct, entrant, names_at, numbered
from tournaments.competition.corrections import forfeits
from tournaments.competition.draw.stages import StagePlan
from tournaments.competition.entrants import attendance
from tournaments.competition.entrants import services as entrants_services
from tournaments.competition.formats import services as formats_services
from tournaments.competition.rounds import autopilot, previews
from tournaments.competition.rounds import services as rounds_services
from tournaments.competition.setup import services as setup_services

FINAL = StagePlan("knockout", cut=4, seeding="previous")


def swapped_preview(night, *plans):
    """After one round with real cards. Gives its first table, which ended 40, 30, 20, 10."""
    tournament = night.tournament(names=numbered(8), settings={"stages": list(plans), "real_cards": True})
    tables = night.start(tournament)
    for number, table in enumerate(tables):
        correct(night, table, "totals", totals=[40 + 8 * number, 30, 20, 10])
    seats = previews.draw_round(tournament=tournament).tables.first().seats.all()
    preview = previews.swap(tournament=tournament, number=2, by=None, entrants=[each.entrant_id for each in seats[:2]])
    return tournament, tables[0], preview


def kept(tournament, preview):
    return tournament.rounds.preview().filter(pk=preview.pk).exists()


@pytest.mark.parametrize(
    ("plans", "points", "dropped"),
    [
        ([StagePlan("rotation")], 35, False),
        ([StagePlan("swiss")], 35, True),
        ([StagePlan("rotation", 1), FINAL], 1, False),
        ([StagePlan("rotation", 1), FINAL], 35, True),
        ([StagePlan("knockout")], 1, False),
        ([StagePlan("knockout")], 35, True),
    ],
)
def test_a_correction_drops_a_preview_only_if_its_draw_would_differ_and_says_so_first(night, plans, points, dropped):
    tournament, table, preview = swapped_preview(night, *plans)
    form = {"kind": "penalty", "seat": 0, "direction": "off", "points": points}
    assert ("It is dropped, with any swaps" in night.pages.post(f"/g/{table.key}/correct/", form).text) == dropped
    assert correct(night, table, "penalty", seat=0, points=points).json()["drops_preview"] == dropped
    assert kept(tournament, preview) != dropped
    assert ('id="preview-dropped"' in night.pages.get(f"/t/{tournament.key}/desk/").text) == dropped


def test_what_cannot_change_the_final_keeps_its_preview(night):
    tournament, table, preview = swapped_preview(night, StagePlan("rotation", 1), FINAL)
    winner, *_, last = (entrant(tournament, name) for name in names_at(table))
    entrants_services.enter(tournament=tournament, by=None, names="Nadim\nOwen")
    entrants_services.remove(entrant=entrant(tournament, "Owen"), by=None)
    attendance.set_status(entrant=last, by=None, status="withdrawn")
    attendance.substitute(entrant=winner, by=None, player_id=winner.player_id, name="Zofia")
    assert kept(tournament, preview)
    assert "Zofia" in [seat.name for seat in preview.tables.get().seats.all()]


def test_a_rotations_preview_outlives_a_new_ranking_or_a_further_round(night):
    tournament, _, preview = swapped_preview(night, StagePlan("rotation"))
    setup_services.change_tournament(tournament=tournament, by=None, ranking="score", round_count=4)
    formats_services.set_stages(tournament=tournament, by=None, stages=[StagePlan("rotation", 4), FINAL])
    assert kept(tournament, preview)
    formats_services.set_round_count(tournament=tournament, by=None, round_count=1)
    assert not kept(tournament, preview)


def test_a_new_name_that_must_be_seated_asks_before_it_undoes_swaps(night):
    tournament, _, preview = swapped_preview(night, StagePlan("rotation"))
    assert (
        'data-confirm="If this changes the next round’s draw' in night.pages.get(f"/t/{tournament.key}/entrants/").text
    )
    entrants_services.enter(tournament=tournament, by=None, names="Nadim")
    assert not kept(tournament, preview)
    assert 'id="preview-dropped"' in night.pages.get(f"/t/{tournament.key}/desk/").text


def test_withdrawing_a_round_pauses_the_schedule_until_one_is_started(night):
    start = timezone.now() + timedelta(seconds=5)
    tournament = night.tournament(settings={"starts_at": start, "break_seconds": 30})
    night.start(tournament)
    rounds_services.withdraw_round(tournament=tournament, number=1, by=night.account)
    seen = night.api.get(f"/api/tournaments/{tournament.key}/").json()
    assert (seen["paused"], seen["break_seconds"], bool(seen["starts_at"])) == (True, 30, True)
    assert "Its schedule is paused" in night.pages.get(f"/t/{tournament.key}/desk/").text
    assert not autopilot.piloted()
    night.start(tournament)
    assert list(autopilot.piloted()) == [tournament]


def test_a_new_start_time_ends_the_pause(night):
    tournament = night.tournament(settings={"starts_at": timezone.now() + timedelta(seconds=5)})
    night.start(tournament)
    rounds_services.withdraw_round(tournament=tournament, number=1, by=night.account)
    root = f"/api/tournaments/{tournament.key}/"
    assert night.api.patch(root, {"name": "Friday"}).json()["paused"]
    assert not night.api.patch(root, {"starts_at": timezone.now() + timedelta(minutes=5)}).json()["paused"]


def test_a_substitute_for_someone_who_forfeited_and_left_is_drawn(night):
    tournament = night.tournament()
    (table,) = night.start(tournament)
    leaver = forfeits.forfeit(table=table, number=0, by=night.account, then="end").entrant
    attendance.set_status(entrant=leaver, by=None, status="withdrawn")
    attendance.substitute(entrant=leaver, by=None, player_id=leaver.player_id, name="Nadim")
    assert "Nadim" in [seat.name for seat in night.start(tournament)[0].seats.all()]


def test_saving_other_settings_keeps_a_pause_whose_start_time_has_seconds(night):
    start = (timezone.now() + timedelta(minutes=5)).replace(second=30)
    tournament = night.tournament(settings={"starts_at": start})
    night.start(tournament)
    rounds_services.withdraw_round(tournament=tournament, number=1, by=night.account)
    fields = {"name": "Friday", "table_size": 4, "starts_at": f"{start:%Y-%m-%dT%H:%M}"}
    night.pages.post(f"/t/{tournament.key}/settings/", fields)
    tournament.refresh_from_db()
    assert (tournament.name, tournament.paused, tournament.starts_at) == ("Friday", True, start)


def test_disqualifying_bringing_back_by_a_substitute_and_importing_warn_of_swaps(night):
    tournament, table, _ = swapped_preview(night, StagePlan("rotation"))
    root, warning = f"/t/{tournament.key}/entrants/", "If this changes the next round’s draw"
    gone, here = (entrant(tournament, name) for name in names_at(table)[:2])
    assert f"any game in progress. {warning}" in night.pages.get(f"{root}{here.pk}/").text
    assert warning in night.pages.post(f"{root}import/", {"text": "Name\nNadim Haddad"}).text
    attendance.set_status(entrant=gone, by=None, status="withdrawn")
    seats = previews.draw_round(tournament=tournament).tables.first().seats.all()
    previews.swap(tournament=tournament, number=2, by=None, entrants=[each.entrant_id for each in seats[:2]])
    assert (
        warning
        in night.pages.get(f"{root}{gone.pk}/").text.partition("<summary>A substitute")[2].partition("</form>")[0]
    )
