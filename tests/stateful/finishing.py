"""The ordinary steps by which an organizer brings any tournament to its end."""

from contextlib import suppress

from tests.stateful import playing
from tests.stateful.client import Refusal
from tests.stateful.fixtures import play_what_is_ready
from tests.stateful.leagues import play_a_first_game


def finish(event):
    """Plays every round that can be drawn, and publishes. Any other refusal is a failure."""
    if event.get()["published_at"]:
        event.send("POST", "reopen/")
    if event.get()["break_seconds"] is not None:
        event.send("PATCH", "", {"break_seconds": None})
    event.send("POST", "check-in/", {"everyone": True})
    play_a_first_game(event)
    for _ in range(40):
        settle_round(event)
        if event.fixtures():
            if not play_what_is_ready(event):
                break
        elif event.get("stages/")["next_stage"] is None or not start_round(event):
            break
    else:
        raise AssertionError("the rounds never end")
    event.send("POST", "publish/")


def settle_round(event):
    for table in event.playing():
        if table["real_cards"] and table["progress"]["turn"] is None:
            with suppress(Refusal):
                playing.write_deals(event, table, 5)
    for table in event.playing():
        if not (event.rng.random() < 0.7 and enter_totals(event, table)):
            end_or_leave_to_bots(event, table)
    for _ in range(12):
        if event.playing():
            event.work()
    assert not event.playing(), "a table cannot be finished"
    for table in (table for round in event.rounds() for table in event.tables(round)):
        if table["verdict"] in ("unconfirmed", "disputed"):
            event.at(table, "POST", "scorepad/verdict/", {"seq": playing.pad_of(event, table)["seq"], "agree": True})
    for conflict in event.get("doubts/"):
        event.send("POST", f"doubts/{conflict['round']}/", {"put_right": False})


def enter_totals(event, table):
    totals = {"totals": playing.random_totals(event, table), "penalties_included": False}
    try:
        event.at(table, "POST", "corrections/", {"kind": "totals", "reason": "From paper", **totals})
    except Refusal:
        return False
    return True


def end_or_leave_to_bots(event, table):
    """A knockout's game cannot be ended before any deal."""
    try:
        event.at(table, "POST", "end/")
    except Refusal:
        event.at(table, "PATCH", "direction/", {"real_cards": False})
        playing.leave_to_bots(event, table)


def start_round(event):
    """False if those who are left cannot play another. Before round 1, more are entered until they can."""
    for _ in range(20):
        try:
            if event.has_fixtures():
                return bool(event.send("POST", "fixtures/"))
            number = (event.preview() or event.send("POST", "rounds/"))["number"]
        except Refusal as refusal:
            assert "impossible_draw" in str(refusal), refusal
            if event.rounds():
                return False
            event.send("POST", "entrants/", {"names": [event.new_entry()]})
            event.send("POST", "check-in/", {"everyone": True})
        else:
            event.send("POST", f"rounds/{number}/start/")
            return True
    raise AssertionError("round 1 cannot be drawn")
