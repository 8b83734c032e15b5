"""What must hold after every action."""

from collections import Counter
from io import StringIO
from itertools import pairwise

from django.core.management import call_command

from tests.stateful.fixtures import check_fixtures
from tests.stateful.leagues import in_league
from tests.stateful.newspaper import check_newspaper
from tests.stateful.pairs import check_pairs
from tests.stateful.standings import check_knockout, check_standings

FIGURES = ("rank", "points", "score", "games", "above_mean", "wins", "opponents_points", "stage", "cut")


def twice(ids):
    return [each for each, count in Counter(ids).items() if each is not None and count > 1]


def check_seats(event):
    """Nobody has two seats in a round, or sits out while seated. In a league that holds for the running games."""
    for round in event.get("rounds/"):
        tables = event.tables(round["number"])
        if round["number"] == 1 and in_league(event):
            assert not any(twice(seat["player"] for seat in table["seats"]) for table in tables), "two seats in a game"
            tables = [table for table in tables if not table["progress"]["finished_at"]]
        sides = [seat["entrant"] for table in tables for seat in table["seats"][: 2 if event.pairs else None]]
        assert not twice(sides + round["sitting_out"]), f"an entrant is in round {round['number']} twice"
        # Someone whose game is over may stand in at another table.
        running = [table for table in tables if not (table["progress"] or {}).get("finished_at")]
        stood_in = event.done["substitute"] or event.done["forfeit_to_substitute"]
        for together in (running, *([table] for table in tables)) if stood_in else (tables,):
            people = (seat["player"] for table in together for seat in table["seats"])
            assert not twice(people), f"a person has two seats in round {round['number']}"
    active = (each for each in event.get("entrants/") if each["status"] in ("present", "expected"))
    assert not twice(player["id"] for entrant in active for player in entrant["players"]), "a person has two entries"


def check_open_places(event):
    matches = (match for match in event.matches() if match["state"] in ("waiting", "playing"))
    assert not twice(berth["entrant"] for match in matches for berth in match["berths"]), "two places in the bracket"


def check_verify(event):
    event.worker.rate()
    call_command("verify", stdout=StringIO())


class Past:
    """Remembers editions, and the standings after earlier rounds, to see that they stay as they were."""

    def __init__(self):
        self.editions, self.standings = {}, {}

    def forget_standings(self):
        self.standings.clear()

    def check(self, event):
        for number in (edition["number"] for edition in event.get("editions/")):
            # Names and players follow a merge, an erasure, a substitute or a new team name.
            rows = [{**row, "name": None, "team": None, "players": None} for row in event.get(f"editions/{number}/")]
            assert self.editions.setdefault(number, rows) == rows, f"edition {number} has changed"
        assert len(self.editions) == len(event.get("editions/")), "an edition has gone"
        rounds = [round for round in event.get("rounds/") if round["started_at"]]
        # An earlier round's fixtures can still be played.
        for round, following in () if event.has_fixtures() else pairwise(rounds):
            rows = event.get(f"standings/?after={round['number']}")
            figures = {row["entrant"]: [row[name] for name in FIGURES] for row in rows}
            # A round is the latest again once the next is withdrawn.
            before = self.standings.setdefault(following["draw"], figures)
            assert before == figures, f"the standings after round {round['number']} have changed"


INVARIANTS = (
    check_seats,
    check_open_places,
    check_standings,
    check_knockout,
    check_fixtures,
    check_pairs,
    check_newspaper,
)
