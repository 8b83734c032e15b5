"""Asking for reviews and retrying mistakes, and checking each review against its game's sheet and log."""

import pytest
from django.db.models import F

from games.models import Event
from tests.reviews import do_all_jobs, known_verdicts
from tests.stateful.actions import action
from tests.stateful.playing import make_moves


def think(event):
    event.note("the worker analyses")
    with known_verdicts():
        do_all_jobs()


def started_tables(event):
    return [table for round in event.rounds() for table in event.tables(round)]


@action(4)
def ask_for_review(event):
    table = event.pick(
        each for each in started_tables(event) if each["progress"]["deals_finished"] and not each["real_cards"]
    )
    event.at(table, "POST", "analysis/")
    think(event)
    assert checked_review(event, table)["finished"]


@action(2)
def retry_a_mistake(event):
    """People play on at a table, its game is ended, and each of them tries a mistake again."""
    table = event.pick(each for each in event.playing() if each["progress"]["turn"] is not None)
    make_moves(event, table, 60)
    event.at(table, "POST", "end/")
    think(event)
    for token in [event.sign_in(seat["player"]) for seat in table["seats"] if seat["player"]]:
        if before := [each["id"] for each in event.api.get("me/mistakes/", token)]:
            path = f"me/mistakes/{before[0]}/"
            move = event.rng.choice(event.api.get(path, token)["view"]["legal"])
            right = event.api.send("POST", path, {"move": move}, token=token)["right"]
            assert [each["id"] for each in event.api.get("me/mistakes/", token)] == before[1:] + before[: not right]


def checked_review(event, table):
    root = f"tables/{table['key']}/"
    review, deals = event.api.get(f"{root}analysis/"), event.api.get(f"{root}deals/")
    points = {each["number"]: each["points"] for each in deals if not each["voided"]}
    assert {each["deal"] for each in review["mistakes"]} <= set(review["deals"]) <= set(points)
    for player in review["players"]:
        side = slice(player["seat"] % 2, None, 2) if event.pairs else slice(player["seat"], player["seat"] + 1)
        assert player["score"] == sum(sum(points[deal][side]) for deal in review["deals"])
        assert review["average"] + player["luck"] + player["play"] == pytest.approx(player["score"])
    for mistake in review["mistakes"][:3]:
        step = event.api.get(f"{root}deals/{mistake['deal']}/")["steps"][mistake["number"] - 1]
        assert (step["seat"], step["move"]) == (mistake["seat"], mistake["move"])
    return review


def check_reviews(event):
    """Once every game is over, each one in which a person finished a deal online has been reviewed unasked."""
    think(event)
    for table in started_tables(event):
        moved = Event.objects.filter(game__table__key=table["key"], game__amended=False, move__gt="", by_bot=False)
        if table["progress"]["finished_at"] and moved.filter(deal__lte=F("game__deals_finished")).exists():
            assert checked_review(event, table)["finished"]
