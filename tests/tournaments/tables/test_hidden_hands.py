"""Whatever the unseen cards are, a visitor gets the very same bytes."""

import re
from itertools import islice
from random import Random

import pytest
from django.test import Client
from rest_framework.test import APIClient

from engine.rules import resolve
from games import log
from games.models import Game
from games.services import Writer
from tests.club import NAMES, finish_deal, game_of, play_moves
from tests.random_play import first_deal, positions, random_options, redeal
from tournaments.models import Seat, Table
from tournaments.tables.friendlies import practice
from tournaments.tables.play import services as play_services


def stored(state, cards):
    """The game so far, with these cards in its open deal."""
    writer = Writer.of_new_game(state.setup)
    for deal_record in (*state.deals, state.open):
        writer.deal(cards if deal_record is state.open else deal_record.cards)
        for move in deal_record.moves:
            writer.add_move(move)
    writer.save()
    return writer.game


def everything_shown(table, pages, api):
    game, at, home = game_of(table), f"/g/{table.key}/", f"/t/{table.tournament.key}/"
    replies = [
        pages.get(at),
        pages.get(at, headers={"HX-Request": "true"}),
        *(pages.get(path) for path in ("/", f"{at}sheet/", f"{at}replay/{game.deal}/0/", home, f"{home}desk/")),
        *(pages.get(f"{home}standings.{format}") for format in ("csv", "json")),
        *(api.get(f"/api/tables/{table.key}/{path}") for path in ("", "deals/", f"deals/{game.deal}/")),
        api.get(f"/api/tables/{table.key}/events/?page_size=1000"),
        api.get(f"/api/tournaments/{table.tournament.key}/rounds/1/tables/"),
    ]
    # CSRF tokens are masked afresh for each page, and the twin games are stored a moment apart.
    varying = r'(?<=")[A-Za-z0-9]{64}(?=")|\d{4}-\d\d-\d\d[T ][\d:.]+'
    return [(reply.status_code, re.sub(varying, "", reply.text)) for reply in replies]


def refusals(table, phone):
    """The answers to moves that are illegal whatever the others hold."""
    detail = phone.sees(table)
    moves = [card for card in ("AS", "2H", "QD", "KH", "double:QS", "double:KH") if card not in detail.view.legal]
    path = f"/api/tables/{table.key}/moves/"
    return [phone.api.post(path, {"move": move, "seq": detail.game.seq}).json() for move in moves]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", ["trix", "planowanie"])
def test_redealing_the_unseen_cards_changes_no_page_and_no_reply(night, game, seed):
    rng = Random(seed)
    options = {**random_options(rng, game, 4), **({"partners": False} if game == "trix" else {"max_hand": 6})}
    night.tampered = True
    table, phones = night.table(game, names=NAMES[:4], **options)
    state = first_deal(rng, log.load(game_of(table)).setup.rules, 4)
    visitors = {
        **{seat: [(phone.pages, phone.api)] for seat, phone in enumerate(phones)},
        None: [(night.pages, night.api), (Client(), APIClient())],
    }
    redealt = 0
    for deal_record in positions(rng, state):
        if deal_record.plan.number > 3:
            break
        if len(deal_record.moves) not in (1, 9, 22):
            continue
        viewer = rng.choice(list(visitors))
        other_cards, seen = redeal(rng, state.setup, deal_record, viewer), []
        for cards in (deal_record.cards, other_cards):
            table.game = stored(state, cards)
            Table.objects.filter(pk=table.pk).update(game=table.game)
            shown = [everything_shown(table, *clients) for clients in visitors[viewer]]
            seen.append((shown, None if viewer is None else refusals(table, phones[viewer])))
        assert seen[0] == seen[1]
        redealt += other_cards != deal_record.cards
    assert redealt


def test_the_comparison_does_notice_a_hand(night):
    night.tampered = True
    table, phones = night.table()
    before = everything_shown(table, phones[0].pages, phones[0].api)
    state = log.load(game_of(table))
    table.game = stored(state, redeal(Random(1), state.setup, state.open, viewer=1))
    table.save()
    assert everything_shown(table, phones[0].pages, phones[0].api) != before


def move_of_the_strong_bot(state, cards):
    """In a practice game that has these cards in its open deal."""
    game = stored(state, cards)
    table = Table.objects.create(game=game, setup={"level": "medium"})
    Seat.objects.bulk_create(Seat(table=table, number=number, bot=True) for number in range(4))
    practice.think(table=table, seq=game.seq)
    return game.events.get(seq=game.seq + 1).move


@pytest.mark.parametrize("game", ["trix", "planowanie"])
def test_the_strong_bot_makes_the_same_move_whatever_the_others_hold(db, game):
    rng, compared = Random(1), 0
    state = first_deal(rng, resolve(game, {}, 4), 4)
    for deal_record in islice(positions(rng, state), 0, 50, 2):
        cards = redeal(rng, state.setup, deal_record, state.turn)
        if cards != deal_record.cards and deal_record.position.legal_moves()[1:]:
            assert move_of_the_strong_bot(state, cards) == move_of_the_strong_bot(state, deal_record.cards)
            compared += 1
    assert compared >= 10


def test_a_deal_cut_short_by_the_organizer_is_never_shown(night):
    table, phones = night.table(max_hand=2)
    finish_deal(table, phones)
    play_moves(table, phones, 2)
    play_services.end_table(table=table, by=None)
    events = night.api.get(f"/api/tables/{table.key}/events/").json()["results"]
    assert [event["type"] for event in events if event["deal"] == 2] == ["ended"]
    assert night.pages.get(f"/g/{table.key}/replay/1/0/").status_code == 200
    assert night.pages.get(f"/g/{table.key}/replay/2/0/").status_code == 404
    assert Game.objects.get().ended_early
