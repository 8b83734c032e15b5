import pytest
from django.core.exceptions import PermissionDenied
from django.test import Client

from games.services import writing
from tests.club import Phone, finish_deal, game_of, latest_history, play_moves
from tournaments.clubs.members import services as members_services
from tournaments.common.errors import Conflict, Refused
from tournaments.models import Player
from tournaments.tables.play import bots
from tournaments.tables.seats import devices


@pytest.fixture
def seated(night):
    table, phones = night.table(max_hand=2)
    return table, phones, table.seats.get(number=1).player


def question(phone, table):
    return next(handover for handover in phone.sees(table).handovers if handover.state == "asked")


def answer(table, phone, agree=True, handover=None):
    handover = handover or question(phone, table)
    devices.answer_handover(table=table, handover_id=handover.id, visitor=phone.visitor, agree=agree)


def hand(phone, table):
    return phone.sees(table).view.hand


def test_opening_a_link_does_nothing_until_the_button_is_pressed(night):
    night.tournament()
    ala = Player.objects.get(name="Ala")
    (link,) = members_services.issue_links(players=[ala])
    browser = Client()
    assert "Play on this device" in browser.get(link).text
    assert not Player.objects.exclude(devices=[]).exists()
    browser.post(link)
    assert "Waiting for round 1" in browser.get("/").text


def test_another_link_signs_nobody_out_and_revoking_ends_them_all(seated):
    table, phones, player = seated
    links = members_services.issue_links(players=[player, player])
    assert hand(phones[1], table)
    assert [members_services.player_for_link(link, "") for link in links] == [player, player]
    members_services.revoke_links(player=player)
    assert not hand(phones[1], table)
    with pytest.raises(Refused, match="does not work"):
        members_services.player_for_link(links[0], "")


def test_a_move_to_a_new_device_is_announced_and_logged(seated):
    table, phones, player = seated
    new = Phone(player)
    assert phones[1].sees(table).elsewhere
    assert (hand(phones[1], table), hand(new, table)) == ((), ())
    assert "changed device during this deal" in phones[0].pages.get(table.get_absolute_url()).text
    assert latest_history(table.tournament) == f"{player.name} changed device in deal 1 at table 1 of round 1"
    with pytest.raises(Conflict, match="not on this device"):
        phones[1].move(table, "0")
    with pytest.raises(Conflict, match="not been given"):
        new.move(table, "0")


def test_the_hand_comes_only_once_all_the_others_agree(seated):
    table, phones, player = seated
    play_moves(table, phones, 1)
    cards, new = hand(phones[1], table), Phone(player)
    with pytest.raises(PermissionDenied):
        answer(table, new)
    for voter in (phones[0], phones[0], phones[2], phones[3]):
        assert not hand(new, table)
        answer(table, voter)
    assert hand(new, table) == cards


@pytest.mark.parametrize("refuser", ["another player", "the new device"])
def test_after_a_refusal_the_bot_finishes_the_deal_and_the_new_device_gets_the_next(seated, refuser):
    table, phones, player = seated
    phones[1] = Phone(player)
    answer(table, phones[0 if refuser == "another player" else 1], agree=False)
    while (game := game_of(table)).deal == 1:
        assert not hand(phones[1], table)
        bots.bot_move(table=table, seq=game.seq) if game.turn == 1 else play_moves(table, phones, 1)
    assert hand(phones[1], table)
    finish_deal(table, phones)


def test_agreement_for_one_device_does_not_carry_to_a_later_one(seated):
    table, phones, player = seated
    Phone(player)
    earlier = question(phones[0], table)
    answer(table, phones[0])
    answer(table, phones[2])
    borrower = Phone(player)
    with pytest.raises(Conflict, match="no longer open"):
        answer(table, phones[3], handover=earlier)
    assert question(borrower, table).waiting_for == [0, 2, 3]


def test_the_device_that_was_dealt_the_hand_can_return_without_asking(seated):
    table, phones, player = seated
    borrower = Phone(player)
    phones[1].claim(player)
    assert hand(phones[1], table)
    borrower.claim(player)
    assert not hand(borrower, table)


def test_revoking_first_does_not_skip_the_question(seated):
    table, _, player = seated
    members_services.revoke_links(player=player)
    assert not hand(Phone(player), table)


def test_neither_the_bot_nor_revoking_silences_the_others(night, seated):
    table, phones, player = seated
    finish_deal(table, phones)
    bots.set_bot(table=table, number=2, visitor=night.visitor, bot=True)
    members_services.revoke_links(player=table.seats.get(number=3).player)
    borrower = Phone(player)
    answer(table, phones[0])
    assert (hand(borrower, table), question(borrower, table).waiting_for) == ((), [2, 3])


def test_a_first_sign_in_is_logged_and_someone_who_never_came_is_not_asked(night):
    (table,) = night.start(night.tournament())
    players = [seat.player for seat in table.seats.all()]
    phones = [Phone(player) for player in players[:2]]
    assert [entry.action for entry in table.tournament.history.all()[:2]] == ["arrived", "arrived"]
    assert [seat.away for seat in phones[0].sees(table).seats] == [False, False, True, True]
    assert "Signed in after the deal" in phones[0].pages.get(table.get_absolute_url()).text
    new = Phone(players[1])
    answer(table, phones[0])
    assert hand(new, table)


def test_a_no_shows_link_cannot_be_used_to_look_at_the_bots_hand(night):
    (table,) = night.start(night.tournament())
    players = [seat.player for seat in table.seats.all()]
    present = Phone(players[0])
    bots.set_bot(table=table, number=1, visitor=night.visitor, bot=True)
    bots.bot_move(table=table, seq=2)
    bots.set_bot(table=table, number=1, visitor=night.visitor, bot=False)
    latecomer = Phone(players[1])
    assert not hand(latecomer, table)
    answer(table, present)
    assert hand(latecomer, table)


def test_borrowed_links_cannot_vouch_for_each_other(seated):
    table, _, _ = seated
    borrowers = [Phone(seat.player) for seat in table.seats.all()]
    with pytest.raises(PermissionDenied, match="cannot vouch"):
        answer(table, borrowers[1])


def test_one_device_never_gets_two_hands_of_a_deal(night):
    (table,) = night.start(night.tournament())
    first, second, *_ = (seat.player for seat in table.seats.all())
    phone = Phone(first)
    assert hand(phone, table)
    Phone(first)
    Phone(first)
    phone.claim(second)
    assert (phone.sees(table).me, hand(phone, table)) == (1, ())


def test_a_device_that_was_shown_another_hand_cannot_just_return_to_its_own(seated):
    table, phones, player = seated
    own = table.seats.get(number=0).player
    phones[0].claim(player)
    answer(table, phones[0], agree=False)
    while (game := game_of(table)).deal == 1:
        with writing(game.pk) as writer:
            writer.bot_move()
    assert hand(phones[0], table)
    phones[0].claim(own)
    assert (phones[0].sees(table).me, hand(phones[0], table)) == (0, ())


def test_an_organizer_who_plays_is_held_to_the_same_rule(night, seated):
    table, _, player = seated
    night.pages.post(f"/members/{player.pk}/play/")
    assert 'id="hand"' not in night.pages.get(table.get_absolute_url()).text
    night.pages.post(f"/g/{table.key}/play-here/")
    page = night.pages.get(table.get_absolute_url()).text
    assert "Let the bot finish this deal" in page
    assert 'id="hand"' not in page
