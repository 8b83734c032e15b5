"""Random actions on fixtures, and what docs/fixtures.md says of the standings and of who plays when."""

from contextlib import suppress

from tests.stateful.actions import action
from tests.stateful.client import Refusal
from tests.stateful.event import NothingToDo
from tests.stateful.playing import random_totals
from tests.stateful.setups import KNOCKOUTS

# Above any real table's, for the rows that stand for a fixture with no table.
NO_TABLE = 10_000


def fixture(event, *statuses):
    return event.pick(each for each in event.fixtures() if each["status"] in statuses)


def someone_in(event, fixture):
    """A player's device, or None for the organizer."""
    entrant = event.pick(each for each in event.get("entrants/") if each["id"] in fixture["entrants"])
    return event.phone(entrant["players"][0]["id"]) if event.rng.random() < 0.5 else None


@action(12)
def publish_fixtures(event):
    if not event.has_fixtures() or (event.fixtures() and event.rng.random() < 0.85):
        raise NothingToDo
    if event.get()["check_in"] and event.rng.random() < 0.7:
        event.send("POST", "check-in/", {"everyone": True})
    event.send("POST", "fixtures/")


@action(0.7)
def take_the_draw_back(event):
    event.pick(event.fixtures())
    event.send("DELETE", "fixtures/")


@action(15)
def start_match(event):
    chosen = fixture(event, "ready", *(["waiting", "walkover"] if event.rng.random() < 0.1 else []))
    event.send("POST", f"fixtures/{chosen['id']}/start/", token=someone_in(event, chosen))


@action(8)
def play_some_matches(event):
    """Enough of them, often of one group, for a knockout to open in the middle of a run."""
    group = fixture(event, "ready")["group"]
    for chosen in [each for each in event.fixtures() if each["status"] == "ready" and each["group"] == group]:
        with suppress(Refusal):
            table = event.send("POST", f"fixtures/{chosen['id']}/start/")
            event.at(table, "POST", "result/", {"totals": random_totals(event, table)})


@action(2)
def cancel_start(event):
    """A start stands once anything is played, so it often starts a match first."""
    if event.rng.random() < 0.7:
        start_match(event)
    chosen = fixture(event, "playing")
    event.send("DELETE", f"fixtures/{chosen['id']}/start/", token=someone_in(event, chosen))


@action(3)
def award_walkover(event):
    chosen = fixture(event, "ready")
    entrant = event.pick(chosen["entrants"])
    event.send("POST", f"fixtures/{chosen['id']}/walkover/", event.pick([{"winner": entrant}, {"absent": [entrant]}]))


@action(3)
def undo_walkover(event):
    """Most walkovers are against a leaver and cannot be undone, so it often awards one first."""
    if event.rng.random() < 0.5:
        award_walkover(event)
    given_up = (each for each in event.fixtures() if not each["table"] and any(side["gone"] for side in each["sides"]))
    event.send("DELETE", f"fixtures/{event.pick(given_up)['id']}/walkover/")


@action()
def postpone(event):
    date = event.pick([None, "2031-03-06T19:00Z"])
    event.send("PATCH", f"fixtures/{fixture(event, 'ready', 'waiting')['id']}/", {"postponed": True, "starts_at": date})


def play_what_is_ready(event):
    """Start every fixture that can be, or award it if too few are left for a table. False if there is none."""
    ready = [each for each in event.fixtures() if each["status"] == "ready"]
    for each in ready:
        try:
            event.send("POST", f"fixtures/{each['id']}/start/")
        except Refusal as refusal:
            if "already_playing" not in str(refusal):
                assert "impossible_draw" in str(refusal), refusal
                winner = next(side["entrant"] for side in each["sides"] if side["entrant"] and not side["gone"])
                event.send("POST", f"fixtures/{each['id']}/walkover/", {"winner": winner})
    assert ready or not any(each["status"] == "waiting" for each in event.fixtures()), "a match waits for nothing"
    return bool(ready)


def with_unstarted(event, results):
    """Add to results.json a table for each group fixture that has none, and for each sit-out that is still to come."""
    rounds = {round["number"]: round for round in event.get("rounds/")}
    names = {each["id"]: each["name"] for each in event.get("entrants/")}
    left = {each["id"] for each in event.get("entrants/") if each["status"] in ("withdrawn", "disqualified")}
    listed = [each for each in event.fixtures() if each["match"] is None]
    dated = {each["round"] for each in listed}
    rows = [row for row in results if row["table"] or row["round"] not in dated or row["note"] in ("sat out", "missed")]
    blank = {"score": 0, "penalty": 0, "deals": 0, "points": None}

    def add(round, table, entrant, note):
        rows.append(
            {
                **blank,
                "round": round,
                "stage": rounds[round]["stage"],
                "table": table,
                "name": names[entrant],
                "note": note,
            }
        )

    for each in (each for each in listed if not each["table"]):
        gone = {side["entrant"] for side in each["sides"] if side["gone"]}
        assert gone >= left.intersection(each["entrants"]), each
        here = [entrant for entrant in each["entrants"] if entrant not in gone]
        for entrant in each["entrants"] if each["status"] == "walkover" else here:
            stayed = "playing" if each["status"] == "ready" else "walkover" if len(here) == 1 else "no result"
            add(each["round"], NO_TABLE + each["id"], entrant, "forfeit" if entrant in gone else stayed)
    for round in dated:
        credited = {row["name"] for row in rows if (row["round"], row["note"]) == (round, "sat out")}
        for entrant in (each for each in rounds[round]["sitting_out"] if names[each] not in credited):
            add(round, -entrant, entrant, "playing")
    rows = [{**row, "note": "no result"} if (row["note"], row["deals"]) == ("unconfirmed", 0) else row for row in rows]
    return sorted(rows, key=lambda row: (row["round"], row["table"] or 0))


def check_fixtures(event):
    """Nobody plays two at once, and a knockout's match is open exactly when what feeds it is decided."""
    if not (listed := event.fixtures()):
        return
    people = [seat["player"] for table in event.playing() for seat in table["seats"] if seat["player"]]
    assert len(people) == len(set(people)), "someone is in two running games"
    plan, matches = event.get()["stages"][-1], {each["match"]: each for each in listed if each["match"] is not None}
    open_groups = {
        each["group"] for each in listed if each["match"] is None and each["status"] not in ("played", "walkover")
    }
    for match in event.get("bracket/") if matches and plan["format"] in KNOCKOUTS else ():
        if (own := matches.get(match["number"])) and own["status"] in ("waiting", "ready"):
            feeders = [matches[berth["from_match"]] for berth in match["berths"] if berth["from_match"] is not None]
            decided = all(each["status"] in ("played", "walkover") for each in feeders)
            seeded = len(feeders) < len(match["berths"])
            if not (seeded and open_groups):
                assert decided == (own["status"] == "ready"), own
            elif not plan["cut_per_group"]:
                assert own["status"] == "waiting", own
