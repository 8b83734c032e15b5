"""The replay page: where the hands lie, what each position says, and the way from one mistake to the next."""

import gzip
import re
from datetime import timedelta
from html import unescape

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from engine.cards import card_name
from games import log
from games.decisions import Decision, Estimate, choices_in
from games.models import Game
from games.reasons import Reason, explain
from tests.club import Phone, game_of, play_moves
from tournaments.common import live
from tournaments.models import Table
from tournaments.tables.friendlies.practice import start_practice
from tournaments.tables.play import services as play_services
from tournaments.tables.replay.board import place_of

REASON = Reason("points", 12, 5)


def shown(browser, table, deal=1, move=0, query=""):
    """The page without the positions that it holds in reserve."""
    text = browser.get(f"/g/{table.key}/replay/{deal}/{move}/{query}").text
    return re.sub(r"<template data-part.*?</template>", "", text, flags=re.S)


def part(page, name):
    start = page.index(f'<div id="{name}"')
    depth = 0
    for tag in re.finditer(r"</?div\b", page[start:]):
        depth += -1 if "/" in tag[0] else 1
        if not depth:
            return page[start : start + tag.start()]


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def link(page, name):
    found = re.search(rf'<a id="{name}"[^>]*href="[^"]*/replay/([^"]*)"', page)
    return found and found[1]


def judged(table, deal, seat, grade="blunder", reason=REASON):
    """A decision by which the seat's first choice of a card lost 7 points, and any third card would have lost 0.4."""
    state = log.load(table.started_game)
    record = state.deals[deal - 1]
    choices = choices_in(state.setup, record)
    number, view = next(each for each in choices if each[1].seat == seat and each[1].phase == "tricks")
    made = record.moves[number - 1]
    best, *others = (move for move in view.legal if move != made)
    estimates = [Estimate(best, 12, 0), *(Estimate(move, 11.6, 0) for move in others), Estimate(made, 5, 0)]
    return Decision(number, seat, made, estimates, 7, True, grade, reason)


def store(table, deal, *decisions, **fields):
    table.analyses.update_or_create(deal=deal, defaults={"pending": [], "decisions": decisions, **fields})


def play_to(table, deals, rng):
    with play_services.playing(table, rng, simulated=True) as (writer, _):
        while len(writer.state.deals) < deals:
            writer.bot_move()


@pytest.fixture
def played(night):
    table, phones = night.table(max_hand=10)
    play_to(table, 4, night.rng)
    return table, phones


@pytest.mark.parametrize(
    ("count", "expected"),
    [
        (2, "bottom0 top0"),
        (3, "bottom0 left1 right1"),
        (6, "bottom0 left2 left1 top0 right1 right2"),
        (7, "bottom0 left3 left2 left1 right1 right2 right3"),
    ],
)
def test_seats_go_clockwise_round_the_table(count, expected):
    assert ["{}{}".format(*place_of(seat, count)) for seat in range(count)] == expected.split()


@pytest.mark.parametrize(("game", "after_me"), [("planowanie", "left"), ("trix", "right")])
def test_it_opens_on_the_dealt_cards_from_the_viewers_seat(night, game, after_me):
    table, phones = night.table(game)
    hand = phones[2].sees(table).view.hand
    play_to(table, 1, night.rng)

    def sides(browser, query=""):
        return re.findall(r'id="seat-\d" class="place (\w+)', browser.get(f"/g/{table.key}/replay/{query}").text)

    assert sides(phones[2].pages)[2:] == ["bottom", after_me]
    assert sides(Client())[0] == sides(phones[2].pages, "?seat=1")[1] == "bottom"
    assert re.findall(r'aria-label="(.*?)"', part(shown(phones[2].pages, table), "hand-of-2")) == [
        *map(card_name, hand)
    ]


def test_the_positions_in_reserve_are_those_that_their_addresses_show(played):
    table, _ = played
    store(table, 1, decision := judged(table, 1, 1))
    whole = Client().get(f"/g/{table.key}/replay/1/0/").text
    versions = re.findall(r'<template data-part="(.*?)" data-from="(\d+)">(.*?)</template>', whole, re.S)
    for move in (0, decision.number - 1, decision.number, 44):
        page, latest = shown(Client(), table, 1, move), {name: html for name, at, html in versions if int(at) <= move}
        assert {"hand-of-3", "middle", "verdict", "controls", "actions"} <= latest.keys()
        assert {name: part(page, name).partition(">")[2] for name in latest} == latest
    assert len(gzip.compress(whole.encode())) < 20_000


def test_a_mistake_is_shown_before_it_is_made_with_each_cards_loss(played):
    table, _ = played
    store(table, 1, decision := judged(table, 1, 1))
    page = shown(Client(), table, 1, decision.number - 1)
    costs = re.findall(r'"(choice[^"]*)"><span[^>]*label="(.*?)".*?</span>([^<]*)</b>', part(page, "hand-of-1"))
    assert {name: (kind, loss.replace("−", "-")) for kind, name, loss in costs} == {
        **{card_name(each.move): ("choice", "-0.4") for each in decision.estimates},
        card_name(decision.better): ("choice best", "0"),
        card_name(decision.move): ("choice made wrong", "-7.0"),
    }
    verdict = words(part(page, "verdict"))
    assert verdict.startswith("Blunder") and "Better:" in verdict
    assert verdict.endswith(explain(REASON, decision.move, decision.better))
    assert "Blunder" not in part(shown(Client(), table, 1, decision.number), "verdict")
    assert f'data-after="{decision.number}" href="/g/{table.key}/replay/1/{decision.number - 1}/"' in page


def test_a_mistake_with_no_grade_or_reason_is_still_shown(played):
    table, _ = played
    store(table, 1, decision := judged(table, 1, 0, grade="", reason=None))
    verdict = words(part(shown(Client(), table, 1, decision.number - 1), "verdict"))
    assert verdict.startswith("Mistake") and verdict.endswith(table.seats.get(number=0).name)


def test_bids_have_their_losses_on_chips(played):
    table, _ = played
    state = log.load(table.started_game)
    (_, view), made = choices_in(state.setup, state.deals[0])[0], state.deals[0].moves[0]
    ranked = [made, *(bid for bid in view.legal if bid != made)]
    store(
        table, 1, Decision(1, view.seat, made, [Estimate(bid, -10 * at, 0) for at, bid in enumerate(ranked)], 0, False)
    )
    verdict = words(part(shown(Client(), table), "verdict"))
    assert f"Bid {made} The best move." in verdict
    assert f"{made} Loss: 0 the move made" in verdict and f"{ranked[-1]} Loss: −100" in verdict


def test_one_seats_view_holds_nothing_of_the_others_hands_or_choices(played):
    table, _ = played
    store(table, 1, judged(table, 1, 1))
    whole = Client().get(f"/g/{table.key}/replay/1/0/?seat=0").text
    others = re.findall(r'<template data-part="hand-of-[123]".*?</template>', whole, re.S)
    assert others and not any("aria-label" in each for each in others)
    assert "Blunder" not in whole and link(whole, "next-mistake") is None


def test_next_mistake_goes_through_the_viewers_own_unless_asked_for_everyones(played):
    table, phones = played
    first, second, third = judged(table, 1, 1), judged(table, 2, 0), judged(table, 3, 1)
    for deal, decision in enumerate((first, second, third), 1):
        store(table, deal, decision)
    one, two, three = (f"{deal}/{each.number - 1}/" for deal, each in enumerate((first, second, third), 1))

    def links(browser, deal, move, query=""):
        page = shown(browser, table, deal, move, query)
        return link(page, "previous-mistake"), link(page, "next-mistake")

    mine, at_first = phones[1].pages, (1, first.number - 1)
    assert links(mine, 1, 0) == (None, one)
    assert links(mine, *at_first) == (None, three)
    assert links(mine, 3, third.number - 1) == (one, None)
    assert links(mine, *at_first, "?mistakes=all") == (None, f"{two}?mistakes=all")
    assert links(mine, *at_first, "?seat=0") == (None, f"{two}?seat=0")
    assert links(Client(), *at_first) == (None, two)
    assert links(Client(), 4, 0) == (three, None)


def test_a_substitute_and_the_player_who_left_each_have_their_own_deals(night):
    table, phones = night.table(max_hand=10)
    play_to(table, 1, night.rng)
    night.api.post(f"/api/tables/{table.key}/seats/1/forfeit/", {"then": "substitute", "substitute": "Owen"})
    substitute = Phone(night.club.players.get(name="Owen"))
    play_to(table, 2, night.rng)
    for deal in (1, 2):
        store(table, deal, judged(table, deal, 1))
    assert [link(shown(each.pages, table), "next-mistake")[0] for each in (phones[1], substitute)] == ["1", "2"]


def test_playing_on_at_a_mistake_gives_its_seat_with_the_move_still_to_make(played):
    table, phones = played
    store(table, 1, decision := judged(table, 1, 2))
    action = re.search(r'formaction="(.*?)"', shown(phones[0].pages, table, 1, decision.number - 1))[1]
    phones[0].pages.post(action)
    detail = phones[0].sees(Table.objects.last())
    assert detail.me == detail.view.turn == 2
    assert {*detail.view.legal} == {each.move for each in decision.estimates}


def test_a_page_waiting_for_marks_gets_nothing_until_there_is_one(played):
    table, _ = played
    store(table, 1)
    store(table, 2, pending=[5], moved_at=timezone.now())
    path = f"/g/{table.key}/replay/1/0/?seen=" + re.search(r'data-seen="(\w+)"', shown(Client(), table))[1]
    assert Client().get(path).status_code == 204
    store(table, 2, decision := judged(table, 2, 0), moved_at=None)
    page = Client().get(path).text
    assert link(page, "next-mistake") == f"2/{decision.number - 1}/" and "data-seen" not in page


def test_more_analysed_deals_take_no_more_queries(played):
    table, phones = played
    counts = []
    for deals in ((1,), (2, 3, 4)):
        for deal in deals:
            store(table, deal, judged(table, deal, 0))
        shown(phones[0].pages, table)
        with CaptureQueriesContext(connection) as queries:
            shown(phones[0].pages, table)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def practise(phone):
    """A practice game of the phone's, in its second deal."""
    table = start_practice(device=phone.visitor.device, game="planowanie", options={"max_hand": 2})
    with play_services.playing(table) as (writer, _):
        while not writer.state.deals or writer.state.open.position.turn != 0:
            writer.bot_move()
    return table


def test_a_guest_is_you_to_themselves_and_a_guest_to_others(db):
    table = practise(phone := Phone())
    own, others = (each.get(f"/g/{table.key}/replay/").text for each in (phone.pages, Client()))
    assert "Guest" not in own and "You bid" in own and "You play the" in own and "Only what you saw" in own
    assert "Only what Guest saw" in others and "You bid" not in others


def turns_on(phone, path):
    links = re.findall(r'<a href="/g/([^/]+)/"([^>]*)>\s*<span><b>', phone.pages.get(path).text)
    return {key: "data-turn" in rest for key, rest in links}


def test_a_replay_says_when_it_is_the_readers_turn_and_hears_of_each_move(night):
    table, phones = night.table()
    play_to(table, 1, night.rng)
    path, turn = f"/g/{table.key}/replay/", game_of(table).turn
    assert [turns_on(phone, path)[table.key] for phone in phones] == [seat == turn for seat in range(4)]
    url, socket = re.search(r'data-url="(.*?)"\s+data-socket="(.*?)"', phones[turn].pages.get(path).text).groups()
    assert f"table:{table.pk}" in live.topics_in(socket)
    play_moves(table, phones, 1)
    assert turns_on(phones[turn], url) == {table.key: False}
    assert turns_on(phones[(turn + 1) % 4], url) == {table.key: True}
    assert turns_on(phones[(turn + 1) % 4], "/games/") == {table.key: False}


def test_casual_games_call_only_from_a_replay_and_only_while_they_are_alive(night):
    phone = Phone()
    other, table = practise(phone), practise(phone)
    path = f"/g/{table.key}/replay/"
    assert turns_on(phone, path) == {table.key: True}
    assert turns_on(Phone(), path) == turns_on(phone, "/calls/") == {}
    Table.objects.filter(pk=other.pk).update(club=night.club)
    assert turns_on(phone, path) == {other.key: True, table.key: True}
    Game.objects.filter(pk=other.game_id).update(moved_at=timezone.now() - timedelta(hours=2))
    assert turns_on(phone, path) == {table.key: True}
