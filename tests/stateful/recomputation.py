"""Points and places, worked out from results.json as docs/scoring.md describes them.

It shares no code with the product. It reads each score, note and penalty, and never the points or the place.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby

from tests.stateful.playing import kingdom_total


@dataclass
class Figures:
    """An entrant's, in one stage."""

    by_round: dict = field(default_factory=dict)
    # Those that earned nobody anything, where only a penalty counts.
    void_rounds: dict = field(default_factory=dict)
    opponents: list = field(default_factory=list)
    points: Fraction = Fraction(0)
    above_mean: Fraction = Fraction(0)
    opponents_points: Fraction = Fraction(0)
    wins: int = 0
    score: int = 0
    games: int = 0
    has_result: bool = False
    # With `score`: forfeits, and absences that cost points.
    given_up: int = 0


def mean(values, default=0):
    values = list(values)
    return Fraction(sum(values), len(values)) if values else Fraction(default)


def finished_tables(rows):
    tables = [list(table) for number, table in groupby(rows, lambda row: row["table"]) if number]
    return [table for table in tables if not any(row["note"] == "playing" for row in table)]


def forfeited(row):
    return row["note"] == "forfeit"


def unpenalized(row):
    return row["score"] - row["penalty"]


def standing(row):
    """The rest of the table ranks above a leaver."""
    return (0, 0) if forfeited(row) else (1, row["score"])


def above_and_level(row, table):
    others = [standing(each) for each in table if each is not row]
    return sum(each > standing(row) for each in others), others.count(standing(row))


def table_points(row, table, tables, settings):
    above, level = above_and_level(row, table)
    return 1 - (above + Fraction(level, 2)) / (len(table) - 1)


def place_points(row, table, tables, settings):
    above, level = above_and_level(row, table)
    return mean((settings["place_points"] + [0] * 7)[above : above + level + 1])


def made_up_score(row, table, tables, settings):
    longest = max(each[0]["deals"] for each in tables)
    if settings["game"] == "trix":
        rules = settings["rules"]
        share = Fraction(kingdom_total(rules), len(table) * (2 if rules.get("complex") else 5))
        return row["score"] - mean(map(unpenalized, table)) + longest * share
    played = [each for other in tables for each in other]
    average = Fraction(sum(map(unpenalized, played)), sum(each["deals"] for each in played))
    return row["score"] + (longest - row["deals"]) * average


def percentage(row, table, tables, settings):
    """Each deal against the others who held the same seat. Only sheets.json has the deals."""
    side, sides, deals = next(n for n, each in enumerate(table) if each is row), len(table), defaultdict(dict)
    counted = [line for line in settings["sheets"] if line["round"] == row["round"] and line["note"] != "void"]
    for (number, deal), lines in groupby(counted, lambda line: (line["table"], line["deal"])):
        if deal:
            # A deal has a line for each seat, or for each pair.
            deals[deal][number] = sum(line["points"] for line in list(lines)[side::sides])
    percentages = []
    for scores in deals.values():
        if (own := scores.pop(row["table"], None)) is not None and scores:
            percentages.append(100 * mean((own > other) + Fraction(own == other, 2) for other in scores.values()))
    return mean(percentages, 50) + row["penalty"]


WORTH = {"table_points": table_points, "places": place_points, "score": made_up_score, "duplicate": percentage}


def par(ranking, tables, settings):
    """What an average game is worth, for a round in which no table has a result."""
    size = next((len(table) for table in tables if any(map(forfeited, table))), 0)
    places = mean((settings["place_points"] + [0] * 7)[:size])
    return {"table_points": Fraction(1, 2), "places": places, "score": 0, "duplicate": 50}[ranking]


def fine(row):
    """A penalty, with points given back unless they would be a leaver's gain."""
    return min(row["penalty"], 0) if forfeited(row) else row["penalty"]


def add_games(figures, tables):
    for table in tables:
        for row in (each for each in table if each["name"] != "Bot"):
            own, above = figures[row["name"]], row["score"] - mean(each["score"] for each in table)
            if not row["deals"]:
                own.score += fine(row)
                own.above_mean += fine(row)
                own.wins += row["note"] == "walkover"
            elif forfeited(row):
                own.score += min(min(unpenalized(row), 0) + row["penalty"], 0)
                own.above_mean += min(above, 0)
            else:
                own.score += row["score"]
                own.above_mean += above
                own.games += 1
                own.wins += not above_and_level(row, table)[0]
                own.opponents += [each["name"] for each in table if each is not row and each["name"] != "Bot"]


def stage_figures(results, names, ranking, settings):
    """Figures by name, from one stage's results."""
    figures, credits = {name: Figures() for name in names}, defaultdict(dict)
    for round, rows in groupby(results, lambda row: row["round"]):
        rows = list(rows)
        tables = finished_tables(rows)
        add_games(figures, tables)
        seated = [row for table in tables for row in table if row["name"] != "Bot"]
        fines = {row["name"]: fine(row) for row in seated if ranking in ("score", "duplicate")}
        if not any(row["deals"] or forfeited(row) for row in seated):
            for name, points in fines.items():
                figures[name].void_rounds[round] = points
            continue
        games = [table for table in tables if table[0]["deals"]]
        worth = [(row, WORTH[ranking](row, table, games, settings)) for table in games for row in table]
        earned = {row["name"]: points for row, points in worth if not forfeited(row)}
        lowest = min((points - row["penalty"] * forfeited(row) for row, points in worth), default=0)
        missed = min(lowest, 0) if ranking == "score" else 0
        field = [earned.get(row["name"], missed + fines.get(row["name"], 0)) for row in seated if row["deals"]]
        resting = {row["name"] for row in rows if row["note"] in ("sat out", "no result")}
        for row, table in [(row, each) for each in tables for row in each if row["note"] == "walkover"]:
            if ranking == "score":
                resting.add(row["name"])
            else:
                earned[row["name"]] = WORTH[ranking](row, table, games, settings)
        playing = {row["name"] for row in rows if row["table"]} - {row["name"] for row in seated}
        for name in figures.keys() - playing:
            figures[name].has_result |= name in resting or any(row["name"] == name for row in seated)
            if name in resting:
                credits[name][round] = mean(field, par(ranking, tables, settings)), fines.get(name, 0)
            else:
                figures[name].by_round[round] = earned.get(name, missed + fines.get(name, 0))
                if ranking == "score" and name not in earned:
                    figures[name].given_up += name in fines or missed < 0
    for name, own in figures.items():
        others = list(own.by_round.values())
        own.by_round |= {round: mean(others, average) + less for round, (average, less) in credits[name].items()}
        own.by_round |= own.void_rounds
        own.points = sum(own.by_round.values())
    for own in figures.values():
        own.opponents_points = mean(figures[name].points for name in own.opponents)
    return figures


def ranks(merits):
    """Those who are level share a rank: 1, 2, 2, 4."""
    return {name: 1 + sum(other > merit for other in merits.values()) for name, merit in merits.items()}
