from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from games import log
from games.models import Event, Game
from tests.club import NAMES, finish_deal, game_of, rows_of
from tournaments.common.errors import Conflict, Refused
from tournaments.common.web.formatting import behind
from tournaments.competition.entrants import services as entrants_services
from tournaments.competition.results import publishing
from tournaments.competition.results.state import TournamentState
from tournaments.competition.rounds import previews
from tournaments.competition.rounds import services as rounds_services
from tournaments.competition.setup import services as setup_services
from tournaments.tables.play import bots
from tournaments.tables.play import services as play_services


def test_a_preview_deals_no_cards_and_starting_twice_starts_once(night):
    tournament = night.tournament(names=NAMES[:8])
    previews.draw_round(tournament=tournament)
    previews.draw_round(tournament=tournament)
    assert (tournament.tables.count(), Event.objects.count()) == (2, 0)
    for _ in range(2):
        rounds_services.start_round(tournament=tournament, number=1, by=None)
    assert Game.objects.count() == 2


def test_a_preview_is_dropped_when_the_entrants_change(night):
    tournament = night.tournament()
    previews.draw_round(tournament=tournament)
    entrants_services.enter(tournament=tournament, by=None, names="Late")
    with pytest.raises(Conflict, match="Draw it first"):
        rounds_services.start_round(tournament=tournament, number=1, by=None)


def test_nothing_moves_on_while_a_table_is_playing(night):
    table, _ = night.table()
    with pytest.raises(Conflict, match="Table 1 is still playing"):
        previews.draw_round(tournament=table.tournament)
    with pytest.raises(Conflict, match="Table 1 is still playing"):
        publishing.publish(tournament=table.tournament, by=None)
    with pytest.raises(Conflict, match="must stay"):
        entrants_services.remove(entrant=table.tournament.entrants.first(), by=None)
    with pytest.raises(Conflict, match="rules cannot change"):
        setup_services.change_tournament(tournament=table.tournament, by=None, options={"bonus": 5})


def test_a_published_tournament_is_closed(night):
    tournament = night.tournament(max_hand=1)
    night.play_round(tournament)
    publishing.publish(tournament=tournament, by=None)
    with pytest.raises(Conflict, match="is over"):
        previews.draw_round(tournament=tournament)


def test_all_tables_of_a_round_play_the_same_hand_sizes(night):
    tables = night.start(night.tournament(names=[f"P{n}" for n in range(11)], table_size=6))
    assert [(log.load(game_of(each)).setup.seats, game_of(each).deal_count) for each in tables] == [(6, 8), (5, 8)]


def test_an_impossible_set_up_is_refused_at_once(night):
    with pytest.raises(Refused, match="5 players cannot get 13 cards each"):
        night.tournament(table_size=5, max_hand=13)


def test_partners_sit_opposite_and_score_together(night):
    tournament = night.tournament("trix", ["A / B", "C / D", "E / F"], partners=True, kingdoms=1)
    (table,) = night.play_round(tournament)
    seats, totals = list(table.seats.all()), game_of(table).totals
    assert seats[0].entrant == seats[2].entrant != seats[1].entrant == seats[3].entrant
    scores = {row.entrant: row.score for row in rows_of(tournament) if row.games}
    assert scores == {seats[0].entrant_id: totals[0] + totals[2], seats[1].entrant_id: totals[1] + totals[3]}
    assert len(TournamentState.of(tournament).rounds[0].sitting_out) == 1


def test_an_ended_table_stands_by_its_finished_deals(night):
    table, phones = night.table(max_hand=2)
    finish_deal(table, phones)
    phones[game_of(table).turn].move(table)
    play_services.end_table(table=table, by=night.account)
    scores = {row.entrant: row.score for row in rows_of(table.tournament)}
    assert [scores[seat.entrant_id] for seat in table.seats.all()] == game_of(table).results.get().points


def test_a_table_ended_before_any_deal_finished_counts_as_sat_out(night):
    tournament = night.tournament(names=NAMES[:8], max_hand=1)
    ended, played = night.start(tournament)
    play_services.end_table(table=ended, by=None)
    play_services.play_out(table=played)
    assert [row.points * 2 for row in rows_of(tournament) if not row.games] == [1, 1, 1, 1]


def test_the_bot_plays_a_seat_handed_to_it_until_its_player_returns(night):
    table, phones = night.table()
    bots.set_bot(table=table, number=1, visitor=night.visitor, bot=True)
    with pytest.raises(Conflict, match="Take it back"):
        phones[1].move(table)
    for _ in range(2):
        bots.bot_move(table=table, seq=2)
    bots.bot_move(table=table, seq=3)
    assert list(Event.objects.filter(seq__gt=2).values_list("seat", "by_bot")) == [(1, True)]
    with pytest.raises(PermissionDenied):
        bots.set_bot(table=table, number=1, visitor=phones[0].visitor, bot=False)
    bots.set_bot(table=table, number=1, visitor=phones[1].visitor, bot=False)
    assert not phones[1].sees(table).seats[1].bot


def test_the_sweep_finds_a_bot_move_whose_task_was_lost(night):
    table, _ = night.table()
    bots.set_bot(table=table, number=2, visitor=night.visitor, bot=True)
    Game.objects.update(moved_at=timezone.now() - timedelta(minutes=1))
    assert bots.overdue_bots() == []
    bots.set_bot(table=table, number=1, visitor=night.visitor, bot=True)
    assert bots.overdue_bots() == [(table.pk, 2)]


def test_a_trix_latecomer_is_the_last_to_sit_out(night):
    tournament = night.tournament("trix", NAMES[:8], round_count=5, kingdoms=1, complex=True)
    night.play_round(tournament)
    (late,) = entrants_services.enter(tournament=tournament, by=None, names="Late")
    for _ in range(4):
        night.play_round(tournament)
    assert late.seats.count() == 4


def test_a_preview_that_was_drawn_again_is_not_started_unseen(night):
    tournament = night.tournament()
    seen = previews.draw_round(tournament=tournament)
    previews.draw_round(tournament=tournament)
    with pytest.raises(Conflict, match="changed this round’s draw"):
        rounds_services.start_round(tournament=tournament, number=1, by=None, draw=seen.pk)


def test_a_table_of_a_round_that_started_while_the_desk_was_being_read_is_not_behind():
    now = timezone.now()
    assert behind(now - timedelta(minutes=50), now + timedelta(minutes=10), 0, 10)
    assert not behind(None, now + timedelta(minutes=10), 0, 10)
