"""Someone opens a member's unused link after the deal, and then the member signs in."""

import pytest
from django.core.management import call_command

from tests.club import NAMES, Phone, finish_deal, game_of, play_moves
from tournaments.clubs.members import signing_out
from tournaments.competition.draw.stages import StagePlan
from tournaments.models import MoveClock
from tournaments.tables.friendlies import services as friendlies_services
from tournaments.tables.play import bots, duplicate
from tournaments.tables.play import services as play_services


def dealt(night, signed_in=(0, 2, 3), game="trix", **setup):
    """A running table, its players, and the phones of those who came in time."""
    table, *_ = night.start(night.tournament(game, **setup))
    players = [seat.player for seat in table.seats.all()]
    return table, players, {seat: Phone(players[seat]) for seat in signed_in}


def seen(phone, table):
    return phone.api.get(f"/api/tables/{table.key}/").json()


def question(phone, table, seat=1):
    return next(each for each in seen(phone, table)["handovers"] if each["seat"] == seat)


def answer(phone, table, agree=True, seat=1):
    path = f"/api/tables/{table.key}/handovers/{question(phone, table, seat)['id']}/"
    return phone.api.post(path, {"agree": agree}).status_code


def hand(phone, table):
    view = phone.sees(table).view
    return view.hand if view else ()


def redeals(table):
    return game_of(table).events.filter(type="gathered").count()


@pytest.mark.parametrize("covers_tracks", [False, True])
def test_the_table_is_told_and_deals_again_once_it_agrees(night, covers_tracks):
    table, players, phones = dealt(night)
    cards = hand(borrower := Phone(players[1]), table)
    if covers_tracks:
        borrower.pages.post(f"/members/{players[1].pk}/sign-out/")
    real = Phone(players[1])
    page = phones[0].pages.get(table.get_absolute_url()).text
    assert "has never played for them" in page
    assert "Yes, deal again" in page
    assert answer(real, table) == 403
    for voter in phones.values():
        assert (redeals(table), hand(real, table)) == (0, ())
        assert answer(voter, table) == 200
    assert (redeals(table), game_of(table).deal, seen(real, table)["handovers"]) == (1, 1, [])
    assert len(hand(real, table)) == 13
    assert hand(real, table) != cards
    assert hand(borrower, table) == ()
    assert "Deal 1 voided and dealt again" in real.pages.get(table.get_absolute_url()).text
    finish_deal(table, {**phones, 1: real})
    call_command("verify")


@pytest.mark.parametrize("refuser", [0, 1])
def test_without_consent_the_hand_stands_and_the_bot_plays_it(night, refuser):
    table, players, phones = dealt(night)
    Phone(players[1])
    phones[1] = Phone(players[1])
    assert question(phones[0], table)["redeal"]
    answer(phones[2], table)
    answer(phones[refuser], table, agree=False)
    assert (redeals(table), hand(phones[1], table), phones[0].sees(table).seats[1].bot) == (0, (), True)


def test_a_device_that_has_played_in_any_game_gives_no_new_deal(night):
    earlier, phones = night.table(max_hand=1)
    play_moves(earlier, phones, 4)
    play_services.play_out(table=earlier)
    (table,) = night.start(earlier.tournament)
    phones.sort(key=lambda phone: phone.sees(table).me)
    cards, new = hand(phones[1], table), Phone(table.seats.get(number=1).player)
    assert not question(new, table)["redeal"]
    for voter in (0, 2, 3):
        answer(phones[voter], table)
    assert (redeals(table), hand(new, table)) == (0, cards)


def test_a_device_that_left_before_the_deal_saw_nothing(night):
    tournament = night.tournament()
    players = [each.player for each in tournament.entrants.all()]
    phones = [Phone(player) for player in players]
    signing_out.sign_out(player=players[0], reason="asked")
    (table,) = night.start(tournament)
    seat = Phone(players[0]).sees(table).me
    assert not question(phones[1], table, seat)["redeal"]


def test_with_only_bots_to_ask_there_is_no_new_deal(night):
    table, players, phones = dealt(night, [0], names=NAMES[:1], settings={"fill_with_bots": True})
    cards = hand(phones[0], table)
    assert (hand(Phone(players[0]), table), redeals(table)) == (cards, 0)


def test_when_one_device_opened_every_link_the_real_players_agree_among_themselves(night):
    table, players, _ = dealt(night, [])
    borrower = Phone()
    for player in players:
        borrower.claim(player)
    real = [Phone(player) for player in players[:3]]
    assert [answer(borrower, table, agree, seat=0) for agree in (True, False)] == [403, 403]
    real.append(Phone(players[3]))
    assert "Yes, deal again" in real[1].pages.get(table.get_absolute_url()).text
    assert [answer(phone, table, seat=0) for phone in real[1:]] == [200] * 3
    assert (redeals(table), [len(hand(phone, table)) for phone in real]) == (1, [13] * 4)


def test_players_whose_links_were_opened_on_several_devices_agree_with_the_one_who_came_in_time(night):
    table, players, phones = dealt(night, [0])
    for _ in ("borrowed", "real"):
        phones |= {seat: Phone(players[seat]) for seat in (1, 2, 3)}
    assert "cannot vouch" not in phones[1].pages.get(table.get_absolute_url()).text
    assert [answer(phones[seat], table) for seat in (2, 3, 0)] == [200] * 3
    assert (redeals(table), [len(hand(phone, table)) for phone in phones.values()]) == (1, [13] * 4)


@pytest.mark.parametrize("looked", [False, True])
def test_nobody_consents_in_place_of_a_player_who_signed_in_before_the_deal(night, looked):
    tournament = night.tournament()
    phones = {each.player: Phone(each.player) for each in tournament.entrants.all()}
    (table,) = night.start(tournament)
    for seat in table.seats.filter(number__in=(1, 2) if looked else (1,)):
        assert hand(phones[seat.player], table)
    _, accomplice = (Phone(table.seats.get(number=seat).player) for seat in (1, 2))
    assert question(accomplice, table)["redeal"]
    assert answer(accomplice, table) == 403


def test_the_borrower_has_no_vote_and_no_new_hand_in_another_seat(night):
    table, players, phones = dealt(night, [0, 3])
    borrower = Phone(players[1])
    borrower.claim(players[2])
    real = Phone(players[1])
    assert question(real, table)["waiting_for"] == [0, 3]
    for voter in phones.values():
        answer(voter, table)
    assert (redeals(table), borrower.sees(table).me) == (1, None)
    assert len(hand(Phone(players[2]), table)) == 13


def test_a_borrowed_link_cannot_give_or_remove_a_players_consent(night):
    table, players, phones = dealt(night, range(4), "planowanie")
    play_moves(table, phones, 1)
    unlucky, accomplice = Phone(players[2]), Phone(players[1])
    assert answer(accomplice, table, seat=2) == 403
    phones[2].claim(players[1])
    assert question(Phone(players[2]), table, seat=2)["waiting_for"] == [0, 1, 3]
    assert (redeals(table), hand(unlucky, table)) == (0, ())


def test_the_real_player_gets_back_the_time_and_the_seat_that_were_lost(night):
    table, players, phones = dealt(night, game="planowanie", settings={"move_seconds": 5, "bank_seconds": 30})
    Phone(players[1])
    MoveClock.objects.update(banks=[9, 0, 9, 9], timeouts=[1, 3, 0, 0])
    bots.set_bot(table=table, number=1, visitor=night.visitor, bot=True)
    real = Phone(players[1])
    for voter in phones.values():
        answer(voter, table)
    clock = MoveClock.objects.get()
    assert (clock.banks, clock.timeouts, clock.seat, clock.allowed) == ([9, 30, 9, 9], [1, 0, 0, 0], 1, 5 + 30 + 3)
    real.move(table)


def test_in_duplicate_the_deal_is_void_at_that_table(night):
    settings = {"stages": [StagePlan(duplicate=True)]}
    table, players, phones = dealt(night, game="planowanie", names=NAMES[:8], settings=settings)
    Phone(players[1])
    real = Phone(players[1])
    assert "Let the bot finish this deal" in real.pages.get(table.get_absolute_url()).text
    assert "Yes, void the deal" in phones[0].pages.get(table.get_absolute_url()).text
    for voter in phones.values():
        answer(voter, table)
    assert not question(Phone(players[0]), table, seat=0)["redeal"]
    other = table.round.tables.exclude(pk=table.pk).get()
    play_services.play_out(table=other)
    duplicate.finish_deal(round=table.round)
    assert [game_of(each).results.get().voided for each in (table, other)] == [True, False]
    assert hand(real, table)


def test_a_friendly_game_is_dealt_again_too(night):
    night.tournament()
    host, guest = night.club.players.all()[:2]
    phone = Phone(host)
    table = friendlies_services.open_table(
        club=night.club, visitor=phone.visitor, game="planowanie", options={}, table_size=2
    )
    friendlies_services.sit_down(table=table, number=1, visitor=(borrower := Phone(guest)).visitor, name="")
    table.refresh_from_db()
    assert hand(borrower, table)
    real = Phone(guest)
    assert answer(phone, table) == 200
    assert (redeals(table), bool(hand(real, table))) == (1, True)
