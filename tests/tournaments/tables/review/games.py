"""Short finished games in which people have blundered."""

from tests.club import Phone, finish_deal, game_of
from tests.friendlies import run_bots
from tests.reviews import do_all_jobs
from tournaments.models import Table
from tournaments.tables.friendlies import practice


def end(api, table):
    assert game_of(table).finished_at or api.post(f"/api/tables/{table.key}/end/").status_code == 200


def played(night, deals=1, game="planowanie", **settings):
    """A tournament's game, ended after so many deals, and its phones in seat order."""
    table, phones = night.table(game, **{"max_hand": 4} if game == "planowanie" else {}, **settings)
    for _ in range(deals):
        finish_deal(table, phones)
    end(night.api, table)
    return table, phones


def play_against_bots(phone, table, deals=1):
    finished = game_of(table).deals_finished
    run_bots(table)
    while game_of(table).deals_finished < finished + deals:
        phone.move(table)
        run_bots(table)
    end(phone.api, table)


def practised(phone=None, game="planowanie", deals=1, by=None):
    # The dealer is drawn by lot, and the hook could bar a bid that a test goes on to make.
    phone, options = phone or Phone(), {"max_hand": 4, "hook": False} if game == "planowanie" else {}
    table = practice.start_practice(device=phone.visitor.device, game=game, options=options, by=by)
    play_against_bots(phone, table, deals)
    return Table.objects.get(pk=table.pk), phone


def waiting(phone):
    """The mistakes that a phone has yet to get right, once the worker has finished."""
    do_all_jobs()
    return phone.api.get("/api/me/mistakes/").json()["results"]
