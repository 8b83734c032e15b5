"""Whole tournaments through the real services, with people coming and going, and many ties."""

from collections import Counter
from random import Random

import pytest

from tests.club import finish_tables, numbered
from tournaments.common.errors import Refused
from tournaments.competition.corrections import forfeits
from tournaments.competition.draw.sizes import TableSizes
from tournaments.competition.draw.stages import StagePlan
from tournaments.competition.draw.templates import stages_for
from tournaments.competition.entrants import attendance
from tournaments.competition.entrants import services as entrants_services
from tournaments.competition.entrants.vacancies import vacancies
from tournaments.competition.results import publishing
from tournaments.competition.results.state import TournamentState
from tournaments.competition.rounds import previews
from tournaments.competition.rounds import services as rounds_services
from tournaments.competition.rounds.schedule import Schedule
from tournaments.competition.setup import services as setup_services

PLANOWANIE, TRIX, PAIRS = ("planowanie", {}), ("trix", {}), ("trix", {"partners": True})


@pytest.mark.parametrize("format", ["rotation", "swiss", "knockout", "double_elimination", "groups_knockout"])
@pytest.mark.thorough
@pytest.mark.laptop
def test_every_headcount(night, format, monkeypatch):
    # How few repeats the search can reach is tested elsewhere.
    monkeypatch.setattr("tournaments.competition.proposals.groups.WORK", 3000)
    for field in range(4, 71):
        rng = Random(f"{format} {field}")
        game, options = PAIRS if format == "double_elimination" else rng.choice([PLANOWANIE, TRIX, PAIRS])
        size = rng.choice([3, 4, 4, 5]) if game == "planowanie" else 4
        table_sizes = TableSizes.of(game, options, size)
        stages = stages_for(
            "swiss_final" if format == "groups_knockout" and field < 12 else format, field, table_sizes, 3
        )
        if format == "knockout":
            stages = [
                StagePlan("knockout", advance=rng.choice([1, 2]), third_place=table_sizes.pairs and rng.random() < 0.5)
            ]
        names = numbered(field, table_sizes.pairs)
        tournament = night.tournament(game, names, table_size=size, settings={"stages": stages}, **options)
        while Schedule(tournament).next_stage:
            play_a_round(tournament, rng)
        check_the_end(tournament, stages[-1].knockout)


def play_a_round(tournament, rng):
    come_and_go(tournament, rng)
    round = draw_somehow(tournament)
    rounds_services.start_round(tournament=tournament, number=round.number, by=None, rng=rng)
    check_the_round(tournament)
    tables = list(round.tables.select_related("tournament"))
    if tables and rng.random() < 0.2:
        table = rng.choice(tables)
        forfeits.forfeit(
            table=table, number=0, by=None, then=rng.choice(["bot", "end"]) if table.match is None else "bot"
        )
    finish_tables(tables, lambda _: rng.randrange(3))


def come_and_go(tournament, rng):
    entered = list(tournament.entrants.all())
    for entrant in rng.sample(entered, rng.choice([0, 0, 1, 2])):
        attendance.set_status(
            entrant=entrant, by=None, status="withdrawn" if entrant.status == "present" else "present"
        )
    if rng.random() < 0.25:
        entrants_services.enter(
            tournament=tournament, by=None, names=numbered(len(entered) + 1, tournament.partners)[-1], rng=rng
        )


def draw_somehow(tournament):
    """Does what each refusal asks for."""
    try:
        return previews.draw_round(tournament=tournament)
    except Refused as error:
        assert error.code == "impossible_draw"
        if "Replace whoever" in str(error):
            for leaver, next_in_line in vacancies(TournamentState.of(tournament).begun[-1]):
                if next_in_line:
                    attendance.replace_qualifier(leaver=tournament.entrants.get(pk=leaver), by=None)
            setup_services.change_tournament(tournament=tournament, by=None, fill_with_bots=True)
        else:
            for entrant in tournament.entrants.filter(status="withdrawn"):
                attendance.set_status(entrant=entrant, by=None, status="present")
    return previews.draw_round(tournament=tournament)


def check_the_round(tournament):
    state, table_sizes = TournamentState.of(tournament), tournament.table_sizes
    stage, round = state.begun[-1], state.rounds[-1]
    placed, sizes = round.draw.entrants, [len(table.result.entrants) for table in round.tables]
    assert len(placed) == len(set(placed)) and state.present.issuperset(placed)
    assert all(size == table_sizes.largest if table_sizes.exact else 2 <= size <= 7 for size in sizes)
    if stage.plan.knockout:
        assert not round.sitting_out
        for match, due, gone in round.matches:
            here = set(due) - {None, *gone}
            assert here <= set(placed) or len(here) <= stage.stage.bracket[match].advance
        return
    assert set(placed) == state.present
    sat_out = Counter(each for earlier in state.rounds for each in earlier.sitting_out)
    for group in range(stage.plan.groups):
        tables = [table.entrants for table in round.tables if (table.group or 0) == group]
        bench = [each for each in round.sitting_out if stage.group_of[each] == group]
        if tables:
            assert max(map(len, tables)) - min(map(len, tables)) <= 1
            assert len(bench) < (table_sizes.largest if table_sizes.exact else 1)
            fewest = min(sat_out[each] for table in tables for each in table)
            assert all(sat_out[each] - 1 <= fewest for each in bench)


def check_the_end(tournament, knockout):
    rows = publishing.publish(tournament=tournament, by=None).rows
    ranks = [row["rank"] for row in rows]
    rounds = TournamentState.of(tournament).rounds
    drawn = {each for round in rounds for each in round.draw.entrants}
    # A bye in a knockout is a place in the draw too.
    drawn |= {each for round in rounds for each, _ in round.joined}
    listed = [each.pk for each in tournament.entrants.all() if each.pk in drawn or each.status != "withdrawn"]
    assert sorted(row["entrant"] for row in rows) == listed
    assert ranks == [ranks.index(rank) + 1 for rank in ranks] == sorted(ranks)
    assert [row["stage"] for row in rows] == sorted((row["stage"] for row in rows), reverse=True)
    assert ranks.count(1) == 1 or not knockout
