import json
from fractions import Fraction

import pytest
from django.core.management import call_command
from django.test import Client

from engine.cards import BIT
from games import log
from tests.club import Phone, correct, game_of, numbered, rows_of
from tests.spreadsheets import content
from tournaments.common.errors import Refused
from tournaments.competition.draw.stages import StagePlan
from tournaments.competition.rounds import services as rounds_services
from tournaments.tables.play import duplicate
from tournaments.tables.play import services as play_services


def start(night, players=12, game="planowanie", **options):
    names = numbered(players, pairs=options.get("partners", False))
    tournament = night.tournament(
        game, names, settings={"stages": [StagePlan(round_count=1, duplicate=True)]}, **options
    )
    return tournament, night.start(tournament)


def play_at_random(night, table):
    """To the end of the deal."""
    with play_services.playing(table) as (writer, _):
        while not writer.state.sealed:
            writer.play(night.rng.choice(writer.state.open.position.legal_moves()))


def finish(night, tables):
    while playing := [table for table in tables if not game_of(table).finished_at]:
        for table in playing:
            play_at_random(night, table)
        duplicate.finish_deal(round=tables[0].round, rng=night.rng)


@pytest.mark.parametrize(
    ("game", "entrants", "options"),
    [("planowanie", 14, {"max_hand": 4}), ("trix", 6, {"kingdoms": 1, "partners": True, "doubling": True})],
)
def test_every_table_gets_the_same_cards_and_each_deal_is_scored_against_the_same_seat(night, game, entrants, options):
    tournament, tables = start(night, entrants, game, **options)
    assert [table.seats.count() for table in tables] == [4, 4, 4]
    finish(night, tables)
    correct(night, tables[1], "void", deal=2)
    games = [log.load(game_of(table)).deals for table in tables]
    dealt = [[(deal.plan, deal.cards, game == "trix" and deal.moves[0]) for deal in deals] for deals in games]
    assert dealt[0] == dealt[1] == dealt[2]
    assert game != "trix" or [each[2] for each in dealt[0]] == ["king", "queens", "diamonds", "tricks", "trix"]

    def points(deal, seat):
        return deal.points[seat] + (deal.points[seat - 2] if game == "trix" else 0)

    earned = {row.entrant: row.points for row in rows_of(tournament)}
    for table, deals in zip(tables, games, strict=True):
        for seat in table.seats.all():
            shares = []
            for index, deal in enumerate(deals):
                mine = points(deal, seat.number)
                rivals = [
                    points(each[index], seat.number) for each in games if each is not deals and not each[index].voided
                ]
                shares += (
                    []
                    if deal.voided
                    else [Fraction(sum(100 * (mine > each) + 50 * (mine == each) for each in rivals), len(rivals))]
                )
            assert earned[seat.entrant_id] == sum(shares) / len(shares)
    shown = night.api.get(f"/api/tables/{tables[2].key}/deals/2/").json()["comparison"]
    assert [each["table"] for each in shown] == [tables[2].key, tables[0].key]
    assert "The same cards at each table" in night.pages.get(f"/g/{tables[2].key}/replay/").text
    call_command("verify")


def test_nothing_of_a_deal_shows_until_every_table_has_finished_it(night):
    _, (fast, slow) = start(night, 8, max_hand=3)
    own, rival = Phone(fast.seats.first().player), Phone(slow.seats.first().player)
    play_at_random(night, fast)
    duplicate.finish_deal(round=fast.round)
    root = f"/api/tables/{fast.key}"
    for api in (rival.api, night.api, Client(), own.api):
        seen = api.get(f"{root}/").json()
        assert (seen["view"] is None, seen["sealed"]) == (api is not own.api,) * 2
        assert seen["progress"]["totals"] == [0] * 4
        assert api.get(f"{root}/deals/").json()["count"] == 0
        assert api.get(f"{root}/deals/1/").status_code == api.post(f"{root}/deals/1/analysis/").status_code == 404
        assert json.loads(content(api.get(f"{root}/record.json")))["deals"] == []
        assert [each["type"] for each in api.get(f"{root}/events/").json()["results"]] == ["created"]
    watching = rival.pages.get(f"/g/{fast.key}/").text
    assert "nobody can watch" in watching
    assert not any(f"played-{card}" in watching for card in BIT)
    assert "Waiting for the other tables" in own.pages.get(f"/g/{fast.key}/").text
    play_at_random(night, slow)
    duplicate.finish_deal(round=fast.round)
    assert rival.api.get(f"{root}/deals/1/").status_code == 200
    assert game_of(fast).deal == game_of(slow).deal == 2


def test_the_last_move_is_an_event_at_once_and_can_be_repeated_but_not_changed(night):
    _, (table, _) = start(night, 8, max_hand=1)
    phones = [Phone(seat.player) for seat in table.seats.all()]
    for _ in range(7):
        phones[game_of(table).turn].move(table)
    game = game_of(table)
    phone = phones[game.turn]
    (card,) = phone.sees(table).view.legal
    replies = [
        phone.api.post(f"/api/tables/{table.key}/moves/", {"move": move, "seq": game.seq}) for move in (card, card, "0")
    ]
    assert [each.status_code for each in replies] == [201, 200, 409]
    assert replies[0].json()["view"]["phase"] == "over"
    assert replies[0].json()["seq"] == game.seq + 1
    assert log.entries(game.pk)[-1][:5] == (game.seq + 1, 1, "card", game.turn, card)
    call_command("verify")


def test_voiding_the_deal_in_play_or_ending_a_table_holds_nobody_up(night):
    _, (voided, ended, other) = start(night, max_hand=2)
    assert correct(night, voided, "redeal", deal=1).status_code < 300
    play_services.end_table(table=ended, by=night.account)
    play_at_random(night, other)
    duplicate.finish_deal(round=other.round)
    assert (game_of(voided).deal, game_of(voided).deals_counted, game_of(other).deals_counted) == (2, 0, 1)
    assert log.load(game_of(voided)).open.cards == log.load(game_of(other)).open.cards
    assert night.api.get(f"/api/tables/{ended.key}/deals/1/").status_code == 404
    assert night.api.patch(f"/api/tables/{other.key}/direction/", {"real_cards": True}).status_code == 409


def test_it_takes_two_tables(night):
    with pytest.raises(Refused, match="two full tables"):
        start(night, 7)


def test_a_table_ended_while_it_waits_keeps_its_deal(night):
    _, (ended, other) = start(night, 8, max_hand=2)
    play_at_random(night, ended)
    play_services.end_table(table=ended, by=night.account)
    play_at_random(night, other)
    duplicate.finish_deal(round=other.round)
    assert (game_of(ended).ended_early, game_of(ended).deals_counted, game_of(other).deal) == (True, 1, 2)


def test_a_device_cannot_look_at_another_seat_by_way_of_another_table(night):
    _, (mine, other) = start(night, 8)
    phone = Phone(mine.seats.get(number=0).player)
    assert phone.sees(mine).view.hand
    phone.claim(other.seats.get(number=2).player)
    assert phone.sees(other).view is None


def test_the_owner_whose_contract_was_given_signs_in_like_anyone_else(night):
    _, (table, _) = start(night, 8, "trix")
    assert Phone(table.seats.get(number=game_of(table).turn).player).sees(table).view.legal


@pytest.mark.parametrize("max_hand", [1, 2])
def test_a_void_and_an_ending_are_events_while_the_table_waits(night, max_hand):
    _, (table, other) = start(night, 8, max_hand=max_hand)
    play_at_random(night, table)
    assert correct(night, table, "redeal", deal=1).status_code < 300
    assert correct(night, table, "redeal", deal=1).status_code == 409
    play_services.end_table(table=table, by=night.account)
    assert [each.type for each in log.entries(table.game_id)[-3:]] == ["card", "voided", "ended"]
    assert night.api.get(f"/api/tables/{table.key}/deals/1/").status_code == 404
    assert "Waiting for the other tables" in night.pages.get(f"/t/{table.tournament.key}/desk/").text
    call_command("verify")
    play_at_random(night, other)
    duplicate.finish_deal(round=other.round)
    game = game_of(table)
    assert (game.deals_finished, game.deals_counted, game.totals, bool(game.finished_at)) == (1, 0, [0] * 4, True)
    call_command("verify")


def test_a_round_withdrawn_after_a_void_never_shows_its_cards(night):
    tournament, (table, _) = start(night, 8, max_hand=2)
    correct(night, table, "redeal", deal=1)
    rounds_services.withdraw_round(tournament=tournament, number=1, by=night.account)
    assert game_of(table).finished_at
    shown = night.api.get(f"/api/tables/{table.key}/events/").json()["results"]
    assert not any(each["move"] or each["type"] == "dealt" for each in shown)
    call_command("verify")


def test_a_borrowed_link_does_not_show_a_sealed_deal(night):
    _, (fast, slow) = start(night, 8, max_hand=2)
    for seat in fast.seats.all():
        Phone(seat.player)
    play_at_random(night, fast)
    rival = Phone(slow.seats.first().player)
    rival.claim(fast.seats.first().player)
    assert rival.sees(fast).view is None
    assert "Let the bot finish this deal" in rival.pages.get(f"/g/{fast.key}/").text
