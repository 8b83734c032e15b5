"""What organizers and players do at random. To add an action, write a function under `@action`."""

from collections.abc import Callable
from typing import NamedTuple

from tests.stateful import playing
from tests.stateful.client import Refusal
from tests.stateful.event import NothingToDo
from tests.stateful.setups import random_scoring


class Action(NamedTuple):
    do: Callable
    weight: float
    # Whether it may change the standings after an earlier round.
    rewrites: bool


ACTIONS: dict[str, Action] = {}


def action(weight=1.0, rewrites=False):
    def register(do):
        ACTIONS[do.__name__] = Action(do, weight, rewrites)
        return do

    return register


def set_status(event, status, *before):
    event.send("PATCH", f"entrants/{event.entrant(*before)['id']}/", {"status": status})


def some_name(event):
    return event.member()["name"] if event.rng.random() < 0.5 else event.new_name()


def some_seat(event, table):
    return event.pick(seat for seat in table["seats"] if seat["player"])


def online_table(event):
    return event.pick(table for table in event.playing() if table["progress"]["turn"] is not None)


def paper_table(event):
    return event.pick(table for table in event.playing() if table["real_cards"])


# Entrants


@action()
def enter(event):
    event.send("POST", "entrants/", {"names": [" / ".join(some_name(event) for _ in range(1 + event.pairs))]})


@action(2)
def register(event):
    link = event.send("PUT", "registration/", {"open": True})["link"]
    partner = {"partner": event.new_name()} if event.pairs else {}
    event.api.send("POST", "registrations/", {"link": link, "name": some_name(event), **partner}, token="")


@action(3)
def approve(event):
    application = event.pick(event.get("applications/"))
    event.send("POST", f"applications/{application['id']}/", {"approve": event.rng.random() < 0.8})


@action()
def remove(event):
    event.send("DELETE", f"entrants/{event.pick(event.get('entrants/')[-3:])['id']}/")


@action(6)
def check_in(event):
    event.send("POST", "check-in/", token=event.phone(event.entrant("expected")["players"][0]["id"]))


@action()
def withdraw(event):
    set_status(event, "withdrawn", "present", "expected", "waiting")


@action(2)
def withdraw_in_mid_game(event):
    """Whatever is offered beforehand works, and leaves no game waiting for the leaver unless they are to finish it."""
    table = event.pick(event.playing())
    path = f"entrants/{event.pick(seat['entrant'] for seat in table['seats'] if seat['entrant'])}/"
    if (before := event.get(path)["playing"]) is None:
        raise NothingToDo
    then, was = event.pick(before["outcomes"]), event.get(path)["status"]
    try:
        entry = event.send("PATCH", path, {"status": "withdrawn", "then": then})
    except Refusal as refusal:
        raise AssertionError(f"`{then}` was offered to someone {was}, and refused") from refusal
    assert (entry["status"], entry["playing"]) == ("withdrawn", before if then == "finish" else None)
    (after,) = (each for each in event.tables(table["round"]) if each["key"] == before["table"])
    if then != "finish":
        assert set(before["seats"]) <= set(after["progress"]["forfeited"])
    assert bool(after["progress"]["finished_at"] or after["progress"]["waiting"]) or then != "end"


@action(1.5)
def bring_back(event):
    set_status(event, "present", "withdrawn", "disqualified", "waiting")


@action(0.7)
def disqualify(event):
    set_status(event, "disqualified", "present", "withdrawn")


@action(1.5)
def substitute(event):
    entrant = event.entrant()
    body = {"name": some_name(event), "player": event.pick(entrant["players"])["id"]}
    event.send("POST", f"entrants/{entrant['id']}/substitute/", body)


@action(4)
def replace_qualifier(event):
    waiting = (match for match in event.matches() if match["state"] == "waiting")
    qualifiers = [berth["entrant"] for match in waiting for berth in match["berths"] if berth["entrant"]]
    leaver = event.pick(qualifiers or (row["entrant"] for row in event.get("standings/") if row["stage"] > 1))
    named = {"entrant": event.entrant("present")["id"]} if event.rng.random() < 0.3 else {}
    event.send("POST", f"entrants/{leaver}/replace/", named)


@action(0.7)
def merge(event):
    """Two entrants cannot be merged, so one of the records is a name that was entered and removed."""
    (spare,) = event.send("POST", "entrants/", {"names": [event.new_entry()]})["results"]
    event.send("DELETE", f"entrants/{spare['id']}/")
    player, into = event.rng.sample([event.member(), spare["players"][0]], 2)
    event.api.send("POST", f"players/{player['id']}/merge/", {"into": into["id"]})


@action(0.5)
def erase(event):
    event.api.send("POST", f"players/{event.member()['id']}/erase/")


# Rounds


@action(3)
def preview(event):
    if event.playing() and event.rng.random() < 0.9:
        raise NothingToDo
    event.send("POST", "rounds/")


@action(3)
def swap(event):
    if event.playing():
        raise NothingToDo
    number = (event.preview() or event.send("POST", "rounds/"))["number"]
    event.send("POST", f"rounds/{number}/swap/", {"entrants": [event.entrant("present")["id"] for _ in range(2)]})


@action(10)
def start(event):
    if event.playing() or event.get()["published_at"]:
        raise NothingToDo
    if event.get()["check_in"] and event.rng.random() < 0.7:
        event.send("POST", "check-in/", {"everyone": True})
    event.send("POST", "confirm/")
    event.send("POST", f"rounds/{(event.preview() or event.send('POST', 'rounds/'))['number']}/start/")


@action(1.5)
def withdraw_round(event):
    event.send("DELETE", f"rounds/{event.pick(event.rounds()[-1:])}/")


@action(0.7)
def add_or_drop_rounds(event):
    stages = [dict(each) for each in event.get()["stages"]]
    event.pick(stages)["rounds"] = event.rng.randint(1, 4)
    event.send("PUT", "stages/", {"stages": stages})


@action(rewrites=True)
def change_ranking(event):
    event.send("PATCH", "", random_scoring(event.rng))


@action(8)
def decide_conflict(event):
    conflict = event.pick(event.get("doubts/"))
    event.send(
        "POST", f"doubts/{conflict['round']}/", {"put_right": conflict["can_put_right"] and event.rng.random() < 0.7}
    )


@action()
def publish(event):
    event.send("POST", "publish/")


@action(15)
def reopen(event):
    if not event.get()["published_at"]:
        raise NothingToDo
    event.send("POST", "reopen/")


# Tables


@action(7)
def play_round(event):
    event.pick(event.playing())
    playing.play_round(event)


@action(3)
def move(event):
    playing.make_moves(event, online_table(event), event.rng.randint(1, 12))


@action()
def let_time_pass(event):
    for _ in range(event.rng.randint(1, 4)):
        event.work()


@action(2)
def bot_for_a_seat(event):
    table = online_table(event)
    event.at(table, "PATCH", f"seats/{some_seat(event, table)['number']}/", {"bot": event.rng.random() < 0.7})


@action()
def change_device(event):
    event.sign_in(some_seat(event, event.pick(event.playing()))["player"])


@action()
def switch_cards(event):
    table = event.pick(event.playing())
    event.at(table, "PATCH", "direction/", {"real_cards": not table["real_cards"]})


@action(0.5)
def call_last_deal(event):
    event.pick(event.playing())
    event.send("POST", "stop/")


@action(4)
def write_on_scorepad(event):
    table = paper_table(event)
    playing.write_deals(event, table, event.rng.randint(1, 2), event.phone(some_seat(event, table)["player"]))


@action(2)
def confirm_or_dispute(event):
    table = event.pick(each for each in event.tables(event.pick(event.rounds()[-1:])) if each["verdict"])
    verdict = {"seq": playing.pad_of(event, table)["seq"], "agree": event.rng.random() < 0.85}
    token = event.phone(some_seat(event, table)["player"]) if event.rng.random() < 0.5 else None
    event.at(table, "POST", "scorepad/verdict/", verdict, token=token)


@action()
def call_the_organizer(event):
    table = event.pick(event.playing())
    player = some_seat(event, table)["player"]
    event.at(table, "PUT", "call/", {"calling": True}, token=event.phone(player))
    (call,) = (each for each in event.get("calls/") if each["table"]["key"] == table["key"])
    assert player in [reason["player"] for reason in call["reasons"]]
    if event.rng.random() < 0.5:
        event.at(table, "PUT", "call/", {"calling": False})


@action(2)
def end_table(event):
    event.at(event.pick(event.playing()), "POST", "end/")


def forfeit(event, table, then, **more):
    event.at(table, "POST", f"seats/{some_seat(event, table)['number']}/forfeit/", {"then": then, **more})


@action(2)
def forfeit_to_bot(event):
    forfeit(event, online_table(event), "bot")


@action()
def forfeit_and_play_without(event):
    forfeit(event, paper_table(event), "without")


@action()
def forfeit_to_substitute(event):
    forfeit(event, event.pick(event.playing()), "substitute", substitute=some_name(event))


@action()
def forfeit_and_end(event):
    forfeit(event, event.pick(event.playing()), "end")


# Corrections


def correct(event, table, kind, **more):
    event.at(table, "POST", "corrections/", {"kind": kind, "reason": "A slip", **more})


@action(2, rewrites=True)
def correct_tally(event):
    pad = playing.pad_of(event, table := event.any_table())
    line = event.pick(pad["sheet"])
    tally = playing.random_tally(event.rng, pad, line["deal"], line["tally"].get("contract"))
    correct(event, table, "tally", deal=line["deal"], tally=tally)


@action(2, rewrites=True)
def void_deal(event):
    table = event.any_table()
    correct(event, table, "void", deal=event.pick(range(table["progress"]["deals_finished"])) + 1)


@action()
def redeal(event):
    table = event.pick(event.playing())
    correct(event, table, "redeal", deal=table["progress"]["deal"])


@action(2)
def take_back(event):
    table = online_table(event)
    playing.make_moves(event, table, 1)
    correct(event, table, "take_back", seq=playing.pad_of(event, table)["seq"])


@action(3, rewrites=True)
def penalize(event):
    table = event.any_table()
    correct(event, table, "penalty", seat=some_seat(event, table)["number"], points=event.pick([10, 50, 500, -10]))


@action(2, rewrites=True)
def enter_totals(event):
    table = event.any_table()
    totals = playing.random_totals(event, table)
    correct(event, table, "totals", totals=totals, penalties_included=event.rng.random() < 0.3)


@action(2, rewrites=True)
def reseat(event):
    table = event.any_table()
    other = event.pick(event.entrant()["players"])["id"]
    seat = some_seat(event, table)["number"]
    correct(event, table, "reseat", seat=seat, player=other, scores_follow=event.rng.random() < 0.3)


@action(rewrites=True)
def record_forfeit(event):
    table = event.any_table()
    correct(event, table, "forfeit", seat=some_seat(event, table)["number"])


@action(2, rewrites=True)
def lift_forfeit(event):
    table = event.any_table()
    correct(event, table, "lift_forfeit", seat=event.pick(table["progress"]["forfeited"]))


@action(0.5)
def react(event):
    table = online_table(event)
    token = event.phone(some_seat(event, table)["player"])
    before = event.api.get(f"tables/{table['key']}/", token)
    assert not (event.pairs and before["reactions_socket"])
    event.at(table, "POST", "reactions/", {"reaction": "oops"}, token=token)
    assert before["reactions_socket"]
    assert event.api.get(f"tables/{table['key']}/")["seq"] == before["seq"]


@action(2, rewrites=True)
def resume(event):
    tables = event.tables(event.pick(event.rounds()[-1:]))
    correct(event, event.pick(each for each in tables if each["progress"]["finished_at"]), "resume")
