import pytest
from django.test import Client

from games import audit
from games.models import Event
from tests.club import (
    Phone,
    correct,
    enter,
    entrant,
    finish_deal,
    game_of,
    names_at,
    numbered,
    play_moves,
    ranks_of,
    takes_all,
)
from tournaments.competition.corrections.conflict_selectors import open_conflicts
from tournaments.competition.draw.stages import StagePlan
from tournaments.competition.formats import services as formats_services
from tournaments.competition.results import publishing
from tournaments.competition.results.state import TournamentState
from tournaments.competition.rounds import previews
from tournaments.competition.rounds import services as rounds_services
from tournaments.models import Correction, HistoryEntry, Rating
from tournaments.ratings.job import ratings_differ, update_ratings
from tournaments.tables.play import bots

FINAL = StagePlan("knockout", cut=2, seeding="previous")


def on_paper(night, count, *plans, game="planowanie", **options):
    names = numbered(count, "partners" in options)
    tournament = night.tournament(game, names, settings={"stages": plans, "real_cards": True}, **options)
    formats_services.set_seeds(tournament=tournament, by=None, order=[each.pk for each in tournament.entrants.all()])
    return tournament


def totals(night, table, *best_first, **more):
    """Each gets ten less than the one before. Those not named follow in the order of their names."""
    order = list(dict.fromkeys([*best_first, *sorted(name[:3] for name in names_at(table))]))
    scores = [40 - 10 * order.index(name[:3]) for name in names_at(table)]
    return correct(night, table, "totals", totals=[score - 35 * (len(scores) == 2) for score in scores], **more)


def play_round(night, tournament):
    tables = night.start(tournament)
    for table in tables:
        assert totals(night, table).status_code == 201
    return tables


def test_the_organizer_first_sees_the_consequences_and_nothing_is_stored(night):
    tournament = on_paper(night, 4, StagePlan("swiss", 1), FINAL)
    (table,) = play_round(night, tournament)
    stored = [model.objects.count() for model in (Event, Correction, HistoryEntry)]
    form = {"kind": "penalty", "seat": names_at(table).index("P02"), "direction": "off", "points": 15}
    page = " ".join(night.pages.post(f"/g/{table.key}/correct/", form).text.split())
    assert "<bdi>P03</bdi> moves from 3rd to 2nd. <b>They would now make the next stage: Final table.</b>" in page
    assert [model.objects.count() for model in (Event, Correction, HistoryEntry)] == stored
    for _ in range(2):
        night.pages.post(
            f"/g/{table.key}/correct/", {**form, "apply": "", "reason": "<i>Revoke", "request_id": "a", "made": 1}
        )
    assert (list(ranks_of(tournament)), len(game_of(table).penalties)) == (["P01", "P03", "P02", "P04"], 1)
    seen = Client().get(f"/t/{tournament.key}/corrections/").text
    assert all(text in seen for text in ("Penalty for P02", "&lt;i&gt;Revoke", "30 → 15", "By <bdi>cafe"))
    assert "Revoke" not in str(list(Event.objects.values()))


def test_a_correction_needs_a_reason_and_an_organizer(night):
    table, phones = night.table()
    assert correct(night, table, "redeal", deal=1, reason=" ").json()["fields"].keys() == {"reason"}
    assert correct(phones[0], table, "redeal", deal=1).status_code == 403
    assert phones[0].pages.get(f"/g/{table.key}/correct/").status_code == 403


def test_ratings_follow_and_the_game_keeps_its_place_in_their_order(night):
    tournament = on_paper(night, 4, StagePlan(round_count=2))
    (first,), _ = play_round(night, tournament), play_round(night, tournament)
    update_ratings(night.club.pk, "planowanie")
    finished_at, before = game_of(first).finished_at, Rating.objects.get(player__name="P04").mu
    totals(night, first, "P04")
    update_ratings(night.club.pk, "planowanie")
    assert Rating.objects.get(player__name="P04").mu > before
    assert (game_of(first).finished_at, ratings_differ(night.club.pk, "planowanie")) == (finished_at, False)


def test_a_game_whose_every_deal_is_void_has_no_result_and_is_not_rated(night):
    table, phones = night.table(max_hand=1)
    finish_deal(table, phones)
    correct(night, table, "void", deal=1)
    update_ratings(night.club.pk, "planowanie")
    assert (Rating.objects.count(), set(ranks_of(table.tournament).values())) == (0, {1})
    assert "void" in phones[0].pages.get(f"/g/{table.key}/sheet/").text


def test_a_move_is_taken_back_with_the_bots_replies_but_only_in_an_unfinished_deal(night):
    table, phones = night.table(max_hand=2)
    bots.set_bot(table=table, number=2, visitor=night.visitor, bot=True)
    phones[1].move(table, "2")
    bots.bot_move(table=table, seq=3)
    assert correct(night, table, "take_back", seq=3).json()["code"] == "stale"
    correct(night, table, "take_back", seq=4)
    assert phones[1].sees(table).view.bids == (None,) * 4
    assert "move in deal 1 taken back" in phones[3].pages.get(table.get_absolute_url()).text
    bots.set_bot(table=table, number=2, visitor=night.visitor, bot=False)
    finish_deal(table, phones)
    assert correct(night, table, "take_back", seq=game_of(table).seq).status_code == 409
    assert audit.differences(table.game_id) == []


def test_the_deal_being_played_is_dealt_again_by_the_same_dealer(night):
    table, phones = night.table(max_hand=8)
    finish_deal(table, phones)
    before = phones[0].sees(table).view
    play_moves(table, phones, 6)
    assert [correct(night, table, "redeal", deal=deal).status_code for deal in (1, 2)] == [409, 201]
    after = phones[0].sees(table).view
    assert (after.dealer, after.size, after.bids) == (before.dealer, 7, (None,) * 4)
    assert after.hand != before.hand


def test_voiding_the_first_deal_lets_a_round_be_withdrawn(night):
    table, phones = night.table()
    phones[1].move(table)
    correct(night, table, "redeal", deal=1)
    rounds_services.withdraw_round(tournament=table.tournament, number=1, by=None)
    assert not table.tournament.rounds.exists()


def test_totals_alone_are_labelled_and_scaled_like_a_whole_game(night):
    tournament = on_paper(night, 2, StagePlan(), game="trix", partners=True)
    (table,) = night.start(tournament)
    night.pages.post(f"/g/{table.key}/result/", {"total0": 100})
    form = {
        "kind": "totals",
        "total0": 120,
        "total1": 120,
        "deals": 20,
        "apply": "",
        "reason": "Paper",
        "request_id": "a",
        "made": 0,
    }
    assert "must add up to 0, not 240" in night.pages.post(f"/g/{table.key}/correct/", form).text
    night.pages.post(f"/g/{table.key}/correct/", {**form, "total1": ""})
    (exported,) = night.api.get(f"/api/tournaments/{tournament.key}/standings.json").json()["rounds"][0]["tables"]
    assert (exported["scores"], exported["deals"], exported["totals_only"]) == ([120, -120], 20, True)
    assert "Totals only" in Client().get(tournament.get_absolute_url()).text
    assert night.api.get(f"/api/tables/{table.key}/record.json").json()["totals_only"] == {
        "totals": [120, -120, 0, 0],
        "deals": 20,
    }


@pytest.mark.parametrize("scores_follow", [False, True])
def test_two_at_one_table_were_in_each_others_seats(night, scores_follow):
    table, phones = night.table(settings={"real_cards": True})
    names, player = names_at(table), table.seats.get(number=2).player_id
    enter(phones[0].api, table, 1, takes_all(0, 10))
    correct(night, table, "reseat", seat=0, player=player, scores_follow=scores_follow)
    assert names_at(table) == [names[seat] for seat in (2, 1, 0, 3)]
    assert names_at(table)[game_of(table).totals.index(20)] == names[0 if scores_follow else 2]
    assert enter(phones[0].api, table, 2, takes_all(0, 9), revision=0).json()["code"] == "outdated"
    assert audit.differences(table.game_id) == []


def test_people_sat_at_each_others_tables_or_in_place_of_someone_sitting_out(night):
    tournament = on_paper(night, 5, StagePlan(), game="trix", partners=True)
    one, two = play_round(night, tournament)
    (first, second), (third, fourth), resting = names_at(one), names_at(two), tournament.rounds.get().sitting_out.get()
    correct(night, one, "reseat", seat=2, player=two.seats.get(number=1).player_id)
    correct(night, two, "reseat", seat=0, player=resting.partner_id)
    assert (names_at(one), names_at(two)) == ([fourth, second], [resting.name, first])
    assert (tournament.rounds.get().sitting_out.get().name, Correction.objects.filter(kind="reseat").count()) == (
        third,
        3,
    )


def test_seats_cannot_change_while_hands_are_out(night):
    table, _ = night.table()
    assert correct(night, table, "reseat", seat=0, player=table.seats.last().player_id).status_code == 409


def test_a_wrong_advancement_is_flagged_until_the_correction_is_undone_or_it_is_decided(night):
    tournament = on_paper(night, 4, StagePlan("swiss", 1), StagePlan("rotation", 2, cut=2, seeding="previous"))
    (swiss,), (final,) = play_round(night, tournament), play_round(night, tournament)
    assert totals(night, swiss, "P01", "P03").json()["flagged"]
    assert (open_conflicts(tournament), sorted(names_at(final))) == ([(2, ["P03"], ["P02"], True)], ["P01", "P02"])
    totals(night, swiss)
    assert open_conflicts(tournament) == []
    totals(night, swiss, "P01", "P03")
    assert "<bdi>P03</bdi> should have gone through to round 2" in night.pages.get(f"/t/{tournament.key}/desk/").text
    night.pages.post(f"/t/{tournament.key}/rounds/2/decide/", {"put_right": ""})
    assert (open_conflicts(tournament), sorted(names_at(night.start(tournament)[0]))) == ([], ["P01", "P03"])


def test_a_correction_before_the_next_round_starts_simply_changes_who_is_in_it(night):
    tournament = on_paper(night, 4, StagePlan("swiss", 1), FINAL)
    (table,) = play_round(night, tournament)
    previews.draw_round(tournament=tournament)
    assert not totals(night, table, "P04").json()["flagged"]
    assert (tournament.rounds.count(), sorted(names_at(night.start(tournament)[0]))) == (1, ["P01", "P04"])


def test_a_double_elimination_stays_whole_when_a_winner_turns_out_to_have_lost(night):
    tournament = on_paper(night, 5, StagePlan("double_elimination", seeding="hand"), game="trix", partners=True)
    (opening,) = play_round(night, tournament)
    play_round(night, tournament)
    totals(night, opening, "P05")
    assert open_conflicts(tournament) == [(2, ["P05 / Q05"], ["P04 / Q04"], False)]
    night.api.post(f"/api/tournaments/{tournament.key}/doubts/2/", {"put_right": False})
    for _ in range(4):
        play_round(night, tournament)
    assert (open_conflicts(tournament), list(ranks_of(tournament).values())) == ([], [1, 2, 3, 4, 5])
    assert all(
        None not in match_state.entrants for match_state in TournamentState.of(tournament).stages[0].match_states[:-1]
    )


def test_published_standings_get_a_new_edition_when_they_change(night):
    tournament = on_paper(night, 4, StagePlan(round_count=1))
    (table,) = play_round(night, tournament)
    publishing.publish(tournament=tournament, by=None)
    assert [totals(night, table, *order).json()["new_edition"] for order in ([], ["P04"])] == [False, True]
    assert [edition.rows[0]["entrant"] for edition in tournament.editions.all()] == [
        entrant(tournament, name).pk for name in ("P01", "P04")
    ]


def test_a_table_that_was_ended_by_mistake_is_taken_up_again_but_not_with_its_old_hands(night):
    table, phones = night.table()
    hands = [phone.sees(table).view.hand for phone in phones]
    night.api.post(f"/api/tables/{table.key}/seats/3/forfeit/", {"then": "end"})
    phones[0].claim(table.seats.get(number=1).player)
    assert [correct(night, table, kind, seat=3).status_code for kind in ("resume", "lift_forfeit")] == [201, 201]
    assert phones[0].sees(table).view.hand == ()
    assert phones[1].sees(table).view.hand not in [(), *hands]
    assert (game_of(table).forfeited, audit.differences(table.game_id)) == ([], [])


def test_a_second_organizer_is_shown_the_consequences_again_if_the_first_has_got_in_before(night):
    table, _ = night.table()
    correct(night, table, "penalty", seat=0, points=20)
    form = {
        "kind": "penalty",
        "seat": 0,
        "direction": "off",
        "points": 20,
        "apply": "",
        "reason": "Late",
        "request_id": "a",
    }
    page = night.pages.post(f"/g/{table.key}/correct/", {**form, "made": 0}).text
    change = "<td>−20</td><td><b>−40</b>"
    assert ("just changed this game" in page, change in page, game_of(table).totals[0]) == (True, True, -20)


def test_a_penalty_never_passes_to_someone_else_with_a_seat(night):
    table, _ = night.table(settings={"real_cards": True})
    correct(night, table, "penalty", seat=2, points=10)
    assert "has a penalty" in correct(night, table, "reseat", seat=0, player=table.seats.get(number=2).player_id).text


def test_undoing_a_correction_that_was_acted_on_is_flagged_in_its_turn_and_holds_up_publishing(night):
    tournament = on_paper(night, 4, StagePlan("swiss", 1), StagePlan("rotation", 2, cut=2, seeding="previous"))
    (swiss,), _ = play_round(night, tournament), play_round(night, tournament)
    totals(night, swiss, "P01", "P03")
    night.api.post(f"/api/tournaments/{tournament.key}/doubts/2/", {"put_right": True})
    totals(night, swiss)
    assert open_conflicts(tournament) == [(2, ["P02"], ["P03"], True)]
    assert "Decide that first" in night.api.post(f"/api/tournaments/{tournament.key}/publish/").text


def test_bad_numbers_and_tallies_are_refused(night):
    table, phones = night.table(max_hand=2)
    finish_deal(table, phones)
    assert correct(night, table, "penalty", seat=0, points=f"{10**20}").status_code == 400
    for tally in ("[1]", "{", f'{{"bids": [{10**20}, 0, 0, 0], "tricks": [2, 0, 0, 0]}}'):
        assert (
            "note bad"
            in night.pages.post(f"/g/{table.key}/correct/", {"kind": "tally", "deal": 1, "tally": tally}).text
        )


def test_no_correction_page_shows_a_hand(night):
    table, phones = night.table(max_hand=13, table_size=2, names=["A", "B"])
    cards = [f'"{card}"' for phone in phones for card in phone.sees(table).view.hand]
    replies = [night.pages.get(f"/g/{table.key}/{page}/") for page in ("correct", "pad")]
    replies += [
        correct(night, table, "redeal", deal=1, dry_run=True),
        Phone().pages.get(f"/api/tables/{table.key}/scorepad/"),
    ]
    assert [card for card in cards for reply in replies if card in reply.text.replace("&#34;", '"')] == []
