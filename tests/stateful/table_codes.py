"""Scoring with a table's QR code, checked against docs/table-codes.md."""

from tests.stateful import playing
from tests.stateful.actions import action, paper_table
from tests.stateful.client import Refusal
from tests.stateful.paper import possible_totals


def code_of(event, table, replace=False):
    found = event.at(table, "POST", "code/", {"replace": replace})["code"]
    event.table_codes.append(found)
    return found


def write(event, key, code, path, body):
    return event.api.send("POST", f"tables/{key}/{path}", body, token="", code=code)


def next_deal(event, pad):
    deal = min(len(pad["sheet"]) + 1, len(pad["deals"]))
    return {"deal": deal, "tally": playing.random_tally(event.rng, pad, deal)}


def type_totals(event, table):
    pad = playing.pad_of(event, table)
    totals = {"totals": possible_totals(event, table, pad), "deals": len(pad["deals"]), "penalties_included": False}
    return write(event, table["key"], code_of(event, table), "result/", totals)


@action(3)
def write_with_the_tables_code(event):
    table = paper_table(event)
    code, pad = code_of(event, table), playing.pad_of(event, table)
    for _ in range(event.rng.randint(1, 3)):
        if not pad["over"]:
            pad = write(event, table["key"], code, "scorepad/", next_deal(event, pad))
    assert pad["written_by_code"] and pad["me"] is None
    assert pad["verdict"] == ("unconfirmed" if pad["over"] else "")


@action(3)
def confirm_a_sheet_written_by_code(event):
    waiting = (each for round in event.rounds() for each in event.tables(round) if each["verdict"] == "unconfirmed")
    table = next((each for each in waiting if playing.pad_of(event, each)["written_by_code"]), None)
    if table is None:
        table = paper_table(event)
        assert type_totals(event, table)["verdict"] == "unconfirmed"
    seat = event.pick(each for each in table["seats"] if each["player"])
    before = playing.pad_of(event, table)
    verdict = {"seq": before["seq"], "agree": True}
    after = event.at(table, "POST", "scorepad/verdict/", verdict, token=event.phone(seat["player"]))
    sides = {table["seats"][each]["entrant"] for each in (*before["confirmed_by"], seat["number"])}
    assert after["verdict"] == "unconfirmed" or len(sides) > 1, "one side confirmed a sheet written by code"


@action(3)
def replace_a_tables_code(event):
    table = paper_table(event)
    old = code_of(event, table)
    assert code_of(event, table, replace=True) != old
    try:
        write(event, table["key"], old, "scorepad/", next_deal(event, playing.pad_of(event, table)))
    except Refusal:
        return
    raise AssertionError("a replaced code wrote")


@action(2)
def scan_any_code(event):
    """Whatever has happened since a code was made, it opens only an unsettled table with real cards."""
    pad = event.api.send("POST", "table-codes/", {"link": event.pick(event.table_codes)}, token="")
    standing = [each for round in event.rounds() for each in event.tables(round) if each["key"] == pad["key"]]
    assert [(each["real_cards"], each["verdict"] == "confirmed") for each in standing] == [(True, False)]
