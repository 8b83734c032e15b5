import pytest

from games import audit
from tests.club import Phone, correct, enter, finish_deal, game_of, takes_all
from tournaments.common.errors import Conflict
from tournaments.competition.rounds import previews
from tournaments.models import Rating
from tournaments.ratings.job import update_ratings

REAL = {"real_cards": True}


def pad(client, table):
    return client.api.get(f"/api/tables/{table.key}/scorepad/").json()


def verdict(client, table, agree=True):
    return client.api.post(f"/api/tables/{table.key}/scorepad/verdict/", {"seq": game_of(table).seq, "agree": agree})


def direct(night, table, **changes):
    return night.api.patch(f"/api/tables/{table.key}/direction/", changes)


def test_a_game_with_real_cards_logs_tallies_and_no_cards_and_is_rated(night):
    table, phones = night.table(settings=REAL, max_hand=2)
    assert phones[0].pages.get(table.get_absolute_url()).url == f"/g/{table.key}/pad/"
    assert [
        enter(phone.api, table, deal, takes_all(0, 3 - deal)).status_code
        for deal, phone in ((1, phones[2]), (2, night))
    ] == [201, 201]
    assert [event.type for event in game_of(table).events.order_by("seq")] == ["created", "tally", "tally"]
    update_ratings(night.club.pk, "planowanie")
    assert (game_of(table).totals, Rating.objects.count(), audit.differences(table.game_id)) == (
        [23, -2, -2, -2],
        4,
        [],
    )


@pytest.mark.parametrize(
    ("game", "tally", "cause"),
    [
        ("trix", {"contract": "diamonds", "taken": [5, 0, 7, 0], "first": 0}, "add up to 13, not 12"),
        ("trix", {"contract": "king", "taken": [1, 0, 0, 0], "first": 4}, "seats 0 to 3"),
        ("trix", {"contract": "trix", "out": [0, 0, 1, 2], "first": 0}, "each of the seats"),
        ("planowanie", {"bids": [4, 3, 2, 1], "tricks": [10, 0, 0, 0]}, "may not make the bids add up to 10"),
        ("planowanie", {"bids": [0, 0, 0, 0], "tricks": [9, 0, 0, 0]}, "add up to 10, not 9"),
        ("planowanie", {"bids": "none"}, "a list of whole numbers"),
    ],
)
def test_what_cannot_be_is_refused(night, game, tally, cause):
    table, phones = night.table(game, settings=REAL)
    reply = enter(phones[0].api, table, 1, tally)
    assert (reply.status_code, game_of(table).seq) == (400, 1)
    assert cause in reply.json()["detail"]


def test_trix_learns_its_first_owner_from_the_first_deal_and_refuses_a_spent_contract(night):
    table, phones = night.table("trix", settings=REAL)
    king = {"contract": "king", "taken": [1, 0, 0, 0]}
    assert pad(night, table)["first"] is None
    assert enter(phones[0].api, table, 1, king).status_code == 400
    assert enter(phones[0].api, table, 1, {**king, "first": 2}).json()["first"] == 2
    assert enter(phones[0].api, table, 2, king).json()["code"] == "contract_spent"


def test_only_the_table_and_the_organizer_can_write(night):
    table, _ = night.table(settings=REAL)
    _, (elsewhere, *_) = night.table(names=["A", "B"], settings=REAL)
    assert enter(elsewhere.api, table, 1, takes_all(0, 10)).status_code == 403
    assert (
        Phone()
        .pages.post(f"/g/{table.key}/pad/deals/", {"deal": 1, "tally": takes_all(0, 10)}, "application/json")
        .status_code
        == 403
    )
    assert (pad(elsewhere, table)["writable"], game_of(table).seq) == (False, 1)


def test_a_deal_is_stored_once_however_often_and_from_wherever_it_is_sent(night):
    table, phones = night.table(settings=REAL)
    first = takes_all(0, 10)
    assert [
        enter(phone.api, table, 1, first, request_id=id).status_code for phone, id in zip(phones, "aab", strict=False)
    ] == [201, 200, 200]
    enter(phones[1].api, table, 1, takes_all(1, 10), replaces=first)
    assert enter(phones[0].api, table, 1, first, request_id="a").status_code == 200
    assert (game_of(table).seq, game_of(table).totals) == (3, [-1, 20, -1, -1])


def test_a_different_entry_for_the_same_deal_is_not_taken_unless_it_says_what_it_replaces(night):
    table, phones = night.table(settings=REAL)
    enter(phones[0].api, table, 1, takes_all(0, 10))
    for more in ({}, {"replaces": takes_all(2, 10)}):
        assert enter(phones[1].api, table, 1, takes_all(1, 10), **more).json()["code"] == "differs"
    assert enter(phones[1].api, table, 3, takes_all(1, 8)).json()["code"] == "out_of_order"


def test_bids_are_shared_before_the_tricks_with_the_hook_enforced(night):
    table, phones = night.table(settings=REAL)
    path = f"/api/tables/{table.key}/scorepad/draft/"
    assert phones[0].api.put(path, {"deal": 1, "tally": {"bids": [4, 3, 2, 1]}}).status_code == 400
    phones[0].api.put(path, {"deal": 1, "tally": {"bids": [4, 3, 2, 2]}})
    assert (pad(phones[1], table)["draft"]["tally"], game_of(table).seq) == ({"bids": [4, 3, 2, 2]}, 1)


def test_the_other_pair_confirms_and_then_only_the_organizer_can_change_it(night):
    table, phones = night.table(
        "trix", names=["A / B", "C / D"], settings=REAL, partners=True, kingdoms=1, complex=True
    )
    taken = {"king": [1, 0, 0, 0], "queens": [4, 0, 0, 0], "diamonds": [13, 0, 0, 0], "tricks": [13, 0, 0, 0]}
    enter(phones[2].api, table, 1, {"contract": "complex", "taken": taken, "first": 0})
    last = {"contract": "trix", "out": [0, 1, 2, 3]}
    enter(phones[0].api, table, 2, last)
    with pytest.raises(Conflict, match="table 1 is unconfirmed"):
        previews.draw_round(tournament=table.tournament)
    assert [verdict(phones[seat], table).status_code for seat in (0, 2, 3)] == [403, 403, 200]
    assert enter(phones[0].api, table, 2, {**last, "out": [3, 2, 1, 0]}, replaces=last).json()["code"] == "settled"
    assert [line["may"] for line in pad(night, table)["sheet"]] == ["correct", "correct"]


def test_a_result_that_changed_meanwhile_is_not_confirmed_unseen(night):
    table, phones = night.table(settings=REAL, max_hand=1)
    seen = enter(phones[0].api, table, 1, takes_all(1, 1)).json()["seq"]
    enter(phones[0].api, table, 1, takes_all(0, 1), replaces=takes_all(1, 1))
    assert (
        phones[1].api.post(f"/api/tables/{table.key}/scorepad/verdict/", {"seq": seen, "agree": True}).json()["code"]
        == "stale"
    )


def test_a_dispute_calls_the_organizer_and_only_the_organizer_ends_it(night):
    table, phones = night.table(settings=REAL, max_hand=1)
    enter(phones[0].api, table, 1, takes_all(0, 1))
    verdict(phones[1], table, agree=False)
    desk = f"/t/{table.tournament.key}/desk/"
    assert "Table 1 disputes its result" in night.pages.get(desk).text
    enter(phones[0].api, table, 1, takes_all(2, 1), replaces=takes_all(0, 1))
    night.api.post(f"/api/tournaments/{table.tournament.key}/confirm/")
    assert (verdict(phones[2], table).status_code, verdict(night, table).json()["verdict"]) == (409, "confirmed")
    assert "disputes" not in night.pages.get(desk).text


def test_players_cannot_undo_the_organizers_ruling(night):
    table, phones = night.table(settings=REAL)
    enter(phones[0].api, table, 1, takes_all(0, 10))
    correct(night, table, "tally", deal=1, tally=takes_all(1, 10))
    assert enter(phones[0].api, table, 1, takes_all(0, 10), replaces=takes_all(1, 10)).json()["code"] == "settled"


@pytest.mark.parametrize("game", ["planowanie", "trix"])
def test_a_table_is_switched_both_ways_between_deals(night, game):
    table, phones = night.table(game)
    direct(night, table, real_cards=True)
    assert phones[0].sees(table).view is None
    direct(night, table, real_cards=False)
    phones[game_of(table).turn].move(table)
    direct(night, table, real_cards=True)
    tally = takes_all(0, 9) if game == "planowanie" else {"contract": "trix", "out": [0, 1, 2, 3]}
    assert enter(phones[0].api, table, 1, tally | {"bids": [0] * 4}).json()["code"] == "online"
    finish_deal(table, phones)
    assert enter(phones[0].api, table, 2, tally).status_code == 201
    direct(night, table, real_cards=False)
    assert (phones[0].sees(table).plan.number, audit.differences(table.game_id)) == (3, [])
    assert [line["may"] for line in pad(phones[0], table)["sheet"]] == ["", "mend"]


def test_the_last_deal_is_the_one_being_played_even_on_a_phone_that_is_offline(night):
    table, phones = night.table(settings=REAL)
    night.api.post(f"/api/tournaments/{table.tournament.key}/stop/")
    replies = [
        enter(phones[0].api, table, deal, takes_all(0, 11 - deal), age=age)
        for deal, age in ((1, 600), (2, 300), (3, 0), (4, 0))
    ]
    assert [reply.status_code for reply in replies] == [201, 201, 201, 409]
    assert (game_of(table).ended_early, game_of(table).totals[0], pad(night, table)["verdict"]) == (
        True,
        57,
        "unconfirmed",
    )


def test_an_online_trix_table_that_is_told_to_stop_finishes_its_kingdom(night):
    table, phones = night.table("trix", complex=True)
    direct(night, table, stopping=True)
    finish_deal(table, phones)
    assert not game_of(table).finished_at
    assert "The game ends with this Kingdom." in phones[0].pages.get(table.get_absolute_url()).text
    finish_deal(table, phones)
    assert (game_of(table).ended_early, game_of(table).deals_finished) == (True, 2)


def test_the_others_can_play_on_without_a_leaver(night):
    table, phones = night.table(settings=REAL)
    path = f"/api/tables/{table.key}/seats/3/forfeit/"
    assert [night.api.post(path, {"then": then}).status_code for then in ("bot", "without")] == [400, 200]
    assert [seat["empty"] for seat in pad(phones[0], table)["seats"]] == [False, False, False, True]
    enter(phones[0].api, table, 1, {"bids": [1, 1, 1, 0], "tricks": [10, 0, 0, 0]})
    after = pad(phones[0], table)
    assert (len(after["sheet"]), [seat["left_in"] for seat in after["seats"]]) == (1, [None, None, None, 1])
    direct(night, table, real_cards=False)
    assert phones[0].sees(table).seats[3].bot


def test_the_organizer_mends_only_a_sheet_that_no_player_has_written_on(night):
    table, phones = night.table(settings=REAL)
    enter(night.api, table, 1, takes_all(0, 10))
    assert pad(night, table)["sheet"][0]["may"] == "mend"
    enter(phones[0].api, table, 2, takes_all(0, 9))
    assert enter(night.api, table, 2, takes_all(1, 9), replaces=takes_all(0, 9)).json()["code"] == "settled"


def test_whoever_mended_a_deal_cannot_confirm_the_result(night):
    table, phones = night.table(settings=REAL, max_hand=2)
    enter(phones[1].api, table, 1, takes_all(1, 2))
    enter(phones[0].api, table, 1, takes_all(0, 2), replaces=takes_all(1, 2))
    enter(phones[1].api, table, 2, takes_all(0, 1))
    assert [verdict(phone, table).status_code for phone in phones[:3]] == [403, 403, 200]


def test_a_deal_that_was_voided_or_came_too_late_is_not_taken_in_silence(night):
    table, phones = night.table(settings=REAL)
    correct(night, table, "redeal", deal=1)
    assert enter(phones[0].api, table, 1, takes_all(0, 10), revision=0).json()["code"] == "outdated"
    night.api.post(f"/api/tables/{table.key}/end/")
    assert enter(phones[0].api, table, 1, takes_all(0, 10), revision=1).json()["code"] == "game_over"
    assert "Table 1 is calling" in night.pages.get(f"/t/{table.tournament.key}/desk/").text


def test_bids_from_before_a_seat_swap_are_not_shared_and_the_swap_is_listed(night):
    table, phones = night.table(settings=REAL)
    correct(night, table, "reseat", seat=0, player=table.seats.get(number=2).player_id, scores_follow=True)
    bids = {"deal": 1, "tally": {"bids": [4, 3, 2, 2]}, "revision": 0}
    assert phones[0].api.put(f"/api/tables/{table.key}/scorepad/draft/", bids).json()["code"] == "outdated"
    assert pad(night, table)["seat_swaps"] == [{"revision": 1, "order": [2, 1, 0, 3], "scores_follow": True}]


def test_a_deals_number_cannot_be_read_as_part_of_its_title(night):
    table, phones = night.table(settings=REAL, max_hand=4)
    enter(phones[0].api, table, 1, takes_all(0, 4))
    for page in ("sheet/", "replay/"):
        text = phones[0].pages.get(f"/g/{table.key}/{page}", follow=True, headers={"Accept-Language": "pl"}).text
        assert "1) 4 karty" in text


def test_the_online_sheet_explains_its_doubling_mark_once_there_is_one(night):
    table, phones = night.table("trix", settings=REAL, doubling=True)
    queens = {"contract": "queens", "taken": [3, 1, 0, 0], "doubled": [{"card": "QS", "by": 1, "taker": 0}]}
    for deal, tally in enumerate(({"first": 0, "contract": "king", "taken": [1, 0, 0, 0]}, queens), 1):
        assert enter(phones[0].api, table, deal, tally).status_code == 201
        assert ("×2 marks a deal" in phones[0].pages.get(f"/g/{table.key}/sheet/").text) == (deal == 2)
