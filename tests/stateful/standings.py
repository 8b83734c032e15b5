"""Compares the standings with their recomputation.

results.json does not say who is disqualified, in which group, or where in a bracket, so those are read from the API.
"""

from pytest import approx

from tests.stateful.fixtures import with_unstarted
from tests.stateful.leagues import in_league, league_figures
from tests.stateful.recomputation import ranks, stage_figures
from tests.stateful.setups import KNOCKOUTS


def results_of(event):
    """A forfeit's note hides that its table is still playing, which matters once everyone there has forfeited."""
    playing = {(table["round"], table["number"]) for table in event.playing()}
    if in_league(event):
        # An unconfirmed league game counts no more than one that is still being played.
        playing |= {(1, each["number"]) for each in event.get("tables/") if each["verdict"] not in ("", "confirmed")}
    rows = event.get("results.json")
    rows = [{**row, "note": "playing"} if (row["round"], row["table"]) in playing else row for row in rows]
    return with_unstarted(event, rows) if event.fixtures() else rows


def check_standings(event):
    settings, results, rows = event.get(), results_of(event), event.get("standings/")
    names = [row["name"] for row in rows]
    assert len(set(names)) == len(names), "two entrants have one name"
    assert {row["name"] for row in results} - {"Bot"} <= set(names), "someone with a result has no place"
    plans, stages = dict(enumerate(settings["stages"], 1)), {}
    for number, plan in plans.items():
        own = [row for row in results if row["stage"] == number]
        field = {row["name"] for row in rows if row["stage"] >= number} | {row["name"] for row in own} - {"Bot"}
        ranking = "table_points" if plan["format"] in KNOCKOUTS else settings["ranking"]
        sheets = {"sheets": event.get("sheets.json")} if plan["duplicate"] else {}
        if plan["format"] == "league":
            stages[number] = league_figures(own, field, plan, settings)
            check_points_by_round([{**row, "round": row["table"]} for row in own], stages[number])
            continue
        stages[number] = stage_figures(own, field, "duplicate" if sheets else ranking, settings | sheets)
        if plan["format"] not in KNOCKOUTS:
            check_points_by_round(own, stages[number])
    for row in rows:
        knockout = plans[row["stage"]]["format"] in KNOCKOUTS
        check_figures(row, stages, knockout)
        assert row["stage"] >= max((each["stage"] for each in results if each["name"] == row["name"]), default=1)
    check_ranks(event, rows, plans, stages)


def check_points_by_round(results, figures):
    for row in results:
        if row["points"] is not None:
            assert row["points"] == approx(figures[row["name"]].by_round.get(row["round"], 0)), row


def check_figures(row, stages, knockout):
    own = stages[row["stage"]][row["name"]]
    every = [stage[row["name"]] for stage in stages.values() if row["name"] in stage]
    expected = {"score": sum(each.score for each in every), "games": sum(each.games for each in every)}
    for name in ("points", "above_mean", "opponents_points"):
        expected[name] = None if knockout else float(getattr(own, name))
    expected["wins"] = own.wins
    assert {name: row[name] for name in expected} == approx(expected), row["name"]


def check_ranks(event, rows, plans, stages):
    """Ranks outside a knockout follow from the figures. A knockout takes the places above, and has its own check."""
    tie_breaks, merits = event.get()["tie_breaks"], {}
    for number, plan in plans.items():
        if plan["format"] in KNOCKOUTS:
            continue
        inside = event.get(f"standings/?stage={number}") if any(row["stage"] == number for row in rows) else []
        result = {
            name: (own.has_result, own.points, -own.given_up, *(getattr(own, each) for each in tie_breaks))
            for name, own in stages[number].items()
        }
        for group in {row["reached"] for row in inside}:
            members = [row for row in inside if row["reached"] == group]
            places = ranks({row["name"]: (row["status"] != "disqualified", result[row["name"]]) for row in members})
            for name, place in places.items():
                # Someone with no result may be in no group yet, so need only come after the others.
                if result[name][0] or plan["groups"] == 1:
                    merits[name, number] = (result[name][0], -place, result[name])
    overall = {row["name"]: (row["stage"], merits.get((row["name"], row["stage"]), ())) for row in rows}
    overall |= {row["name"]: (0, (0,)) for row in rows if row["status"] == "disqualified"}
    expected = ranks(overall)
    for row in rows:
        level = 1 if overall[row["name"]][1] else list(overall.values()).count(overall[row["name"]])
        assert expected[row["name"]] <= row["rank"] < expected[row["name"]] + level, (row["name"], expected, rows)


def finishing_order(match, results, round, table):
    """The best score first, and on a tie the better seed, without those who forfeited."""
    lines = {row["name"]: row for row in results if (row["round"], row["table"]) == (round, table)}
    berths = [each for each in match["berths"] if each["name"] in lines and each["entrant"]]
    stayed = [each for each in berths if lines[each["name"]]["note"] != "forfeit"]
    for berth in berths:
        assert berth["score"] == lines[berth["name"]]["score"]
    return sorted(stayed, key=lambda each: (-lines[each["name"]]["score"], each["seed"] or 10_000))


def check_knockout(event):
    """The best at a table go on, and those who are out rank by the round reached and their place in it."""
    matches = event.matches()
    tables = {table["key"]: table for round in event.rounds() for table in event.tables(round)} if matches else {}
    last = {berth["entrant"]: match for match in matches for berth in match["berths"]}
    rows, merits = {row["entrant"]: row for row in event.get("standings/")}, {}
    for match in (each for each in matches if each["state"] == "played"):
        table = tables[match["table"]]
        order = finishing_order(match, event.get("results.json"), table["round"], table["number"])
        if sum(berth["seed"] is None for berth in order) > 1:
            # The API does not give the order in which replacements were seeded.
            continue
        winners = {berth["entrant"] for berth in match["berths"] if berth["won"]}
        assert winners == {berth["entrant"] for berth in order[: match["advance"]]}, match
        for place, berth in enumerate(order):
            if last[berth["entrant"]] is match and not berth["gone"]:
                assert rows[berth["entrant"]]["match_score"] == berth["score"]
                merits[berth["entrant"]] = (match["round"], match["kind"] != "third_place", -place)
    assert ranks({each: -rows[each]["rank"] for each in merits}) == ranks(merits), (merits, rows)
