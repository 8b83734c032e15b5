"""What happens in a league at random, and its figures worked out from results.json as docs/leagues.md describes."""

from datetime import timedelta

from tests.stateful import playing
from tests.stateful.actions import action, some_seat
from tests.stateful.event import NothingToDo
from tests.stateful.recomputation import WORTH, Figures, add_games, fine, finished_tables, forfeited, mean


def in_league(event):
    return event.get()["stages"][0]["format"] == "league"


def require_league(event):
    if not in_league(event):
        raise NothingToDo


def start_game(event, entrants, **who):
    body = {"entrants": entrants, **event.rng.choice([{}, {"real_cards": True}, {"real_cards": False}])}
    return event.send("POST", "tables/", body, **who)


@action(14)
def start_suggested_game(event):
    require_league(event)
    if event.rng.random() < 0.7:
        event.send("POST", "check-in/", {"everyone": True})
    entrant = event.entrant("present")
    who = {"token": event.phone(entrant["players"][0]["id"])} if event.rng.random() < 0.6 else {}
    table = start_game(event, event.send("POST", "suggestion/", {"entrant": entrant["id"]})["entrants"], **who)
    if table["real_cards"] and event.rng.random() < 0.7:
        event.at(table, "POST", "result/", {"totals": playing.random_totals(event, table)}, **who)


@action(5)
def start_any_game(event):
    """Often at a table that cannot be, with someone twice, playing or gone."""
    require_league(event)
    sizes = [2] if event.pairs else [4] if event.get()["game"] == "trix" else [2, 3, 5]
    size, field = event.pick(sizes), [each["id"] for each in event.get("entrants/")]
    distinct = len(field) >= size and event.rng.random() < 0.8
    start_game(event, event.rng.sample(field, size) if distinct else [event.pick(field) for _ in range(size)])


@action(5)
def cancel_league_game(event):
    require_league(event)
    table = event.pick(event.get("tables/"))
    token = event.phone(some_seat(event, table)["player"]) if event.rng.random() < 0.7 else None
    event.at(table, "POST", "cancel/", token=token)


@action(5, rewrites=True)
def change_league(event):
    require_league(event)
    (league, *later), rng = event.get()["stages"], event.rng
    ends = rng.choice([None, None, None, *(str(event.worker.now.date() + timedelta(days)) for days in (0, 0, -1))])
    changed = {**league, "min_games": rng.randrange(3), "best": rng.choice([None, 1, 2]), "ends": ends}
    event.send("PUT", "stages/", {"stages": [changed, *later]})


def play_a_first_game(event):
    """A league with no game can be neither cut nor published."""
    if in_league(event) and not event.rounds():
        league, *later = event.get()["stages"]
        event.send("POST", "entrants/", {"names": [event.new_entry() for _ in range(4)]})
        event.send("POST", "check-in/", {"everyone": True})
        event.send("PUT", "stages/", {"stages": [{**league, "ends": None}, *later]})
        start_game(event, event.send("POST", "suggestion/")["entrants"])


def league_figures(results, names, plan, settings):
    """Figures by name. `by_round` is by game, and `has_result` is 2 for those who have the minimum of games too."""
    figures, ranking, tables = {name: Figures() for name in names}, settings["ranking"], finished_tables(results)
    add_games(figures, tables)
    games = [table for table in tables if table[0]["deals"]]
    worth = [(row, WORTH[ranking](row, table, games, settings)) for table in games for row in table]
    lowest = min([0, *(points - row["penalty"] * forfeited(row) for row, points in worth)])
    for row, points in worth:
        figures[row["name"]].by_round[row["table"]] = points
    for row in (row for table in tables for row in table if forfeited(row)):
        figures[row["name"]].by_round[row["table"]] = lowest + fine(row) if ranking == "score" else 0
        figures[row["name"]].given_up += ranking == "score"
    for own in figures.values():
        own.points = mean(sorted(own.by_round.values(), reverse=True)[: plan["best"]])
        own.has_result = 0 if not own.by_round else 1 if own.games < plan["min_games"] else 2
    for own in figures.values():
        own.opponents_points = mean(figures[name].points for name in own.opponents)
    return figures
