"""Team names at random, and head-to-head records worked out from results.json as docs/scoring.md describes."""

from collections import Counter, defaultdict

from tests.stateful.actions import action
from tests.stateful.event import NothingToDo
from tests.stateful.recomputation import forfeited
from tests.stateful.standings import results_of

RECORD = ("played", "won", "drawn", "lost", "difference")


@action(3)
def name_team(event):
    if not event.pairs:
        raise NothingToDo
    team = event.rng.choice(["", "Falcons", "FALCONS", "Salt & Pepper", "الصقور"])
    event.send("PATCH", f"entrants/{event.entrant()['id']}/", {"team": team})


def check_pairs(event):
    """Every row has its entrant's team name, and in a head-to-head stage the record that its games give."""
    if not event.pairs:
        return
    teams = {each["id"]: each["team"] for each in event.get("entrants/")}
    records, plans = defaultdict(Counter), event.get()["stages"]
    for one, other in games_of(results_of(event)):
        for own, rival in ((one, other), (other, one)):
            lead = (own["score"] or 0) - (rival["score"] or 0)
            result = "won" if lead > 0 else "lost" if lead < 0 else "drawn"
            result = "lost" if forfeited(own) else "won" if forfeited(rival) else result
            difference = min(lead, 0) if forfeited(own) else lead
            records[own["stage"], own["name"]].update({"played": 1, result: 1, "difference": difference})
    for row in event.get("standings/"):
        assert row["team"] == teams[row["entrant"]]
        plan, record = plans[row["stage"] - 1], records[row["stage"], row["name"]]
        ranked = row["points"] is not None and not plan["duplicate"]
        assert [row[name] for name in RECORD] == [record[name] if ranked else None for name in RECORD], row


def games_of(results):
    """The two rows of each game that is over, and had a deal or a forfeit."""
    games = defaultdict(list)
    for row in (row for row in results if row["table"]):
        games[row["round"], row["table"]].append(row)
    for game in games.values():
        if all(row["note"] != "playing" for row in game) and any(row["deals"] or forfeited(row) for row in game):
            yield game
