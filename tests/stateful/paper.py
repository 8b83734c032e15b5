"""Results typed from paper, checked against docs/results-from-paper.md."""

from tests.stateful import playing
from tests.stateful.actions import action, some_seat
from tests.stateful.client import Refusal


def possible_totals(event, table, pad):
    """In Planowanie, everyone bids nothing in each deal, and one seat takes every trick."""
    tournament = event.get()
    if tournament["game"] != "planowanie":
        return playing.random_totals(event, table)
    totals = [10 * len(pad["deals"])] * len(pad["seats"])
    for deal in pad["deals"]:
        missed = tournament["rules"]["miss"] == "minus_difference"
        totals[event.rng.randrange(len(totals))] -= 10 + deal["size"] * missed
    return totals


def by_side(event, by_seat):
    return [sum(by_seat[0::2]), sum(by_seat[1::2])] if event.pairs else by_seat


def count_corrections(event):
    return len(event.get("corrections/"))


def type_result(event, table, token=None):
    """Returns the scorepad before and after. Sending the entry again must change nothing."""
    before = playing.pad_of(event, table)
    totals = possible_totals(event, table, before)
    entry = {"totals": totals, "deals": len(before["deals"]), "penalties_included": False}
    after = event.at(table, "POST", "result/", entry, token=token)
    penalties = [
        sum(each["points"] for each in after["penalties"] if each["seat"] == seat)
        for seat in range(len(after["seats"]))
    ]
    played = [seat["total"] - penalty for seat, penalty in zip(after["seats"], penalties, strict=True)]
    assert after["over"] and by_side(event, played) == totals
    try:
        assert event.at(table, "POST", "result/", entry, token=token)["seq"] == after["seq"]
    except Refusal as refusal:
        raise AssertionError("repeating a result was refused") from refusal
    return before, after


@action(2, rewrites=True)
def type_result_as_organizer(event):
    table, made = event.pick(event.playing() or [event.any_table()]), count_corrections(event)
    before, after = type_result(event, table)
    changed = before["over"] and after["seq"] != before["seq"]
    assert count_corrections(event) == made + changed, "only a change is a correction"
    assert after["verdict"] in ("confirmed", before["verdict"] and "confirmed")


@action(2)
def type_result_as_player(event):
    table = event.pick(each for each in event.playing() if each["real_cards"])
    token, made = event.phone(some_seat(event, table)["player"]), count_corrections(event)
    _, after = type_result(event, table, token)
    assert (after["verdict"], count_corrections(event)) == ("unconfirmed", made)
