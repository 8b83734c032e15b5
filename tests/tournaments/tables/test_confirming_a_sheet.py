"""No side is the only one to vouch for a deal that it wrote."""

import pytest

from tests.club import Phone, correct, enter, game_of, takes_all

REAL = {"real_cards": True}


def write(table, writers):
    for deal, phone in enumerate(writers, 1):
        assert enter(phone.api, table, deal, takes_all(0, len(writers) + 1 - deal)).status_code == 201


def agree(phone, table):
    """The verdict afterwards, or the status of a refusal."""
    reply = phone.api.post(f"/api/tables/{table.key}/scorepad/verdict/", {"seq": game_of(table).seq, "agree": True})
    return reply.json()["verdict"] if reply.status_code == 200 else reply.status_code


def page(phone, table):
    return phone.pages.get(f"/g/{table.key}/pad/").text


def test_whoever_wrote_eight_of_ten_deals_cannot_confirm(night):
    table, phones = night.table(settings=REAL)
    write(table, [phones[0]] * 8 + [phones[1]] * 2)
    assert ["Confirm the result" in page(phone, table) for phone in phones] == [False, False, True, True]
    assert [agree(phone, table) for phone in phones[:3]] == [403, 403, "confirmed"]


def test_where_every_side_wrote_two_of_them_confirm_together(night):
    table, phones = night.table(settings=REAL, max_hand=4)
    write(table, phones)
    phones[0].pages.post(f"/g/{table.key}/pad/verdict/?seq={game_of(table).seq}", {"agree": ""})
    assert "Your side has confirmed it" in page(phones[0], table)
    assert ["Confirm the result" in page(phone, table) for phone in phones] == [False, True, True, True]
    assert [agree(phones[seat], table) for seat in (0, 3)] == ["unconfirmed", "confirmed"]


def test_partners_count_as_one_side(night):
    table, phones = night.table(
        "trix", names=["A / B", "C / D"], settings=REAL, partners=True, kingdoms=1, complex=True
    )
    taken = {"king": [1, 0, 0, 0], "queens": [4, 0, 0, 0], "diamonds": [13, 0, 0, 0], "tricks": [13, 0, 0, 0]}
    enter(phones[0].api, table, 1, {"contract": "complex", "taken": taken, "first": 0})
    enter(phones[1].api, table, 2, {"contract": "trix", "out": [0, 1, 2, 3]})
    assert [agree(phones[seat], table) for seat in (2, 0, 3)] == ["unconfirmed", "unconfirmed", "confirmed"]


@pytest.mark.parametrize("change", ["mend", "correction"])
def test_a_change_to_the_sheet_cancels_the_first_confirmation(night, change):
    table, phones = night.table(names=["A", "B"], table_size=2, settings=REAL, max_hand=2)
    for deal, phone in enumerate(phones, 1):
        enter(phone.api, table, deal, takes_all(0, 3 - deal, 2))
    assert agree(phones[0], table) == "unconfirmed"
    if change == "mend":
        enter(phones[1].api, table, 1, takes_all(1, 2, 2), replaces=takes_all(0, 2, 2))
    else:
        correct(night, table, "penalty", seat=0, points=5)
    assert [agree(phones[seat], table) for seat in (1, 0)] == ["unconfirmed", "confirmed"]


def test_two_writers_do_not_wait_for_players_who_have_no_phone_or_have_left(night):
    (table,) = night.start(night.tournament(settings=REAL, max_hand=2))
    phones = [Phone(seat.player) for seat in table.seats.all()[:3]]
    night.api.post(f"/api/tables/{table.key}/seats/2/forfeit/", {"then": "without"})
    write(table, phones[:2])
    assert [agree(phone, table) for phone in phones[:2]] == ["unconfirmed", "confirmed"]


def test_the_only_writer_waits_for_the_organizer_if_nobody_else_has_a_phone(night):
    (table,) = night.start(night.tournament(settings=REAL, max_hand=2))
    phone = Phone(table.seats.first().player)
    write(table, [phone, phone])
    assert [agree(each, table) for each in (phone, night)] == [403, "confirmed"]


def test_a_writer_is_still_one_in_another_seat_or_on_another_phone(night):
    table, phones = night.table(settings=REAL, max_hand=2)
    writer, other = (seat.player for seat in table.seats.all()[::2])
    write(table, phones[:2])
    assert correct(night, table, "reseat", seat=0, player=other.pk).status_code < 300
    assert [agree(phone, table) for phone in (Phone(writer), phones[2])] == [403, "confirmed"]
