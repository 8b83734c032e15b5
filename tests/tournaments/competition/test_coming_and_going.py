import pytest

from games import audit
from games.records.checking import check_record
from tests.club import (
    Phone,
    by_number,
    entrant,
    finish_deal,
    finish_tables,
    game_of,
    latest_history,
    names_at,
    numbered,
    ranks_of,
    rows_of,
)
from tournaments.common.errors import Conflict, Refused
from tournaments.competition.corrections import forfeits
from tournaments.competition.entrants import attendance
from tournaments.competition.entrants import services as entrants_services
from tournaments.competition.formats import services as formats_services
from tournaments.competition.results.state import TournamentState
from tournaments.competition.rounds import previews
from tournaments.competition.rounds import services as rounds_services
from tournaments.models import Rating
from tournaments.ratings.job import update_ratings
from tournaments.tables.play import bots
from tournaments.tables.play import services as play_services
from tournaments.tables.seats import devices


def set_status(tournament, name, status):
    attendance.set_status(entrant=entrant(tournament, name), by=None, status=status)


def seated(tables):
    return sorted(name for table in tables for name in names_at(table))


def test_only_those_who_check_in_are_drawn(night):
    tournament = night.tournament(names=numbered(5), settings={"check_in": True}, max_hand=1)
    with pytest.raises(Refused, match="Still to check in: 5"):
        previews.draw_round(tournament=tournament)
    phone = Phone(entrant(tournament, "P01").player)
    assert "Are you here?" in phone.pages.get("/").text
    phone.pages.post(f"/t/{tournament.key}/check-in/")
    set_status(tournament, "P02", "present")
    assert seated(night.play_round(tournament)) == ["P01", "P02"]
    night.pages.post(f"/t/{tournament.key}/entrants/check-in/")
    assert seated(night.start(tournament)) == numbered(5)


def test_a_player_cannot_check_in_to_undo_being_withdrawn(night):
    tournament = night.tournament(names=numbered(4))
    set_status(tournament, "P01", "withdrawn")
    phone = Phone(entrant(tournament, "P01").player)
    assert phone.api.post(f"/api/tournaments/{tournament.key}/check-in/").status_code == 409
    assert Phone().api.post(f"/api/tournaments/{tournament.key}/check-in/").status_code in (401, 403)


def test_leaving_and_returning_keeps_past_results_and_earns_nothing(night):
    tournament = night.tournament(names=numbered(4))
    finish_tables(night.start(tournament), by_number)
    set_status(tournament, "P01", "withdrawn")
    finish_tables(night.start(tournament), by_number)
    set_status(tournament, "P01", "present")
    assert latest_history(tournament) == "P01 returned"
    finish_tables(night.start(tournament), by_number)
    row = next(row for row in rows_of(tournament) if row.entrant == entrant(tournament, "P01").pk)
    assert (row.points, row.games) == (2, 2)
    assert "Round 2: missed." in " ".join(night.pages.get(tournament.get_absolute_url()).text.split())


def test_a_withdrawal_is_accepted_even_if_no_round_can_follow(night):
    tournament = night.tournament("trix", numbered(4))
    finish_tables(night.start(tournament), by_number)
    set_status(tournament, "P04", "withdrawn")
    with pytest.raises(Refused, match="let bots fill up"):
        previews.draw_round(tournament=tournament)


def test_bots_fill_up_trix_tables_and_leave_them_unrated(night):
    tournament = night.tournament("trix", numbered(7), settings={"fill_with_bots": True}, kingdoms=1, complex=True)
    tables = night.play_round(tournament)
    assert [[seat.bot for seat in table.seats.all()].count(True) for table in tables] == [0, 1]
    update_ratings(night.club.pk, "trix")
    assert ([row.games for row in rows_of(tournament)], Rating.objects.count()) == ([1] * 7, 4)
    assert (
        "Bot"
        in night.api.get(f"/api/tournaments/{tournament.key}/standings.json").json()["rounds"][0]["tables"][1][
            "entrants"
        ]
    )


def test_a_no_show_forfeits_is_left_out_later_and_the_game_is_unrated(night):
    tournament = night.tournament(names=numbered(4), max_hand=2)
    (table,) = night.start(tournament)
    absent = names_at(table)[2]
    night.pages.post(f"/g/{table.key}/forfeit/", {"number": 2, "then": "bot", "withdraw": "on"})
    with pytest.raises(Conflict, match="forfeited"):
        bots.set_bot(table=table, number=2, visitor=Phone(table.seats.get(number=2).player).visitor, bot=False)
    play_services.play_out(table=table)
    update_ratings(night.club.pk, "planowanie")
    assert (ranks_of(tournament)[absent], Rating.objects.count(), audit.differences(table.game_id)) == (4, 0, [])
    assert check_record(night.api.get(f"/api/tables/{table.key}/record.json").json()).state.forfeited == [2]
    assert absent not in seated(night.start(tournament))


def test_when_the_game_is_ended_the_others_rank_above_the_leaver_by_the_finished_deals(night):
    table, phones = night.table(max_hand=3)
    finish_deal(table, phones)
    totals = game_of(table).totals
    leader = totals.index(max(totals))
    night.api.post(f"/api/tables/{table.key}/seats/{leader}/forfeit/", {"then": "end"})
    ranks = ranks_of(table.tournament)
    others = [total for seat, total in enumerate(totals) if seat != leader]
    expected = [
        4 if seat == leader else 1 + sum(other > total for other in others) for seat, total in enumerate(totals)
    ]
    assert [ranks[name] for name in names_at(table)] == expected == [side.place for side in phones[0].sees(table).sides]


def test_a_substitute_sees_the_hand_in_progress_only_once_the_others_agree(night):
    table, phones = night.table(max_hand=3)
    hand = phones[1].sees(table).view.hand
    seat = forfeits.forfeit(table=table, number=1, by=None, then="substitute", substitute="Friend")
    friend = Phone(seat.player)
    assert friend.sees(table).view.hand == phones[1].sees(table).view.hand == ()
    for phone in (phones[0], *phones[2:]):
        devices.answer_handover(
            table=table, handover_id=phone.sees(table).handovers[1].id, visitor=phone.visitor, agree=True
        )
    assert friend.sees(table).view.hand == hand
    assert "Friend" not in ranks_of(table.tournament)


def test_a_signed_in_substitute_is_asked_about_at_once_and_nobody_takes_two_seats(night):
    tournament = night.tournament("trix", numbered(5))
    (table,) = night.start(tournament)
    spare = Phone(tournament.rounds.get().sitting_out.get().player)
    with pytest.raises(Refused, match="is playing at a table now"):
        forfeits.forfeit(table=table, number=0, by=None, then="substitute", substitute=names_at(table)[1])
    assert game_of(table).forfeited == []
    (name,) = set(numbered(5)) - set(names_at(table))
    forfeits.forfeit(table=table, number=0, by=None, then="substitute", substitute=name)
    assert (spare.sees(table).withheld, spare.sees(table).view.hand) == (True, ())


def test_disqualification_forfeits_the_game_in_progress_and_ranks_last(night):
    tournament = night.tournament(names=numbered(4))
    finish_tables(night.start(tournament), by_number)
    (table,) = night.start(tournament)
    set_status(tournament, "P01", "disqualified")
    assert game_of(table).forfeited == [names_at(table).index("P01")]
    assert ranks_of(tournament) == {"P02": 1, "P03": 2, "P04": 3, "P01": 4}


def test_a_pair_that_loses_a_partner_goes_on_with_half_of_a_pair_that_has_left(night):
    tournament = night.tournament("trix", numbered(3, pairs=True), partners=True)
    finish_tables(night.start(tournament), by_number)
    pair = entrant(tournament, "P01")
    with pytest.raises(Refused, match="already plays"):
        attendance.substitute(entrant=pair, by=None, player_id=pair.partner_id, name="q03")
    set_status(tournament, "P03", "withdrawn")
    attendance.substitute(entrant=pair, by=None, player_id=pair.partner_id, name="q03")
    (table,) = night.start(tournament)
    assert sorted(seat.name for seat in table.seats.all()) == ["P01", "P02", "Q02", "Q03"]
    assert "substitute: <bdi>Q03" in night.pages.get(tournament.get_absolute_url()).text
    with pytest.raises(Refused, match="Q03 already plays"):
        set_status(tournament, "P03", "present")
    attendance.substitute(entrant=pair, by=None, player_id=pair.partner_id, name="Q01")
    assert (pair.name, pair.substitutes) == ("P01 / Q01", "")


def test_someone_with_a_substitute_cannot_be_entered_again(night):
    tournament = night.tournament(names=numbered(4))
    night.start(tournament)
    night.api.post(
        f"/api/tournaments/{tournament.key}/entrants/{entrant(tournament, 'P01').pk}/substitute/", {"name": "Sam"}
    )
    with pytest.raises(Refused, match="has a substitute"):
        entrants_services.enter(tournament=tournament, by=None, names="P01")


def test_a_round_in_which_nothing_was_played_can_be_withdrawn_and_drawn_again(night):
    table, phones = night.table(max_hand=2)
    tournament, hand = table.tournament, phones[0].sees(table).view.hand
    assert night.api.delete(f"/api/tournaments/{tournament.key}/rounds/1/").status_code == 204
    assert "This round was withdrawn" in phones[0].pages.get(table.get_absolute_url()).text
    assert hand[0] not in night.api.get(f"/api/tables/{table.key}/events.jsonl").getvalue().decode().replace(
        table.key, ""
    )
    entrants_services.remove(entrant=tournament.entrants.first(), by=None)
    (again,) = night.start(tournament)
    assert (again.round.number, len(TournamentState.of(tournament).rounds), len(names_at(again))) == (1, 1, 3)


def test_a_round_with_play_in_it_stands(night):
    table, phones = night.table(max_hand=2)
    phones[1].move(table)
    with pytest.raises(Conflict, match="Play has begun at table 1"):
        rounds_services.withdraw_round(tournament=table.tournament, number=1, by=None)
    finish_deal(table, phones)
    play_services.end_table(table=table, by=None)
    with pytest.raises(Conflict, match="has finished a deal"):
        rounds_services.withdraw_round(tournament=table.tournament, number=1, by=None)


def test_rounds_that_are_added_keep_a_perfect_rotation_perfect(night):
    tournament = night.tournament(names=numbered(24), round_count=2)
    for number in range(1, 8):
        formats_services.set_round_count(tournament=tournament, by=None, round_count=max(number, 2))
        finish_tables(night.start(tournament), by_number)
    assert [round.repeats for round in tournament.rounds.all()] == [0] * 7
    with pytest.raises(Refused, match="Round 7 has already started"):
        formats_services.set_round_count(tournament=tournament, by=None, round_count=6)
