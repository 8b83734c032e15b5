import pytest

from tests.club import Phone, finish_deal, game_of
from tests.friendlies import deal, members, open_table, run_bots, send


@pytest.fixture
def phones(night):
    return [*members(night, 2), Phone()]


@pytest.fixture
def table(phones):
    return deal(phones)


def link(phone, table, number=2):
    return send(phone, table, f"seats/{number}/link/", method="get").json()


def reclaim(phone, table, code, number=2):
    return send(phone, table, f"seats/{number}/reclaim/", {"code": code}).status_code


def take_back(phone, table):
    return phone.pages.post(f"/g/{table.key}/seats/2/reclaim/").status_code


def agree(phone, table):
    return send(phone, table, f"handovers/{phone.sees(table).handovers[0].id}/", {"agree": True}).status_code


def hand(phone, table):
    return phone.sees(table).view.hand


def test_a_guests_new_phone_gets_the_hand_once_the_others_agree(phones, table):
    new, cards, made = Phone(), hand(phones[2], table), link(phones[2], table)
    assert "Play on this device" in new.pages.get(made["url"]).text
    assert new.sees(table).me is None
    assert new.pages.post(made["url"]).url == table.get_absolute_url()
    assert (new.sees(table).me, hand(phones[2], table), agree(new, table)) == (2, (), 403)
    for phone in phones[:2]:
        assert hand(new, table) == ()
        agree(phone, table)
    assert hand(new, table) == cards
    assert reclaim(Phone(), table, made["code"]) == 400


def test_the_tables_link_is_not_enough(phones, table):
    for phone in (Phone(), phones[1]):
        assert send(phone, table, "seats/2/link/", method="get").status_code in (401, 403)
        assert (take_back(phone, table), reclaim(phone, table, "ż" * 43)) == (404, 400)
    code = link(phones[2], table)["code"]
    assert (reclaim(Phone(), table, code, number=1), reclaim(phones[1], table, code)) == (400, 409)
    assert send(phones[0], table, "seats/1/link/", method="get").status_code == 400


def test_a_guest_takes_the_seat_back_from_whoever_borrowed_the_link(phones, table):
    borrower, cards, code = Phone(), hand(phones[2], table), link(phones[2], table)["code"]
    reclaim(borrower, table, code)
    assert "has moved to another device" in phones[2].pages.get(table.get_absolute_url()).text
    assert take_back(phones[2], table) == 302
    assert (hand(phones[2], table), hand(borrower, table), reclaim(borrower, table, code)) == (cards, (), 400)


def test_a_link_from_the_host_never_shows_the_deal_in_progress(phones):
    host, second, third = phones[0], Phone(), Phone()
    table = deal([host, phones[2]])
    assert reclaim(second, table, link(host, table, 1)["code"], 1) == 200
    assert (agree(host, table), hand(second, table)) == (409, ())
    assert reclaim(third, table, link(second, table, 1)["code"], 1) == 200
    assert (agree(host, table), hand(third, table)) == (409, ())
    run_bots(table)
    while game_of(table).deal == 1:
        host.move(table)
        run_bots(table)
    assert len(hand(third, table)) == 1


def test_the_cards_are_dealt_again_if_a_borrower_has_had_them(phones, table):
    borrower = Phone()
    reclaim(borrower, table, link(phones[2], table)["code"])
    for phone in phones[:2]:
        agree(phone, table)
    finish_deal(table, [*phones[:2], borrower])
    reclaim(thief := Phone(), table, link(borrower, table)["code"])
    for phone in phones[:2]:
        agree(phone, table)
    assert hand(thief, table)
    take_back(phones[2], table)
    dealt = game_of(table).deal_seq
    assert [agree(phone, table) for phone in phones[:2]] == [200, 200]
    assert (game_of(table).deal_seq > dealt, len(hand(phones[2], table)), hand(thief, table)) == (True, 1, ())


def test_before_the_deal_the_seat_just_moves_and_a_freed_seats_link_is_dead(phones):
    table, new = open_table(phones[0], 3), Phone()
    send(phones[2], table, "lobby/2/", {"name": "Ruth"})
    code = link(phones[2], table)["code"]
    send(phones[2], table, "leave/")
    send(phones[2], table, "lobby/2/", {"name": "Ruth"})
    assert [reclaim(new, table, each) for each in (code, link(phones[2], table)["code"])] == [400, 200]
    send(phones[1], table, "lobby/1/")
    table.refresh_from_db()
    assert (len(hand(new, table)), hand(phones[2], table)) == (2, ())
