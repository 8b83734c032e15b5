"""High Card, taken through the product. Needs `--ds tests.toy_game.settings`."""

import csv
import json

import pytest
from django.core.management import call_command
from django.urls import reverse

from engine.errors import BadRules
from engine.rules import rules_class
from games import audit
from games.records.checking import check_record
from games.records.errors import BadRecord
from games.services import transcribe
from tests.club import NAMES, correct, enter, finish_deal, game_of, ranks_of, recompute_ratings
from tests.toy_game.variant import HighCard
from tournaments.common.errors import Refused
from tournaments.models import Pool, Rating, Tournament


@pytest.fixture(autouse=True)
def in_english():
    """Replaces the check that every text is in the catalogues, which the toy's are not."""


def read(client, url):
    response = client.get(url)
    assert response.status_code == 200, url
    return response.getvalue().decode("utf-8-sig")


def won_by(seat):
    return {"won": [int(each == seat) for each in range(3)]}


def on_paper(night, *winners):
    """A table of three that plays to two points, with these deals entered."""
    table, phones = night.table("highcard", names=NAMES[:3], round_count=1, settings={"real_cards": True}, target=2)
    for deal, seat in enumerate(winners, 1):
        assert enter(phones[0].api, table, deal, won_by(seat)).status_code == 201
    return table


def record(*deals):
    header = {"format": "trickbook/1", "game": "highcard", "rules": {"target": 2}, "players": NAMES[:3], "first": 0}
    return header | {"deals": list(deals)}


def test_it_needs_no_migration(db):
    call_command("makemigrations", "--check", "--dry-run")


def test_a_tournament_is_set_up_played_ranked_and_rated(night):
    address = reverse("new_tournament", args=[night.club.slug])
    assert "One card each" in read(night.pages, address)
    created = night.api.post("/api/tournaments/", {"club": "cafe", "name": "Cuts", "game": "highcard", "rounds": 1})
    assert created.status_code == 201, created.json()
    assert Tournament.objects.get(name="Cuts").get_game_display() == "High Card"

    tournament = night.tournament("highcard", names=NAMES[:8], round_count=2)
    winners = [
        table.seats.get(number=game_of(table).totals.index(3)).name
        for _ in range(2)
        for table in night.play_round(tournament)
    ]
    assert len(winners) == 4
    assert night.api.post(f"/api/tournaments/{tournament.key}/publish/").status_code == 200
    ranks = ranks_of(tournament)
    assert len(ranks) == 8 and min(ranks, key=ranks.get) in winners
    recompute_ratings(night.club.pk, tournament.pool)
    assert [each.games for each in Rating.objects.filter(pool="highcard")] == [2] * 8
    assert winners[0] in read(night.pages, reverse("ratings", args=["cafe"]) + "?pool=highcard")
    player = tournament.entrants.first().player
    assert "High Card" in read(night.pages, player.get_absolute_url())


def test_its_rules_pages_and_paper_are_its_own(night):
    tournament = on_paper(night).tournament
    home = tournament.get_absolute_url()
    assert "The first to 2 points wins." in read(night.pages, home + "rules/")
    assert "How to play High Card" in read(night.pages, reverse("how_to_play", args=["highcard"]))
    assert "Stop at 2 points." in read(night.pages, home + "print/sheets/")
    assert "Sit anywhere." in read(night.pages, home + "print/tables/")
    assert "Stop after this card" in read(night.pages, home + "desk/")


def test_shared_pages_and_refusals_include_it(night, client):
    lesson = f'or <a href="{reverse("how_to_play", args=["highcard"])}">High Card</a>'
    assert lesson in read(client, reverse("practice"))
    assert "A tick marks the highest card." in read(night.pages, reverse("pad", args=[on_paper(night).key]))
    with pytest.raises(Refused, match="High Card is not played in pairs"):
        Pool.of("highcard", partners=True)
    with pytest.raises(BadRules, match="trix, planowanie, highcard"):
        rules_class("bridge")


def test_it_does_not_displace_the_default_figures_by_coming_first_in_the_alphabet(night, monkeypatch):
    assert (next(iter(Pool)), Pool.default()) == ("highcard", "planowanie")
    monkeypatch.setattr(HighCard, "has_bids", True)
    tournament = night.tournament("planowanie", names=NAMES[:4], max_hand=1)
    night.play_round(tournament)
    bidding = night.api.get(f"/api/players/{tournament.entrants.first().player_id}/bidding/").json()
    assert [each["size"] for each in bidding["results"]] == [1]


def test_the_scorepad_asks_its_question_and_stops_at_the_target(night):
    table = on_paper(night, 1, 0)
    pad = night.api.get(f"/api/tables/{table.key}/scorepad/").json()
    assert [question["label"] for question in pad["forms"]["1"]] == ["Who won?"]
    assert not pad["over"]
    assert enter(night.api, table, 3, {"won": [1, 1, 0]}).json()["code"] == "tally_sum"
    assert enter(night.api, table, 3, won_by(1)).status_code == 201
    game = game_of(table)
    assert game.totals == [1, 2, 0] and game.finished_at and not game.ended_early
    assert enter(night.api, table, 4, won_by(2)).json()["code"] == "game_over"
    assert "Won the cut" in read(night.pages, reverse("replay", args=[table.key, 3, 0]))
    assert audit.differences(game.pk) == []


def test_a_correction_can_reopen_or_end_the_game_but_not_orphan_a_deal(night):
    table = on_paper(night, 1, 0, 1)
    assert correct(night, table, "tally", deal=2, tally=won_by(1)).json()["code"] == "game_over"
    assert correct(night, table, "tally", deal=3, tally=won_by(2)).status_code == 201
    table.refresh_from_db()
    assert game_of(table).finished_at is None and not table.verdict
    assert correct(night, table, "tally", deal=3, tally=won_by(0)).status_code == 201
    assert game_of(table).finished_at
    assert audit.differences(table.game_id) == []


def test_a_game_is_not_reopened_once_the_next_round_has_started(night):
    tournament = night.tournament("highcard", names=NAMES[:3])
    (table,) = night.play_round(tournament)
    night.start(tournament)
    refused = correct(night, table, "void", deal=game_of(table).deals_finished)
    assert refused.status_code == 409 and "short of the target score" in refused.text
    assert max(game_of(table).totals) == 3


def test_online_play_is_shown_replayed_and_goes_on_after_the_winning_deal_is_voided(night):
    table, phones = night.table("highcard", names=NAMES[:3], target=4)
    assert "First to 4" in read(phones[0].pages, table.get_absolute_url())
    view = phones[0].api.get(f"/api/tables/{table.key}/").json()["view"]
    assert len(view["hand"]) == 1 and view["trix"] is None and view["highcard"] is not None
    while not game_of(table).finished_at:
        assert max(game_of(table).totals) < 4
        finish_deal(table, phones)
    game = game_of(table)
    assert max(game.totals) == 4 and audit.differences(game.pk) == []
    assert "Trick 1" in read(night.pages, reverse("replay", args=[table.key, game.deals_finished, 3]))
    assert "1) Cut" in read(night.pages, reverse("sheet", args=[table.key]))
    assert check_record(json.loads(read(night.pages, reverse("table_record", args=[table.key])))).state.over

    assert correct(night, table, "void", deal=game.deals_finished).status_code == 201
    assert game_of(table).finished_at is None and game_of(table).turn is not None


def test_its_exports_have_its_columns_and_replay(night):
    table = on_paper(night, 1, 0, 1)
    home = table.tournament.get_absolute_url()
    rows = list(csv.DictReader(read(night.pages, home + "sheets.csv").splitlines()))
    assert list(rows[0]) == ["round", "table", "deal", "seat", "name", "won", "points", "note"]
    assert "".join(row["won"] for row in rows) == "010100010"
    state = check_record(json.loads(read(night.pages, home + "games.jsonl"))).state
    assert state.over and state.totals() == [1, 2, 0]


def test_a_record_may_go_on_past_the_target_only_if_that_deal_was_void():
    with pytest.raises(BadRecord, match="deal 3: The game is over"):
        check_record(record(won_by(0), won_by(0), won_by(1)))
    played = check_record(record(won_by(0), won_by(0) | {"void": True}, won_by(0))).state
    assert played.over and transcribe(played).state.totals() == [2, 0, 0]
